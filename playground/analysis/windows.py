"""Questions about the recent past, answered for every epoch at once. None of them looks ahead."""

import numpy as np

from playground.arrays import Floats, Ints, Mask


def latest(happened: Mask) -> Ints:
    """The last epoch so far at which it happened, or −1."""
    return np.maximum.accumulate(np.where(happened, np.arange(len(happened)), -1))


def streak(holds: Mask) -> Ints:
    """For how many epochs in a row it has held."""
    return np.arange(len(holds)) - latest(~holds)


def latch(on: Mask, off: Mask) -> Mask:
    """True from each `on` until the next `off`. Distance between the two keeps an answer from flickering."""
    return latest(on) > latest(off)


def earlier(values: Floats, epochs: int | Ints) -> Floats:
    """The value that many epochs before, or the first."""
    return values[np.maximum(np.arange(len(values)) - epochs, 0)]


def recent_sum(values: Floats | Mask, epochs: int | Ints) -> Floats:
    """The sum over that many epochs up to this one, leaving out epoch 0."""
    total = np.cumsum(values, dtype=np.float64)
    return total - earlier(total, epochs)
