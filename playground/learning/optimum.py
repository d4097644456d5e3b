"""The best possible fit, or the finding that there is none."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.checks import check_number
from playground.learning.features import FeatureMap, scaling
from playground.learning.inputs import checked_rows
from playground.learning.model import hessian, log_loss, penalty
from playground.learning.optimizers import newton


@dataclass(frozen=True, eq=False)
class Fit:
    """Where no finite optimum exists the weights are None, and the losses are the limit that runs approach."""

    weights: Floats | None  # in the units of Run.weights
    trained: Floats | None
    loss: float  # mean log loss, without the penalty
    objective: float  # with the penalty: no run goes below it
    rate_limit: float | None  # above this rate, plain gradient descent cannot settle
    separable: bool  # some W calls every row rightly, with none on the boundary
    features: FeatureMap


def best_fit(X: ArrayLike, y: ArrayLike, standardize: bool = True, l2: float = 0.0, degree: int = 1) -> Fit:
    """The maximum-likelihood fit, penalised if `l2` is above 0."""
    X, y = checked_rows(X, y, degree)
    check_number("l2", l2, 0)
    features = FeatureMap.learn(X, standardize, degree)
    design = features.design(X)
    basis, to_trained = (design, np.eye(design.shape[1])) if l2 else _whiten(design)

    W, z = np.zeros(basis.shape[1]), np.zeros(len(y))
    for _ in range(200):
        W, _ = newton(W, (), basis, y, 1.0, l2)
        z, before = basis @ W, z
        if not l2 and np.all((2 * y - 1) * z > 0):
            return Fit(None, None, 0.0, 0.0, None, True, features)
        if np.max(np.abs(z - before)) < 1e-8:
            break
    loss = float(log_loss(z, y).mean())
    curvatures = np.linalg.eigvalsh(hessian(W, basis, l2))
    if np.ptp(y) == 0 or (not l2 and curvatures[0] < 1e-13 * curvatures[-1]):
        return Fit(None, None, loss, loss, None, False, features)
    trained = to_trained @ W
    limit = 2 / np.linalg.eigvalsh(hessian(trained, design, l2))[-1]
    return Fit(
        features.shown(trained), trained, loss, loss + float(penalty(trained, l2)), limit, False, features
    )


def _whiten(design: Floats) -> tuple[Floats, Floats]:
    """Uncorrelated unit columns that span the same scores, and the matrix that maps their weights back."""
    centre, spread = scaling(design[:, 1:])
    U, sizes, Vt = np.linalg.svd((design[:, 1:] - centre) / spread, full_matrices=False)
    keep = sizes > 1e-10 * sizes[0]
    slopes = Vt[keep].T / sizes[keep] * len(design) ** 0.5 / spread[:, None]
    to_trained = np.block([[np.ones((1, 1)), -(centre @ slopes)[None]], [np.zeros((len(slopes), 1)), slopes]])
    return np.column_stack([design[:, 0], U[:, keep] * len(design) ** 0.5]), to_trained
