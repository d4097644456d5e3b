"""Two ways to get classification wrong, for the lessons to show."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.features import with_ones
from playground.learning.objective import Objective
from playground.learning.optimizers import gd


def least_squares(X: Floats, y: Ints) -> Floats:
    """The W that minimises Σ(XW − y)², as if the labels were measurements."""
    return np.linalg.lstsq(with_ones(X), y.astype(float))[0]


def ascend(W: Floats, X: Floats, y: Floats, rate: float, epochs: int) -> Floats:
    """W ← W + α·gradient, the update with its sign wrong. A row an epoch; row 0 is the start."""
    path = [W]
    for _ in range(epochs):
        path.append(gd(path[-1], {}, X, y, -rate, Objective())[0])
    return np.array(path)
