"""Whatever the data and the settings: finite numbers, no warning, and a floor that holds."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground import best_fit
from playground.analysis.curves import curve_gain
from playground.analysis.diagnosis import Verdict, diagnose
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.starts import STARTS
from playground.learning.training import Recipe, Training

recipes = st.builds(
    Recipe,
    learning_rate=st.sampled_from([0.001, 0.5, 7, 100]),
    epochs=st.sampled_from([0, 1, 7, 60]),
    batch_size=st.sampled_from([None, 1, 7]),
    standardize=st.booleans(),
    l2=st.sampled_from([0, 0, 1e-6, 0.1, 100]),
    degree=st.sampled_from([1, 2, 6]),
    optimizer=st.sampled_from(list(OPTIMIZERS)),
)


@st.composite
def rows(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    X = rng.normal(size=(draw(st.sampled_from([30, 12, 2, 1])), draw(st.integers(1, 2))))
    labels = [rng.integers(0, 2, len(X)), X[:, 0] > 0, np.zeros(len(X)), np.ones(len(X))]
    y = labels[draw(st.sampled_from([0, 0, 0, 1, 2, 3]))].astype(int)
    last_columns = [X[:, -1], X[:, 0], np.full(len(X), 0.1), np.sign(X[:, -1]), X[:, -1] ** 9 / 100]
    X[:, -1] = last_columns[draw(st.integers(0, 4))]
    return X * draw(st.sampled_from([1, 1e-12, 1e4, 1e12])) + draw(st.sampled_from([0, 0, 50, 1e12])), y


@pytest.mark.filterwarnings("error")
@settings(max_examples=800, derandomize=True, deadline=None, database=None)
@given(rows(), recipes, st.sampled_from(list(STARTS)))
def test_every_combination_stays_finite(rows, recipe, start):
    X, y = rows
    recipe = recipe.as_applied(len(y))
    fit = best_fit(X, y, recipe.standardize, recipe.l2, recipe.degree)
    weights = fit.features.shown(fit.features.from_line(STARTS[start](X, y, 0)))
    training = Training(X, y, recipe, weights, test=(X[::-1], y))
    training.advance()
    run = training.run
    diagnosis = diagnose(run, fit, curve_gain(X, y, fit))

    for numbers in (run.weights, run.loss, run.objective, run.test_loss, diagnosis.gap):
        assert np.isfinite(numbers).all()
        assert len(numbers) == run.last + 1
    assert fit.weights is None or np.isfinite([*fit.weights, fit.rate_limit]).all()
    assert 0 <= fit.loss <= fit.objective <= np.log(2) + 1e-9
    assert run.stopped == ("finished" if run.last == recipe.epochs else "diverged")
    assert (diagnosis.verdicts[-1] == Verdict.DIVERGED) == (run.stopped == "diverged")
    assert run.objective.min() >= fit.objective - 1e-3
