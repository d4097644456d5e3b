"""The one or two features that are drawn, and where the others are held.

A *place* has a coordinate for each drawn feature. A category's levels stand at 0, 1, 2, … With two levels its
0/1 column runs straight between them. With more, each level has a strip of its own, and the score goes in steps.
Weights have their terms along the last axis.
"""

from dataclasses import dataclass, replace

import numpy as np

from playground.arrays import Floats, Ints
from playground.caching import cached
from playground.data.dataset import Dataset
from playground.data.feature import Feature
from playground.learning.features import FeatureMap, with_ones


def has_steps(feature: Feature) -> bool:
    return len(feature.levels) > 2


def snapped(features: tuple[Feature, ...], values: Floats) -> Floats:
    """A value for each feature, with each category at its nearest level."""
    last = np.array([len(feature.levels) - 1 for feature in features])
    return np.where(last < 0, values, np.clip(np.round(values), 0, last)) + 0.0


def usual_values(data: Dataset) -> Floats:
    """Each category's commonest level, and each number's mean to the digits that matter."""

    def usual(feature: Feature, values: Floats) -> float:
        if feature.levels:
            return float(np.bincount(values.astype(np.int64)).argmax())
        spread = np.ptp(values)
        return round(float(values.mean()), int(np.ceil(np.log10(200 / spread)))) if spread else values[0]

    return np.array([usual(*each) for each in zip(data.features, data.values.T, strict=True)])


def drawn_features(data: Dataset, asked: tuple[int, ...]) -> tuple[int, ...]:
    """Those asked for, if the data has them. Otherwise the first two, with numbers before categories."""
    count = len(data.features)
    if asked and max(asked) < count and len(set(asked)) == len(asked):
        return asked
    return tuple(sorted(sorted(range(count), key=lambda at: bool(data.features[at].levels))[:2]))


@dataclass(frozen=True, eq=False)
class Slice:
    data: Dataset
    drawn: tuple[int, ...]  # positions in `data.features`: across, then up
    held: Floats  # a value for every feature; those of the drawn ones are not used

    @cached
    def features(self) -> tuple[Feature, ...]:
        return tuple(self.data.features[at] for at in self.drawn)

    @cached
    def others(self) -> list[int]:
        """The positions of the features that are held."""
        return [at for at in range(len(self.data.features)) if at not in self.drawn]

    @property
    def stepped(self) -> bool:
        return any(map(has_steps, self.features))

    @cached
    def columns(self) -> Ints:
        """Those of X that the drawn features take."""
        return np.r_[tuple(feature.columns for feature in self.features)]

    @cached
    def places(self) -> Floats:
        """Of the data's rows."""
        return self.data.values[:, self.drawn]

    @property
    def alone(self) -> Dataset:
        """The data with only the drawn features, as plain numbers."""
        names = tuple(feature.name for feature in self.features)
        return replace(self.data, X=self.places, feature_names=names, categories=())

    def values_at(self, place: Floats) -> Floats:
        """The case at a place: a value for every feature."""
        values = self.held.copy()
        values[list(self.drawn)] = place
        return snapped(self.data.features, values)

    def rows_at(self, places: Floats) -> Floats:
        """X at each place."""
        X = np.tile(self._held_row, (len(places), 1))
        X[:, self.columns] = self._drawn_columns(places)
        return X

    def surface(self, features: FeatureMap, weights: Floats, places: Floats) -> tuple[Floats, Floats]:
        """A basis with a row a place, and the weights that score it. At degree 1 only the drawn terms are left."""
        if features.degree > 1:
            return features.basis(self.rows_at(places)), weights
        return with_ones(self._drawn_columns(places)), self._folded(weights)

    def line(self, weights: Floats) -> Floats:
        """An intercept and a slope for each drawn feature, from weights of degree 1. Not for a stepped slice."""
        folded = self._folded(weights)
        folded[..., 0] += folded[..., 1:] @ self._reversed
        folded[..., 1:] *= 1 - 2 * self._reversed
        return folded

    def with_line(self, weights: Floats, line: Floats) -> Floats:
        """The weights that give `line`, with those of the held features as they are."""
        new = weights.copy()
        new[..., 0], new[..., 1 + self.columns] = 0, line[..., 1:] * (1 - 2 * self._reversed)
        new[..., 0] = line[..., 0] - self.line(new)[..., 0]
        return new

    @cached
    def _held_row(self) -> Floats:
        row = self.data.encode(self.held)[0]
        row[self.columns] = 0
        return row

    @cached
    def _reversed(self) -> Floats:
        """1 for a category whose second level is its reference, so that its column is 1 − its place."""
        return np.array([feature.reference for feature in self.features], dtype=float)

    def _folded(self, weights: Floats) -> Floats:
        """What the held features add goes into the intercept."""
        intercept = weights[..., 0] + weights[..., 1:] @ self._held_row
        return np.concatenate([intercept[..., None], weights[..., 1 + self.columns]], axis=-1)

    def _drawn_columns(self, places: Floats) -> Floats:
        def coded(feature: Feature, along: Floats) -> Floats:
            if has_steps(feature):
                return 1.0 * (snapped((feature,), along)[:, None] == feature.coded_levels)
            return 1 - along if feature.reference else along

        return np.column_stack([coded(*each) for each in zip(self.features, places.T, strict=False)])
