"""Ways to take one step. Each maps (W, memory) to the next (W, memory), given one batch.

`memory` holds, by name, whatever the optimizer carries from step to step; it starts empty.
`objective.shrink` applies an L1 penalty, at the rate at which the step applies the gradient.
To add an optimizer, write its step and give it an entry in OPTIMIZERS. The page and the exports follow from that.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.learning.objective import Objective

Memory = dict[str, Any]
Stepped = tuple[Floats, Memory]
UpdateRule = Callable[[Floats, Memory, Floats, Floats, float, Objective], Stepped]

MOMENTUM = 0.9  # the share of the velocity that is kept
RMS_DECAY = 0.9  # the share of RMSProp's average that is kept
BETA_1, BETA_2 = 0.9, 0.999  # the same for Adam's two averages
EPSILON = 1e-8  # keeps a zero gradient from dividing by zero


def gd(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, objective: Objective) -> Stepped:
    """W ← W − α·gradient"""
    return objective.shrink(W - rate * objective.gradient(W, X, y), rate), memory


def momentum(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, objective: Objective) -> Stepped:
    """v ← β·v + gradient;  W ← W − α·v"""
    v = MOMENTUM * memory.get("v", 0) + objective.gradient(W, X, y)
    # A steady gradient builds v up to gradient / (1 − β).
    return objective.shrink(W - rate * v, rate / (1 - MOMENTUM)), {"v": v}


def adagrad(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, objective: Objective) -> Stepped:
    """s sums the squared gradients;  W ← W − α·gradient / (√s + ε)"""
    slope = objective.gradient(W, X, y)
    s = memory.get("s", 0) + slope**2
    size = np.sqrt(s) + EPSILON
    return objective.shrink(W - rate * slope / size, rate / size), {"s": s}


def rmsprop(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, objective: Objective) -> Stepped:
    """s averages the recent squared gradients;  W ← W − α·gradient / (√s + ε)"""
    slope = objective.gradient(W, X, y)
    s = RMS_DECAY * memory.get("s", 0) + (1 - RMS_DECAY) * slope**2
    size = np.sqrt(s) + EPSILON
    return objective.shrink(W - rate * slope / size, rate / size), {"s": s}


def adam(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, objective: Objective) -> Stepped:
    """m and v average the gradient and its square;  W ← W − α·m̂ / (√v̂ + ε)"""
    slope, t = objective.gradient(W, X, y), memory.get("t", 0) + 1
    m = BETA_1 * memory.get("m", 0) + (1 - BETA_1) * slope
    v = BETA_2 * memory.get("v", 0) + (1 - BETA_2) * slope**2
    m_hat, v_hat = m / (1 - BETA_1**t), v / (1 - BETA_2**t)
    size = np.sqrt(v_hat) + EPSILON
    return objective.shrink(W - rate * m_hat / size, rate / size), {"m": m, "v": v, "t": t}


def newton(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, objective: Objective) -> Stepped:
    """W ← W − t·H⁻¹·gradient, with t halved from 1 until the step lowers the objective."""
    if memory.get("t") == 0:  # no step helped last time, and nothing has changed since
        return W, memory
    direction, promised = objective.newton_step(W, objective.gradient(W, X, y), objective.hessian(W, X))
    before, t = objective.value(W, X, y), 1.0
    while 1e-16 * before < t * promised < np.inf:  # a smaller gain would be lost in rounding
        # No step can gain more than the whole objective, so one that promises far more is not worth trying.
        if t * promised < 100 * before and objective.value(W - t * direction, X, y) < before:
            return W - t * direction, {"t": t}
        t /= 2
    return W, {"t": 0.0}


def perceptron(W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, objective: Objective) -> Stepped:
    """Gradient descent's step with a hard threshold in place of σ: only mistakes move W."""
    return W - rate * objective.mistakes_gradient(W, X, y), memory


class Update(NamedTuple):
    """One step that has been taken, for an optimizer to show its working from."""

    old: Floats
    slope: Floats
    new: Floats
    before: Memory
    after: Memory
    X: Floats
    rate: float
    objective: Objective

    def was(self, name: str) -> Floats:
        return self.before.get(name, np.zeros(self.old.shape))


Working = dict[str, Floats]  # the columns between the gradient and the new W, each in the shape of W


def _step(u: Update, name: str, step: Floats, rate: float | Floats) -> Working:
    """The step itself, and then what an L1 penalty does, which `objective.shrink` was given `rate` for."""
    if not u.objective.l1:
        return {name: step}
    by = np.full(u.old.shape, rate * u.objective.l1, dtype=np.float64)
    by[0] = 0
    return {name: step, "Before shrinking": u.old - step, "Shrink by": by}


def _plain_working(u: Update) -> Working:
    return _step(u, "α × gradient", u.rate * u.slope, u.rate)


def _momentum_working(u: Update) -> Working:
    step = _step(u, "α × new v", u.rate * u.after["v"], u.rate / (1 - MOMENTUM))
    return {"Old v": u.was("v"), "New v": u.after["v"]} | step


def _scaled_working(u: Update) -> Working:
    size = np.sqrt(u.after["s"]) + EPSILON
    step = _step(u, "α × gradient / √s", u.rate * u.slope / size, u.rate / size)
    return {"Old s": u.was("s"), "New s": u.after["s"]} | step


