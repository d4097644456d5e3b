"""The confusion matrix as a picture, and the curves beside it."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.calibration import calibration_curve
from sklearn.metrics import (
    average_precision_score,
    confusion_matrix,
    precision_recall_curve,
    precision_score,
    recall_score,
)

from playground.scene.tracks import Track
from tests.scenes import finished, markup, views, words


@pytest.mark.parametrize("epoch", [0, 25, 300])
def test_each_disc_has_the_area_of_its_count(epoch):
    engine = finished(tab="scores", balance=0.3, threshold=0.4)
    X, y = engine.data.training_rows
    w = engine.study().run.weights[epoch]
    counts = confusion_matrix(y, 1 / (1 + np.exp(-w[0] - X @ w[1:])) >= 0.4, labels=[1, 0]).ravel()
    html = markup(views(engine.scene())["scores"].body, epoch)
    sizes, written = np.array(re.findall(r'--size:([\d.]+)"></i><span><b>(\d+)', html), dtype=float).T
    assert list(written) == list(counts)
    assert_allclose(sizes**2, counts / (y == 0).sum(), atol=0.011)


def drawn_at(query, epoch):
    """The curve's moving traces at that epoch, its legend, and the labels and probabilities behind it."""
    engine = finished(f"tab=scores&balance=0.3&noise=2&threshold=0.35&epochs=40&{query}")
    X, y = engine.data.test_rows if "split=test" in query else engine.data.training_rows
    w, view = engine.study().run.weights[epoch], views(engine.scene())["roc"]
    traces = {
        trace["name"]: [
            each.args["table"].values[epoch] if isinstance(each, Track) else each
            for each in (trace["x"], trace["y"])
        ]
        for trace in view.layers[1].traces
    }
    return traces, words(view.legend, epoch), y, 1 / (1 + np.exp(-w[0] - X @ w[1:]))


@pytest.mark.parametrize(("split", "epoch"), [("train", 0), ("train", 40), ("test", 15)])
def test_precision_against_recall_is_scikit_learns(split, epoch):
    traces, legend, y, p = drawn_at(f"curve=precision-recall&split={split}", epoch)
    precision, recall, _ = precision_recall_curve(y, p)
    assert_allclose(traces["Precision and recall"], [recall[::-1], precision[::-1]], atol=1e-6)
    assert_allclose(
        np.ravel(traces["Threshold"]), [recall_score(y, p >= 0.35), precision_score(y, p >= 0.35)]
    )
    assert f"Average precision {average_precision_score(y, p):.3f}" in legend


@pytest.mark.parametrize(("split", "epoch"), [("train", 0), ("train", 40), ("test", 15)])
def test_calibration_is_scikit_learns_and_the_bars_count_each_class(split, epoch):
    traces, legend, y, p = drawn_at(f"curve=calibration&split={split}", epoch)
    predicted, observed = np.unique(traces["Bins"], axis=1)
    assert_allclose([observed, predicted], calibration_curve(y, p, n_bins=10), atol=1e-6)
    counts = np.array([np.histogram(p[y == label], 10, (0, 1))[0] for label in (0, 1)])
    heights = np.array([traces[f"Class {label}"][1][1::4] for label in (0, 1)])
    assert_allclose(heights / heights.max(), counts / counts.max(), atol=1e-6)
    assert f"up to {counts.max()}" in legend
