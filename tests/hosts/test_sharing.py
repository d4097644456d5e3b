"""Visitors share a process: its threads, its memory and its network."""

import asyncio
import threading

import pytest

from playground.engine.connection import Connection
from playground.hosts.streamlit import memory, scheduler
from playground.scene.wire import frame

LARGE = scheduler.LARGE + 1


@pytest.mark.parametrize("sizes", [(LARGE, 0), (0, LARGE)], ids=["reading", "fitting"])
def test_work_on_large_files_queues_and_holds_up_nobody_else(run, sizes):
    gate, begun = threading.Event(), []

    async def share():
        def large(name):
            return asyncio.create_task(scheduler.answer(lambda: begun.append(name) or gate.wait(30), *sizes))

        first, left, last = map(large, ("first", "left", "last"))
        while not begun:
            await asyncio.sleep(0.001)
        assert await scheduler.answer(lambda: b"quick", 100, 100) == b"quick"
        await scheduler.train(lambda should_pause: begun.append("training"), 0)
        assert begun == ["first", "training"]
        left.cancel()
        await asyncio.wait([left])
        gate.set()
        await asyncio.gather(first, last)

    run(share())
    assert begun == ["first", "training", "last"]


def test_quick_answers_go_one_at_a_time_but_a_slow_one_is_overtaken(run, monkeypatch):
    gate, begun = threading.Event(), []

    async def overtakes(patience):
        monkeypatch.setattr(scheduler, "QUICK", patience)
        gate.clear()
        begun.clear()
        first = asyncio.create_task(scheduler.answer(lambda: gate.wait(30), 0, 0))
        second = asyncio.create_task(scheduler.answer(lambda: begun.append("second"), 0, 0))
        await asyncio.wait([second], timeout=0.1 if patience else 30)
        early = bool(begun)
        gate.set()
        await asyncio.gather(first, second)
        return early

    async def both():
        return [await overtakes(30), await overtakes(0)]

    assert run(both()) == [False, True]


def test_training_goes_on_in_slivers_while_someone_waits_for_long(run):
    gate, slices = threading.Event(), []

    async def share():
        waiting = asyncio.create_task(scheduler.answer(lambda: gate.wait(30), 0, 0))
        for _ in range(3):
            await scheduler.train(slices.append, 0)
        assert not waiting.done()
        gate.set()
        await waiting

    run(share())
    assert len(slices) == 3


def test_a_request_does_not_wait_for_its_visitor_s_turn_to_train(run):
    gate, begun = threading.Event(), []

    async def share():
        request, never = asyncio.Future(), asyncio.Future()
        ahead = asyncio.create_task(
            scheduler.unless(never, lambda _: begun.append("ahead") or gate.wait(30), 0)
        )
        queued = asyncio.create_task(scheduler.unless(request, lambda _: begun.append("queued"), 0))
        while not begun:
            await asyncio.sleep(0.001)
        request.set_result(b"")
        assert await queued is None
        never.set_result(b"")  # too late: work that has begun is waited for
        await asyncio.sleep(0.01)
        assert not ahead.done()
        gate.set()
        assert await ahead is True

    run(share())
    assert begun == ["ahead"]


@pytest.mark.breaks_on_purpose
def test_a_fault_in_tidying_is_logged_and_tidying_goes_on(run, monkeypatch, caplog):
    monkeypatch.setattr(memory, "INTERVAL", 0)
    monkeypatch.setattr(memory, "_release", lambda: 1 / 0)

    async def tidy():
        tidying = asyncio.create_task(memory.keep_tidy())
        while caplog.text.count("Traceback of a ZeroDivisionError") < 2 and not tidying.done():
            await asyncio.sleep(0.001)
        return tidying.cancel()

    assert run(tidy())


def test_a_finger_that_rests_in_mid_drag_is_not_sent_the_whole_run():
    connection, held = Connection(), {"dragging": True, "epoch": 90, "ahead": 22}
    connection.answer(frame({"hello": {"query": ""}}, []))
    connection.answer(
        frame({"screen": held, "inputs": [{"name": "noise", "value": "0.5", "held": True}]}, [])
    )
    connection.engine.tick()
    assert len(connection.progress()) < 40_000
    assert len(connection.answer(frame({"screen": held | {"epoch": 105}}, []))) < 40_000
