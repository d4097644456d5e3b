"""The landscape's frame, which decides where a click can start a run, and its pinned paths."""

import numpy as np
from numpy.testing import assert_allclose

from playground import train
from playground.engine.messages import Place
from tests.scenes import finished, views, words


def frame(engine):
    layout = views(engine.scene())["landscape"].layers[0].layout
    return np.array([layout[axis]["range"] for axis in ("xaxis", "yaxis")])


def click(engine, x, y):
    engine.act("start-at", place=Place(x=x, y=y))
    engine.tick()


def test_clicks_in_the_corner_of_a_diverged_runs_landscape_stay_within_reason():
    engine = finished(tab="landscape", lr=100, l2=100)
    for _ in range(12):
        assert engine.study().run.stopped == "diverged"
        click(engine, *frame(engine)[:, 1])
        assert np.abs(engine.settings.weights).max() < 100


def test_a_diverged_run_with_no_best_fit_is_held_at_weights_within_reason():
    engine = finished(tab="landscape", source="moons", noise=0, degree=6, standardize=False, lr=100)
    assert engine.study().fit.weights is None
    click(engine, *frame(engine).mean(axis=1))
    assert np.abs(engine.settings.weights).max() < 1e6


def test_a_click_beside_the_optimum_leaves_room_to_click_again():
    engine = finished(tab="landscape")
    click(engine, *engine.study().fit.weights[1:] + 1e-6)
    assert np.ptp(frame(engine), axis=1).min() > 2


def test_a_pinned_run_has_its_path_under_the_name_and_colour_that_it_has_in_the_loss():
    engine = finished("tab=landscape&start=zeros&pins=lr:0.1~lr:0.5,degree:2")
    view = views(engine.scene())["landscape"]
    [path] = [trace for trace in view.layers[0].traces if trace["name"].startswith("Pinned")]
    alone = train(*engine.data.training_rows, learning_rate=0.1, epochs=300)
    assert_allclose(np.column_stack([path["x"], path["y"]]), alone.weights[:, 1:])
    assert "Pinned 2 has other terms" in words(view.legend)
    curves = views(engine.act("show", "guide"))["loss"].layers[0].traces
    [curve] = [trace for trace in curves if trace["name"] == path["name"] == "Pinned 1"]
    assert curve["line"]["color"] == path["line"]["color"]
