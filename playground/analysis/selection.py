"""Choosing a model: how the best fit and its cross-validated loss change with a penalty or the degree."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from playground.analysis.problem import Problem, count_weights, terms_of
from playground.analysis.validation import FOLDS, held_out_losses
from playground.arrays import Floats
from playground.errors import InputError
from playground.learning.inputs import MAX_DEGREE
from playground.learning.optimum import fitting
from playground.pausing import Pausing, Resumable

Varied = Literal["l2", "l1", "degree"]

PENALTIES = (0.0001, 0.0003, 0.001, 0.002, 0.003, 0.006, 0.01, 0.02, 0.03, 0.06, 0.1, 0.2, 0.3, 0.6, 1.0)
STRONGER = {"l2": (3.0, 10.0, 30.0, 100.0), "l1": (3.0, 10.0)}  # as far as the page's sliders go
MOST_WEIGHTS = 400  # a higher degree with more than this is left out, and fewer penalties are tried
STEP_CELLS = 100_000_000  # rows × weights², which is what one step between pauses costs
FEWEST_ROWS, MOST_ROWS = 2000, 30_000


def affordable_rows(weights: int) -> int:
    return max(FEWEST_ROWS, min(MOST_ROWS, STEP_CELLS // weights**2))


class Sweep(Resumable):
    """The problem at each of `values` of one setting, with the others as they are. It sees no test row.

    Results have a row a value, and are NaN until they are known, or where the data is too large for a degree.
    """

    def __init__(self, problem: Problem, varied: Varied, values: Sequence[float] | None = None) -> None:
        self.varied = varied
        self.values = tuple(usual_values(problem, varied) if values is None else values)
        self._problems = [replace(problem, **dict[str, Any]({varied: value})) for value in self.values]
        self.rows = 0  # the training rows in use: all of them, unless that would be slow
        self.training_loss = np.full(len(self.values), np.nan)  # without the penalty
        self.fold_losses = np.full((len(self.values), FOLDS), np.nan)  # infinite where a fold has no optimum
        self.weights: list[Floats | None] = [None] * len(self.values)  # as trained; None without an optimum
        super().__init__(self._sweep(problem))

    @property
    def held_out_loss(self) -> Floats:
        return self.fold_losses.mean(axis=1)

    @property
    @np.errstate(invalid="ignore")
    def spread(self) -> Floats:
        """The standard error of `held_out_loss`, from the differences between the folds."""
        return self.fold_losses.std(axis=1, ddof=1) / FOLDS**0.5

    @property
    def best(self) -> int | None:
        """The position of the lowest held-out loss so far."""
        known = np.isfinite(self.held_out_loss)
        return int(np.where(known, self.held_out_loss, np.inf).argmin()) if known.any() else None

    @property
    def path(self) -> Floats:
        """`weights` against a penalty as one array, in the shape of `run.trained`."""
        if self.varied == "degree":
            raise ValueError("Weights have no path across degrees, which have different terms.")
        problem = self._problems[0]
        terms = terms_of(problem.data, problem.degree)
        unknown = np.full(problem.model.shape(terms), np.nan)
        return np.array([unknown if W is None else W for W in self.weights])

    def _sweep(self, problem: Problem) -> Pausing[None]:
        rows = problem.rows(
            affordable_rows(max(count_weights(each.data, each.degree) for each in self._problems))
        )
        self.rows = len(rows.y)
        posed = [each.posed for each in self._problems]
        # The path costs a fifth of the folds, so it comes first.
        for at, each in enumerate(posed):
            try:
                fit = yield from fitting(rows, *each)
            except InputError:
                continue
            self.training_loss[at], self.weights[at] = fit.loss, fit.trained
        for at in np.flatnonzero(np.isfinite(self.training_loss)).tolist() if self.rows >= FOLDS else ():
            try:
                self.fold_losses[at] = yield from held_out_losses(rows, *posed[at])
            except InputError:
                continue


def is_round(penalty: float) -> bool:
    """0, or a power of ten."""
    return not penalty or math.log10(penalty).is_integer()


def usual_values(problem: Problem, varied: Varied) -> tuple[float, ...]:
    if varied != "degree":
        values = (0.0, *PENALTIES, *STRONGER[varied])
        costly = count_weights(problem.data, problem.degree) > MOST_WEIGHTS
        return tuple(filter(is_round, values)) if costly else values
    degrees = range(1, MAX_DEGREE + 1)
    return tuple(
        each
        for each in degrees
        if each <= problem.degree or count_weights(problem.data, each) <= MOST_WEIGHTS
    )
