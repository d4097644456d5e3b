"""Labelled points, with their names and their split into training and test rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats, Ints, Mask
from playground.caching import cached
from playground.checks import check_number
from playground.data.feature import Feature, encode, side_by_side
from playground.errors import InputError

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Names and notes may be a user's own text: escape them wherever they are shown."""

    X: Floats  # (rows, columns), without a column of ones
    y: Ints  # each row's position in class_names
    ids: Ints  # what a user calls each row: its number from 1, or its row in a file, which repeats share
    test: Mask  # the held-out rows
    feature_names: tuple[str, ...]  # of the columns of X
    class_names: tuple[str, ...] = ("Class 0", "Class 1")
    label_name: str = "y"
    notes: tuple[str, ...] = ()  # plain sentences, such as how many rows were dropped
    categories: tuple[Feature, ...] = ()  # every other column is a number

    @cached
    def features(self) -> tuple[Feature, ...]:
        found = {at: Feature(name, start=at) for at, name in enumerate(self.feature_names)}
        for category in self.categories:
            found |= dict.fromkeys(range(category.start, category.columns.stop), category)
        return tuple(dict.fromkeys(found.values()))

    @cached
    def indicators(self) -> tuple[int, ...]:
        """The 0/1 columns of X that code categories."""
        return tuple(at for each in self.categories for at in range(each.start, each.columns.stop))

    @property
    def classes(self) -> int:
        return len(self.class_names)

    @cached
    def values(self) -> Floats:
        """(rows, features): a number, or the position of a category's level."""
        if not self.categories:
            return self.X
        return np.column_stack([feature.values_in(self.X) for feature in self.features])

    def encode(self, values: ArrayLike) -> Floats:
        """Rows of X for one or more rows like those of `values`."""
        return encode(self.features, np.atleast_2d(np.asarray(values, dtype=np.float64)))

    def case(self, given: Mapping[str, object]) -> Floats:
        """X of one row, for a number or a level by each feature's name."""
        names = [feature.name for feature in self.features]
        if set(given) != set(names):
            raise InputError(f"A case needs a value for each of {', '.join(names)}, and for nothing else.")
        return self.encode([feature.value_of(given[feature.name]) for feature in self.features])

    @cached
    def unique_ids(self) -> Ints:
        """`ids`, but with a new number for each repeat of a counted row after its first."""
        is_repeat = np.ones(len(self.ids), dtype=bool)
        is_repeat[np.unique(self.ids, return_index=True)[1]] = False
        return np.where(is_repeat, self.ids.max(initial=0) + is_repeat.cumsum(), self.ids)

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

    def training_positions(self, most: int) -> Ints:
        """Positions of the training rows, or of about `most` of them, stratified."""
        return np.flatnonzero(~self.test)[dataset(*self.training_rows).sample(most)]

    def training_sample(self, most: int) -> "Dataset":
        """Those rows alone, numbered from 1."""
        rows = self.training_positions(most)
        return replace(
            self, X=self.X[rows], y=self.y[rows], ids=np.arange(1, len(rows) + 1), test=self.test[rows]
        )

    def _share_of_each_class(self, share: float, step: float, least: int = 0, spare: int = 0) -> Mask:
        chosen = np.zeros(len(self.y), dtype=bool)
        seen = 0
        for label in range(int(self.y.max(initial=0)), -1, -1):
            rows = np.flatnonzero(self.y == label)
            count = round(share * (seen + len(rows))) - round(share * seen)  # so that the total is right too
            seen += len(rows)
            count = min(max(count, least), len(rows) - spare)
            chosen[rows] = spread_choice(self.unique_ids[rows], count, step)
        return chosen


def spread_choice(ids: Ints, count: int, step: float) -> Mask:
    """Choose `count` of the ids, spread evenly, so that one more id or one more chosen changes little.

    Multiples of an irrational `step` fill [0, 1) evenly; different steps give unrelated choices.
    """
    chosen = np.zeros(len(ids), dtype=bool)
    if count > 0:
        chosen[np.argpartition(ids * step % 1, count - 1)[:count]] = True
    return chosen


def dataset(X: Floats, y: Ints, feature_names: tuple[str, ...] = ()) -> Dataset:
    """Rows numbered from 1, none held out."""
    names = feature_names or tuple(f"x{at + 1}".translate(SUBSCRIPTS) for at in range(X.shape[1]))
    classes = tuple(f"Class {label}" for label in range(int(y.max(initial=1)) + 1))
    return Dataset(X, y, np.arange(1, len(y) + 1), np.zeros(len(y), dtype=bool), names[: X.shape[1]], classes)


def coded_dataset(
    features: Sequence[Feature],
    values: Floats,
    y: Ints,
    ids: Ints,
    class_names: tuple[str, ...],
    label_name: str,
    notes: tuple[str, ...],
) -> Dataset:
    """From `values`, which has a column a feature. None is held out."""
    features = side_by_side(features)
    names = tuple(name for feature in features for name in feature.column_names)
    categories = tuple(feature for feature in features if feature.levels)
    X = encode(features, values) if categories else values
    return Dataset(X, y, ids, np.zeros(len(y), dtype=bool), names, class_names, label_name, notes, categories)
