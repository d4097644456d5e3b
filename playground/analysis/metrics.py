"""How well scores call the labels. `z` has a row an epoch and a column a point; an undefined ratio is NaN."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints


@np.errstate(invalid="ignore")
def ratio(part: Ints | Floats, whole: Ints | Floats) -> Floats:
    return np.true_divide(part, whole)


def lengths(weights: Floats) -> Floats:
    """‖w‖ at each epoch, without the intercept."""
    return np.linalg.norm(weights[:, 1:], axis=1)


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


def roc(z: Floats, y: Ints) -> tuple[Floats, Floats, Floats]:
    """The false-alarm rate and the recall as the threshold falls past each point, and the area under them."""
    order = np.argsort(-z, axis=1)
    falling = np.take_along_axis(z, order, axis=1)
    caught = np.pad(np.cumsum(y[order], axis=1), ((0, 0), (1, 0)))
    # Points with the same score are passed together: the curve waits until the last of them.
    tied = np.pad(falling[:, :-1] == falling[:, 1:], ((0, 0), (1, 1)))
    passed = np.maximum.accumulate(np.where(tied, 0, np.arange(len(y) + 1)), axis=1)
    caught = np.take_along_axis(caught, passed, axis=1)
    across, up = ratio(passed - caught, (1 - y).sum()), ratio(caught, y.sum())
    return across, up, np.asarray(np.trapezoid(up, across, axis=1))
