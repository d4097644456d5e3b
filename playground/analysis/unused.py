"""The loss that each unused column would save, if it alone were added to the model."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from playground.analysis.problem import Problem, count_weights, terms_of
from playground.analysis.selection import MOST_WEIGHTS, affordable_rows
from playground.arrays import Floats, Ints
from playground.data.feature import Feature, encode, side_by_side
from playground.errors import InputError
from playground.learning.inputs import checked_rows, count_terms
from playground.learning.optimum import fitting
from playground.pausing import Pausing, Resumable

MOST_ROWS = 10_000


class Saving(NamedTuple):
    loss: float  # the fall in the best fit's mean training loss, never negative
    by_luck: float  # what as many weights on pure noise would save on average, without a penalty
    rows: int  # the training rows that it was judged on: those with a value, or a sample of them


class Savings(Resumable):
    """`candidates` gives each feature with its value in every row of `problem.data`, or NaN for a blank.

    They are taken one at a time, so a generator can put off reading each. No test row is used.
    """

    def __init__(self, problem: Problem, candidates: Iterable[tuple[Feature, Floats]]) -> None:
        self.found: dict[str, Saving | None] = {}  # by name; None where the larger model cannot be fitted
        self._problem = problem
        self._without: dict[bytes, float] = {}  # the latest loss without a candidate, by the rows it is on
        super().__init__(self._judge(candidates))

    def _judge(self, candidates: Iterable[tuple[Feature, Floats]]) -> Pausing[None]:
        data, degree = self._problem.data, self._problem.degree
        most = min(MOST_ROWS, affordable_rows(count_weights(data, degree) + 10))
        sample = data.training_positions(most)
        for feature, values in candidates:
            yield
            rows = sample[~np.isnan(values[sample])]
            try:
                self.found[feature.name] = yield from self._saving(feature, values[rows], rows)
            except InputError:
                self.found[feature.name] = None

    def _saving(self, feature: Feature, values: Floats, rows: Ints) -> Pausing[Saving | None]:
        data, degree = self._problem.data, self._problem.degree
        X = np.column_stack([data.X[rows], encode(side_by_side([feature]), values[:, None])])
        indicators = (*data.indicators, *(range(data.X.shape[1], X.shape[1]) if feature.levels else ()))
        terms = count_terms(X.shape[1], degree, len(indicators))
        added = (terms - terms_of(data, degree)) * (data.classes - 1)
        if added > MOST_WEIGHTS:
            return None
        # Both fits are on the same rows, or a column would gain by having blanks in the hard ones.
        if rows.tobytes() not in self._without:
            self._without = {rows.tobytes(): (yield from self._loss(data.X[rows], rows, data.indicators))}
        saved = self._without[rows.tobytes()] - (yield from self._loss(X, rows, indicators))
        return Saving(max(saved, 0.0), added / (2 * len(rows)), len(rows))

    def _loss(self, X: Floats, rows: Ints, indicators: tuple[int, ...]) -> Pausing[float]:
        problem = self._problem
        checked = checked_rows(X, problem.data.y[rows], problem.degree, indicators, problem.data.classes)
        return (yield from fitting(checked, *problem.posed)).loss
