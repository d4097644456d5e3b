from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from playground import best_fit, generate, train
from playground.analysis.curves import curve_gain
from playground.analysis.diagnosis import Verdict, diagnose
from playground.learning.starts import tilted, zeros
from playground.learning.training import Recipe, Training

DEFAULT = generate(seed=4)
HEALTHY = ["START", "IMPROVING", "SETTLING", "CONVERGED"]
RECIPES = [
    *({"learning_rate": rate} for rate in (0.01, 0.5, 10, 100)),
    *(
        {"optimizer": name, "learning_rate": rate}
        for name in ("momentum", "adam")
        for rate in (0.003, 0.5, 100)
    ),
    *({"batch_size": 60, "learning_rate": rate} for rate in (0.003, 0.5, 5)),
    {"optimizer": "newton"},
    {"l2": 0.1},
    {"standardize": False},
    {"degree": 3},
]


def begin(data, start=tilted, **settings):
    X, y = data.training_rows
    recipe = Recipe(**settings)
    fit = best_fit(X, y, recipe.standardize, recipe.l2, recipe.degree)
    weights = fit.features.shown(fit.features.from_line(start(X, y, 0)))
    return Training(X, y, recipe, weights, data.test_rows), fit


def judge(data=DEFAULT, start=tilted, **settings):
    training, fit = begin(data, start, **settings)
    training.advance()
    return diagnose(training.run, fit, curve_gain(*data.training_rows, fit))


def story(diagnosis):
    return [Verdict(verdict).name for verdict, _ in groupby(diagnosis.verdicts)]


def test_the_default_run_converges_and_says_since_when():
    diagnosis = judge()
    arrival = np.argmax(diagnosis.gap < 1e-3)
    assert story(diagnosis) == HEALTHY
    assert diagnosis.since.tolist() == [-1] * (arrival + 19) + [arrival] * (301 - arrival - 19)


def test_no_default_run_that_converges_is_blamed_on_the_way():
    converging = [d for seed in range(40) if (d := judge(generate(seed=seed))).since[-1] >= 0]
    assert len(converging) > 15
    for diagnosis in converging:
        assert story(diagnosis) in (HEALTHY, [*HEALTHY[:3], "CURVE_FITS_BETTER"])


@pytest.mark.parametrize(
    ("settings", "last"),
    [
        ({"learning_rate": 0.01}, "TOO_SLOW"),
        ({"learning_rate": 100}, "RATE_TOO_HIGH"),
        ({"learning_rate": 100, "optimizer": "momentum"}, "RATE_TOO_HIGH"),
        ({"learning_rate": 100, "optimizer": "adam"}, "RATE_TOO_HIGH"),
        ({"learning_rate": 1, "batch_size": 4, "epochs": 60}, "BATCH_NOISE"),
        ({"learning_rate": 100, "l2": 1}, "DIVERGED"),
        ({"optimizer": "perceptron"}, "PERCEPTRON_NEVER_SETTLES"),
    ],
)
def test_each_fault_is_named_once(settings, last):
    told = story(judge(**settings))
    assert told[-1] == last
    assert len(told) == len(set(told)) <= 3


@pytest.mark.parametrize("settings", RECIPES, ids=str)
def test_verdicts_hold_in_a_longer_run_and_do_not_flicker(settings):
    for seed in range(5):
        diagnosis = judge(generate(seed=seed), epochs=900, **settings)
        outside = np.flatnonzero(diagnosis.gap >= 1e-3)
        arrival = outside[-1] + 1
        assert len(story(diagnosis)) <= 7
        for epoch, verdict in enumerate(diagnosis.verdicts[:600]):
            if verdict in (Verdict.TOO_SLOW, Verdict.TOO_SLOW_UNSCALED):
                assert arrival > epoch + 300
            if verdict in (Verdict.SETTLING, Verdict.CONVERGED):
                assert diagnosis.gap[epoch] < 1e-3
                can_relapse = "batch_size" in settings or settings.get("optimizer") in ("momentum", "adam")
                assert can_relapse or arrival <= epoch


@pytest.mark.parametrize("settings", [*RECIPES, {"degree": 6, "optimizer": "adam"}], ids=str)
def test_a_verdict_never_depends_on_later_epochs(settings):
    whole = judge(**settings)
    training, fit = begin(DEFAULT, **settings)
    for epoch in (1, 2, 19, 45, 130):
        training.advance(lambda epoch=epoch: training.last >= epoch)
        so_far = diagnose(training.run, fit, 0)
        assert_array_equal(so_far.verdicts, whole.verdicts[: epoch + 1])
        assert_array_equal(so_far.since, whole.since[: epoch + 1])


