"""Ways to take one step. Each maps (W, memory) to the next (W, memory), given one batch.

`memory` holds, by name, whatever the optimizer carries from step to step; it starts empty.
To add an optimizer, write its step and give it an entry in OPTIMIZERS. Nothing else knows one by name.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.learning.model import gradient, hessian, objective

Memory = dict[str, Any]
Stepped = tuple[Floats, Memory]
UpdateRule = Callable[[Floats, Memory, Floats, Floats, float, float], Stepped]

MOMENTUM = 0.9  # the share of the velocity that is kept
RMS_DECAY = 0.9  # the share of RMSProp's average that is kept
BETA_1, BETA_2 = 0.9, 0.999  # the same for Adam's two averages
EPSILON = 1e-8  # keeps a zero gradient from dividing by zero


def gd(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> Stepped:
    """W ← W − α·gradient"""
    return W - rate * gradient(W, X, y, l2), memory


def momentum(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> Stepped:
    """v ← β·v + gradient;  W ← W − α·v"""
    v = MOMENTUM * memory.get("v", 0) + gradient(W, X, y, l2)
    return W - rate * v, {"v": v}


def adagrad(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> Stepped:
    """s sums the squared gradients;  W ← W − α·gradient / (√s + ε)"""
    slope = gradient(W, X, y, l2)
    s = memory.get("s", 0) + slope**2
    return W - rate * slope / (np.sqrt(s) + EPSILON), {"s": s}


def rmsprop(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> Stepped:
    """s averages the recent squared gradients;  W ← W − α·gradient / (√s + ε)"""
    slope = gradient(W, X, y, l2)
    s = RMS_DECAY * memory.get("s", 0) + (1 - RMS_DECAY) * slope**2
    return W - rate * slope / (np.sqrt(s) + EPSILON), {"s": s}


def adam(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> Stepped:
    """m and v average the gradient and its square;  W ← W − α·m̂ / (√v̂ + ε)"""
    slope, t = gradient(W, X, y, l2), memory.get("t", 0) + 1
    m = BETA_1 * memory.get("m", 0) + (1 - BETA_1) * slope
    v = BETA_2 * memory.get("v", 0) + (1 - BETA_2) * slope**2
    m_hat, v_hat = m / (1 - BETA_1**t), v / (1 - BETA_2**t)
    return W - rate * m_hat / (np.sqrt(v_hat) + EPSILON), {"m": m, "v": v, "t": t}


def newton(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> Stepped:
    """W ← W − t·H⁻¹·gradient, with t halved from 1 until the step lowers the objective."""
    if memory.get("t") == 0:  # no step helped last time, and nothing has changed since
        return W, memory
    slope = gradient(W, X, y, l2)
    direction = solve(hessian(W, X, l2), slope)
    before, promised, t = objective(W, X, y, l2), slope @ direction, 1.0
    while 1e-16 * before < t * promised < np.inf:  # a smaller gain would be lost in rounding
        # No step can gain more than the whole objective, so one that promises far more is not worth trying.
        if t * promised < 100 * before and objective(W - t * direction, X, y, l2) < before:
            return W - t * direction, {"t": t}
        t /= 2
    return W, {"t": 0.0}


def solve(H: Floats, slope: Floats, ridge: float = 1e-10) -> Floats:
    """H⁻¹·slope. A unit diagonal and a tiny ridge keep H solvable on unscaled or repeated columns."""
    scale = np.sqrt(np.maximum(H.diagonal(), 1e-30))
    return np.linalg.solve(H / scale / scale[:, None] + ridge * np.eye(len(H)), slope / scale) / scale


def perceptron(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, l2: float) -> Stepped:
    """Gradient descent's step with a hard threshold in place of σ: only mistakes move W."""
    return W - rate * mistakes_gradient(W, X, y, l2), memory


def mistakes_gradient(W: Floats, X: Floats, y: Floats, l2: float) -> Floats:
    """Xᵀ(call − y) / n, where a row's call is 1 if z ≥ 0 and else 0"""
    call = X.dot(W) >= 0
    return (call - y).dot(X) / len(y)


class Update(NamedTuple):
    """One step that has been taken, for an optimizer to show its working from."""

    old: Floats
    slope: Floats
    new: Floats
    before: Memory
    after: Memory
    X: Floats
    rate: float
    l2: float

    def was(self, name: str) -> Floats:
        return self.before.get(name, np.zeros(len(self.old)))


