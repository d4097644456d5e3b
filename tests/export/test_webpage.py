"""What goes into the exported page and the notebook cell. The browser tests play them."""

import base64
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from playground import generate, show, train
from playground.data.dataset import dataset
from playground.data.sketch import Sketch
from playground.export.webpage import webpage
from playground.scene.wire import unframe
from tests.scenes import download, finished

DATA = generate(n=40, test=0.25)


def scene_in(page):
    """The scene with its parts as JSON, in which an array is only a placeholder."""
    header, rest = unframe(base64.b64decode(re.search(r'id="scene">([^<]*)<', page)[1]))
    header, blocks = json.loads(bytes(header)), {}
    for name, size in header["sizes"]:
        blocks[name], rest = bytes(rest[:size]), rest[size:]
    views = [
        {name: value for part in parts for name, value in json.loads(blocks[part[0]]).items()}
        for region in header["regions"].values()
        for parts in region
    ]
    return header["scene"] | {"views": {view["name"]: view for view in views}}


def views_in(page):
    return scene_in(page)["views"]


def test_the_page_needs_nothing_from_a_server_and_keeps_the_open_tab(trained):
    engine = trained(Sketch.of(generate(n=1000)), start="hand", tab="scores", threshold=0.3, epochs=400)
    page = webpage(engine.study(), engine.layout)
    assert (scene_in(page)["ready"], scene_in(page)["span"]) == (400, None)
    views = views_in(page)
    assert {"boundary", "scores", "roc", "figures"} <= set(views)
    assert not any(view["controls"] or view["span"] for view in views.values())


def test_the_page_names_the_rate_and_the_noise(trained):
    engine = trained(lr=0.07, noise=1.25)
    caption = "".join(views_in(webpage(engine.study(), engine.layout))["caption"]["body"]["parts"])
    assert "rate 0.07" in caption
    assert "noise 1.25" in caption


def test_the_page_of_a_step_with_no_transport_stays_at_the_start():
    command = scene_in(download(finished("lesson=plane&step=2"), "playground.html").decode())["command"]
    assert (command["epoch"], command["play"]) == (0, False)


def test_names_are_not_markup_in_the_page(trained):
    name = "</script><i id=made>"
    engine = trained(replace(DATA, feature_names=(name, "b"), class_names=(name, "{c}")))
    page = webpage(engine.study(), engine.layout)
    assert "id=made" not in page
    views = views_in(page)
    views["plane"]["traces"] = []  # these are painted on a canvas, where nothing is markup
    assert name not in json.dumps(views)
    assert "&lt;i id=made&gt;" in json.dumps(views_in(page)["boundary"]["legend"])


@pytest.mark.parametrize(("rows", "has_test"), [(DATA.training_rows, True), ((DATA.X, DATA.y), False)])
def test_show_works_out_which_rows_were_trained_on(rows, has_test):
    figures = views_in(show(DATA, train(*rows, epochs=5)).html)["figures"]
    assert ("Test accuracy" in json.dumps(figures)) == has_test


@pytest.mark.parametrize(
    "options", [{"epochs": 0}, {"degree": 3, "optimizer": "newton"}, {"l2": 100, "learning_rate": 100}]
)
@pytest.mark.parametrize("features", [1, 2, 3])
def test_show_takes_any_run(options, features):
    data = dataset(np.column_stack([DATA.X, np.sin(DATA.X)])[:, :features], DATA.y)
    run = train(data.X, data.y, **options)
    assert scene_in(show(data, run).html)["total"] == run.last


def test_show_says_what_it_cannot_draw():
    run = train(DATA.X, DATA.y)
    with pytest.raises(ValueError, match="trained on neither"):
        show(generate(n=40, seed=9), run)
    with pytest.raises(ValueError, match="show takes the data"):
        show(DATA.X, run)