def test_a_flat_curve_far_above_the_optimum_blames_the_scale():
    marks = replace(DEFAULT, X=10 * DEFAULT.X + 600)
    diagnosis = judge(marks, zeros, standardize=False, learning_rate=1e-6)
    assert diagnosis.gap[-20] - diagnosis.gap[-1] < 1e-2 < diagnosis.gap[-1]
    assert story(diagnosis)[-1] == "TOO_SLOW_UNSCALED"
    assert story(judge(marks, zeros))[-1] == "CONVERGED"


def test_short_runs():
    textbook = judge(generate(200, informative=1), zeros, batch_size=10, learning_rate=0.01, epochs=10)
    assert story(textbook) == ["START", "IMPROVING"]
    assert story(judge(start=zeros, optimizer="newton", epochs=6)) == ["START", "IMPROVING", "CONVERGED"]
    assert story(judge(epochs=0)) == ["START"]


def test_diverging_at_once():
    assert story(judge(learning_rate=100, l2=100, batch_size=1)) == ["DIVERGED"]
    assert judge(learning_rate=1e60, l2=1).verdicts.tolist() == [Verdict.START, Verdict.DIVERGED]


def test_a_start_at_the_optimum_stays_only_below_the_rate_limit():
    def optimum(X, y, seed):
        return best_fit(X, y).weights

    staying = judge(start=optimum)
    assert (story(staying), staying.since[-1]) == (["START", "SETTLING", "CONVERGED"], 0)
    leaving = judge(start=lambda *rows: optimum(*rows) + 1e-9, learning_rate=100)
    assert story(leaving) == ["START", "RATE_TOO_HIGH"]
    assert leaving.gap[1] < 1e-3 < leaving.gap[-20:].max()


def test_no_gradient_means_converged_at_any_rate():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert story(diagnose(train(*corners, 100), best_fit(*corners), 0))[-1] == "CONVERGED"


def test_being_separable_hides_neither_too_slow_nor_too_high():
    apart = generate(seed=4, noise=0.2, separation=3)
    assert story(judge(apart, learning_rate=0.001))[-1] == "TOO_SLOW"
    assert "SEPARABLE" not in story(judge(apart, learning_rate=0.01))
    moons = generate(shape="moons", seed=4)
    assert best_fit(*moons.training_rows, degree=6).separable
    assert story(judge(moons, degree=6, standardize=False))[-1] == "RATE_TOO_HIGH"


def test_rmsprop_stepping_to_and_fro_is_not_called_slow():
    told = story(judge(optimizer="rmsprop"))
    assert told[-1] == "RATE_TOO_HIGH"
    assert "TOO_SLOW" not in told


def test_separable_data_is_named():
    apart = generate(seed=4, noise=0, separation=4)
    assert story(judge(apart)) == ["START", "IMPROVING", "SEPARABLE"]
    assert story(judge(apart, l2=0.1)) == HEALTHY
    training, fit = begin(apart, optimizer="perceptron")
    training.advance()
    diagnosis = diagnose(training.run, fit, 0)
    assert story(diagnosis) == ["START", "PERCEPTRON_CORRECTING", "PERCEPTRON_STOPPED"]
    moved = np.diff(training.run.weights, axis=0).any(axis=1)
    assert diagnosis.since[-1] == np.flatnonzero(moved)[-1] + 1


@pytest.mark.parametrize("settings", [{"optimizer": "newton"}, {"optimizer": "adam", "learning_rate": 0.1}])
def test_overfitting_outranks_separable_and_a_penalty_cures_it(settings):
    few = generate(60, 1.5, shape="moons", test=0.4)
    assert best_fit(*few.training_rows, degree=6).separable
    assert story(judge(few, zeros, degree=6, **settings))[-1] == "OVERFITTING"
    assert story(judge(few, zeros, degree=6, l2=0.5, **settings))[-1] == "CONVERGED"
    assert "OVERFITTING" not in story(judge(few.hold_out(0), zeros, degree=6, **settings))


@pytest.mark.parametrize("shape", ["moons", "circles", "xor"])
def test_a_curve_fits_these_shapes_better(shape):
    data = generate(shape=shape)
    assert story(judge(data))[-1] == "CURVE_FITS_BETTER"
    assert "CURVE_FITS_BETTER" not in story(judge(data, degree=3))


def test_degree_two_is_no_curve_for_moons():
    assert story(judge(generate(shape="moons"), degree=2, optimizer="newton"))[-1] == "CURVE_FITS_BETTER"


@pytest.mark.parametrize("rows", [30, 240, 20_000])
def test_neither_noise_nor_a_penalty_calls_for_a_curve(rows):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 2))
    y = (X @ [1, 1] + rng.logistic(size=rows) > 0).astype(int)
    assert curve_gain(X, y, best_fit(X, y)) == 0
    assert curve_gain(X, y, best_fit(X, y, l2=10)) == 0
    ring = (np.hypot(*X.T) > 1.2).astype(int)
    assert curve_gain(X, ring, best_fit(X, ring)) > 0.4
