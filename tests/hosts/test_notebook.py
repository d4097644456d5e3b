"""The notebook's widget, with the messages of mount.js in place of a browser."""

import json
import sys

import numpy as np
import pytest

import playground
from playground import generate, train
from playground.data.dataset import dataset
from playground.engine.calls import OTHER_ROWS, open_call
from playground.engine.engine import Engine
from playground.engine.workspace import Abilities
from playground.hosts.notebook.displays import FAILED, MOST_DISPLAYS, Displays
from playground.scene.wire import frame, unframe
from tests.scenes import controls, views, words


class Display:
    def __init__(self, widget, name="a"):
        self.widget, self.name = widget, name
        self.say("open")
        self.first = self.ask(hello={"query": ""})

    def say(self, kind, content=b""):
        sent = []
        self.widget._displays._send = lambda *message: sent.append(message)
        self.widget._handle_custom_msg({"display": self.name, "kind": kind}, [memoryview(content)])
        ((reply, buffers),) = sent
        return reply | (json.loads(bytes(unframe(buffers[0])[0]))["scene"] if buffers else {})

    def ask(self, **request):
        return self.say("request", frame(request, []))

    def use(self, name, value, held=False):
        return self.ask(inputs=[{"name": name, "value": str(value), "held": held}], screen={"dragging": held})


def called(data=None, **settings):
    engine = Engine(abilities=Abilities(links=False))
    open_call(engine, data, settings)
    return engine


def test_python_reads_what_is_on_screen_before_and_after_a_drag():
    widget = playground.widget(noise=0.5, lr=0.1, start="zeros", epochs=2000)

    def holds(noise):
        data = generate(noise=noise, seed=4)
        assert widget.settings.noise == noise
        assert np.array_equal(widget.data.X, data.X)
        assert widget.run.weights == pytest.approx(train(*data.training_rows, 0.1, 2000).weights)

    holds(0.5)
    display = Display(widget)
    holds(0.5)
    display.use("noise", 1.25, held=True)
    holds(1.25)


def test_displays_of_one_widget_share_its_state_and_widgets_share_none():
    widget, other = playground.widget(), playground.widget()
    one, two, apart = Display(widget), Display(widget, "b"), Display(other)
    assert not one.use("noise", 0.3, held=True)["changed"]
    assert one.use("noise", 0.4)["changed"]
    seen = two.say("refresh")
    assert (seen["link"], seen["changed"]) == ("v=2&noise=0.4", False)
    assert Display(widget, "reloaded").first["link"] == "v=2&noise=0.4"
    assert apart.say("refresh")["link"] == "v=2"


def test_training_goes_on_a_slice_at_a_time_and_ends_with_the_whole_run():
    display = Display(playground.widget(epochs=5000))
    reply = display.first
    assert reply["ready"] < 5000
    while reply["busy"]:
        reply = display.say("train")
    assert reply["ready"] == 5000
    assert Display(playground.widget(n=5000, batch=1, epochs=10000)).say("train")["busy"]


def test_an_interrupt_does_not_leave_a_run_looking_diverged():
    widget = playground.widget()

    def cut_off():
        raise KeyboardInterrupt
        yield

    with widget._displays.engine() as engine:
        engine.study()
        (begun,) = engine.runs.unfinished
    begun._epochs = cut_off()
    with pytest.raises(KeyboardInterrupt):
        _ = widget.run
    assert (widget.run.stopped, widget.run.last) == ("finished", 300)


def test_a_request_may_come_in_pieces_and_a_dropped_display_is_told_to_connect_again():
    widget = playground.widget()
    display, request = Display(widget), frame({"inputs": [{"name": "lr", "value": "2"}]}, [])
    display.say("piece", request[:10])
    assert display.say("request", request[10:])["link"] == "v=2&lr=2"
    for name in range(MOST_DISPLAYS):
        Display(widget, str(name))
    assert display.say("refresh")["closed"] == ""


@pytest.mark.breaks_on_purpose
def test_a_fault_is_answered_in_plain_words():
    assert Display(playground.widget()).say("request", b"nonsense")["closed"] == FAILED


