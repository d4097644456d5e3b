"""Lines to start from, each an intercept and a slope a column in the data's own units."""

from collections.abc import Callable

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.features import FeatureMap

TILT = np.radians(115)


def zeros(X: Floats, y: Ints, seed: int) -> Floats:
    return np.zeros(1 + X.shape[1])


def tilted(X: Floats, y: Ints, seed: int) -> Floats:
    """Visibly wrong on purpose: from zeros the line is nearly right after one step, with nothing to watch."""
    features = FeatureMap.learn(X, standardize=True, degree=1)
    # The direction from class 0's mean to class 1's, as a complex number so that it can be turned.
    towards_ones = (y - y.mean()) @ features.design(X)[:, 1:]
    turned = 9 * np.exp(1j * (np.angle(complex(*towards_ones)) + TILT))
    return _in_data_units(X, np.array([2, turned.real, turned.imag][: 1 + X.shape[1]]))


def random(X: Floats, y: Ints, seed: int) -> Floats:
    return _in_data_units(X, np.random.default_rng([seed, 2]).normal(0, 3, 1 + X.shape[1]))


def _in_data_units(X: Floats, standardized: Floats) -> Floats:
    # No row can correct a constant column's weight, so it starts at 0.
    standardized[1:] *= np.ptp(X, axis=0) > 0
    return FeatureMap.learn(X, standardize=True, degree=1).shown(standardized)


STARTS: dict[str, Callable[[Floats, Ints, int], Floats]] = {
    "tilted": tilted,
    "zeros": zeros,
    "random": random,
}
