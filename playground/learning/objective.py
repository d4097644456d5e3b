"""What training minimises: a model's mean log loss, plus (λ/2)‖w‖², plus λ₁‖w‖₁.

‖w‖₁ has a corner at 0, so it has no part in the gradient or the Hessian. `shrink` applies it after a step.
"""

from dataclasses import dataclass

import numpy as np

from playground.arrays import Floats
from playground.learning.models import LOGISTIC, Model
from playground.learning.solvers import proximal_solve, solve


@dataclass(frozen=True)
class Objective:
    model: Model = LOGISTIC
    l2: float = 0.0
    l1: float = 0.0

    @property
    def penalised(self) -> bool:
        return bool(self.l2 or self.l1)

    def reported(self, weights: Floats) -> Floats:
        """Softmax's weights are centred, except under L1, where that would lose their zeros."""
        return weights if self.l1 else self.model.centred(weights)

    def penalty(self, W: Floats) -> Floats:
        return self.model.formulas.penalty(W, self.l2, self.l1)

    def value(self, W: Floats, X: Floats, y: Floats) -> float:
        loss = self.model.formulas.log_loss(X @ W, y).sum() / len(y)
        return float(loss + self.penalty(W) if self.l2 or self.l1 else loss)

    def gradient(self, W: Floats, X: Floats, y: Floats) -> Floats:
        return self.model.formulas.gradient(W, X, y, self.l2)

    def mistakes_gradient(self, W: Floats, X: Floats, y: Floats) -> Floats:
        return self.model.formulas.mistakes_gradient(W, X, y)

    def hessian(self, W: Floats, X: Floats) -> Floats:
        return self.model.formulas.hessian(X @ W, X, self.l2)

    def shrink(self, W: Floats, rate: float | Floats) -> Floats:
        """Soft-thresholding: each weight but the intercept moves rate × λ₁ towards 0, and stops there."""
        if not self.l1:
            return W
        shrunk = W - np.clip(W, -rate * self.l1, rate * self.l1)
        shrunk[0] = W[0]
        return shrunk

    def newton_step(self, W: Floats, slope: Floats, H: Floats, ridge: float = 1e-10) -> tuple[Floats, float]:
        """What to take from W to reach the bottom of H's bowl, and the fall that the slope promises."""
        if not self.l1:
            step = solve(H, slope.ravel(), ridge)
            return step.reshape(W.shape), float(slope.ravel() @ step)
        strengths = np.full(W.shape, float(self.l1))
        strengths[0] = 0
        bottom = proximal_solve(H, slope.ravel(), W.ravel(), strengths.ravel()).reshape(W.shape)
        return W - bottom, float((slope * (W - bottom) + strengths * (np.abs(W) - np.abs(bottom))).sum())
