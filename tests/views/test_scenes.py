"""Whatever the settings and the data, there is a scene, and Plotly would accept each of its figures."""

import pickle
import warnings
from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from playground.data.dataset import dataset
from playground.data.sketch import Sketch
from playground.engine.engine import Engine
from playground.engine.state import Upload
from playground.scene.study import Screen
from playground.scene.tracks import Track
from playground.scene.wire import Packer
from playground.settings.kinds import Flag, Number, OneOf
from playground.settings.settings import DEFAULTS, MAX_PINS, SPECS, TABS
from tests.scenes import file, views, words

RANDOM = np.random.default_rng(0)
LABELS = np.arange(40) % 2
CLOUDS = RANDOM.normal(size=(40, 2)) + LABELS[:, None]
AWKWARD = {
    "ordinary": (CLOUDS, LABELS),
    "one feature": (CLOUDS[:, :1], LABELS),
    "constant column": (CLOUDS * [1, 0] + 7, LABELS),
    "only a constant column": (np.full((40, 1), 0.1), LABELS),
    "all at the origin": (0 * CLOUDS, LABELS),
    "repeated column": (CLOUDS[:, [0, 0]], LABELS),
    "huge offset": (CLOUDS + 1e12, LABELS),
    "offset past the last digit": (CLOUDS + 1e16, LABELS),
    "tiny scale": (CLOUDS * 1e-12, LABELS),
    "minute scale": (CLOUDS * 1e-70, LABELS),
    "vanishing scale": (CLOUDS * 1e-200, LABELS),
    "huge scale": (CLOUDS * 1e99, LABELS),
    "unlike scales": (CLOUDS * [1e-9, 1e9], LABELS),
    "far outlier": (np.vstack([CLOUDS[:-1], [1e15, -1e15]]), LABELS),
    "two points": (np.array([[0.0, 0.0], [1.0, 1.0]]), LABELS[:2]),
    "two points in one place": (np.ones((2, 2)), LABELS[:2]),
    "a lone positive": (CLOUDS, (np.arange(40) == 3).astype(np.int64)),
    "one class": (CLOUDS, 0 * LABELS),
}
# These are also tried with a third class.
AWKWARD |= {
    f"{name}, three classes": (AWKWARD[name][0], np.arange(40) % 3)
    for name in ("one feature", "all at the origin", "huge offset", "huge scale", "far outlier")
}


def allowed(name):
    kind = SPECS[name].kind
    if isinstance(kind, Flag):
        return st.booleans()
    if isinstance(kind, OneOf):
        return st.sampled_from(list(kind.labels))
    assert isinstance(kind, Number)
    between = st.integers(int(kind.low), int(kind.high)) if kind.whole else st.floats(kind.low, kind.high)
    return st.sampled_from([kind.low, kind.high]) | between


FREE = (
    *("noise", "separation", "balance", "informative", "clusters", "flip", "seed", "test", "start"),
    *("class_count", "against"),
    *(
        "curve",
        "vary",
        "threshold",
        "point",
        "split",
        "sigmoid",
        "log",
        "across",
        "up",
        "present",
        *dict(DEFAULTS.pin),
    ),
)
CHANGES = st.fixed_dictionaries(
    {
        "source": st.sampled_from(["upload", "hand"])
        | allowed("source").filter(lambda name: name != "course"),
        "tab": allowed("tab"),
        "n": st.integers(20, 120),
        "epochs": st.sampled_from([1, 2, 7, 60]),
    },
    optional={name: allowed(name) for name in FREE}
    | {
        "weights": st.lists(st.floats(-1e100, 1e100), min_size=2, max_size=3).map(tuple),
        "pins": st.lists(
            st.tuples(*(st.tuples(st.just(name), allowed(name)) for name, _ in DEFAULTS.pin)),
            max_size=MAX_PINS,
        ).map(tuple),
    },
)


def with_arrays(value):
    """Plotly checks a track's place in a trace. The browser tests check what the player makes of it."""
    if isinstance(value, dict):
        return {name: with_arrays(each) for name, each in value.items()}
    return np.zeros(2) if isinstance(value, Track) else value


@cache
def validated(kind, pickled):
    """Most traces and layouts come again in the next scene, and Plotly takes longer over them than the engine."""
    return getattr(go, kind)(pickle.loads(pickled))


def check_scene(changes, own, narrow=False):
    engine, data = Engine(), dataset(*AWKWARD[own])
    engine.screen = Screen(narrow=narrow)
    engine.state.upload, engine.state.sketch = Upload(file(b""), data=data), Sketch.of(data)
    engine.change(**changes)
    with warnings.catch_warnings(action="error"):
        engine.tick()
        scene = engine.scene()
        Packer().pack(scene)
    assert not [name for name in views(scene) if name.endswith("-failed")]
    assert "fault of ours" not in engine.study().obstacle
    layers = [layer for view in views(scene).values() for layer in view.layers]
    assert layers or narrow
    for layer in layers:
        if "camera" in layer.layout:
            assert np.isfinite(layer.layout["extent"]).all()
            assert (np.diff(layer.layout["profile"]["values"]) > 0).all()
            continue
        for trace in layer.traces:
            validated(trace["type"].title(), pickle.dumps(with_arrays(trace)))
        layout = validated("Layout", pickle.dumps(layer.layout))
        for axis in (layout.xaxis, layout.yaxis):
            assert axis.range is None or -np.inf < axis.range[0] < axis.range[1] < np.inf
    return engine


@settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(CHANGES, st.sampled_from(list(AWKWARD)), st.booleans())
@example(
    {"source": "upload", "tab": "coefficients", "standardize": False, "l2": 1, "epochs": 7},
    "huge scale",
    False,
)
@example({"source": "upload", "standardize": False, "degree": 6, "epochs": 7}, "minute scale", False)
@example({"source": "upload", "threshold": 0.3, "epochs": 7}, "two points", False)
def test_any_settings_give_a_valid_scene(changes, own, narrow):
    check_scene(changes, own, narrow)


@pytest.mark.parametrize("own", AWKWARD)
def test_every_tab_works_on_awkward_data(own):
    for at, tab in enumerate(list(TABS)[1:]):
        check_scene({"source": "upload", "tab": tab, "epochs": 7, "standardize": at % 2 == 0}, own)


@pytest.mark.parametrize("tab", TABS)
def test_a_diverged_run_is_drawn_up_to_its_last_finite_epoch(tab):
    engine = check_scene({"tab": tab, "lr": 100, "l2": 100, "log": tab == "guide"}, "ordinary")
    assert engine.study().run.stopped == "diverged"
    assert engine.scene().total == engine.study().run.last < 300


def test_an_open_tab_drops_its_numbers_when_there_is_no_run():
    engine = check_scene({"source": "hand", "tab": "coefficients"}, "one class")
    shown = views(engine.scene())
    assert "coefficients" not in shown
    assert engine.study().obstacle == words(shown["verdict"].body)


@pytest.mark.parametrize("name", [name for name in FREE if isinstance(SPECS[name].kind, Number)])
def test_both_ends_of_each_range_give_a_scene(name):
    for end in (SPECS[name].kind.low, SPECS[name].kind.high):
        check_scene({"n": 20, "epochs": 2, "tab": "point", name: end}, "ordinary")
