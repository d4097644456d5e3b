"""The usual best fit, quickly: two classes that overlap, no penalty, and columns far from redundant.

Newton's method then needs none of the safeguards in optimum.py. Where it does not plainly arrive, they take over.
"""

from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.learning.models import LOGISTIC, Model
from playground.pausing import Pausing

MANY_ROWS = 20_000  # from here on, it pays to fit a sample first
SAMPLE = slice(None, None, 13)
CHUNK = 32_000  # so many cells of a design stay in the processor's cache
MAX_STEPS = 12
FLAT = 1e6  # an entry of H⁻¹ this large means a direction that the rows hardly pin down

Parts = list[tuple[Floats, Floats]]  # X and y, a chunk at a time


def chunks(X: Floats) -> list[slice]:
    size = max(1000, CHUNK // X.shape[1])
    return [slice(top, top + size) for top in range(0, len(X), size)]


class End(NamedTuple):
    """Where Newton's method stopped."""

    W: Floats
    finite: bool  # whether W is an optimum
    H: Floats | None = None  # the Hessian at W, if it is known


def separates(model: Model, z: Floats, y: Floats) -> bool:
    # The margin keeps rounding from moving a point off the boundary that it lies on.
    return bool(model.margins(z, y).min() > 1e-3)


def plain_optimum(X: Floats, y: Floats) -> Pausing[End | None]:
    """The optimum, or a W that separates the classes, or None. The columns of X must be standardised."""
    # The last H is from before the last step. More rows give tinier p-values, which magnify its error.
    shortest = 1e-6 if len(y) < 1000 else 3e-8
    W, parts = np.zeros(X.shape[1]), [(X[chunk], y[chunk]) for chunk in chunks(X)]
    if len(y) >= MANY_ROWS:
        rough = yield from plain_optimum(np.asfortranarray(X[SAMPLE]), y[SAMPLE])
        if rough and rough.H is not None:
            W = yield from _approach(rough.W, rough.H * len(y), parts, shortest)
    for count in range(MAX_STEPS):
        yield
        pull, information = _sums(W, parts)
        try:
            inverse = np.linalg.inv(information)
        except np.linalg.LinAlgError:
            return None
        step = inverse.dot(pull)
        if not count and not W.any():  # the loss is most curved at 0, so the step from there falls short
            step /= max(0.5, 1 - step.dot(pull) / len(y))
        W, length = W + step, step.dot(step)
        if length < shortest**2:
            return End(W, True, information / len(y)) if np.abs(inverse).max() * len(y) < FLAT else None
        if count and length > 1 and separates(LOGISTIC, X @ W, y):
            return End(W, False)
        if not length < 100:  # thrown, or on the way to infinity
            return None
    return None


def _approach(W: Floats, information: Floats, parts: Parts, shortest: float) -> Pausing[Floats]:
    """Steps with a sample's Hessian cost a fifth as much, so take them while each is far shorter than the last."""
    length = np.inf
    while length > shortest:
        yield
        step = np.linalg.solve(information, _sums(W, parts, curvature=False)[0])
        if not np.linalg.norm(step) < length / 3:
            break
        W, length = W + step, float(np.linalg.norm(step))
    return W


@np.errstate(over="ignore")
def _sums(W: Floats, parts: Parts, curvature: bool = True) -> tuple[Floats, Floats]:
    """Xᵀ(y − p) and Xᵀ diag(p(1 − p)) X, in one pass over the rows."""
    pull, information = np.zeros(len(W)), np.zeros((len(W), len(W)))
    for X, y in parts:
        p = 1 / (1 + np.exp(X @ -W))
        pull += (y - p) @ X
        if curvature:
            weighted = X.T * np.sqrt(p - p * p)
            information += weighted.dot(weighted.T)  # symmetric, so NumPy does half the work
    return pull, information
