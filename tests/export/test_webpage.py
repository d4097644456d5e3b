"""What goes into the exported page and the notebook cell. The browser tests play them."""

import base64
import json
import re
import struct
from dataclasses import replace

import numpy as np
import pytest

from playground import generate, show, train
from playground.data.dataset import dataset
from playground.data.sketch import Sketch
from playground.export.webpage import webpage

DATA = generate(n=40, test=0.25)


def scene_in(page):
    packed = base64.b64decode(re.search(r'id="scene">([^<]*)<', page)[1])
    return json.loads(packed[4 : 4 + struct.unpack_from("<I", packed)[0]])["scene"]


def views_in(page):
    return {view["name"]: view for group in scene_in(page)["panels"]["main"].values() for view in group}


def test_the_page_needs_nothing_from_a_server(trained):
    visitor = trained(Sketch.of(generate(n=1000)), start="hand", tab="scores", threshold=0.3, epochs=2000)
    page = webpage(visitor.study(), visitor.layout)
    assert list(scene_in(page)["panels"]) == ["main"]
    assert scene_in(page)["ready"] == 2000
    views = views_in(page)
    assert {"boundary", "plane", "loss", "figures"} <= set(views)
    assert not any(view["controls"] or view["gesture"] or view["span"] for view in views.values())


def test_names_are_not_markup_in_the_page(trained):
    name = "</script><i id=made>"
    visitor = trained(replace(DATA, feature_names=(name, "b"), class_names=(name, "{c}")))
    page = webpage(visitor.study(), visitor.layout)
    assert "id=made" not in page
    assert name not in json.dumps(scene_in(page))
    assert "&lt;i id=made&gt;" in json.dumps(views_in(page)["boundary"]["legend"])


@pytest.mark.parametrize(("rows", "has_test"), [(DATA.training_rows, True), ((DATA.X, DATA.y), False)])
def test_show_works_out_which_rows_were_trained_on(rows, has_test):
    figures = views_in(show(DATA, train(*rows, epochs=5)).html)["figures"]
    assert ("Test accuracy" in json.dumps(figures)) == has_test


@pytest.mark.parametrize(
    "options", [{"epochs": 0}, {"degree": 3, "optimizer": "newton"}, {"l2": 100, "learning_rate": 100}]
)
@pytest.mark.parametrize("features", [1, 2])
def test_show_takes_any_run(options, features):
    data = dataset(DATA.X[:, :features], DATA.y)
    run = train(data.X, data.y, **options)
    assert scene_in(show(data, run).html)["total"] == run.last


def test_show_says_what_it_cannot_draw():
    run, wide = train(DATA.X, DATA.y), np.column_stack([DATA.X, DATA.X**2])
    with pytest.raises(ValueError, match="trained on neither"):
        show(generate(n=40, seed=9), run)
    with pytest.raises(ValueError, match="one or two features"):
        show(dataset(wide, DATA.y), train(wide, DATA.y))
    with pytest.raises(ValueError, match="show takes the data"):
        show(DATA.X, run)
