"""How sure a best fit is. The covariance of its weights is (nH)⁻¹, and intervals and p-values are Wald's."""

import math
from dataclasses import dataclass

import numpy as np

from playground.arrays import Floats
from playground.caching import cached
from playground.learning.features import FeatureMap
from playground.learning.models import Model
from playground.learning.softmax import softmax

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within so many deviations


def interval(estimates: Floats, errors: Floats) -> Floats:
    """The lower and the upper end, along a new last axis."""
    return estimates[..., None] + errors[..., None] * np.array([-Z_95, Z_95])


@dataclass(frozen=True, eq=False)
class Estimates:
    """Each other class's log-odds against a reference class. Arrays are (terms, classes − 1)."""

    classes: tuple[int, ...]  # the other classes
    weights: Floats
    standard_errors: Floats

    @property
    def z(self) -> Floats:
        return self.weights / self.standard_errors

    @property
    def p_values(self) -> Floats:
        return np.reshape([math.erfc(abs(z) / 2**0.5) for z in self.z.flat], self.weights.shape)

    @property
    def intervals(self) -> Floats:
        """(terms, classes − 1, 2), at 95%. Their exponentials bound the odds ratios."""
        return interval(self.weights, self.standard_errors)


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """It is held on standardised terms: in the data's units, a column far from 0 would cost it its digits."""

    model: Model
    standard: FeatureMap
    W: Floats  # the optimum
    information: Floats  # nH, in a basis whose weights `back` maps to those of the terms
    back: Floats

    @cached
    def deviations(self) -> Floats:
        """Independent ways in which W could be off, each by one standard error and in the shape of W.

        The covariance is the sum of their outer products.
        """
        curvatures, axes = np.linalg.eigh(self.information)
        lengths = np.maximum(curvatures, 1e-16 * curvatures[-1]) ** -0.5
        in_basis = (axes * lengths).T.reshape(-1, *self.W.shape)
        return self.model.convert(lambda weights: weights @ self.back.T, in_basis)

    def shown_deviations(self, features: FeatureMap) -> Floats:
        """`deviations` in the units of the weights that `features` shows."""
        if features.standardized or features.degree == 1:
            return self.model.convert(self.standard.shown, self.deviations)
        return self.model.convert(lambda weights: weights @ self.standard.expansion().T, self.deviations)

    def log_odds(self, X: Floats) -> tuple[Floats, Floats]:
        """Each class's log(p / (1 − p)) and its standard error, for softmax by the delta method."""
        odds, errors = np.empty((2, len(X), self.model.classes))
        size = max(1, 200_000 // (len(self.deviations) * self.model.classes))
        for chunk in (slice(top, top + size) for top in range(0, len(X), size)):
            design = self.standard.design(X[chunk])
            Z, changes = self.model.scores(self.W, design), self.model.scores(self.deviations, design)
            for label in range(self.model.classes):
                rivals = np.where(np.arange(self.model.classes) == label, -np.inf, Z)
                odds[chunk, label] = Z[:, label] - np.logaddexp.reduce(rivals, axis=1)
                change = changes[..., label] - (changes * softmax(rivals)).sum(axis=-1)
                errors[chunk, label] = np.linalg.norm(change, axis=0)
        return odds, errors
