"""Ways to call a class from one feature, for the lessons to compare."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.missteps import least_squares
from playground.learning.model import log_loss
from playground.learning.optimum import best_fit

SLIGHT_PENALTY = 1e-6  # gives a fit even if the points happen to be separable


class Rule(NamedTuple):
    """It calls class 1 where intercept + slope·x reaches `level`."""

    intercept: float
    slope: float
    level: float = 0.0

    def score(self, x: Floats) -> Floats:
        return self.intercept + self.slope * x

    @property
    def cut(self) -> float:
        return (self.level - self.intercept) / self.slope if self.slope else np.nan

    def wrong(self, x: Floats, y: Ints) -> Ints:
        return np.flatnonzero((self.score(x) >= self.level) != y)

    def loss(self, x: Floats, y: Ints) -> float:
        return float(log_loss(self.score(x), y.astype(float)).mean())


def cut_at(cut: float, steepness: float = 1.0) -> Rule:
    return Rule(-steepness * cut, steepness)


def straight_rule(x: Floats, y: Ints) -> Rule:
    intercept, slope = least_squares(x[:, None], y)
    return Rule(intercept, slope, 0.5)


def curved_rule(x: Floats, y: Ints) -> Rule:
    weights = best_fit(x[:, None], y, l2=SLIGHT_PENALTY).weights
    return Rule(0.0, 0.0) if weights is None else Rule(weights[0], weights[1])


def fewest_wrong(x: Floats, y: Ints) -> int:
    """The fewest mistakes of any cut that calls class 1 from some x upwards."""
    ones, zeros, cuts = np.sort(x[y == 1]), np.sort(x[y == 0]), np.append(x, np.inf)
    return int((np.searchsorted(ones, cuts) + len(zeros) - np.searchsorted(zeros, cuts)).min())


def band_counts(x: Floats, y: Ints, edges: Floats) -> tuple[Ints, Ints]:
    """Between each edge and the next: the points of class 1, and all the points."""
    return np.histogram(x[y == 1], edges)[0], np.histogram(x, edges)[0]
