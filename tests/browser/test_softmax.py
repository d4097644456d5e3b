"""What the player itself works out for more than two classes: boundaries, mistakes and hovering."""

import numpy as np
import pytest
from scipy.special import softmax

from playground import generate
from tests.browser.screen import at_epoch, drawn, eventually, numbers, pixel, seek, view
from tests.browser.textbook import with_ones

QUERY = "n=60&test=0&start=zeros&standardize=0&lr=0.1&seed=4&epoch=20"


def descended(terms, y, epochs):
    W = np.zeros((terms.shape[1], y.max() + 1))
    for _ in range(epochs):
        W -= 0.1 * terms.T @ (softmax(terms @ W, axis=1) - np.eye(W.shape[1])[y]) / len(y)
    return W


def test_three_boundaries_meet_in_a_point_and_the_rings_and_the_hover_follow_the_playhead(visit):
    page, data = visit(QUERY + "&class_count=3"), generate(60, seed=4, classes=3, test=0)
    page.mouse.move(*pixel(page, "boundary", *data.X[0]), steps=3)
    for epoch in (20, 90):
        seek(page, epoch)
        W = descended(with_ones(data.X), data.y, epoch)
        z = with_ones(data.X) @ W
        tip = view(page, "boundary").locator(".lp-hover b").last
        eventually(lambda: numbers(tip.inner_text()), pytest.approx([softmax(z[0])[data.y[0]]], abs=6e-4))  # noqa: B023
        wrong = pytest.approx(data.X[z.argmax(axis=1) != data.y], abs=0.01)
        eventually(lambda: drawn(page, "boundary", "Misclassified"), wrong)
        ends = np.sort(with_ones(drawn(page, "boundary", "Boundary")) @ W, axis=1)
        assert ends[:, 2] == pytest.approx(ends[:, 1], abs=0.01)
        assert (len(ends), np.sum(np.ptp(ends, axis=1) < 0.01)) == (6, 3)


def test_curved_boundaries_of_four_classes_run_where_the_top_two_tie(visit):
    page, data = visit(QUERY + "&class_count=4&degree=2"), generate(60, seed=4, classes=4, test=0)
    at_epoch(page, "boundary", 20)
    at_epoch(page, "plane", 20)

    def terms(X):
        return np.column_stack([with_ones(X), X[:, 0] ** 2, X.prod(axis=1), X[:, 1] ** 2])

    scores = np.sort(
        terms(drawn(page, "boundary", "Boundary")) @ descended(terms(data.X), data.y, 20), axis=1
    )
    assert len(scores) > 80
    assert scores[:, 3] == pytest.approx(scores[:, 2], abs=0.02)
