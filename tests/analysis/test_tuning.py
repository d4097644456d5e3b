import numpy as np
import pytest

from benchmarks.advice import Case, outcome, tuned
from playground import generate
from playground.analysis.diagnosis import Verdict
from playground.analysis.tuning import tune
from playground.data.bundled import load_bundled
from playground.data.dataset import dataset
from playground.learning.training import Recipe

EVERYTHING = {"learning_rate", "start", "epochs", "optimizer"}
ALIKE = load_bundled("cancer", (0, 2))  # radius and perimeter, which leave a long, thin valley


def changes(data, recipe, free):
    return tune(data, recipe, "tilted", free, Case(data, recipe).start_for)


def rare(rows, share):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(rows, 1))
    score = 2.5 * x[:, 0] + rng.logistic(size=rows)
    return dataset(800 + 500 * x, (score > np.quantile(score, 1 - share)).astype(int))


@pytest.mark.parametrize(
    "data",
    [
        *(load_bundled(name).hold_out(0.2) for name in ("cancer", "iris", "wine")),
        load_bundled("iris", (0, 2), (0,)),
        ALIKE,
        rare(10_000, 0.03),
        rare(10_000, 0.001),
    ],
)
def test_real_data_ends_at_its_optimum_or_has_none(data):
    ended = outcome(tuned(data))
    if ended.problem.fit.weights is None:
        assert ended.verdict == Verdict.SEPARABLE
    else:
        assert ended.run.loss[-1] < ended.problem.fit.loss + 1e-3


def test_a_run_that_arrives_is_left_alone():
    assert changes(generate(seed=4), Recipe(), EVERYTHING) == {}
    assert changes(generate(seed=4), Recipe(epochs=10_000), EVERYTHING) == {}


def test_the_rate_is_changed_before_anything_else():
    assert list(changes(rare(1000, 0.03), Recipe(), EVERYTHING)) == ["learning_rate"]


@pytest.mark.parametrize("taken", sorted(EVERYTHING))
def test_only_what_is_free_changes(taken):
    assert changes(ALIKE, Recipe(), EVERYTHING)
    assert taken not in changes(ALIKE, Recipe(), EVERYTHING - {taken})


def test_no_optimizer_is_chosen_that_would_ignore_the_users_rate():
    assert changes(ALIKE, Recipe(0.001), EVERYTHING - {"learning_rate"}) == {}
