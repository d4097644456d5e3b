"""What holds of the engine as a whole."""

import subprocess
import sys
from copy import copy
from functools import partial
from itertools import count

import msgspec
import pytest

from playground.engine.actions import ACTIONS
from playground.engine.connection import Connection, MalformedError
from playground.engine.engine import Engine
from playground.engine.messages import Hello, Input, Request
from playground.engine.panels import thumbnails
from playground.learning.training import Training
from playground.scene.study import Screen
from playground.scene.wire import Packer, frame
from playground.views.catalogue import VIEWS
from tests.scenes import controls, file, finished, report, views, words

SECRET = "a cell of an upload"


def broken(*arguments):
    raise ValueError(SECRET)


def test_it_starts_no_thread_and_loads_nothing_heavy():
    program = """
import sys, threading
from playground.engine.engine import Engine
from playground.settings.settings import TABS
engine = Engine("source=xor&lr=0.01")
engine.tick()
for tab in TABS:
    engine.act("show", tab)
for name in ("playground.html", "playground_run.py", "predictions.csv", "experiment.json"):
    assert engine.act("export", name).download
engine.act("menu", "lessons")
engine.act("source", "hand")
assert not engine.state.notices
print(threading.active_count(), *{"streamlit", "pandas", "pyarrow", "sklearn", "plotly"} & sys.modules.keys())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("1\n", "")


@pytest.mark.parametrize("query", ["", "tab=landscape&lr=0.01", "lesson=thresholds&step=3", "n=2000&batch=1"])
def test_building_a_scene_changes_nothing(query):
    engine = Engine(query)
    engine.act("noise", 1.5, held=True)
    before = copy(engine.state), engine.screen, dict(engine.ranges), engine.study().run
    assert Packer().pack(engine.scene()) == Packer().pack(engine.scene())
    assert (engine.state, engine.screen, engine.ranges, engine.study().run) == before


def test_a_heavy_run_is_shown_at_once_and_trained_on_by_ticks():
    engine = Engine("n=500&batch=1&epochs=10000")
    first = engine.scene().ready
    engine.tick(0.05)
    assert first < engine.scene().ready < engine.scene().total
    assert engine.busy
    engine.act("example", "")
    engine.tick()
    assert (engine.scene().ready, engine.busy) == (300, False)


def test_axes_hold_still_during_a_drag_and_refit_on_release():
    def across(scene):
        return views(scene)["boundary"].layers[0].layout["xaxis"]["range"]

    engine = Engine("")
    before = across(engine.scene())
    assert across(engine.act("noise", 2, held=True)) == before
    assert across(engine.act("noise", 2))[0] < before[0]


@pytest.mark.parametrize("query", ["", "degree=3", "classes=3"])
def test_one_movement_of_noise_sends_under_40_kb(query):
    connection, screen = Connection(), Screen(epoch=50, ahead=22, dragging=True)
    connection.answer(frame(Request(hello=Hello(query)), []))
    sizes = [
        len(
            connection.answer(
                frame(Request(screen=screen, inputs=[Input("noise", position=noise, held=True)]), [])
            )
        )
        for noise in (1.01, 1.02, 1.03)
    ]
    assert max(sizes[1:]) < 40_000


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"\x02\0\0\0[]",
        frame({"screen": {"epoch": -1}}, []),
        frame({"inputs": [{"name": "lr", "value": 0.5}]}, []),
        frame(
            {"inputs": [{"name": "upload", "file": {"id": 1, "name": "a", "size": 9, "sent": 9}}]}, [b"short"]
        ),
    ],
)
def test_a_message_that_the_player_would_not_send_is_refused(message):
    with pytest.raises(MalformedError):
        Connection().answer(message)


@pytest.mark.parametrize("name", ACTIONS)
def test_no_action_trips_over_an_empty_or_odd_value(name):
    engine = Engine("epochs=2&n=20")
    for value in ("", "-1", "nan", "x.y/z"):
        assert "boundary" in views(engine.act(name, value)) or engine.settings.focus or engine.step


@pytest.mark.breaks_on_purpose
def test_a_fault_in_one_view_leaves_the_others_and_is_logged_without_its_message(monkeypatch, caplog):
    monkeypatch.setitem(VIEWS, "plane", broken)
    shown = views(Engine("").scene())
    assert {"boundary", "loss", "verdict", "sources"} <= shown.keys()
    assert "fault of ours" in words(shown["plane-failed"].body)
    assert "Traceback of a ValueError" in caplog.text
    assert SECRET not in caplog.text


@pytest.mark.breaks_on_purpose
def test_a_fault_in_an_action_undoes_it_and_keeps_the_data(monkeypatch):
    engine = finished()
    engine.act("upload", file=file("x,y\n1,0\n2,1\n3,0\n4,1\n"))
    before = copy(engine.state)
    monkeypatch.setattr("playground.engine.actions.data.tune", broken)
    notice = words(views(engine.act("source", "wine"))["notices"].body)
    assert "Nothing was changed" in notice
    assert SECRET not in notice
    assert (engine.settings, engine.state.upload) == (before.settings, before.upload)


@pytest.mark.breaks_on_purpose
def test_a_fault_in_training_is_met_once_and_leaves_the_controls(monkeypatch):
    engine = finished()
    monkeypatch.setattr(Training, "advance", broken)
    scene = engine.act("lr", 2)
    assert not engine.busy
    assert "Noise" in controls(scene)
    assert "Training stopped early" in words(views(scene)["notices"].body)


def test_the_thumbnails_are_of_todays_data():
    assert msgspec.json.decode(thumbnails.FILE.read_bytes()) == thumbnails.outlines()


@pytest.mark.parametrize(
    ("query", "screen"),
    [("", {"epoch": 40}), ("", {"theme": "dark"}), ("n=5000&epochs=200&threshold=0.3", {"epoch": 190})],
)
def test_the_scene_that_follows_a_brief_one_is_as_if_built_afresh(monkeypatch, query, screen):
    for limit in ("FIRST_LOOK", "TO_PLAYHEAD"):
        monkeypatch.setattr(f"playground.engine.engine.{limit}", 60)
    engine = Engine(query)
    assert engine.act("lr", 2).span
    assert Packer().pack(report(engine, **screen)) == Packer().pack(engine.scene())
    assert engine.act("lr", 0.002).span
    engine.tick()  # finds advice
    assert Packer().pack(report(engine)) == Packer().pack(engine.scene())


@pytest.mark.parametrize(("epoch", "reached"), [(10, True), (200, False)])
def test_a_drag_trains_to_the_playhead_only_if_that_is_within_reach(monkeypatch, epoch, reached):
    monkeypatch.setattr("playground.engine.engine.FIRST_LOOK", 0)
    monkeypatch.setattr("playground.engine.engine.time.perf_counter", partial(next, count(0, 1e-6)))
    engine = Engine(f"batch=1&epoch={epoch}")
    scene = engine.act("noise", 0.5, held=True)
    assert scene.ready == (epoch + 1 if reached else 1)
    engine.tick()
    assert engine.scene().ready == 300
