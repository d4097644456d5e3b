"""Lines to start from, each an intercept and a slope a column in the data's own units.

For more than two classes there is a line a class, as the columns of W.
"""

from typing import Protocol

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.features import FeatureMap
from playground.learning.models import model_for

TILT = np.radians(115)


class Start(Protocol):
    def __call__(self, X: Floats, y: Ints, seed: int, classes: int = 2) -> Floats: ...


def zeros(X: Floats, y: Ints, seed: int, classes: int = 2) -> Floats:
    return np.zeros(model_for(classes).shape(1 + X.shape[1]))


def tilted(X: Floats, y: Ints, seed: int, classes: int = 2) -> Floats:
    """Visibly wrong on purpose: from zeros the line is nearly right after one step, with nothing to watch."""
    features = FeatureMap.learn(X, standardize=True, degree=1)
    columns = features.design(X)[:, 1:]
    # For each class, the direction from the other rows' mean to its own.
    lines = [_turned((own - own.mean()) @ columns) for own in (y == label for label in range(classes))]
    # Only differences between classes count, so halves are as steep as the one line of two classes.
    return _in_data_units(X, features, lines[1] if classes == 2 else np.transpose(lines) / 2, classes)


def _turned(towards: Floats) -> Floats:
    """A line whose slopes are 9 long and at TILT to `towards`, turned aside in the first two columns."""
    angle = np.angle(complex(*towards[:2]))  # as a complex number, so that it can be turned
    if len(towards) <= 2:
        turned = 9 * np.exp(1j * (angle + TILT))
        return np.array([2, turned.real, turned.imag][: 1 + len(towards)])
    ahead = towards / (np.linalg.norm(towards) or 1)
    aside = np.pad([-np.sin(angle), np.cos(angle)], (0, len(towards) - 2))
    return np.append(2, 9 * (np.cos(TILT) * ahead + np.sin(TILT) * aside))


def random(X: Floats, y: Ints, seed: int, classes: int = 2) -> Floats:
    # With many columns each weight is smaller, so that the scores stay as large as with two.
    deviation = 3 * min(1, 2 / X.shape[1]) ** 0.5
    drawn = np.random.default_rng([seed, 2]).normal(0, deviation, model_for(classes).shape(1 + X.shape[1]))
    return _in_data_units(X, FeatureMap.learn(X, standardize=True, degree=1), drawn, classes)


def _in_data_units(X: Floats, features: FeatureMap, standardized: Floats, classes: int) -> Floats:
    # No row can correct a constant column's weight, so it starts at 0.
    standardized[1:][np.ptp(X, axis=0) == 0] = 0
    model = model_for(classes)
    return model.convert(features.shown, model.centred(standardized))


STARTS: dict[str, Start] = {"tilted": tilted, "zeros": zeros, "random": random}
