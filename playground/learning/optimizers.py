"""Ways to take one step. Each maps (W, memory) to the next (W, memory), given one batch.

`memory` is whatever the optimizer carries from step to step; it starts as ().
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.learning.model import gradient, hessian, objective

Memory = tuple[Any, ...]
Step = Callable[[Floats, Memory, Floats, Floats, float, float], tuple[Floats, Memory]]


def gd(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> tuple[Floats, Memory]:
    """W ← W − α·gradient"""
    return W - rate * gradient(W, X, y, l2), memory


def momentum(
    W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float
) -> tuple[Floats, Memory]:
    """v ← 0.9·v + gradient;  W ← W − α·v"""
    (velocity,) = memory or (0.0,)
    velocity = 0.9 * velocity + gradient(W, X, y, l2)
    return W - rate * velocity, (velocity,)


def adam(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> tuple[Floats, Memory]:
    """m and v average the gradient and its square;  W ← W − α·m̂ / (√v̂ + ε)"""
    m, v, t = memory or (0.0, 0.0, 0)
    slope = gradient(W, X, y, l2)
    m, v, t = 0.9 * m + 0.1 * slope, 0.999 * v + 0.001 * slope**2, t + 1
    m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
    return W - rate * m_hat / (np.sqrt(v_hat) + 1e-8), (m, v, t)


def newton(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> tuple[Floats, Memory]:
    """W ← W − t·H⁻¹·gradient, with t halved from 1 until the step lowers the objective. Remembers t."""
    if memory == (0.0,):  # no step helped last time, and nothing has changed since
        return W, memory
    slope = gradient(W, X, y, l2)
    direction = solve(hessian(W, X, l2), slope)
    before, promised, t = objective(W, X, y, l2), slope @ direction, 1.0
    while 1e-16 * before < t * promised < np.inf:  # a smaller gain would be lost in rounding
        # No step can gain more than the whole objective, so one that promises far more is not worth trying.
        if t * promised < 100 * before and objective(W - t * direction, X, y, l2) < before:
            return W - t * direction, (t,)
        t /= 2
    return W, (0.0,)


def solve(H: Floats, slope: Floats, ridge: float = 1e-10) -> Floats:
    """H⁻¹·slope. A unit diagonal and a tiny ridge keep H solvable on unscaled or repeated columns."""
    scale = np.sqrt(np.maximum(H.diagonal(), 1e-30))
    return np.linalg.solve(H / scale / scale[:, None] + ridge * np.eye(len(H)), slope / scale) / scale


def perceptron(
    W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float
) -> tuple[Floats, Memory]:
    """Gradient descent's step with a hard threshold in place of σ: only mistakes move W."""
    guess = X.dot(W) >= 0
    return W - rate * (guess - y).dot(X) / len(y), memory


class Optimizer(NamedTuple):
    step: Step
    label: str
    ignores: tuple[str, ...] = ()  # arguments of `train` that do not apply


OPTIMIZERS = {
    "gd": Optimizer(gd, "Gradient descent"),
    "momentum": Optimizer(momentum, "Momentum"),
    "adam": Optimizer(adam, "Adam"),
    "newton": Optimizer(newton, "Newton's method", ignores=("learning_rate", "batch_size")),
    "perceptron": Optimizer(perceptron, "Perceptron rule", ignores=("l2",)),
}
