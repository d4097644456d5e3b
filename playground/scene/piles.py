"""Rows that are drawn at one place."""

from dataclasses import dataclass

import numpy as np

from playground.arrays import Floats, Ints
from playground.caching import cached

MOST_PIES = 200
CROWDING = 2  # rows a place, on average, from which a dot each would hide most of them


@dataclass(frozen=True, eq=False)
class Piles:
    of_row: Ints  # the pile that each row is in
    counts: Ints  # (piles, classes)
    members: Ints  # the same shape: the position of one such row, wherever there is any

    @classmethod
    def of(cls, places: Floats, y: Ints, classes: int) -> "Piles":
        keys = places[:, 0] + 1j * places[:, -1]  # far quicker to sort than rows are
        distinct, of_row = np.unique(keys, return_inverse=True)
        cells, size = of_row * classes + y, len(distinct) * classes
        members = np.zeros(size, dtype=np.int64)
        members[cells[::-1]] = np.arange(len(y))[::-1]
        return cls(of_row, *(each.reshape(-1, classes) for each in (np.bincount(cells, None, size), members)))

    @cached
    def sizes(self) -> Ints:
        return self.counts.sum(axis=1)

    @cached
    def shares(self) -> Floats:
        """Of class 1; or of more than two classes, of each pile's commonest."""
        return (self.counts[:, 1] if self.counts.shape[1] == 2 else self.counts.max(axis=1)) / self.sizes

    @property
    def are_few(self) -> bool:
        """Whether to draw a pie a place, and not a dot a row."""
        return 0 < len(self.counts) <= min(MOST_PIES, len(self.of_row) / CROWDING)

    @cached
    def leaders(self) -> Ints:
        """A row of each pile's commonest class."""
        return self.members[np.arange(len(self.counts)), self.counts.argmax(axis=1)]
