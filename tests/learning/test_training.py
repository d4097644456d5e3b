import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import log_loss

from playground import best_fit, generate, train
from playground.learning import model
from playground.learning.descent import batches
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.training import Recipe, Training

DATA = generate(seed=4)
X, Y = DATA.training_rows
FEW_X, FEW_Y = [1.0, 2.0, 4.0], [0, 1, 1]


def slope_by_hand(b, w):
    errors = [1 / (1 + math.exp(-b - w * x)) - y for x, y in zip(FEW_X, FEW_Y, strict=True)]
    return np.array([sum(errors), sum(e * x for e, x in zip(errors, FEW_X, strict=True))]) / 3


def few(optimizer, **settings):
    return train(FEW_X, FEW_Y, 0.6, 2, standardize=False, optimizer=optimizer, **settings).weights


def test_a_step_goes_down_the_mean_gradient_with_all_weights_at_once():
    first = np.array([0.1, 0.5])  # 0.6 times the means of (y − ½) and (y − ½)x
    assert_allclose(few("gd"), [[0, 0], first, first - 0.6 * slope_by_hand(*first)])


def test_momentum_by_hand():
    first = np.array([0.1, 0.5])
    assert_allclose(few("momentum")[2], first + 0.9 * first - 0.6 * slope_by_hand(*first))


def test_adam_by_hand():
    g1, g2 = slope_by_hand(0, 0), slope_by_hand(0.6, 0.6)
    m, v = (0.9 * g1 + g2) / 1.9, (0.999 * g1**2 + g2**2) / 1.999
    assert_allclose(few("adam")[1:], [[0.6, 0.6], 0.6 - 0.6 * m / np.sqrt(v)], rtol=1e-6)


@pytest.mark.parametrize(("name", "kept", "added"), [("adagrad", 1, 1), ("rmsprop", 0.9, 0.1)])
def test_adagrad_and_rmsprop_by_hand(name, kept, added):
    first = 0.6 / math.sqrt(added)  # each weight's first step is the same, whatever its gradient
    g1, g2 = slope_by_hand(0, 0), slope_by_hand(first, first)
    second = first - 0.6 * g2 / np.sqrt(kept * added * g1**2 + added * g2**2)
    assert_allclose(few(name)[1:], [[first, first], second], atol=1e-6)  # ε is left out here


def test_newtons_first_step_is_least_squares():
    assert_allclose(few("newton")[1], np.polyfit(FEW_X, [-2, 2, 2], 1)[::-1])


def test_only_mistakes_move_the_perceptron():
    assert_allclose(few("perceptron", l2=5), [[0, 0], [-0.2, -0.2], [0.2, 1.0]])


def test_a_confident_mistake_costs_its_whole_score():
    run = train([100, 300], [0, 1], 0.1, 1, standardize=False)
    assert_allclose(run.weights[1], [0, 5])
    assert run.loss[1] == pytest.approx(500 / 2)


def test_repeated_rows_and_signed_labels_give_the_same_run():
    expected = train(X, Y).weights
    assert_allclose(train(np.repeat(X, 10, axis=0), np.repeat(Y, 10)).weights, expected, atol=1e-12)
    assert_array_equal(train(X, 2 * Y - 1).weights, expected)


def test_the_xor_corners_leave_the_weights_at_zero():
    run = train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert not run.weights.any()
    assert_allclose(run.loss, math.log(2))


def test_each_loss_belongs_to_the_weights_shown_and_scaling_ignores_the_test_rows():
    training = Training(X, Y, Recipe(epochs=80, l2=0.1), [1, -2, 0.5], DATA.test_rows)
    training.advance()
    run = training.run
    assert run.weights[0].tolist() == [1, -2, 0.5]
    assert_array_equal(run.weights, train(X, Y, epochs=80, l2=0.1, start=[1, -2, 0.5]).weights)
    for epoch in (0, 1, 66, 80):
        intercept, *slopes = run.weights[epoch]
        for (points, labels), loss in ((DATA.training_rows, run.loss), (DATA.test_rows, run.test_loss)):
            p = 1 / (1 + np.exp(-intercept - points @ slopes))
            assert loss[epoch] == pytest.approx(log_loss(labels, p))
        assert run.objective[epoch] - run.loss[epoch] == pytest.approx(0.05 * sum((slopes * X.std(0)) ** 2))


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adagrad", "adam", "newton"])
@pytest.mark.parametrize("l2", [0, 0.05])
def test_optimizers_arrive_where_scikit_learn_does(optimizer, l2):
    reference = LogisticRegression(C=1 / (len(Y) * l2) if l2 else np.inf, tol=1e-12).fit(X, Y)
    rate = 0.05 if optimizer == "adam" else 0.5
    run = train(X, Y, rate, 2000, standardize=False, l2=l2, optimizer=optimizer)
    assert_allclose(run.weights[-1], np.append(reference.intercept_, reference.coef_), atol=2e-4)


def test_batch_one_is_scikit_learns_stochastic_descent():
    reference = SGDClassifier("log_loss", alpha=0, learning_rate="constant", eta0=0.05, shuffle=False)
    run = train(X, Y, 0.05, 3, batch_size=1, standardize=False, seed=7)
    for epoch in range(3):
        points, labels = map(np.concatenate, zip(*batches(X, Y, 1, 7, epoch), strict=True))
        reference.partial_fit(points, labels, classes=[0, 1])
        assert_allclose(run.weights[epoch + 1], np.append(reference.intercept_, reference.coef_), rtol=1e-7)


