"""The numbers in One step and Coefficients."""

import re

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
from tests.scenes import finished, markup, use, views

DEFAULT = generate(seed=4)


def study_of(data, recipe):
    problem, run, _ = outcome(Case(data, recipe))
    return Study(settings=Settings(digits=True), data=data, problem=problem, run=run)


def numbers(view, format_):
    """Each slot of that format, with a value an epoch."""
    slots = [part for part in view.body.parts if isinstance(part, dict) and part.get("format") == format_]
    return [slot["number"].args["table"].values[:, 0] for slot in slots]


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_one_step_adds_up_and_leads_to_the_next_epoch(name):
    study = study_of(DEFAULT, Recipe(epochs=3, standardize=False, l2=0.1, optimizer=name))
    tables = [markup(step(study).body, epoch) for epoch in range(4)]
    columns = np.array([_columns(each) for each in tables])
    old, taken, new = columns[:, 0], columns[:, -2], columns[:, -1]
    assert_allclose(old, study.run.trained, rtol=1e-6)
    assert_allclose((old - taken)[:-1], study.run.trained[1:], atol=1e-5)
    assert_allclose(new[:-1], study.run.trained[1:], rtol=1e-6)


def _columns(html):
    """Of all its tables, from left to right."""
    bodies = re.findall("<tbody>(.*?)</tbody>", html)
    return np.hstack([np.reshape(re.findall("<td>(.*?)</td>", each), (3, -1)) for each in bodies]).T.astype(
        float
    )


def test_one_step_shows_four_digits_until_asked_for_more():
    engine = finished(tab="step", standardize=False, start="hand", weights=(1.23456789, 0, 0))
    assert "<td>1.235</td>" in markup(views(engine.scene())["step"].body)
    assert "<td>1.234568</td>" in markup(views(use(engine, "More digits", 1))["step"].body)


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
