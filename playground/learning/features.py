"""From the data's columns to the terms that the model weighs, and between the two units of W.

Weights are *trained* on the terms. They are *shown* in the data's own units at degree 1,
and as trained at higher degrees, where expanding the powers would only obscure them.
`indicators` lists the 0/1 columns that code categories. They take no part in powers and products.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from playground.arrays import Floats
from playground.caching import cached


def scaling(X: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and population deviation. A constant column is only centred, to exactly 0."""
    X = np.asfortranarray(X)  # faster, and the sums round alike however X was stored
    constant = np.ptp(X, axis=0) < 1e-100
    centre = X.sum(axis=0) / len(X)
    spread = np.sqrt(((X - centre) ** 2).sum(axis=0) / len(X))
    return np.where(constant, X[0], centre), np.where(constant, 1.0, spread)


def with_ones(X: Floats) -> Floats:
    """The columns 1, x₁, x₂, …"""
    return np.array([np.ones(len(X)), *X.T]).T


def term_columns(columns: int, degree: int, indicators: tuple[int, ...] = ()) -> list[tuple[int, ...]]:
    """Which columns each term multiplies: (), (0,), (1,), (0, 0), (0, 1), (1, 1), …"""
    numbers = [column for column in range(columns) if column not in indicators]
    products = [
        term for size in range(2, degree + 1) for term in combinations_with_replacement(numbers, size)
    ]
    return [(), *((column,) for column in range(columns)), *products]


def polynomial(X: Floats, degree: int, indicators: tuple[int, ...] = ()) -> Floats:
    """The columns 1, x₁, x₂, x₁², x₁x₂, x₂², … up to `degree`."""
    terms: dict[tuple[int, ...], Floats] = {(): np.ones(len(X))}
    for term in term_columns(X.shape[1], degree, indicators)[1:]:
        terms[term] = terms[term[:-1]] * X[:, term[-1]]
    return np.array(list(terms.values())).T


def to_data_units(W: Floats, centre: Floats, spread: Floats) -> Floats:
    """The intercept and slopes that score x as W (or each row of W) scores (x − centre) / spread."""
    slopes = W[..., 1:] / spread
    intercept = W[..., :1] - (slopes * centre).sum(axis=-1, keepdims=True)
    return np.concatenate([intercept, slopes], axis=-1)


def from_data_units(line: Floats, centre: Floats, spread: Floats) -> Floats:
    """The W that scores (x − centre) / spread as the intercept and slopes of `line` score x."""
    intercept = line[..., :1] + (line[..., 1:] * centre).sum(axis=-1, keepdims=True)
    return np.concatenate([intercept, line[..., 1:] * spread], axis=-1)


@dataclass(frozen=True, eq=False)
class FeatureMap:
    centre: Floats
    spread: Floats
    degree: int
    standardized: bool
    indicators: tuple[int, ...] = ()

    @classmethod
    def learn(
        cls, X: Floats, standardize: bool, degree: int, indicators: tuple[int, ...] = ()
    ) -> "FeatureMap":
        if not standardize:
            centre, spread = np.zeros(X.shape[1]), np.ones(X.shape[1])
        elif X.size > 200_000:  # one column at a time stays in the processor's cache
            centre, spread = np.hstack([scaling(column[:, None]) for column in X.T])
        else:
            centre, spread = scaling(X)
        return cls(centre, spread, degree, standardize, indicators)

    @cached
    def terms(self) -> list[tuple[int, ...]]:
        return term_columns(len(self.centre), self.degree, self.indicators)

    def design(self, X: Floats) -> Floats:
        """The matrix that trained weights multiply."""
        if self.degree > 1:
            return polynomial((X - self.centre) / self.spread, self.degree, self.indicators)
        # It is filled in place, as copies of a large X are slow.
        design = np.empty((len(X), 1 + X.shape[1]), order="F")
        design[:, 0] = 1
        np.subtract(X, self.centre, out=design[:, 1:])
        design[:, 1:] /= self.spread
        return design

    def basis(self, X: Floats) -> Floats:
        """The matrix that shown weights multiply: z = basis(X) @ run.weights[epoch]."""
        return with_ones(X) if self.degree == 1 else self.design(X)

    def shown(self, trained: Floats) -> Floats:
        return self.line_in_data_units(trained) if self.degree == 1 else trained

    def trained(self, shown: Floats) -> Floats:
        return self.from_line(shown) if self.degree == 1 else shown

    def line_in_data_units(self, trained: Floats) -> Floats:
        """The intercept and first-degree weights of `trained` (one W, or a W a row), in the data's units."""
        return to_data_units(trained[..., : 1 + len(self.centre)], self.centre, self.spread)

    def from_line(self, line: Floats) -> Floats:
        """The trained weights that score like `line`, an intercept and slopes in the data's units."""
        W = np.zeros((*line.shape[:-1], len(self.terms)))
        W[..., : line.shape[-1]] = from_data_units(line, self.centre, self.spread)
        return W

    def expansion(self) -> Floats:
        """The matrix that turns weights on these terms into weights on the powers of the raw columns."""
        position = {term: index for index, term in enumerate(self.terms)}
        expanded = np.eye(len(position))
        for term in self.terms[1:]:
            # Each term is a shorter one times (x − centre) / spread.
            last = term[-1]
            shorter = expanded[:, position[term[:-1]]] / self.spread[last]
            product = -self.centre[last] * shorter
            for index in np.flatnonzero(shorter):
                product[position[tuple(sorted((*self.terms[index], last)))]] += shorter[index]
            expanded[:, position[term]] = product
        return expanded
