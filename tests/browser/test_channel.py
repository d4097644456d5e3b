"""The live channel of a real server, spoken to without a browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.load import Crowd
from benchmarks.robot import Robot, scene_in
from playground.page.channel import FAILED, NOT_UNDERSTOOD, REFUSED, UNKNOWN_VISITOR
from playground.page.turns import in_spare_time, urgent
from tests.browser.driver import Server

REQUEST = {"seq": 1, "inputs": [], "theme": "light", "epoch": 0, "dragging": False}


def run(coroutine):
    """In a thread, as Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def line_to(server):
    return connect(server.url.replace("http", "ws") + "player/live", proxy=None, max_size=None)


def hello(server, keepsake=""):
    """Of a visitor who has just lost the connection, and whom the server still keeps."""

    async def come_and_go():
        await (robot := Robot(server.url)).open_page()
        await robot.leave()
        return robot.token

    return json.dumps({"token": run(come_and_go()), "keepsake": keepsake})


def closing(line, *messages):
    for message in messages:
        line.send(message)
    with pytest.raises(ConnectionClosed) as closed:
        line.recv(30)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def answer(line, **request):
    line.send(json.dumps(REQUEST | request))
    return scene_in(line.recv(30))


@pytest.fixture(autouse=True)
def no_traceback(server):
    logged = len(server.log)
    yield
    assert "Traceback" not in server.log[logged:]


def test_an_unknown_visitor_is_told_so(server):
    with line_to(server) as line:
        assert closing(line, json.dumps({"token": "nobody", "keepsake": ""}))[0] == UNKNOWN_VISITOR


@pytest.mark.parametrize("message", ["", "[]", b"bytes", '{"token": [], "keepsake": ""}', '{"token": ""}'])
def test_a_malformed_greeting_is_refused(server, message):
    with line_to(server) as line:
        assert closing(line, message) == (REFUSED, NOT_UNDERSTOOD)


@pytest.mark.parametrize(
    "fault",
    [{"seq": None}, {"epoch": "3"}, {"epoch": 1e400}, {"theme": []}, {"inputs": [3]}, {"theme": "x" * 2**21}],
    ids=lambda fault: str(fault)[:20],
)
def test_a_malformed_request_is_refused(server, fault):
    with line_to(server) as line:
        line.send(hello(server))
        assert answer(line)["seq"] == 1
        assert closing(line, json.dumps(REQUEST | fault)) == (REFUSED, NOT_UNDERSTOOD)


def test_a_damaged_keepsake_and_a_value_out_of_range_change_nothing(server):
    with line_to(server) as line:
        line.send(hello(server, keepsake="{"))
        first = answer(line)
        second = answer(line, seq=2, inputs=[{"serial": 1, "name": "noise", "value": 99}])
        assert second["link"] == first["link"]
        assert second["page"] > first["page"]  # to show the notice


def test_an_input_that_fails_is_reported_and_the_next_still_applies():
    inputs = [{"serial": 1, "name": "no such control"}, {"serial": 2, "name": "noise", "value": 0.25}]
    with Server() as own, line_to(own) as line:
        line.send(hello(own))
        assert answer(line, inputs=inputs)["fault"] == FAILED
        assert "noise=0.25&" in answer(line, seq=2)["link"]


def test_training_goes_on_while_someone_waits_for_long():
    slices = []

    async def train():
        async with asyncio.timeout(30):
            while len(slices) < 3:
                await in_spare_time(slices.append)

    with urgent():
        run(train())
        assert all(should_pause() for should_pause in slices[:2])


def test_the_load_benchmark_gets_an_answer_to_every_change(server):
    async def measure():
        await (crowd := Crowd(server)).grow_to(8)
        spell = await crowd.measure(3)
        await crowd.leave()
        return spell

    spell = run(measure())
    assert not spell.errors
    assert spell.slider
    assert spell.sidebar
