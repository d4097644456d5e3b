import json

import numpy as np
import pytest

from playground import generate, load_table
from playground.data.sketch import Sketch
from playground.export.experiment import read_experiment, write_experiment
from playground.page.visitor import Visitor

OWN = {
    "generated": None,
    "upload": load_table("Größe,ok\n0.1,no\n,no\n0.3,yes\n0.7,no\n1e-30,yes\n".encode()),
    "hand": Sketch.of(generate(n=20)).add(np.array([0.1, 1 / 3]), 1),
    "empty": Sketch.empty(1),
}


@pytest.mark.parametrize("own", OWN)
def test_an_experiment_comes_back_exactly(trained, own):
    saver, opener = trained(OWN[own], test=0.3, batch=3, tab="scores"), Visitor()
    saver.direct(7, play=False)
    opener.restore(read_experiment(write_experiment(saver.experiment())))
    assert opener.settings == saver.settings
    assert (opener.command.epoch, opener.command.play) == (7, False)
    for name in ("X", "y", "ids", "test", "feature_names", "class_names", "label_name", "notes"):
        assert np.array_equal(getattr(opener.data, name), getattr(saver.data, name))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], "other", "not a Logistic Playground"),
        (["version"], 2, "newer version"),
        (["version"], "1", "version"),
        (["epoch"], -1, "epoch"),
        (["settings"], {}, "is missing"),
        (["settings"], [], "wrong form"),
        (["settings", "lr"], "fast", "lr must be a number"),
        (["data"], None, "wrong form"),
        (["data", "X", 0], [1], "not a number"),
        (["data", "X", 0, 0], None, "missing or enormous"),
        (["data", "X", 0, 0], {}, "wrong form"),
        (["data", "X"], [], "X"),
        (["data", "y", 0], 2, "neither 0 nor 1"),
        (["data", "ids", 0], 2, "share a number"),
        (["data", "class_names"], ["one"], "class_names"),
        (["data", "feature_names"], [1, 2], "feature_names"),
        (["data", "placed"], [True], "every point"),
        (["data", "canvas", 0], [1, 1], "no area"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(trained, path, value, cause):
    stored = part = json.loads(write_experiment(trained(OWN["hand"]).experiment()))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    with pytest.raises(ValueError, match=cause):
        read_experiment(json.dumps(stored).encode())


@pytest.mark.parametrize("content", [b"", b'{"format": "logistic', b"\xff\xfe", b"[" * 5000, b"[]"])
def test_other_bytes_are_not_an_experiment(content):
    with pytest.raises(ValueError, match="experiment file"):
        read_experiment(content)
