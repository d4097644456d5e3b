"""Labelled points, with their names and their split into training and test rows."""

from dataclasses import dataclass, replace

import numpy as np

from playground.arrays import Floats, Ints, Mask
from playground.caching import cached
from playground.checks import check_number


@dataclass(frozen=True, eq=False)
class Dataset:
    """Names and notes may be a user's own text: escape them wherever they are shown."""

    X: Floats  # (rows, features), without a column of ones
    y: Ints  # 0 and 1
    ids: Ints  # what a user calls each row: its number from 1, or its row in a file
    test: Mask  # the held-out rows
    feature_names: tuple[str, ...]
    class_names: tuple[str, str] = ("Class 0", "Class 1")
    label_name: str = "y"
    notes: tuple[str, ...] = ()  # plain sentences, such as how many rows were dropped

    @cached
    def training_rows(self) -> tuple[Floats, Ints]:
        return self.X[~self.test], self.y[~self.test]

    @cached
    def test_rows(self) -> tuple[Floats, Ints]:
        return self.X[self.test], self.y[self.test]

    def hold_out(self, share: float) -> "Dataset":
        """The same rows with `share` of each class held out. Each class keeps a row to train on."""
        check_number("The test share", share, 0, 0.9)
        return replace(self, test=self._share_of_each_class(share, step=2**0.5, spare=1))

    def sample(self, most: int) -> Ints:
        """Positions of about `most` rows, stratified, for a view that cannot draw them all."""
        if len(self.y) <= most:
            return np.arange(len(self.y))
        return np.flatnonzero(self._share_of_each_class(most / len(self.y), step=3**0.5, least=1))

    def _share_of_each_class(self, share: float, step: float, least: int = 0, spare: int = 0) -> Mask:
        chosen = np.zeros(len(self.y), dtype=bool)
        ones = int(self.y.sum())
        of_ones = round(share * ones)
        for label, count in ((0, round(share * len(self.y)) - of_ones), (1, of_ones)):
            rows = np.flatnonzero(self.y == label)
            chosen[rows] = spread_choice(self.ids[rows], min(max(count, least), len(rows) - spare), step)
        return chosen


def spread_choice(ids: Ints, count: int, step: float) -> Mask:
    """Choose `count` of the ids, spread evenly, so that one more id or one more chosen changes little.

    Multiples of an irrational `step` fill [0, 1) evenly; different steps give unrelated choices.
    """
    chosen = np.zeros(len(ids), dtype=bool)
    if count > 0:
        chosen[np.argpartition(ids * step % 1, count - 1)[:count]] = True
    return chosen


def dataset(X: Floats, y: Ints, feature_names: tuple[str, ...] = ("x₁", "x₂")) -> Dataset:
    """Rows numbered from 1, none held out."""
    return Dataset(X, y, np.arange(1, len(y) + 1), np.zeros(len(y), dtype=bool), feature_names[: X.shape[1]])
