"""How well scores call the labels. `z` has a row an epoch and a column a point; an undefined ratio is NaN."""

import math
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints


@np.errstate(invalid="ignore")
def ratio(part: Ints | Floats, whole: Ints | Floats) -> Floats:
    return np.true_divide(part, whole)


def lengths(weights: Floats) -> Floats:
    """‖w‖ at each epoch, without the intercept."""
    return np.linalg.norm(weights[:, 1:].reshape(len(weights), -1), axis=1)


class Confusion(NamedTuple):
    caught: Ints  # true positives
    false_alarms: Ints
    missed: Ints
    cleared: Ints  # true negatives

    @property
    def accuracy(self) -> Floats:
        return ratio(self.caught + self.cleared, np.sum(self, axis=0))

    @property
    def precision(self) -> Floats:
        return ratio(self.caught, self.caught + self.false_alarms)

    @property
    def recall(self) -> Floats:
        return ratio(self.caught, self.caught + self.missed)

    @property
    def false_alarm_rate(self) -> Floats:
        return ratio(self.false_alarms, self.false_alarms + self.cleared)

    @property
    def f1(self) -> Floats:
        return ratio(2 * self.caught, 2 * self.caught + self.false_alarms + self.missed)


def confusion(z: Floats, y: Ints, level: float = 0.0) -> Confusion:
    """The counts when z ≥ `level` is called class 1."""
    called, ones = z >= level, y == 1
    caught, alarms = (called & ones).sum(axis=-1), (called & ~ones).sum(axis=-1)
    return Confusion(caught, alarms, ones.sum() - caught, (~ones).sum() - alarms)


def confusion_matrix(calls: Ints, y: Ints, classes: int) -> Ints:
    """(…, classes, classes): how many points of the row's class were called the column's."""
    return (
        _totals(y * classes + calls, classes**2).astype(np.int64).reshape(*calls.shape[:-1], classes, classes)
    )


class Calibration(NamedTuple):
    """For equal bins of p, as (…, bins). Where a bin is empty, its means are NaN."""

    predicted: Floats  # the mean p
    observed: Floats  # the share of class 1
    counts: Ints


def calibration(p: Floats, y: Ints, bins: int = 10) -> Calibration:
    places = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], p)
    counts = _totals(places, bins).astype(np.int64)
    return Calibration(
        ratio(_totals(places, bins, p), counts), ratio(_totals(places, bins, y), counts), counts
    )


def _totals(places: Ints, bins: int, amounts: Floats | Ints | float = 1.0) -> Floats:
    """`np.bincount` along the last axis."""
    leading = places.shape[:-1]
    count = math.prod(leading)
    flat = places + bins * np.arange(count).reshape(*leading, 1)
    totals = np.bincount(flat.ravel(), np.broadcast_to(amounts, places.shape).ravel(), count * bins)
    return totals.astype(np.float64).reshape(*leading, bins)


def _passing(z: Floats, y: Ints) -> tuple[Ints, Ints]:
    """As the threshold falls past each point: how many are called class 1, and how many of those rightly."""
    order = np.argsort(-z, axis=1)
    falling = np.take_along_axis(z, order, axis=1)
    caught = np.pad(np.cumsum(y[order], axis=1), ((0, 0), (1, 0)))
    # Points with the same score are passed together: the curve waits until the last of them.
    tied = np.pad(falling[:, :-1] == falling[:, 1:], ((0, 0), (1, 1)))
    passed = np.maximum.accumulate(np.where(tied, 0, np.arange(len(y) + 1)), axis=1)
    return passed, np.take_along_axis(caught, passed, axis=1)


def precision_recall(z: Floats, y: Ints) -> tuple[Floats, Floats, Floats]:
    """The recall and the precision as the threshold falls, from (0, 1), and the average precision."""
    passed, caught = _passing(z, y)
    recall, precision = ratio(caught, y.sum()), np.where(passed > 0, ratio(caught, passed), 1.0)
    return recall, precision, (np.diff(recall, axis=1) * precision[:, 1:]).sum(axis=1)


def roc(z: Floats, y: Ints) -> tuple[Floats, Floats, Floats]:
    """The false-alarm rate and the recall as the threshold falls past each point, and the area under them."""
    passed, caught = _passing(z, y)
    across, up = ratio(passed - caught, (1 - y).sum()), ratio(caught, y.sum())
    return across, up, np.asarray(np.trapezoid(up, across, axis=1))
