import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler

from playground import best_fit, generate, train
from playground.analysis.diagnosis import Verdict, diagnose
from playground.analysis.reference import penalty_argument
from playground.learning.features import with_ones
from playground.learning.models import model_for
from playground.learning.objective import Objective
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.starts import STARTS

ROWS = {classes: generate(120, 2.5, classes=classes, useless=3).training_rows for classes in (2, 3, 4)}
DESCENDING = [name for name, each in OPTIMIZERS.items() if not each.hard_threshold]


def test_softmax_derivatives_match_finite_differences():
    X, y = with_ones(ROWS[3][0][:, :2]), ROWS[3][1].astype(float)
    W, objective = np.random.default_rng(0).normal(size=(3, 3)), Objective(model_for(3), 0.3)

    def differences(function):
        nudges = 1e-6 * np.eye(9).reshape(9, 3, 3)
        return np.array([np.ravel(function(W + by, X, y) - function(W - by, X, y)) / 2e-6 for by in nudges])

    assert objective.value(W, X, y) == pytest.approx(
        log_loss(y, softmax(X @ W, 1)) + 0.15 * (W[1:] ** 2).sum()
    )
    assert_allclose(objective.gradient(W, X, y).ravel(), differences(objective.value).ravel(), atol=1e-7)
    assert_allclose(objective.hessian(W, X), differences(objective.gradient), atol=1e-7)


def test_extreme_scores_give_exact_softmax_losses():
    Z = np.array([[1000.0, 0, -1000], [1000, 0, -1000], [50, 0, 0]])
    assert_allclose(model_for(3).formulas.log_loss(Z, np.array([0.0, 2, 0])), [0, 2000, 2 * np.exp(-50)])


@pytest.mark.parametrize("classes", [2, 3])
def test_every_model_gives_its_numbers_in_one_shape(classes):
    X, y = ROWS[classes]
    run = train(X, y, epochs=4)
    model, design = run.model, run.features.basis(X)
    P = model.probabilities(run.weights, design)
    assert P.shape == (5, len(y), classes)
    assert_allclose(P, softmax(model.scores(run.trained, run.features.design(X)), axis=-1))
    assert_allclose(P[3], model.probabilities(run.weights[3], design))
    assert_allclose([log_loss(y, each) for each in P], run.loss)
    assert_allclose(model.losses(run.weights, design, y).mean(axis=1), run.loss)
    assert_array_equal(model.calls(run.weights[1:], design), P[1:].argmax(axis=-1))
    assert_allclose((P[1:].argmax(axis=-1) == y).mean(axis=1), run.accuracy[1:])
    assert_allclose(model.pulls(run.weights, design, y), np.eye(classes)[y] - P, atol=1e-12)
    assert_allclose(run.shown(run.trained), run.weights, atol=1e-12)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("l2", "l1"), [(0, 0), (0.05, 0), (0, 0.04), (0.02, 0.04)])
def test_the_best_fit_is_scikit_learns(classes, l2, l1):
    X, y = ROWS[classes]
    solver = {"solver": "saga", "l1_ratio": l1 / (l1 + l2), "random_state": 0} if l1 else {}
    strength = penalty_argument(LogisticRegression, len(y) * (l1 + l2))
    scaled = StandardScaler().fit_transform(X)
    reference = LogisticRegression(**strength, **solver, tol=1e-10, max_iter=10_000).fit(scaled, y)
    expected = np.vstack([reference.intercept_, reference.coef_.T]).squeeze()
    fit = best_fit(X, y, l2=l2, l1=l1)
    assert_allclose(fit.trained, expected, atol=1e-5)
    assert_array_equal(fit.weights == 0, expected == 0)
    assert (expected == 0).any() == (l1 > 0)
    assert_allclose(
        fit.model.probabilities(fit.weights, with_ones(X)), reference.predict_proba(scaled), atol=1e-5
    )


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("optimizer", DESCENDING)
def test_every_optimizer_arrives_at_the_l1_optimum_with_its_zeros(classes, optimizer):
    X, y = ROWS[classes]
    rate = {"gd": 1, "momentum": 0.3, "adagrad": 0.5, "rmsprop": 0.01, "adam": 0.05}.get(optimizer, 1)
    fit, run = best_fit(X, y, l1=0.08), train(X, y, rate, 400, optimizer=optimizer, l1=0.08)
    assert_array_equal(run.weights[-1][1:] == 0, fit.weights[1:] == 0)
    assert run.objective[-1] - fit.objective == pytest.approx(0, abs=1e-4 if optimizer == "rmsprop" else 1e-8)
    assert diagnose(run, fit, 0).verdicts[-1] == Verdict.CONVERGED


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", DESCENDING)
def test_the_working_under_l1_leads_to_the_next_epoch(classes, name):
    X, y = ROWS[classes]
    run, method = train(X, y, 0.2, 2, optimizer=name, l1=0.1), OPTIMIZERS[name]
    objective = run.recipe.objective(run.model)
    update = method.update(run.trained[1], run.memories[1], run.features.design(X), 1.0 * y, 0.2, objective)
    *_, last = (working := method.working(update)).values()
    if name == "newton":
        assert_allclose(update.old - last, run.trained[2], atol=1e-12)
    else:
        before = working["Before shrinking"]
        assert_allclose(np.sign(before) * np.maximum(np.abs(before) - last, 0), run.trained[2], atol=1e-12)
    assert method.rule_for(objective) != method.rule


@pytest.mark.parametrize(("classes", "l1"), [(2, 0.1), (3, 0), (3, 0.05)])
def test_descent_settles_just_below_the_rate_limit_and_not_above(classes, l1):
    X, y = ROWS[classes]
    fit = best_fit(X, y, l1=l1)
    start = fit.weights * np.random.default_rng(0).normal(1, 1e-3, fit.weights.shape)
    below, above = (train(X, y, share * fit.rate_limit, 500, start=start, l1=l1) for share in (0.97, 1.03))
    assert below.objective[-1] - fit.objective < 1e-10
    assert above.objective[-20:].min() - fit.objective > 1e-6


