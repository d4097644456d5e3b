"""The training loop."""

from collections.abc import Iterator

import numpy as np

from playground.arrays import Floats
from playground.learning.optimizers import Memory, Step


def batches(X: Floats, y: Floats, size: int | None, seed: int, epoch: int) -> Iterator[tuple[Floats, Floats]]:
    """Every row once: all together, or shuffled into batches of `size`, the last of which may be short."""
    if size is None or size >= len(y):
        yield X, y
        return
    order = np.random.default_rng([seed, epoch]).permutation(len(y))
    X, y = X[order], y[order]
    for first in range(0, len(y), size):
        yield X[first : first + size], y[first : first + size]


def descend(
    W: Floats,
    X: Floats,
    y: Floats,
    step: Step,
    rate: float,
    l2: float,
    epochs: int,
    size: int | None,
    seed: int,
) -> Iterator[tuple[Floats, Memory] | None]:
    """Yield W and the optimizer's memory after each epoch, and None between steps so a caller can pause.

    Ends early, without that epoch, if a weight passes 1e100: the run has diverged.
    """
    memory: Memory = ()
    for epoch in range(epochs):
        for count, (X_batch, y_batch) in enumerate(batches(X, y, size, seed, epoch), start=1):
            W, memory = step(W, memory, X_batch, y_batch, rate, l2)
            if count % 100 == 0:
                yield None
        if not np.dot(W, W) <= 1e200:
            return
        yield W, memory
