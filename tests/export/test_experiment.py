import json
import tracemalloc

import numpy as np
import pytest

from playground import generate, load_table
from playground.data.dataset import dataset
from playground.data.limits import MAX_BYTES, MAX_ROWS, ON_PAGE
from playground.data.sketch import Sketch
from playground.engine.engine import Engine
from playground.export.experiment import read_experiment, write_experiment
from tests.scenes import download, file

OWN = {
    "generated": None,
    "upload": load_table("Größe,ok\n0.1,no\n,no\n0.3,yes\n0.7,no\n1e-30,yes\n".encode()),
    "hand": Sketch.of(generate(n=20)).add(np.array([0.1, 1 / 3]), 1),
    "empty": Sketch.empty(1),
}


@pytest.mark.parametrize("own", OWN)
def test_an_experiment_comes_back_exactly(trained, own):
    saver, opener = trained(OWN[own], test=0.3, batch=3, tab="scores"), Engine("")
    saver.direct(7, play=False)
    opener.act("open", file=file(download(saver, "experiment.json")))
    assert opener.settings == saver.settings
    assert (opener.state.command.epoch, opener.state.command.play) == (7, False)
    for name in ("X", "y", "ids", "test", "feature_names", "class_names", "label_name", "notes"):
        assert np.array_equal(getattr(opener.data, name), getattr(saver.data, name))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], "other", "not a Logistic Playground"),
        (["version"], 99, "newer version"),
        (["version"], 0, "version"),
        (["epoch"], -1, "epoch"),
        (["settings"], {}, "are missing"),
        (["settings"], [], "settings"),
        (["settings", "lr"], "fast", "lr must be a number"),
        (["data"], None, "data is missing"),
        (["data", "X", 0], [1], "every feature"),
        (["data", "X", 0, 0], None, "X"),
        (["data", "X", 0, 0], 1e200, "X"),
        (["data", "X"], [], "X"),
        (["data", "y", 0], 2, "class that has no name"),
        (["data", "y", 0], 30, "data.y"),
        (["data", "class_names"], list("a" * 31), "class_names"),
        (["data", "class_names"], list("abcdefg"), "6 classes that the page draws"),
        (["data", "X"], "AAAA", "every feature"),
        (["data", "categories"], {"0": {"levels": ["a", "b"], "reference": 0}}, "level that has no name"),
        (["data", "categories"], {"0": {"levels": ["a", "b"], "reference": 2}}, "reference"),
        (["data", "categories"], {"2": {"levels": ["a", "b"], "reference": 0}}, "not a feature"),
        (["data", "feature_names"], list("a" * 200), "200 terms"),
        (["data", "ids", 0], 2, "share a number"),
        (["data", "class_names"], ["one"], "class_names"),
        (["data", "feature_names"], [1, 2], "feature_names"),
        (["data", "placed"], [True], "every point"),
        (["data", "canvas", 0], [1, 1], "no area"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(trained, path, value, cause):
    stored = part = json.loads(download(trained(OWN["hand"]), "experiment.json"))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    engine = Engine("lr=2")
    engine.act("open", file=file(json.dumps(stored)))
    assert cause in engine.state.notices[0]
    assert (engine.scene().link, len(engine.state.sketch.placed)) == ("v=2&lr=2", 0)


@pytest.mark.parametrize("source", ["upload", "hand"])
def test_categories_repeats_and_classes_come_back(source):
    content = b"x,town,kind,n\n0.1,A,a,2\n0.2,B,b,3\n0.3,C,c,1\n0.4,A,a,1\n0.5,B,b,1\n0.6,C,c,4\n"
    saved = load_table(content, "kind", ["town", "x"], reference={"town": "B"}, count="n")
    own = Sketch.of(saved) if source == "hand" else saved
    opened = read_experiment(write_experiment({"v": "2", "source": source}, 0, own)).own
    saved, opened = (own.points, opened.points) if source == "hand" else (own, opened)
    assert opened.X.shape == (12, 3)
    for name, value in vars(saved).items():
        assert np.array_equal(getattr(opened, name), value)
    assert np.array_equal(opened.hold_out(0.3).test, saved.hold_out(0.3).test)


def test_the_most_that_the_page_holds_can_be_opened_again():
    X = np.random.default_rng(0).normal(size=(MAX_ROWS, ON_PAGE.values // MAX_ROWS))
    content = write_experiment({"v": "2", "source": "upload"}, 0, dataset(X, np.arange(MAX_ROWS) % 30))
    assert len(content) < MAX_BYTES
    assert np.array_equal(read_experiment(content).own.X, X)


def test_a_huge_wrong_file_is_refused_before_its_values_are_read():
    body = b'"data":{"X":[' + b"[0]," * 3_000_000 + b"[0]]}}"
    for start in (b'{"format":"other",', b'{"format":"logistic-playground experiment","version":1,'):
        content = start + body
        tracemalloc.start()
        with pytest.raises(ValueError, match="experiment file"):
            read_experiment(content)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 2 * len(content)


@pytest.mark.parametrize("content", [b"", b'{"format": "logistic', b"\xff\xfe", b"[" * 5000, b"[]"])
def test_other_bytes_are_not_an_experiment(content):
    with pytest.raises(ValueError, match="experiment file"):
        read_experiment(content)