Working = dict[str, Floats]  # the columns between the gradient and the new W; the last is the step itself


def _plain_working(u: Update) -> Working:
    return {"α × gradient": u.rate * u.slope}


def _scaled_working(u: Update) -> Working:
    step = u.rate * u.slope / (np.sqrt(u.after["s"]) + EPSILON)
    return {"Old s": u.was("s"), "New s": u.after["s"], "α × gradient / √s": step}


def _adam_working(u: Update) -> Working:
    m_hat, v_hat = u.after["m"] / (1 - BETA_1 ** u.after["t"]), u.after["v"] / (1 - BETA_2 ** u.after["t"])
    step = u.rate * m_hat / (np.sqrt(v_hat) + EPSILON)
    return {"Old m": u.was("m"), "Old v": u.was("v"), "m̂": m_hat, "v̂": v_hat, "α × m̂ / √v̂": step}


def _newton_working(u: Update) -> Working:
    small = len(u.old) <= 3  # a larger H is no work for a calculator
    H = {f"H, column {at}": column for at, column in enumerate(hessian(u.old, u.X, u.l2))} if small else {}
    return H | {"t × H⁻¹ gradient": u.old - u.new}


class Optimizer(NamedTuple):
    label: str
    step: UpdateRule
    rule: str  # in words and HTML; a slot such as {t:d} quotes the memory after the step
    working: Callable[[Update], Working]
    gradient: Callable[[Floats, Floats, Floats, float], Floats] = gradient
    ignores: tuple[str, ...] = ()  # arguments of `train` that do not apply
    passes: int = 1  # what a step costs, in passes over its rows
    # If steps are in proportion to the gradient, the share of each that carries into the next. Otherwise None.
    inertia: float | None = None
    never_climbs: bool = False  # it checks each step, so the objective cannot rise
    hard_threshold: bool = False  # it corrects wrong calls, and does not minimise the loss


OPTIMIZERS = {
    "gd": Optimizer("Gradient descent", gd, "new W = old W − α × gradient", _plain_working, inertia=0.0),
    "momentum": Optimizer(
        "Momentum",
        momentum,
        f"new v = {MOMENTUM} × old v + gradient, and new W = old W − α × new v",
        lambda u: {"Old v": u.was("v"), "New v": u.after["v"], "α × new v": u.rate * u.after["v"]},
        inertia=MOMENTUM,
    ),
    "adagrad": Optimizer(
        "AdaGrad",
        adagrad,
        f"new s = old s + gradient², and new W = old W − α × gradient / (√(new s) + {EPSILON:.8f})",
        _scaled_working,
    ),
    "rmsprop": Optimizer(
        "RMSProp",
        rmsprop,
        f"new s = {RMS_DECAY} × old s + {1 - RMS_DECAY:g} × gradient², "
        f"and new W = old W − α × gradient / (√(new s) + {EPSILON:.8f})",
        _scaled_working,
    ),
    "adam": Optimizer(
        "Adam",
        adam,
        f"at step t = {{t:d}}, m̂ = ({BETA_1} × old m + {1 - BETA_1:g} × gradient) / (1 − {BETA_1}<sup>t</sup>), "
        f"v̂ = ({BETA_2} × old v + {1 - BETA_2:g} × gradient²) / (1 − {BETA_2}<sup>t</sup>), "
        f"and new W = old W − α × m̂ / (√v̂ + {EPSILON:.8f})",
        _adam_working,
    ),
    "newton": Optimizer(
        "Newton's method",
        newton,
        "new W = old W − t × H⁻¹ gradient, where H is the curvature of the loss. t is halved from 1 until "
        "the loss falls, and is 0 if it can fall no further. Here t = {t:.7g}",
        _newton_working,
        ignores=("learning_rate", "batch_size"),
        passes=10,
        never_climbs=True,
    ),
    "perceptron": Optimizer(
        "Perceptron rule",
        perceptron,
        "new W = old W − α × gradient, with each p replaced by its call, 0 or 1",
        _plain_working,
        gradient=mistakes_gradient,
        ignores=("l2",),
        hard_threshold=True,
    ),
}