def test_one_class_apart_leaves_no_optimum_but_a_floor():
    X, y = ROWS[2]
    far = np.random.default_rng(0).normal(size=(30, 1)) * [5, -5, 1, 1, 1] + [12, 12, 0, 0, 0]
    points, labels = np.vstack([X, far]), np.append(y, [2] * 30)
    fit = best_fit(points, labels)
    assert (fit.weights, fit.separable, fit.obstacle.classes) == (None, False, (2,))
    assert fit.loss == pytest.approx(best_fit(X, y).loss * len(y) / len(labels))
    assert diagnose(train(points, labels, optimizer="newton"), fit, 0).verdicts[-1] == Verdict.SEPARABLE


def test_an_empty_class_leaves_the_floor_of_the_others():
    X, y = ROWS[3]
    fit = best_fit(X, y, l2=0.1, classes=4)
    assert (fit.weights, fit.obstacle.classes) == (None, (3,))
    assert fit.objective == pytest.approx(best_fit(X, y, l2=0.1).objective)


def test_the_perceptron_stops_on_separable_classes_and_ignores_l1():
    X, y = [[0, 3], [1, 4], [3, 0], [4, 1], [-3, -3], [-4, -2]], [0, 0, 1, 1, 2, 2]
    run = train(X, y, epochs=30, optimizer="perceptron", l1=1)
    assert (run.accuracy[-1], run.recipe.l1, best_fit(X, y).separable) == (1, 0, True)
    assert_array_equal(run.weights[-1], run.weights[-2])


def test_thirty_classes():
    rng = np.random.default_rng(0)
    y = np.arange(600) % 30
    X = rng.normal(size=(30, 2))[y] + rng.normal(size=(600, 2))
    reference = LogisticRegression(**penalty_argument(LogisticRegression, 0), tol=1e-9, max_iter=999).fit(
        X, y
    )
    assert_allclose(best_fit(X, y).predict(X), reference.predict_proba(X), atol=1e-5)


def has_optimum(X, y, classes):
    """By linear programming: no W keeps every row's own score on top, and some row's strictly."""
    leads = np.eye(classes)[y][:, None, :] - np.eye(classes)
    margins = np.einsum("rt,rjk->rjtk", with_ones(X), leads).reshape(len(y) * classes, -1)
    bounds = np.repeat([0, 1], len(margins))
    return (
        -linprog(-margins.sum(axis=0), np.vstack([-margins, margins]), bounds, bounds=(None, None)).fun < 0.5
    )


def test_a_linear_programme_agrees_on_whether_softmax_has_an_optimum():
    found = []
    for rng in map(np.random.default_rng, range(80)):
        classes, grid = rng.integers(3, 6), rng.integers(-3, 4, (rng.integers(6, 40), rng.integers(1, 4)))
        scores = grid @ rng.integers(-2, 3, (grid.shape[1], classes))
        y = (scores + rng.gumbel(size=scores.shape) * rng.choice([0.01, 2, 9])).argmax(axis=1)
        found.append(best_fit(grid * rng.choice([1, 1e-6, 1e6]), y, classes=classes).weights is not None)
        assert found[-1] == has_optimum(grid, y, classes)
    assert 10 < sum(found) < 70


@pytest.mark.parametrize("seed", range(120))
def test_no_run_goes_below_the_best_fit_whose_slopes_balance_the_penalty(seed):
    rng = np.random.default_rng(seed)
    classes, columns = int(rng.integers(2, 6)), rng.integers(1, 6)
    y = np.arange(rng.choice([8, 40])) % classes
    X = rng.normal(size=(classes, columns))[y] * rng.choice([0, 1, 9]) + rng.normal(size=(len(y), columns))
    X[:, -1] = [X[:, -1], X[:, 0], 0.1, 100 * X[:, -1] + 50][rng.integers(4)]
    posed = {
        "standardize": rng.random() < 0.7,
        "l2": rng.choice([0, 0, 1e-4, 0.1]),
        "l1": rng.choice([0, 1e-5, 0.01, 0.1, 10]),
        "degree": rng.integers(1, 3),
        "classes": classes,
    }
    fit = best_fit(X, y, **posed)
    line = STARTS[rng.choice(list(STARTS))](X, y, seed, classes)
    start = fit.model.convert(lambda each: fit.features.shown(fit.features.from_line(each)), line)
    rate, size = rng.choice([0.01, 1, 100]), rng.choice([3, 99])
    run = train(X, y, rate, 25, size, start, optimizer=DESCENDING[seed % len(DESCENDING)], **posed)
    assert np.isfinite(run.weights).all()
    assert np.isfinite(diagnose(run, fit, 0).gap).all()
    assert run.objective.min() >= fit.objective - 1e-9
    if fit.trained is not None:
        design = fit.features.design(X)
        slope = Objective(fit.model, posed["l2"]).gradient(fit.trained, design, 1.0 * y)
        slope[1:] += np.where(
            fit.trained[1:] == 0, np.clip(-slope[1:], -fit.l1, fit.l1), fit.l1 * np.sign(fit.trained[1:])
        )
        assert np.abs(slope).max() < 1e-7 * np.abs(design).max()


@pytest.mark.parametrize("classes", [2, 4])
def test_the_tilted_start_is_wrong_with_many_features(classes):
    X, y = ROWS[classes]
    assert train(X, y, epochs=0, start=STARTS["tilted"](X, y, 0, classes)).accuracy[0] < 1 / classes
