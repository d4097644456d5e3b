"""Trying a recipe out, at a bounded cost. Advice and tuning are both built on this."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.analysis.diagnosis import Verdict, diagnose
from playground.analysis.problem import Problem, terms_of, training_on
from playground.arrays import Floats
from playground.data.dataset import Dataset
from playground.errors import InputError
from playground.learning.training import Recipe, Training
from playground.pausing import Pausing

RATES = (0.001, 0.003, 0.006, 0.01, 0.03, 0.06, 0.1, 0.3, 0.6, 1.0, 2.0, 3.0, 6.0, 10.0, 30.0, 60.0, 100.0)
SUREST_OPTIMIZER = "newton"  # it needs no rate, and minds no scale
SUREST_EPOCHS = 50  # enough for it to arrive and rest
USUAL_EPOCHS = 10  # after which it usually rests, at no cost

# Rough costs in seconds. Budgets count these and not the clock, so that a run always gets the same advice.
STEP_COST, ROW_COST, CELL_COST = 12e-6, 20e-9, 2e-9
SOFTMAX_STEP = 2  # times the cost of a logistic step

# The run has reached its optimum, or is as near as matters where there is none.
ARRIVED = {Verdict.CONVERGED, Verdict.CURVE_FITS_BETTER, Verdict.SEPARABLE, Verdict.PERCEPTRON_STOPPED}
SLOW = {Verdict.TOO_SLOW, Verdict.TOO_SLOW_UNSCALED}
RESTLESS = {Verdict.RATE_TOO_HIGH, Verdict.DIVERGED, Verdict.BATCH_NOISE}


class Trial(NamedTuple):
    """How a run ended."""

    recipe: Recipe
    verdict: Verdict
    loss: float
    gap: float
    smooth: bool  # it was never restless on the way

    @property
    def arrived(self) -> bool:
        return self.verdict in ARRIVED


def cost(recipe: Recipe, data: Dataset) -> float:
    rows = len(data.training_rows[1])
    weights = terms_of(data, recipe.degree) * (data.classes - 1)
    steps = math.ceil(rows / (recipe.batch_size or rows)) * min(data.classes - 1, SOFTMAX_STEP)
    epochs = min(recipe.epochs, USUAL_EPOCHS) if recipe.method.never_climbs else recipe.epochs
    return (
        epochs
        * recipe.method.passes
        * (steps * STEP_COST + rows * (ROW_COST * (data.classes - 1) + weights * CELL_COST))
    )


def at_rates(recipe: Recipe, first: float, low: float = 0, high: float = math.inf) -> list[Recipe]:
    """The recipe at each round rate between `low` and `high`, the nearest to `first` first."""
    if "learning_rate" in recipe.method.ignores:
        return [recipe]
    rates = sorted(
        (rate for rate in RATES if low < rate < high), key=lambda rate: abs(math.log(rate / first))
    )
    return [replace(recipe, learning_rate=rate) for rate in rates]


def surely(recipe: Recipe) -> list[Recipe]:
    """The last resorts: the surest optimizer, and then with more epochs if it has too few."""
    surest = replace(recipe, optimizer=SUREST_OPTIMIZER, batch_size=None)
    return [surest, *[replace(surest, epochs=SUREST_EPOCHS)] * (recipe.epochs < SUREST_EPOCHS)]


class Trier:
    """Runs recipes on some training rows. It never sees a test row."""

    def __init__(self, data: Dataset, start_for: Callable[[Recipe], Floats]) -> None:
        self.data, self._start_for = data, start_for
        self.should_pause: Callable[[], bool] = lambda: False
        self.tried: list[Trial] = []
        self._problems: dict[tuple[bool, float, int, float], Problem] = {}
        self._starts: dict[tuple[bool, int], Floats] = {}

    def problem(self, recipe: Recipe) -> Problem:
        return self._problems.setdefault(recipe.posed, Problem.of(self.data, recipe))

    def train(self, recipe: Recipe, data: Dataset) -> Pausing[Training]:
        units = recipe.standardize, recipe.degree
        if units not in self._starts:
            self._starts[units] = self._start_for(recipe)
            yield
        training = training_on(data, recipe, self._starts[units], test=False)
        while not training.stopped:
            yield
            training.advance(self.should_pause)
        return training

    def first(
        self, recipes: Iterable[Recipe], good: Callable[[Trial], bool], budget: float
    ) -> Pausing[Trial | None]:
        """The first good trial, skipping any recipe that costs more than what is left of `budget`."""
        for recipe in recipes:
            if (price := cost(recipe, self.data)) > budget:
                continue
            budget -= price
            try:
                run = (yield from self.train(recipe, self.data)).run
                diagnosis = diagnose(run, self.problem(run.recipe).fit, 0)
            except InputError:  # the data or the start is too large for this recipe
                continue
            smooth = not np.isin(diagnosis.verdicts, list(RESTLESS)).any()
            verdict = Verdict(diagnosis.verdicts[-1])
            self.tried.append(Trial(recipe, verdict, run.loss[-1], diagnosis.gap[-1], smooth))
            if good(self.tried[-1]):
                return self.tried[-1]
        return None