def _adam_working(u: Update) -> Working:
    m_hat, v_hat = u.after["m"] / (1 - BETA_1 ** u.after["t"]), u.after["v"] / (1 - BETA_2 ** u.after["t"])
    size = np.sqrt(v_hat) + EPSILON
    step = _step(u, "α × m̂ / √v̂", u.rate * m_hat / size, u.rate / size)
    return {"Old m": u.was("m"), "Old v": u.was("v"), "m̂": m_hat, "v̂": v_hat} | step


def _newton_working(u: Update) -> Working:
    small = u.old.size <= 3  # a larger H is no work for a calculator
    columns = u.objective.hessian(u.old, u.X) if small else ()
    H = {f"H, column {at}": column for at, column in enumerate(columns)}
    return H | {"t × d" if u.objective.l1 else "t × H⁻¹ gradient": u.old - u.new}


class Optimizer(NamedTuple):
    label: str
    step: UpdateRule
    rule: str  # in words and HTML; a slot such as {t:d} quotes the memory after the step
    working: Callable[[Update], Working]
    l1_rule: str = "{rule}"  # the rule under an L1 penalty, in which {rule} stands for the one above
    gradient: Callable[[Objective, Floats, Floats, Floats], Floats] = Objective.gradient
    ignores: tuple[str, ...] = ()  # arguments of `train` that do not apply
    passes: int = 1  # what a step costs, in passes over its rows
    # If steps are in proportion to the gradient, the share of each that carries into the next. Otherwise None.
    inertia: float | None = None
    never_climbs: bool = False  # it checks each step, so the objective cannot rise
    hard_threshold: bool = False  # it corrects wrong calls, and does not minimise the loss

    def rule_for(self, objective: Objective) -> str:
        return self.l1_rule.replace("{rule}", self.rule) if objective.l1 else self.rule

    def update(
        self, W: Floats, memory: Memory, X: Floats, y: Floats, rate: float, objective: Objective
    ) -> Update:
        new, after = self.step(W, memory, X, y, rate, objective)
        return Update(W, self.gradient(objective, W, X, y), new, memory, after, X, rate, objective)


def _then_shrink(by: str) -> str:
    return f"{{rule}}, and then each weight but the intercept shrinks by {by}, stopping at 0"


_HALVING = "t is halved from 1 until the loss falls, and is 0 if it can fall no further. Here t = {t:.7g}"


OPTIMIZERS = {
    "gd": Optimizer(
        "Gradient descent",
        gd,
        "new W = old W − α × gradient",
        _plain_working,
        _then_shrink("αλ₁"),
        inertia=0.0,
    ),
    "momentum": Optimizer(
        "Momentum",
        momentum,
        f"new v = {MOMENTUM} × old v + gradient, and new W = old W − α × new v",
        _momentum_working,
        _then_shrink(f"αλ₁ / (1 − {MOMENTUM})"),
        inertia=MOMENTUM,
    ),
    "adagrad": Optimizer(
        "AdaGrad",
        adagrad,
        f"new s = old s + gradient², and new W = old W − α × gradient / (√(new s) + {EPSILON:.8f})",
        _scaled_working,
        _then_shrink(f"αλ₁ / (√(new s) + {EPSILON:.8f})"),
    ),
    "rmsprop": Optimizer(
        "RMSProp",
        rmsprop,
        f"new s = {RMS_DECAY} × old s + {1 - RMS_DECAY:g} × gradient², "
        f"and new W = old W − α × gradient / (√(new s) + {EPSILON:.8f})",
        _scaled_working,
        _then_shrink(f"αλ₁ / (√(new s) + {EPSILON:.8f})"),
    ),
    "adam": Optimizer(
        "Adam",
        adam,
        f"at step t = {{t:d}}, m̂ = ({BETA_1} × old m + {1 - BETA_1:g} × gradient) / (1 − {BETA_1}<sup>t</sup>), "
        f"v̂ = ({BETA_2} × old v + {1 - BETA_2:g} × gradient²) / (1 − {BETA_2}<sup>t</sup>), "
        f"and new W = old W − α × m̂ / (√v̂ + {EPSILON:.8f})",
        _adam_working,
        _then_shrink(f"αλ₁ / (√v̂ + {EPSILON:.8f})"),
    ),
    "newton": Optimizer(
        "Newton's method",
        newton,
        "new W = old W − t × H⁻¹ gradient, where H is the curvature of the loss. " + _HALVING,
        _newton_working,
        "new W = old W − t × d, where d leads to the lowest point of the L1 penalty plus the bowl that the "
        "gradient and the curvature H describe. " + _HALVING.replace("the loss", "the penalised loss"),
        ignores=("learning_rate", "batch_size"),
        passes=10,
        never_climbs=True,
    ),
    "perceptron": Optimizer(
        "Perceptron rule",
        perceptron,
        "new W = old W − α × gradient, with each p replaced by its call, 0 or 1",
        _plain_working,
        gradient=Objective.mistakes_gradient,
        ignores=("l2", "l1"),
        hard_threshold=True,
    ),
}
