import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import accuracy_score, log_loss
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from playground.learning import model
from playground.learning.evaluation import loss_and_accuracy
from playground.learning.features import FeatureMap, polynomial, with_ones
from playground.learning.objective import Objective
from playground.learning.starts import STARTS

RNG = np.random.default_rng(0)
POINTS = RNG.normal([3, -20], [2, 5], (40, 2))
X = with_ones(RNG.normal(size=(40, 2)))
Y = RNG.integers(0, 2, 40).astype(float)
W = np.array([0.4, -1.3, 0.7])


def central_differences(function):
    return np.array([(function(W + nudge) - function(W - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(3)])


def test_extreme_scores_give_exact_probabilities_and_losses():
    z = np.array([-1000.0, 0, 1000])
    assert model.sigmoid(z).tolist() == [0, 0.5, 1]
    assert_allclose(model.log_loss(z, np.ones(3)), [1000, math.log(2), 0])
    assert_allclose(model.log_loss(np.array([50.0]), np.ones(1)), math.exp(-50))


def test_logit_undoes_sigmoid():
    assert model.logit(0.8) == pytest.approx(math.log(4))
    assert model.sigmoid(np.log([4])) == pytest.approx(0.8)


def test_the_objective_is_a_mean_and_spares_the_intercept():
    expected = log_loss(Y, 1 / (1 + np.exp(-X @ W))) + 0.3 / 2 * (1.3**2 + 0.7**2)
    assert Objective(l2=0.3).value(W, X, Y) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("l2", [0, 0.3])
def test_derivatives_match_finite_differences(l2):
    slope = central_differences(lambda at: Objective(l2=l2).value(at, X, Y))
    assert_allclose(model.gradient(W, X, Y, l2), slope, atol=1e-8)
    curvature = central_differences(lambda at: model.gradient(at, X, Y, l2))
    assert_allclose(model.hessian(X @ W, X, l2), curvature, atol=1e-8)


def test_many_weights_are_scored_like_one():
    weights = np.random.default_rng(1).normal(size=(900, 3))  # more than one block
    loss, accuracy = loss_and_accuracy(weights, X, Y, level=0.5)
    for epoch in (0, 399, 400, 899):
        z = X @ weights[epoch]
        assert loss[epoch] == pytest.approx(log_loss(Y, 1 / (1 + np.exp(-z))))
        assert accuracy[epoch] == pytest.approx(accuracy_score(Y, z >= 0.5))


@pytest.mark.parametrize("degree", [1, 2, 6])
def test_features_are_standardised_and_then_raised(degree):
    expected = PolynomialFeatures(degree).fit_transform(StandardScaler().fit_transform(POINTS))
    features = FeatureMap.learn(POINTS, True, degree)
    assert_allclose(features.design(POINTS), expected, atol=1e-10)
    assert_allclose(polynomial(POINTS, degree) @ features.expansion(), expected, atol=1e-7)


def test_shown_weights_score_like_trained_ones():
    features = FeatureMap.learn(POINTS, True, 1)
    assert_allclose(features.basis(POINTS) @ features.shown(W), features.design(POINTS) @ W)
    assert_allclose(features.trained(features.shown(W)), W)


def test_a_constant_column_is_zero_though_its_deviation_is_not():
    column = np.full((3, 1), 0.1)
    assert column.std() > 0
    assert not FeatureMap.learn(column, True, 1).design(column)[:, 1].any()


def test_the_tilted_start_is_turned_from_the_class_means():
    scaled = StandardScaler().fit_transform(POINTS)
    towards = scaled[Y == 1].mean(axis=0) - scaled[Y == 0].mean(axis=0)
    line = STARTS["tilted"](POINTS, Y, 0)
    slopes = line[1:] * POINTS.std(axis=0)
    assert line[0] + line[1:] @ POINTS.mean(axis=0) == pytest.approx(2)
    assert np.linalg.norm(slopes) == pytest.approx(9)
    assert slopes @ towards / 9 / np.linalg.norm(towards) == pytest.approx(math.cos(math.radians(115)))


@pytest.mark.parametrize("name", STARTS)
def test_starts_repeat_and_leave_a_constant_column_alone(name):
    points = POINTS * [1, 0] + 7
    assert STARTS[name](points, Y, 3)[2] == 0
    assert_allclose(STARTS[name](points, Y, 3), STARTS[name](points, Y, 3))
    assert STARTS[name](points[:, :1], Y, 3).shape == (2,)
