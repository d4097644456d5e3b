import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from playground import best_fit, generate, train

X, Y = generate(seed=4, noise=2).training_rows


def reference_weights(columns, y, l2=0.0):
    C = 1 / (len(y) * l2) if l2 else np.inf
    reference = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(columns, y)
    return np.append(reference.intercept_, reference.coef_)


def has_optimum(points, y, degree):
    """By linear programming: no W puts every row on its own side or the boundary, and some row off it."""
    margins = PolynomialFeatures(degree).fit_transform(points) * (2 * np.asarray(y) - 1)[:, None]
    bounds = np.repeat([0, 1], len(y))
    return (
        -linprog(-margins.sum(axis=0), np.vstack([-margins, margins]), bounds, bounds=(None, None)).fun < 0.5
    )


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("l2", [0, 0.05])
@pytest.mark.parametrize("degree", [1, 3])
def test_agrees_with_scikit_learn(standardize, l2, degree):
    points = StandardScaler().fit_transform(X) if standardize else X
    expected = reference_weights(PolynomialFeatures(degree, include_bias=False).fit_transform(points), Y, l2)
    assert_allclose(best_fit(X, Y, standardize, l2, degree).trained, expected, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e12, 0), (1, 1e7)])
def test_weights_follow_the_units(scale, offset, standardize):
    intercept, *slopes = reference_weights(X, Y)
    expected = [intercept - sum(slopes) * offset / scale, *np.divide(slopes, scale)]
    assert_allclose(best_fit(X * scale + offset, Y, standardize).weights, expected, rtol=1e-6)


def test_a_vertical_line():
    points = [[x1, x2] for x2 in (-1, 1) for x1 in (1, 1, 1, 1, 3, 3, 3, 3)]
    fit = best_fit(points, [0, 0, 0, 1, 0, 1, 1, 1] * 2)  # odds of 1 to 3, and of 3 to 1
    assert_allclose(fit.weights, [-2 * math.log(3), math.log(3), 0], atol=1e-12)


def test_points_on_the_line_leave_no_optimum_but_a_floor():
    fit = best_fit([-2, -1, 0, 0, 1, 2], [0, 0, 0, 1, 1, 1])
    assert (fit.weights, fit.separable, fit.rate_limit) == (None, False, None)
    assert fit.loss == pytest.approx(2 * math.log(2) / 6)


def test_a_thin_margin_is_separable_until_it_is_penalised():
    points, y = [-5, -1, 0, 1e-6, 2, 3], [0, 0, 0, 1, 1, 1]
    fit = best_fit(points, y)
    assert (fit.weights, fit.separable, fit.loss) == (None, True, 0)
    assert_allclose(best_fit(points, y, False, 0.1).weights, reference_weights(np.c_[points], y, 0.1))


@pytest.mark.parametrize("l2", [0, 1])
def test_one_class_has_no_optimum(l2):
    fit = best_fit(X, np.ones(len(X)), l2=l2)
    assert (fit.weights, fit.objective) == (None, 0)


@pytest.mark.parametrize("distance", [1e3, 1e6, 1e8])
def test_a_far_point_on_its_own_side_changes_nothing(distance):
    expected = reference_weights(X, Y)
    fit = best_fit(np.vstack([X, distance * expected[1:]]), np.append(Y, 1))
    assert_allclose(fit.weights, expected, rtol=1e-5)


def test_constant_and_repeated_columns_add_nothing():
    intercept, slope = reference_weights(X[:, :1], Y)
    fit = best_fit(np.column_stack([X[:, 0], X[:, 0], np.full(len(X), 0.1)]), Y)
    assert_allclose(fit.weights, [intercept, slope / 2, slope / 2, 0], atol=1e-9)


def test_many_rows_are_all_used():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(30_000, 2))
    y = points @ [1, 2] + rng.logistic(size=len(points)) > 1
    assert_allclose(best_fit(points, y).weights, reference_weights(points, y), rtol=1e-7)


def test_descent_settles_just_below_the_rate_limit_and_not_above():
    fit = best_fit(X, Y)
    below, above = (
        train(X, Y, share * fit.rate_limit, 2000, start=fit.weights + 1e-3) for share in (0.98, 1.02)
    )
    assert below.loss[-1] - fit.loss < 1e-12
    assert above.loss[-20:].min() - fit.loss > 1e-5


def test_bad_scaling_is_noticed():
    assert best_fit(10 * X + 50, Y, standardize=False).badly_scaled
    assert best_fit(X / 1000, Y, standardize=False).badly_scaled
    assert not best_fit(10 * X + 50, Y).badly_scaled
    assert not best_fit(StandardScaler().fit_transform(X), Y, standardize=False).badly_scaled


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10**6),
    degree=st.sampled_from([1, 1, 2, 3, 6]),
    scale=st.sampled_from([1, 1e-7, 0.3, 1e9]),
    offset=st.sampled_from([0, 10, 1e4]),
    standardize=st.booleans(),
)
def test_a_linear_programme_agrees_on_whether_an_optimum_exists(seed, degree, scale, offset, standardize):
    rng = np.random.default_rng(seed)
    grid = rng.integers(-3, 4, (rng.integers(2, 25), rng.integers(1, 3)))  # so that rows land on the line
    z = grid @ rng.integers(-2, 3, grid.shape[1]) + rng.integers(-1, 2)
    y = np.where(z == 0, rng.integers(0, 2, len(z)), z > 0) ^ (rng.random(len(z)) < rng.choice([0, 0.1, 0.4]))
    points = (grid + offset) * scale
    assert (best_fit(points, y, standardize, 0, degree).weights is not None) == has_optimum(
        grid / 3, y, degree
    )
    assert (best_fit(points, y, standardize, 0.01, degree).weights is not None) == (0 < y.mean() < 1)


@pytest.mark.parametrize("shape", ["classification", "moons", "circles", "xor"])
def test_a_linear_programme_agrees_on_generated_shapes(shape):
    for degree in range(2, 7):
        points, y = generate(120, 1.5, seed=degree, shape=shape).training_rows
        expected = has_optimum(StandardScaler().fit_transform(points), y, degree)
        assert (best_fit(points, y, degree=degree).weights is not None) == expected
