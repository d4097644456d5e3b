"""A feature is a number or a category, and takes one or more columns of X."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.arrays import Floats
from playground.checks import check_number
from playground.errors import InputError
from playground.learning.inputs import LARGEST


@dataclass(frozen=True)
class Feature:
    """Its value in a row is a number, or for a category the position of the row's level in `levels`."""

    name: str
    levels: tuple[str, ...] = ()  # none for a number
    reference: int = 0  # the level that has no column
    start: int = 0  # its first column in X

    @property
    def coded_levels(self) -> list[int]:
        """The level that each of its columns marks with a 1."""
        return [level for level in range(len(self.levels)) if level != self.reference]

    @property
    def columns(self) -> slice:
        return slice(self.start, self.start + max(1, len(self.levels) - 1))

    @property
    def column_names(self) -> list[str]:
        if len(self.levels) <= 2:
            return [self.name]
        return [f"{self.name}: {self.levels[level]}" for level in self.coded_levels]

    def values_in(self, X: Floats) -> Floats:
        own = X[:, self.columns]
        if not self.levels:
            return own[:, 0]
        return self.reference + own @ (np.array(self.coded_levels) - self.reference)

    def fits(self, X: Floats) -> bool:
        """Whether each row of X is at exactly one of this category's levels."""
        own = X[:, self.columns]
        return bool(((own == 0) | (own == 1)).all() and (own.sum(axis=1) <= 1).all())

    def value_of(self, given: object) -> float:
        """The value for a number, or for a level's name."""
        if not self.levels:
            check_number(self.name, given, -LARGEST, LARGEST)
            return float(given)  # type: ignore[arg-type]
        for name in (str(given), str(given).removesuffix(".0")):
            if name in self.levels:
                return self.levels.index(name)
        raise InputError(f"{self.name} must be one of {', '.join(self.levels)}, not {given!r}.")


def side_by_side(features: Iterable[Feature]) -> tuple[Feature, ...]:
    """Each starting at the column where the one before it ends."""
    placed: list[Feature] = []
    for feature in features:
        placed.append(replace(feature, start=placed[-1].columns.stop if placed else 0))
    return tuple(placed)


def encode(features: Sequence[Feature], values: Floats) -> Floats:
    """X for `values`, which has a column a feature."""
    X = np.empty((len(values), features[-1].columns.stop))
    for feature, own in zip(features, values.T, strict=True):
        X[:, feature.columns] = own[:, None] == feature.coded_levels if feature.levels else own[:, None]
    return X