def test_the_player_travels_as_a_message_and_not_as_state():
    assert len(json.dumps(playground.widget(generate(n=5000)).get_state())) < 10_000
    sent = []
    kernel = Displays(Engine(), lambda reply, buffers: sent.append(b"".join(buffers)))
    for kind in ("version", "page"):
        kernel.receive({"display": "a", "kind": kind}, [])
    assert [b"plotly.js" in each for each in sent] == [False, True]


@pytest.mark.parametrize("test", [0, 0.2, 0.35])
def test_a_dataset_keeps_its_rows_and_its_split(test):
    data = generate(n=77, shape="moons", test=test)
    widget = playground.widget(data, lr=0.3, epochs=20, start="zeros")
    Display(widget)
    assert np.array_equal(widget.data.X, data.X)
    assert np.array_equal(widget.data.test, data.test)
    assert widget.run.weights == pytest.approx(train(*data.training_rows, 0.3, 20).weights)


def test_a_dataset_may_have_more_features_than_are_drawn():
    X = np.random.default_rng(0).normal(size=(50, 4))
    y = np.arange(50) % 2
    widget = playground.widget(dataset(X, y), lr=0.3, epochs=20, start="zeros")
    assert Display(widget).first["total"] == 20
    assert widget.run.weights == pytest.approx(train(X, y, 0.3, 20).weights)


def test_a_split_that_cannot_be_kept_is_said_to_differ():
    data = generate(n=40)
    by_hand = playground.Dataset(data.X, data.y, data.ids, data.ids <= 10, data.feature_names)
    assert called(by_hand).state.notices == (OTHER_ROWS,)
    assert called(data).state.notices == ()


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (None, {"noise": 3}, "noise must"),
        (None, {"noise": None}, "noise must be a number"),
        (None, {"nosie": 1}, "no setting called nosie. Did you mean noise"),
        (None, {"learning_rate": 1}, "Did you mean lr"),
        (None, {"optimizer": 3}, "optimizer must"),
        (None, {"weights": None}, "weights cannot be None"),
        (None, {"weights": (1, 2)}, "one for each term"),
        (None, {"epoch": -1}, "epoch must"),
        (None, {"lesson": "missing"}, "lesson"),
        (None, {"source": "upload"}, "give a Dataset"),
        (None, {"source": "course"}, "data"),
        (None, {"height": 10}, "height must"),
        (np.ones((4, 2)), {}, "takes a Dataset"),
        (generate(), {"source": "moons"}, "not both"),
        (dataset(np.eye(2, 300), np.arange(2)), {}, "more than 200 terms"),
        (dataset(np.eye(7, 2), np.arange(7)), {}, "at most 6 classes"),
        (dataset(np.eye(2), np.zeros(2, int)), {}, "each class"),
        (dataset(np.array([[0.0], [np.nan]]), np.arange(2)), {}, "X"),
    ],
)
def test_bad_input_names_its_cause(data, settings, cause):
    with pytest.raises(ValueError, match=cause):
        playground.widget(data, **settings)


def test_without_anywidget_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match="pip install anywidget"):
        playground.widget()


@pytest.mark.parametrize(
    "settings",
    [
        {"noise": 0.5, "standardize": False, "l2": 1e-5, "pins": "lr:0.1~lr:2,optimizer:adam"},
        {"start": "hand", "weights": np.array([1, -2.5, 3]), "source": "moons", "batch": 10},
        {"source": "iris", "columns": (1,)},
        {"lesson": "sigmoid", "step": 2},
    ],
)
def test_share_gives_a_call_that_opens_the_same_thing_and_no_link(settings):
    engine = called(**settings)
    scene = engine.act("share")
    assert not controls(scene)["Share"].copies
    assert "Link" not in controls(scene)
    call = words(views(scene)["share"].body).partition("settings: ")[2]
    assert Display(eval(call)).first["link"] == scene.link != "v=2"


def test_share_offers_only_a_file_for_a_dataset():
    share = views(called(generate()).act("share"))["share"]
    assert "widget(" not in words(share.body)
    assert [each.value for each in share.controls] == ["experiment.json"]
