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
    H, slope = hessian(W, X, l2), gradient(W, X, y, l2)
    # A unit diagonal and a tiny ridge keep H solvable on unscaled or repeated columns.
    scale = np.sqrt(np.maximum(np.diag(H), 1e-30))
    direction = np.linalg.solve(H / np.outer(scale, scale) + 1e-10 * np.eye(len(W)), slope / scale) / scale
    before, t = objective(W, X, y, l2), 1.0
    while np.any((after := W - t * direction) != W) and t > 1e-60:
        if objective(after, X, y, l2) <= before:
            return after, (t,)
        t /= 2
    return W, (0.0,)


def perceptron(
    W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float
) -> tuple[Floats, Memory]:
    """Gradient descent's step with a hard threshold in place of σ: only mistakes move W."""
    guess = np.dot(X, W) >= 0
    return W - rate * np.dot(guess - y, X) / len(y), memory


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
