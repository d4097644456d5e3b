"""The live channel of a real server, spoken to without a browser."""

import asyncio
import re
import signal
import socket
import urllib.request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.common import table
from benchmarks.load import Crowd
from benchmarks.robot import Robot, scene_in
from playground.hosts.streamlit.channel import NOT_UNDERSTOOD, REFUSED, TOO_LONG
from playground.hosts.streamlit.line import LONGEST_MESSAGE, PIECE
from playground.hosts.streamlit.server import FILES
from playground.scene.wire import frame
from tests.browser.driver import HEAVIEST, Server

HELLO = frame({"seq": 1, "hello": {"query": "noise=0.25"}}, [])


def line_to(server, host="127.0.0.1", path="player/live", **options):
    """`host` only goes in the Host header."""
    plain = socket.create_connection(("127.0.0.1", server.port))
    return connect(f"ws://{host}:{server.port}/{path}", sock=plain, max_size=None, **options)


def closing(line):
    with pytest.raises(ConnectionClosed) as closed:
        line.recv(30)
    return closed.value.rcvd.code, closed.value.rcvd.reason


@pytest.mark.parametrize(
    ("host", "origin", "allowed"),
    [
        ("lectern.test", "http://lectern.test:{port}", True),
        ("lectern.test", "http://elsewhere.test", False),
        ("lectern.test", "http://lectern.test.elsewhere.test:{port}", False),
        ("127.0.0.1", "null", False),
        ("elsewhere.test", "http://elsewhere.test:{port}", False),
    ],
)
def test_origins_and_hosts_are_judged_as_for_streamlit_s_own_socket(server, host, origin, allowed):
    def accepts(path):
        try:
            with line_to(server, host, path, origin=origin.format(port=server.port)):
                return True
        except InvalidStatus:
            return False

    assert accepts("player/live") == accepts("_stcore/stream") == allowed


@pytest.mark.parametrize("message", ["text", b"", b"bytes", frame({"seq": None}, []), frame([], [])])
def test_a_malformed_message_is_refused(server, message):
    with line_to(server) as line:
        line.send(message)
        assert closing(line) == (REFUSED, NOT_UNDERSTOOD)


def test_a_message_of_whole_pieces_ends_with_an_empty_one(server):
    with line_to(server) as line:
        line.send(HELLO.ljust(PIECE))
        assert line.recv(30) == ""
        line.send(b"")
        assert "noise=0.25" in scene_in(line.recv(30))["link"]


def test_a_message_past_the_limit_is_refused_before_its_end(server):
    with line_to(server) as line:
        for _ in range(LONGEST_MESSAGE // PIECE):
            line.send(bytes(PIECE))
            assert line.recv(30) == ""
        line.send(bytes(PIECE))
        assert closing(line) == (REFUSED, TOO_LONG)


def test_index_html_leads_to_the_page_with_its_link(server):
    with urllib.request.urlopen(server.url + "index.html?noise=0.3") as answer:
        assert answer.url == server.url + "?noise=0.3"


def test_the_page_names_the_files_that_it_will_need(server):
    with urllib.request.urlopen(server.url) as answer:
        named = {path.rpartition("/")[2]: path for path in re.findall("<(.*?)>", answer.headers["Link"])}
        assert len(str(answer.headers)) < 3500  # nginx passes on 4 kB of them
    for name in ("plotly.js", "player.css", "app.js", "tracks.js"):
        with urllib.request.urlopen(server.url + named[name]) as answer:
            assert answer.read() == FILES[name]


def test_a_robot_gets_a_brief_scene_and_then_the_whole(server, run):
    async def visit():
        await (robot := Robot(server.url)).arrive()
        await robot.slide("noise", 0.4)
        brief = robot.scene
        await robot.until(lambda: not robot.scene["span"])
        await robot.leave()
        return brief, robot.scene

    brief, whole = run(visit())
    assert brief["span"]
    assert "noise=0.4" in whole["link"]


def test_the_load_benchmark_gets_an_answer_to_every_change(server, run):
    async def measure():
        await (crowd := Crowd(server)).grow_to(8)
        spell = await crowd.measure(3)
        await crowd.leave()
        return spell

    spell = run(measure())
    assert not spell.errors
    assert spell.slider
    assert spell.sidebar


def test_visitors_may_leave_and_the_server_stop_in_mid_work(run):
    async def visit(server):
        training, staying, leaving = Robot(server.url, HEAVIEST), Robot(server.url), Robot(server.url)
        await asyncio.gather(training.arrive(), staying.arrive(), leaving.arrive())
        uploads = [asyncio.create_task(robot.upload(table(50_000))) for robot in (staying, leaving)]
        await training.slide("noise", 0.5)
        uploads[1].cancel()
        await leaving.leave()
        await uploads[0]
        assert training.scene["ready"] < training.scene["total"]
        server.process.send_signal(signal.SIGTERM)
        await asyncio.to_thread(server.process.wait, 30)
        await asyncio.gather(training.leave(), staying.leave())

    with Server() as server:
        run(visit(server))
        assert "Traceback" not in server.log
        assert "never retrieved" not in server.log
