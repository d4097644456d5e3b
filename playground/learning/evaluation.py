"""Scores of many W at once. `weights` is (epochs, terms), X is (rows, terms), and results are (epochs,)."""

import numpy as np

from playground.arrays import Floats
from playground.learning.model import log_loss

CELLS = 16_000  # how many scores to hold at once


def loss_and_accuracy(weights: Floats, X: Floats, y: Floats, level: float = 0.0) -> tuple[Floats, Floats]:
    """Mean log loss, and the share of rows called rightly when z ≥ `level` is called class 1."""
    loss, right = np.empty(len(weights)), np.empty(len(weights))
    block = max(1, CELLS // len(y))
    for first in range(0, len(weights), block):
        z = weights[first : first + block] @ X.T
        loss[first : first + block] = log_loss(z, y).mean(axis=1)
        right[first : first + block] = np.count_nonzero((z >= level) == (y == 1), axis=1)
    return loss, right / len(y)
