"""Scores of many W at once. `weights` holds a W an epoch, X is (rows, terms), and results are (epochs,)."""

import numpy as np

from playground.arrays import Floats
from playground.learning.models import model_for

CELLS = 16_000  # how many scores to hold at once


def loss_and_accuracy(weights: Floats, X: Floats, y: Floats, level: float = 0.0) -> tuple[Floats, Floats]:
    """Mean log loss, and the share of rows called rightly. Of two classes, z ≥ `level` is called class 1."""
    model, labels = model_for(weights.shape[2] if weights.ndim == 3 else 2), y.astype(np.int8)
    loss, right = np.empty(len(weights)), np.empty(len(weights))
    block = max(1, CELLS // len(y) // (model.classes - 1))
    for first in range(0, len(weights), block):
        z = model.z(weights[first : first + block], X)
        loss[first : first + block] = model.formulas.log_loss(z, y).mean(axis=1)
        right[first : first + block] = np.count_nonzero(model.call(z, level) == labels, axis=1)
    return loss, right / len(y)