@pytest.mark.parametrize("size", [1, 7, 2500])
def test_an_epoch_visits_every_row_once_with_its_own_label(size):
    rows = np.arange(4504.0)
    points, labels = zip(*batches(rows[:, None], -rows, size, 0, 0), strict=True)
    assert {len(batch) for batch in labels[:-1]} == {size}
    assert_array_equal(np.sort(np.concatenate(points)[:, 0]), rows)
    assert_array_equal(np.concatenate(points)[:, 0], -np.concatenate(labels))


def test_the_seed_decides_the_shuffle():
    first, again, other = (train(X, Y, epochs=2, batch_size=9, seed=seed).weights for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("batch_size", [None, 3])
def test_a_paused_run_equals_an_uninterrupted_one(optimizer, batch_size):
    recipe = Recipe(100, 25, batch_size, optimizer=optimizer)
    whole, paused = Training(X, Y, recipe), Training(X, Y, recipe)
    whole.advance()
    while paused.run.stopped is None:
        assert_array_equal(paused.run.weights, whole.run.weights[: paused.last + 1])
        paused.advance(lambda: True)
    assert (paused.run.stopped, paused.run.last) == ("finished", 25)
    assert_array_equal(paused.run.weights, whole.run.weights)
    assert_allclose(paused.run.loss, whole.run.loss, rtol=1e-12)


@pytest.mark.parametrize("batch_size", [1, 1000])
def test_a_long_epoch_can_be_paused_many_times(batch_size):
    data, asked = generate(5000), itertools.count()
    Training(data.X, data.y, Recipe(epochs=1, batch_size=batch_size)).advance(lambda: next(asked) < 0)
    assert next(asked) >= min(5000 // batch_size, 100)


@pytest.mark.parametrize(("optimizer", "limit"), [("gd", 2), ("momentum", 3.8)])
def test_the_penalty_overflows_only_beyond_its_limit(optimizer, limit):
    assert train(X, Y, limit - 0.1, 3000, l2=1, optimizer=optimizer).stopped == "finished"
    run = train(X, Y, limit + 0.2, 3000, l2=1, optimizer=optimizer)
    assert run.stopped == "diverged"
    assert 1e90 < np.abs(run.trained[-1]).max() <= 1e100
    assert np.isfinite(run.objective).all()


@pytest.mark.parametrize("size", [1, 30, 1e4])
@pytest.mark.parametrize("standardize", [True, False])
def test_newton_recovers_from_a_bad_start_without_climbing(size, standardize):
    points = np.column_stack([10 * X + 50, X[:, 0]])  # unscaled, with a redundant column
    for start in size * np.random.default_rng(0).normal(size=(4, 4)):
        run = train(points, Y, epochs=200, start=start, standardize=standardize, optimizer="newton")
        assert (np.diff(run.loss) <= 1e-9).all()
        assert run.loss[-1] == pytest.approx(best_fit(X, Y).loss, abs=1e-7)


def test_newton_rests_once_it_has_converged(monkeypatch):
    calls, hessian = [], model.hessian
    monkeypatch.setattr(model, "hessian", lambda *arguments: calls.append(1) or hessian(*arguments))
    run = train(X, Y, epochs=1000, optimizer="newton")
    assert len(calls) < 15
    assert_allclose(run.loss[15:], best_fit(X, Y).loss)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": [1, np.nan, 2]}, "X holds NaN or infinity, first at position 1"),
        ({"X": ["a", "b", "c"]}, "only numbers"),
        ({"X": np.array([1j, 2, 3])}, "only numbers"),
        ({"X": [[1], [2, 3], [4]]}, "rows of one length"),
        ({"X": [], "y": []}, "a row a point"),
        ({"X": [1, 2, 1e200]}, "too large"),
        ({"X": [1, 2, 1e60], "degree": 6, "standardize": False}, "standardise"),
        ({"X": np.ones((3, 30)), "degree": 6}, "terms"),
        ({"X": np.ones((20_000, 7)), "y": np.ones(20_000), "degree": 6}, "20,000 rows × 1,716 terms"),
        ({"y": [0, 1]}, "each of the 3 rows"),
        ({"y": [0, 1, 57]}, "It holds 0, 1, 57"),
        ({"y": [1, 2, 2]}, "labels 0 and 1"),
        ({"y": [0, 1, -1]}, "labels 0 and 1"),
        ({"degree": 7}, "degree"),
        ({"degree": 1.5}, "degree"),
        ({"l2": -1}, "l2"),
        ({"l1": -1}, "l1"),
        ({"indicators": [1]}, "indicators"),
        ({"indicators": 0}, "indicators"),
        ({"classes": 31}, "classes"),
        ({"y": [0, 1, 3], "classes": 3}, "at most 2"),
        ({"standardize": "no"}, "standardize"),
    ],
)
@pytest.mark.parametrize("function", [train, best_fit])
def test_bad_data_is_named(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(**{"X": FEW_X, "y": FEW_Y, **arguments})


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("learning_rate", [0, -1, math.nan, math.inf, "1", None, 10**400]),
        ("epochs", [-1, 2.5, True, 10**9]),
        ("batch_size", [0, 1.5]),
        ("optimizer", ["sgd", None]),
        ("seed", [-1, 0.5]),
        ("start", [[0], [[0, 0]], [0, math.inf], "tilted", [0, 1e100]]),
    ],
)
def test_bad_settings_are_named(name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            train(FEW_X, FEW_Y, **{name: value})
