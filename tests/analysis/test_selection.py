from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from playground import generate
from playground.analysis.advice import AdviceSearch
from playground.analysis.diagnosis import Verdict, diagnose
from playground.analysis.problem import Problem, training_on
from playground.analysis.reasons import why_no_inference
from playground.analysis.reference import penalty_argument
from playground.analysis.selection import Sweep
from playground.analysis.tuning import tune
from playground.analysis.unused import Savings
from playground.analysis.validation import folds
from playground.data.dataset import coded_dataset, dataset
from playground.data.feature import Feature
from playground.learning.training import Recipe


def fitted(X, y, l2=0.0, degree=1):
    model = LogisticRegression(**penalty_argument(LogisticRegression, len(y) * l2), tol=1e-10, max_iter=999)
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), model).fit(X, y)


@pytest.mark.parametrize(("classes", "varied", "values"), [(2, "l2", (0.01, 0.3)), (3, "degree", (1, 2))])
def test_cross_validation_is_scikit_learns_and_can_be_paused(classes, varied, values):
    data = generate(100, 2, classes=classes)
    spoilt = replace(data, X=np.where(data.test[:, None], 1e6, data.X))  # so a test row would show
    sweep, pauses = Sweep(Problem(spoilt, True, 0.05, 1), varied, values), 0
    assert sweep.best is None
    while not sweep.done:
        sweep.advance(lambda: True)
        pauses += 1
    assert pauses > 12
    X, y = data.training_rows
    assert sorted(np.concatenate(folds(y))) == list(range(len(y)))
    for at, value in enumerate(values):
        posed = {"l2": 0.05, varied: value}
        losses = [
            log_loss(
                y[held], fitted(np.delete(X, held, 0), np.delete(y, held), **posed).predict_proba(X[held])
            )
            for held in folds(y)
        ]
        assert_allclose(sweep.fold_losses[at], losses, atol=1e-5)
        assert sweep.spread[at] == pytest.approx(np.std(losses, ddof=1) / 5**0.5, abs=1e-5)
        assert sweep.training_loss[at] == pytest.approx(
            log_loss(y, fitted(X, y, **posed).predict_proba(X)), abs=1e-6
        )


def test_the_l1_path_drops_useless_features_first():
    sweep = Sweep(Problem(generate(200, 2, useless=5), True, 0, 1), "l1", (1e-5, 0.15, 1))
    assert np.isnan(sweep.path).all()
    sweep.advance()
    assert sweep.path[0].all()
    assert sweep.path[1, 1:3].any()
    assert not sweep.path[1, 3:].any()
    assert not sweep.path[2, 1:].any()


def test_savings_compare_like_rows_with_like():
    whole = generate(300, 2, useless=1, test=0)
    X, y = whole.X, whole.y
    blanks, level = np.where(np.arange(300) % 4, X[:, 1], np.nan), np.digitize(X[:, 1], [-1, 1])
    candidates = [
        (Feature("blanks"), blanks),
        (Feature("level", ("a", "b", "c"), start=7), 1.0 * level),
        (Feature("empty"), np.full(300, np.nan)),
    ]
    savings = Savings(Problem(dataset(X[:, :1], y), True, 0, 1), iter(candidates))
    savings.advance(lambda: True)
    assert not savings.found
    savings.advance()

    def loss(columns, rows):
        return log_loss(y[rows], fitted(columns[rows], y[rows]).predict_proba(columns[rows]))

    kept, coded = ~np.isnan(blanks), np.column_stack([X[:, 0], level == 1, level == 2])
    assert_allclose(
        savings.found["blanks"], [loss(X[:, :1], kept) - loss(X[:, :2], kept), 1 / 450, 225], atol=1e-7
    )
    assert_allclose(
        savings.found["level"], [loss(X[:, :1], y >= 0) - loss(coded, y >= 0), 2 / 600, 300], atol=1e-7
    )
    assert savings.found["empty"] is None


@pytest.mark.parametrize(
    ("y", "said"),
    [
        ([1, 1, 0, 1, 0, 1], "Every training row where Port is C is “yes”"),
        ([0, 1, 0, 1, 0, 0], "Every training row where Port is S is “no”"),
        ([0, 1, 0, 1, 0, 1], ""),
    ],
)
def test_the_level_at_fault_is_named_even_if_it_is_the_reference(y, said):
    values = np.repeat([0.0, 1, 2], 2)[:, None]
    data = coded_dataset(
        [Feature("Port", ("C", "Q", "S"))], values, np.array(y), np.arange(6), ("no", "yes"), "y", ()
    )
    assert why_no_inference(Problem(data, True, 0, 1)).split(",")[0] == said


def outcome(data, recipe):
    training, problem = training_on(data, recipe), Problem.of(data, recipe)
    training.advance()
    return problem, training.run, diagnose(training.run, problem.fit, problem.curve_gain).verdicts[-1]


def zeros_for(data):
    return lambda recipe, name="": training_on(data, recipe).run.weights[0]


RINGS = generate(300, 0.3, shape="circles")
THREE_RINGS = dataset(RINGS.X, RINGS.y + (np.hypot(*RINGS.X.T) < 2.4))


@pytest.mark.parametrize(
    ("data", "recipe", "verdict", "changed"),
    [
        (generate(150, 2.5, classes=4), Recipe(0.003), Verdict.TOO_SLOW, "learning_rate"),
        (generate(150, 2.5, classes=3), Recipe(60, l1=0.01), Verdict.RATE_TOO_HIGH, "learning_rate"),
        (generate(60, 0, classes=3, separation=5), Recipe(), Verdict.SEPARABLE, "l2"),
        (generate(300, shape="circles", useless=2), Recipe(), Verdict.CURVE_FITS_BETTER, "degree"),
        (THREE_RINGS, Recipe(), Verdict.CURVE_FITS_BETTER, "degree"),
        (generate(60, 3, useless=25, test=0.4), Recipe(2), Verdict.OVERFITTING, "l1"),
    ],
)
def test_advice_cures_softmax_and_many_features(data, recipe, verdict, changed):
    problem, run, found = outcome(data, recipe)
    assert found == verdict
    trials = AdviceSearch(problem, run, zeros_for(data))
    trials.advance()
    assert changed in trials.advice.changes
    assert outcome(data, replace(recipe, **trials.advice.changes))[2] != verdict


def test_useless_features_do_not_ask_for_a_curve():
    gains = [Problem(generate(80, 3, seed=seed, useless=seed), True, 0, 1).curve_gain for seed in range(1, 9)]
    assert_array_equal(gains, 0)


def test_tuning_makes_softmax_arrive():
    data, slow = generate(150, 2.5, classes=3, useless=2), Recipe(0.01)
    changes = tune(data, slow, "zeros", ["learning_rate"], zeros_for(data))
    assert outcome(data, slow)[2] != outcome(data, replace(slow, **changes))[2] == Verdict.CONVERGED
