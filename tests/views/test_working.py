"""The numbers in One step and Coefficients."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from benchmarks.advice import Case, outcome
from playground import generate
from playground.analysis.problem import Problem
from playground.analysis.reference import scikit_learn_weights
from playground.data.dataset import dataset
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.training import Recipe
from playground.scene.study import Study
from playground.settings.settings import Settings
from playground.views.coefficients import coefficients
from playground.views.step import step

DEFAULT = generate(seed=4)


def study_of(data, recipe):
    problem, run, _ = outcome(Case(data, recipe))
    return Study(settings=Settings(), data=data, problem=problem, run=run)


def numbers(view, format_):
    """Each slot of that format, with a value an epoch."""
    slots = [part for part in view.body.parts if isinstance(part, dict) and part.get("format") == format_]
    return [slot["number"].args["table"].values[:, 0] for slot in slots]


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_one_step_adds_up_and_leads_to_the_next_epoch(name):
    study = study_of(DEFAULT, Recipe(epochs=3, standardize=False, l2=0.1, optimizer=name))
    view = step(study)
    heads = "".join(part for part in view.body.parts if isinstance(part, str)).count('scope="col"')
    table = np.reshape(numbers(view, ".7g")[-3 * heads :], (3, heads, 4))
    old, taken, new = table[:, 0].T, table[:, -2].T, table[:, -1].T
    assert_allclose(old, study.run.trained)
    assert_allclose((old - taken)[:-1], study.run.trained[1:], atol=1e-12)
    assert_allclose(new[:-1], study.run.trained[1:])


def test_odds_ratios_are_the_datas_however_far_the_run_has_got():
    # The odds are 1 to 3 at x = 0, and 3 to 1 at x = 1.
    data = dataset(np.repeat([[0.0], [1.0]], 4, axis=0), np.array([0, 0, 0, 1, 0, 1, 1, 1]))
    view = coefficients(study_of(data, Recipe(0.001, 2)))
    assert_allclose(numbers(view, ".4g"), [[1 / 3], [9]])


def test_separable_data_has_no_odds_ratios():
    assert numbers(coefficients(study_of(generate(noise=0, separation=4), Recipe(epochs=2))), ".4g") == []


@pytest.mark.parametrize("l2", [0, 0.1])
def test_scikit_learn_is_given_the_same_problem(l2):
    problem = Problem(DEFAULT, True, l2, 2)
    assert_allclose(scikit_learn_weights(problem), problem.fit.weights, atol=1e-6)
