"""The page on real networks: behind docs/nginx.conf, over a slow line, and where the player cannot load."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.slow_line import slow_line
from playground.hosts.streamlit.page import NOT_LOADED
from tests.browser.driver import Server, until
from tests.browser.nginx import NO_NGINX, nginx_path, proxying
from tests.browser.screen import button, comes_to, download, slider, upload_table
from tests.browser.watched import WatchedServer

pytestmark = pytest.mark.streamlit


@pytest.fixture(scope="module")
def site(need, tmp_path_factory):
    nginx, folder = need(nginx_path(), NO_NGINX), tmp_path_factory.mktemp("nginx")
    with (
        WatchedServer(base="playground") as first,
        WatchedServer(base="playground") as second,
        proxying(nginx, folder, first, second) as url,
    ):
        yield SimpleNamespace(url=url, folder=folder, replicas=(first, second))


def test_a_visit_goes_on_when_its_replica_restarts(visit, site, tmp_path):
    page = visit("epoch=20", url=site.url, reduced_motion="reduce")
    assert upload_table(page, 30_000) > 2**20  # more than nginx takes in a request
    (serving,) = (replica for replica in site.replicas if replica.look()["uploads"])
    (other,) = set(site.replicas) - {serving}
    assert not serving.look()["written"]
    serving.stop()
    until(lambda: page.wait_for_timeout(50) or other.look()["uploads"])
    serving.start()

    slider(page, "Learning rate").fill("0")
    comes_to(page, "lr", "1")
    upload_table(page, 31_000)
    button(page, "Export").click()
    assert len(download(page, "Data with predictions", tmp_path).read_bytes().splitlines()) == 1 + 31_000
    assert page.url.startswith(site.url)
    assert not other.look()["written"]
    assert "Traceback" not in other.log + serving.log
    assert "temporary file" not in (site.folder / "error.log").read_text()


def test_a_new_visitor_may_leave_out_the_last_slash(visit, site):
    page = visit("noise=0.3&epoch=0", url=site.url.rstrip("/"), reduced_motion="reduce")
    assert page.url.startswith(site.url)
    assert slider(page, "Noise").input_value() == "0.3"


def test_an_upload_may_take_longer_than_the_server_waits_for_a_ping(visit):
    sockets = []
    with (
        Server(flags=["--server.websocketPingInterval=2"]) as server,
        slow_line(server.port, 0.02, 16) as url,
    ):
        page = visit(url=url, on={"websocket": lambda new: sockets.append(new)}, reduced_motion="reduce")
        assert upload_table(page, 250_000) * 8 / 16e6 > 2 + 2  # seconds: a ping's interval and its deadline
        assert len(sockets) == 2
        assert not any(socket.is_closed() for socket in sockets)


@pytest.mark.parametrize("name", ["plotly.js", "stage.js"])
def test_a_player_that_cannot_load_says_so(visit, name):
    page = visit(before=lambda page: page.route(f"**/{name}", lambda route: route.abort()), wait=False)
    expect(page.get_by_role("alert")).to_have_text(NOT_LOADED)
