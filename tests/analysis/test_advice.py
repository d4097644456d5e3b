"""What the verdict's button promises. `python -m benchmarks.advice` checks the same on many more runs."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.advice import Case, false_curves, outcome, presses, random_case
from playground import generate
from playground.analysis.advice import AdviceSearch, describe
from playground.analysis.diagnosis import Verdict
from playground.data.bundled import load_bundled
from playground.data.dataset import dataset
from playground.learning.training import Recipe

DEFAULT = generate(seed=4)
CANCER = load_bundled("cancer").hold_out(0.2)
OVERFIT = Recipe(degree=6, optimizer="newton", epochs=50)


def trials_for(case):
    ended = outcome(case)
    return AdviceSearch(ended.problem, ended.run, case.start_for)


def first_press(case):
    return next(presses(case, outcome(case)))


def test_the_button_helps_and_three_presses_settle_a_complaint():
    cases = [case for case in map(random_case, range(5000, 5060)) if not case.recipe.batch_size]
    settled = []
    for case in cases:
        first = outcome(case)
        pressed = list(presses(case, first))
        if not trials_for(case).done:
            settled.append(first.settled or any(press.after.settled for press in pressed))
        for before, _, after in pressed:
            if before.verdict == Verdict.SEPARABLE:
                assert after.problem.fit.weights is not None
            elif before.verdict != Verdict.OVERFITTING:
                assert after.run.loss[-1] < before.run.loss[-1]
    assert len(settled) > 20
    assert np.mean(settled) >= 0.95


@pytest.mark.parametrize(
    ("data", "recipe", "changed"),
    [
        (DEFAULT, Recipe(0.01), {"learning_rate"}),
        (DEFAULT, Recipe(100), {"learning_rate"}),
        (DEFAULT, Recipe(100, l2=1), {"learning_rate"}),
        (DEFAULT, Recipe(epochs=100), {"learning_rate"}),
        (DEFAULT, Recipe(3, epochs=10), {"epochs"}),
        (CANCER, Recipe(0.01, standardize=False), {"standardize", "learning_rate"}),
        (DEFAULT, Recipe(epochs=2, optimizer="newton"), {"epochs"}),
        (DEFAULT, Recipe(optimizer="perceptron"), {"optimizer", "learning_rate", "l2"}),
    ],
)
def test_the_most_instructive_change_comes_first(data, recipe, changed):
    before, advice, after = first_press(Case(data, recipe))
    assert set(advice.changes) == changed | ({"l1"} if recipe.optimizer == "perceptron" else set())
    assert after.run.loss[-1] < before.run.loss[-1]
    assert after.run.objective[-1] < after.problem.fit.objective + 1e-3


@pytest.mark.parametrize(("shape", "degree"), [("moons", 3), ("circles", 2), ("xor", 2)])
def test_the_degree_is_the_lowest_that_bends_enough(shape, degree):
    before, advice, after = first_press(Case(generate(shape=shape, seed=4), Recipe()))
    assert advice.changes["degree"] == degree
    assert after.run.loss[-1] < before.run.loss[-1] - 0.05


def test_advice_against_overfitting_lowers_the_test_loss_and_never_reads_it():
    gains = []
    for seed in range(6):
        case = Case(generate(80, 1.5, seed=seed, shape="moons", test=0.4), OVERFIT, "zeros")
        before, advice, after = first_press(case)
        assert before.verdict == Verdict.OVERFITTING
        gains.append(before.run.test_loss[-1] - after.run.test_loss[-1])
        # The same run, but every test row is now nonsense.
        spoilt = replace(case.data, X=np.where(case.data.test[:, None], np.nan, case.data.X))
        trials = AdviceSearch(replace(before.problem, data=spoilt), before.run, case.start_for)
        trials.advance()
        assert trials.advice == advice
    assert np.mean(gains) > 0.1


def test_a_run_that_converged_needs_no_trials():
    trials = trials_for(Case(DEFAULT, Recipe()))
    assert (trials.done, trials.advice) == (True, None)


def test_pausing_changes_nothing():
    case = Case(CANCER, Recipe(0.01, standardize=False))
    trials, pauses = trials_for(case), 0
    while not trials.done:
        assert trials.advice is None
        trials.advance(lambda: True)
        pauses += 1
    assert pauses > 300
    assert trials.advice == first_press(case).advice


def test_advice_found_on_a_sample_helps_all_the_rows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(12_000, 2))
    data = dataset(X, (X @ [2, -1] + rng.logistic(size=len(X)) > 0).astype(int))
    _, advice, after = first_press(Case(data, Recipe(0.003, 100)))
    assert (list(advice.changes), after.verdict) == (["learning_rate"], Verdict.CONVERGED)


@pytest.mark.parametrize(
    ("changes", "label"),
    [
        ({"learning_rate": 6}, "Try rate 6"),
        ({"learning_rate": 3, "standardize": True}, "Standardise, at rate 3"),
        ({"epochs": 1000}, "Go on to 1,000 epochs"),
        ({"l2": 0.01, "optimizer": "newton"}, "Try L2 penalty 0.01, by Newton's method"),
    ],
)
def test_the_label_names_every_change(changes, label):
    old = Recipe(standardize=False)
    assert describe(old, replace(old, **changes)) == (label, changes)


@pytest.mark.parametrize("rows", [24, 40])
def test_few_rows_from_a_linear_model_seldom_call_for_a_curve(rows):
    assert np.mean(false_curves(rows, 200)) < 0.01
