"""The training loop."""

from collections.abc import Iterator

import numpy as np

from playground.arrays import Floats
from playground.learning.objective import Objective
from playground.learning.optimizers import Memory, UpdateRule


def batches(X: Floats, y: Floats, size: int | None, seed: int, epoch: int) -> Iterator[tuple[Floats, Floats]]:
    """Every row once: all together, or shuffled into batches of `size`, the last of which may be short."""
    if size is None or size >= len(y):
        yield X, y
        return
    order = np.random.default_rng([seed, epoch]).permutation(len(y))
    pile = size * max(1, 2000 // size)  # rows are fetched a pile at a time, which is faster
    for top in range(0, len(y), pile):
        X_pile, y_pile = X[order[top : top + pile]], y[order[top : top + pile]]
        for first in range(0, len(y_pile), size):
            yield X_pile[first : first + size], y_pile[first : first + size]


def diverged(W: Floats) -> bool:
    """Whether W is longer than 1e100, or no longer a number."""
    return not np.vdot(W, W) <= 1e200


def descend(
    W: Floats,
    X: Floats,
    y: Floats,
    step: UpdateRule,
    rate: float,
    objective: Objective,
    epochs: int,
    size: int | None,
    seed: int,
) -> Iterator[tuple[Floats, Memory] | float]:
    """Yield W and the optimizer's memory after each epoch, and between steps the share of it that is done.

    A caller can pause at either. Ends early, without that epoch, if the run diverges.
    """
    memory: Memory = {}
    steps_between_pauses = 25 if size and size < 200 else 1
    for epoch in range(epochs):
        for count, (X_batch, y_batch) in enumerate(batches(X, y, size, seed, epoch), start=1):
            W, memory = step(W, memory, X_batch, y_batch, rate, objective)
            if size and count % steps_between_pauses == 0:
                yield min(count * size / len(y), 1.0)
        if diverged(W):
            return
        yield W, memory
