"""Safe as it comes: on loopback, asking nothing of the outside, and keeping nothing of a visitor."""

import gzip
import http.client
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from playground.hosts.streamlit.server import FILES, player_folder
from playground.settings.settings import TABS
from tests.browser.driver import until
from tests.browser.screen import button, comes_to, download, open_lesson, open_tab, upload_table
from tests.browser.watched import WatchedServer

pytestmark = pytest.mark.streamlit


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr for each in sockets if each.status == "LISTEN"] == [("127.0.0.1", server.port)]


def test_a_whole_visit_asks_nothing_of_the_outside_and_leaves_nothing_behind(visit, watched, tmp_path):
    asked = []

    def listen(page):
        page.context.route(lambda url: not url.startswith(watched.url), lambda route: route.abort())
        page.context.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url))

    page = visit(url=watched.url, before=listen, reduced_motion="reduce")
    assert upload_table(page, 30_000) > 2**20  # past the size at which servers turn to a file
    for name, label in reversed(TABS.items()):
        open_tab(page, label)
        comes_to(page, "tab", None if name == "guide" else name)
    button(page, "Export").click()
    assert "Hours" in download(page, "Data with predictions", tmp_path).read_text(encoding="utf-8")
    open_lesson(page)
    assert {urlsplit(url).netloc for url in asked} - {""} == {f"127.0.0.1:{watched.port}"}

    seen = watched.look()
    assert (seen["outside"], seen["written"], seen["uploads"]) == ([], [], 1)
    page.close()
    until(lambda: watched.look()["visitors"] == watched.look()["uploads"] == 0, seconds=30)


@pytest.mark.parametrize("path", ["_stcore/stream", "player/live"])
def test_a_foreign_page_is_refused_without_looking_up_this_machine(watched, path):
    address = watched.url.replace("http", "ws") + path
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin="http://elsewhere.invalid", proxy=None)
    assert watched.look()["outside"] == []


def test_the_browser_opens_when_not_headless(tmp_path):
    note, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nopen({str(note)!r}, 'w').write(sys.argv[1])\n")
    browser.chmod(0o755)
    # Its own home, as Streamlit looks there for things to update when it is not headless.
    env = {"BROWSER": str(browser), "HOME": str(tmp_path)}
    with WatchedServer(base="class", flags=["--server.headless=false"], env=env) as server:
        until(lambda: note.exists() and note.read_text())
        assert note.read_text() == server.url
        assert server.look()["outside"] == []


def fetch(server, path, accepted=None):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.putrequest("GET", path, skip_accept_encoding=True)
    if accepted:
        connection.putheader("Accept-Encoding", accepted)
    connection.endheaders()
    answer = connection.getresponse()
    body = answer.read()
    connection.close()
    return answer, body


@pytest.mark.parametrize(
    ("accepted", "zipped"),
    [
        ("gzip, br", True),
        ("br, gzip;q=0.5", True),
        (None, False),
        ("identity", False),
        ("br, gzip; q=0", False),
    ],
)
def test_files_are_zipped_only_for_those_who_accept_it(server, accepted, zipped):
    answer, body = fetch(server, f"/{player_folder()}/app.js", accepted)
    assert (answer.getheader("Content-Encoding") == "gzip") == zipped
    assert (gzip.decompress(body) if zipped else body) == FILES["app.js"]
    assert "Accept-Encoding" in answer.getheader("Vary")


def test_only_this_version_of_the_players_own_files_is_served(server):
    for path in (f"/{player_folder()}/wire.py", "/player/older/app.js"):
        assert fetch(server, path)[0].status == 404
