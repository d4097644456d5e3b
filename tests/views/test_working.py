"""The numbers in One step."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from benchmarks.advice import Case, outcome
from playground import generate
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.training import Recipe
from playground.scene.study import Study
from playground.settings.settings import Settings
from playground.views.step import step
from tests.scenes import finished, markup, use, views

DEFAULT = generate(seed=4)


def study_of(data, recipe):
    problem, run, _ = outcome(Case(data, recipe))
    return Study(settings=Settings(digits=True), data=data, problem=problem, run=run)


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


def test_weights_in_the_datas_units_are_labelled_with_the_datas_features():
    engine = finished(tab="step", digits=True, epochs=2)
    working, own = markup(views(engine.scene())["step"].body).split("</table>")[:2]
    assert ("(on u₁)" in working, "(on x₁)" in own, "(on u₁)" in own) == (True, True, False)
    assert_allclose(_columns(own), engine.study().run.weights[:2], rtol=1e-6)
