"""The loss plot's axis and close-up, and what the examples say of their runs."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.scenes import finished, use, views, words


def plot(engine):
    view = views(engine.scene())["loss"]
    return (
        view,
        {trace["name"]: trace for trace in view.layers[0].traces},
        view.layers[0].layout["yaxis"]["range"],
    )


def test_the_close_up_stretches_late_progress_over_half_the_plot_and_is_labelled_truly():
    engine = finished()
    _, traces, (_, top) = plot(engine)
    X, y = engine.data.training_rows
    z = engine.study().run.weights @ np.column_stack([np.ones(len(y)), X]).T
    losses = np.log1p(np.exp(-(2 * y - 1) * z)).mean(axis=1)
    close, scale = traces["Train, close up"], traces["Close-up scale"]
    assert np.ptp(losses[60:]) < 0.01 * top < 0.5 * top < np.ptp(close["y"])
    assert_allclose(
        np.interp(close["y"], scale["y"], scale["text"].args["of"].args["table"].values[0]), losses[60:]
    )


@pytest.mark.parametrize("changes", [{"lr": 0.01}, {"lr": 8}, {"log": True}, {"epochs": 1}])
def test_there_is_no_close_up_without_room_for_it_or_progress_to_show(changes):
    assert "Close-up" not in plot(finished(**changes))[1]


@pytest.mark.parametrize("log", [False, True])
def test_a_diverged_pin_is_explained_and_leaves_the_axis_alone(log):
    engine = finished(f"pins=lr:100,l2:100&log={log:d}")
    view, _, (_, top) = plot(engine)
    last = engine.study().pinned[0].last
    assert top == plot(finished(log=log))[2][1]
    assert words(view.legend, 5).endswith("off the chart")
    assert words(view.legend, 300).endswith(f"diverged at epoch {last}")


def test_a_diverged_run_keeps_its_start_in_sight():
    engine = finished(lr=100, l2=100)
    assert 1 < plot(engine)[2][1] / engine.study().run.objective[0] < 20


def run_of(example):
    engine = finished()
    use(engine, example)
    engine.tick()
    run = engine.study().run
    return run, np.degrees(np.unwrap(np.arctan2(run.weights[:, 2], run.weights[:, 1])))


def test_each_example_does_what_its_line_says():
    run, angle = run_of("Too slow")
    assert np.ptp(angle) < 10
    run, _ = run_of("Too fast")
    late = np.diff(run.loss[200:])
    assert late.max() > 0.2
    assert late.min() < -0.05
    run, angle = run_of("Separable")
    steepness = np.hypot(*run.weights[:, 1:].T)
    assert np.ptp(angle[100:]) < 2
    assert steepness[-1] > 1.25 * steepness[100]
    run, _ = run_of("Small batches")
    assert run.accuracy[1] > 0.9
    assert run.loss[1] > 0.65


@pytest.mark.parametrize("noise", [1, 1.5])
def test_the_close_ups_lower_number_stands_clear_of_the_curve(noise):
    _, traces, (_, top) = plot(finished(noise=noise))
    close, scale = traces["Train, close up"], traces["Close-up scale"]
    heights = (close["y"][np.abs(close["x"] - scale["x"][0]) < 30] - scale["y"][0]) / top
    assert heights.max() < 0.03 or heights.min() > 0.14
