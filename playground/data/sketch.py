"""Points placed by hand. Each edit gives a new Sketch, so undoing is keeping the old one."""

from dataclasses import dataclass, replace

import numpy as np

from playground.arrays import Floats, Ints, Mask
from playground.data.dataset import Dataset, dataset
from playground.data.generated import MAX_POINTS
from playground.errors import InputError

MAX_COORDINATE = 1e100


def bounds(X: Floats, margin: float = 0.08) -> Floats:
    """A (low, high) row for each column, with a margin round the points."""
    low, high = X.min(axis=0), X.max(axis=0)
    room = np.where(high > low, margin * (high - low), np.maximum(1, np.abs(low) * margin))
    return np.column_stack([low - room, high + room])


@dataclass(frozen=True, eq=False)
class Sketch:
    points: Dataset
    placed: Mask  # added or moved by hand: these always train
    canvas: Floats  # the bounds to draw in. They grow with the points and never shrink under the pointer
    private: bool = False  # copied from an upload, so never to be stored

    def __post_init__(self) -> None:
        if len(self.placed) > MAX_POINTS:
            raise InputError(f"At most {MAX_POINTS:,} points can be placed by hand.")
        if not np.all(np.abs(self.points.X) <= MAX_COORDINATE):
            raise InputError(f"A point's place must be a number no larger than {MAX_COORDINATE:g}.")

    @classmethod
    def empty(cls, features: int = 2) -> "Sketch":
        points = dataset(np.zeros((0, features)), np.zeros(0, dtype=np.int64))
        return cls(points, np.zeros(0, dtype=bool), np.array([[-5.0, 5.0]] * features))

    @classmethod
    def of(cls, data: Dataset) -> "Sketch":
        """A copy of `data` to edit: a stratified sample of it, if it has too many points."""
        data = replace(data, ids=data.unique_ids)  # each repeat of a counted row can be moved by itself
        rows = data.sample(MAX_POINTS - 500) if len(data.y) > MAX_POINTS else np.arange(len(data.y))
        note = f"Editing a sample of {len(rows):,} of the {len(data.y):,} points."
        points = replace(_rows(data, rows), notes=(note,) if len(rows) < len(data.y) else ())
        return cls(points, np.zeros(len(rows), dtype=bool), bounds(points.X))

    def as_private(self) -> "Sketch":
        return replace(self, private=True)

    @property
    def has_both_classes(self) -> bool:
        return len(np.unique(self.points.y)) > 1

    @property
    def labels(self) -> range:
        """The classes that a point can be given."""
        return range(max(self.points.classes, 3))

    def hold_out(self, share: float) -> Dataset:
        """A class past the second counts only while it, or a later one, has a point."""
        test = np.zeros(len(self.placed), dtype=bool)
        test[~self.placed] = _rows(self.points, ~self.placed).hold_out(share).test
        names = self.points.class_names[: self.points.y.max(initial=1) + 1]
        return replace(self.points, test=test, class_names=names)

    def add(self, place: Floats, label: int) -> "Sketch":
        old = self.points
        ids = np.append(old.ids, old.ids.max(initial=0) + 1)
        return self._with(
            np.vstack([old.X, place]), np.append(old.y, label), ids, np.append(self.placed, True)
        )

    def move(self, row: int, place: Floats) -> "Sketch":
        X, placed = self.points.X.copy(), self.placed.copy()
        X[row], placed[row] = place, True
        return self._with(X, self.points.y, self.points.ids, placed)

    def keep(self, rows: Mask) -> "Sketch":
        return replace(self, points=_rows(self.points, rows), placed=self.placed[rows])

    def retyped(self, X: Floats, y: Ints) -> "Sketch":
        """The points as typed into a table. A row that is not among the old ones counts as placed by hand."""
        old = self.points
        copied = {
            tuple(row): id_
            for row, id_ in zip(np.c_[old.X, old.y][~self.placed], old.ids[~self.placed], strict=True)
        }
        ids = np.array([copied.pop(tuple(row), 0) for row in np.c_[X, y]], dtype=np.int64)
        placed = ids == 0
        ids[placed] = np.setdiff1d(np.arange(1, len(y) + 1), ids)[: placed.sum()]
        return self._with(X, y, ids, placed)

    def _with(self, X: Floats, y: Ints, ids: Ints, placed: Mask) -> "Sketch":
        # With a point between its levels, a category's columns are plain numbers.
        whole = tuple(category for category in self.points.categories if category.fits(X))
        points = replace(self.points, X=X, y=y, ids=ids, test=np.zeros(len(y), dtype=bool), categories=whole)
        added = dataset(X, y).class_names[points.classes :]
        return replace(self, points=replace(points, class_names=points.class_names + added), placed=placed)

    def with_room(self) -> "Sketch":
        """The canvas widened so that every point is in it, with room to be pulled further."""
        if not len(self.placed):
            return self
        low, high = self.canvas.T
        width = high - low
        least, most = self.points.X.min(axis=0), self.points.X.max(axis=0)
        low = np.where(least < low + 0.02 * width, least - 0.15 * (high - least), low)
        high = np.where(most > high - 0.02 * width, most + 0.15 * (most - low), high)
        return replace(self, canvas=np.column_stack([low, high]))


def _rows(data: Dataset, rows: Ints | Mask) -> Dataset:
    y = data.y[rows]
    return replace(data, X=data.X[rows], y=y, ids=data.ids[rows], test=np.zeros(len(y), dtype=bool))
