"""docs/nginx.conf, in front of two real replicas."""

import os
import shutil
import subprocess
import urllib.request
from types import SimpleNamespace

import pytest

from tests.browser.driver import ROOT, free_port, listening, slider_place, until
from tests.browser.screen import plays_on, upload_table
from tests.browser.watched import WatchedServer

MAIN = """
daemon off;
master_process off;
pid nginx.pid;
error_log error.log warn;
events {}
http {
    log_format brief "$status $upstream_addr $cookie_playground_seat $uri";
    access_log access.log brief;
    client_body_temp_path spool;
    proxy_temp_path spool;
    fastcgi_temp_path spool;
    uwsgi_temp_path spool;
    scgi_temp_path spool;
    include site.conf;
}
"""


@pytest.fixture(scope="module")
def site(need, tmp_path_factory):
    nginx = need(
        shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin"),
        "nginx is not installed (Debian: apt-get install nginx-light).",
    )
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    with WatchedServer(base="playground") as first, WatchedServer(base="playground") as second:
        config = (ROOT / "docs" / "nginx.conf").read_text()
        ports = {":8501;": f":{first.port};", ":8502;": f":{second.port};", " 8080;": f" 127.0.0.1:{port};"}
        for documented, free in ports.items():
            assert config.count(documented) == 1
            config = config.replace(documented, free)
        (folder / "site.conf").write_text(config)
        (folder / "nginx.conf").write_text(MAIN)
        with subprocess.Popen([nginx, "-p", folder, "-c", folder / "nginx.conf"]) as proxy:
            try:
                until(lambda: listening(port))
                url = f"http://127.0.0.1:{port}/playground/"
                yield SimpleNamespace(url=url, folder=folder, replicas=(first, second))
            finally:
                proxy.terminate()


def requests_seen(site):
    return [line.split() for line in (site.folder / "access.log").read_text().splitlines()]


def seats_by_replica(site):
    """Take seats, all from one address, until each replica has been given one."""
    seats = {}
    for _ in range(50):
        count = len(requests_seen(site))
        with urllib.request.urlopen(site.url) as answer:
            cookies = dict(each.split(";")[0].split("=", 1) for each in answer.headers.get_all("Set-Cookie"))
        until(lambda count=count: len(requests_seen(site)) > count)
        seats[requests_seen(site)[-1][1]] = cookies["playground_seat"]
        if len(seats) == len(site.replicas):
            break
    return seats


def test_visitors_at_one_address_are_shared_out_and_each_stays_with_a_replica(visit, site):
    seats = seats_by_replica(site)
    for replica in site.replicas:
        address = f"127.0.0.1:{replica.port}"
        cookie = {"name": "playground_seat", "value": seats[address], "url": site.url}
        page = visit(url=site.url, before=lambda page, cookie=cookie: page.context.add_cookies([cookie]))
        plays_on(page)
        page.mouse.click(*slider_place(page, "Noise", 0.25))
        page.wait_for_function("location.search.includes('noise=0.')")
        assert upload_table(page, 40_000) > 1.2 * 2**20
        assert page.url.startswith(site.url)
        assert replica.look()["uploads"] == 1
        page.close()

        def mine(seat=seats[address]):
            return [line for line in requests_seen(site) if line[2] == seat]

        sockets = {"/playground/_stcore/stream", "/playground/player/live"}
        until(lambda: {uri for status, *_, uri in mine() if status == "101"} == sockets)  # noqa: B023
        assert {line[1] for line in mine()} == {address}
        assert not replica.look()["written"]
        assert "Traceback" not in replica.log
    assert "temporary file" not in (site.folder / "error.log").read_text()


def test_a_new_visitor_may_leave_out_the_last_slash(visit, site):
    page = visit("noise=0.3", url=site.url.rstrip("/"), reduced_motion="reduce")
    assert page.url.startswith(site.url)
    assert page.get_by_role("slider", name="Noise").input_value() == "0.3"
