"""The best possible fit, or the finding that there is none."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.checks import check_flag, check_number
from playground.errors import InputError
from playground.learning.features import FeatureMap, scaling
from playground.learning.inputs import MAX_L2, checked_design, checked_rows
from playground.learning.model import gradient, hessian_at_scores, log_loss, objective, penalty
from playground.learning.optimizers import solve

MAX_STEPS = 200
MANY_ROWS = 20_000  # from here on, it pays to fit a sample first


@dataclass(frozen=True, eq=False)
class Fit:
    """Where no finite optimum exists the weights are None, and the losses are what runs tend to."""

    weights: Floats | None  # in the units of Run.weights
    trained: Floats | None
    loss: float  # mean log loss, without the penalty
    objective: float  # with the penalty: no run goes below it
    rate_limit: float | None  # above this rate, plain gradient descent cannot settle
    separable: bool  # no optimum because some W calls every row rightly, with none on the boundary
    features: FeatureMap
    l2: float = 0.0
    badly_scaled: bool = False  # standardising would let gradient descent finish ten times sooner, or more


def best_fit(X: ArrayLike, y: ArrayLike, standardize: bool = True, l2: float = 0.0, degree: int = 1) -> Fit:
    """The maximum-likelihood fit, penalised if `l2` is above 0."""
    X, y = checked_rows(X, y, degree)
    check_flag("standardize", standardize)
    check_number("l2", l2, 0, MAX_L2)
    features = FeatureMap.learn(X, standardize, degree)
    design = checked_design(features, X)
    if y.min() == y.max():  # the intercept, which is never penalised, grows for ever
        return Fit(None, None, 0.0, 0.0, None, True, features, l2)

    standard = features if standardize else FeatureMap.learn(X, True, degree)
    standard_design = design if standardize else standard.design(X)
    # Without a penalty the best scores do not depend on the units, so the most accurate ones are used.
    basis, to_trained = _rotate(design) if l2 else _whiten(standard_design)
    W, finite = _minimise(basis, y, l2)
    z, trained = basis @ W, to_trained @ W
    if not finite and _separates(z, y):
        badly_scaled = not standardize and _badly_scaled(0 * z, design, standard_design, l2)
        return Fit(None, None, 0.0, 0.0, None, True, features, l2, badly_scaled)
    if not finite and (other := _fit_in_doubt(standard_design, y, z, rank=len(W))) is not None:
        finite = True
        if objective(other, standard_design, y, 0) < log_loss(z, y).mean():
            z, trained = standard_design @ other, other
    loss = float(log_loss(z, y).mean())
    if not finite:
        badly_scaled = not standardize and _badly_scaled(0 * z, design, standard_design, l2)
        return Fit(None, None, loss, loss, None, False, features, l2, badly_scaled)

    if not (l2 or standardize):
        with np.errstate(over="ignore", invalid="ignore"):
            trained = standard.expansion() @ trained
        if not np.isfinite(trained).all():
            raise InputError(f"The features are too small for degree {degree}: standardise them.")
    steepest, _ = _curvature(z, design, l2)
    badly_scaled = not standardize and _badly_scaled(z, design, standard_design, l2)
    lowest = loss + float(penalty(trained, l2)) if l2 else loss
    return Fit(
        features.shown(trained), trained, loss, lowest, 2 / steepest, False, features, l2, badly_scaled
    )


def _minimise(X: Floats, y: Floats, l2: float) -> tuple[Floats, bool]:
    """Newton's method to the end: the last W, and whether it is a finite optimum."""
    W = np.zeros(X.shape[1])
    if len(y) >= MANY_ROWS:
        rough, finite = _minimise(np.asfortranarray(X[::13]), y[::13], l2)
        if finite and objective(rough, X, y, l2) < np.log(2):
            W = rough
    height = objective(W, X, y, l2)
    for _ in range(MAX_STEPS):
        z = X @ W
        if not l2 and _separates(z, y):
            return W, False
        H, slope = hessian_at_scores(z, X, l2), gradient(W, X, y, l2)
        direction = solve(H, slope, ridge=1e-14)
        promised, t = slope @ direction, 1.0
        if promised < 1e-14 * height:  # too little for the loss to show, but it still sharpens W
            # On the way to infinity each step adds about 1 to some scores, and the loss goes flat.
            resting = np.abs(X @ direction).max() < 0.1
            if resting:
                W = W - direction
            curvatures = np.linalg.eigvalsh(H)
            return W, bool(l2 or (resting and curvatures[0] > 1e-15 * curvatures[-1]))
        while t * promised > 1e-16 * height and (after := objective(W - t * direction, X, y, l2)) > height:
            t /= 2
        if after > height:
            break
        W, height = W - t * direction, after
    return W, l2 > 0


def _fit_in_doubt(design: Floats, y: Floats, z: Floats, rank: int) -> Floats | None:
    """The optimum of the rows that z leaves in doubt, if they alone pin down every weight.

    Then all the rows have a finite optimum too. A far outlier can hide that, by flattening the loss.
    """
    in_doubt = (2 * y - 1) * z < 15
    basis, to_trained = _whiten(design[in_doubt])
    if basis.shape[1] < rank:
        return None
    W, finite = _minimise(basis, y[in_doubt], 0)
    return to_trained @ W if finite else None


def _separates(z: Floats, y: Floats) -> bool:
    # The margin keeps rounding from moving a point off the boundary that it lies on.
    return bool(((2 * y - 1) * z).min() > 1e-3)


def _badly_scaled(z: Floats, design: Floats, standard_design: Floats, l2: float) -> bool:
    """Whether standardising evens out the curvature at these scores tenfold."""
    return 10 * _curvature(z, design, l2)[1] <= _curvature(z, standard_design, l2)[1]


def _curvature(z: Floats, design: Floats, l2: float) -> tuple[float, float]:
    """The Hessian's largest eigenvalue, which caps the rate, and its smallest as a share of that."""
    used = design.any(axis=0)  # a column of zeros slows nothing
    curvatures = np.linalg.eigvalsh(hessian_at_scores(z, design, l2)[np.ix_(used, used)])
    return float(curvatures[-1]), max(float(curvatures[0] / curvatures[-1]), 1e-15)


def _whiten(design: Floats) -> tuple[Floats, Floats]:
    """Uncorrelated unit columns that span the same scores, and the matrix that maps their weights back."""
    centre, spread = scaling(design[:, 1:])
    columns = (design[:, 1:] - centre) / spread
    columns[:, spread < 1e-12] = 0  # constant but for rounding, as is the square of a column of ±1
    sizes, axes = _principal_axes(columns)
    keep = sizes > 1e-9 * sizes.max()
    return _change_of_basis(columns, axes[:, keep] / sizes[keep], centre, spread)


def _rotate(design: Floats) -> tuple[Floats, Floats]:
    """Like `_whiten`, but only centring and turning the columns, which leaves the penalty as it is."""
    centre, _ = scaling(design[:, 1:])
    columns = design[:, 1:] - centre
    order = np.argsort(-np.abs(columns).max(axis=0))  # largest first, or it drowns the small ones
    axes = np.empty((len(order), len(order)))
    axes[order] = _principal_axes(columns[:, order])[1]
    return _change_of_basis(columns, axes, centre, np.ones(len(centre)))


def _principal_axes(columns: Floats) -> tuple[Floats, Floats]:
    """The deviation along each principal axis, and the axes as columns."""
    variances, axes = np.linalg.eigh(columns.T @ columns / len(columns))
    if variances[0] > 1e-10 * variances[-1]:
        return np.sqrt(variances), axes
    # Squaring has lost the thinnest directions. The slower SVD keeps them.
    _, sizes, rows = np.linalg.svd(np.linalg.qr(columns, mode="r"))
    return np.pad(sizes, (0, len(rows) - len(sizes))) / len(columns) ** 0.5, rows.T


def _change_of_basis(columns: Floats, axes: Floats, centre: Floats, spread: Floats) -> tuple[Floats, Floats]:
    basis = np.ones((len(columns), 1 + axes.shape[1]), order="F")
    np.matmul(axes.T, columns.T, out=basis.T[1:])
    back = np.eye(1 + len(axes), 1 + axes.shape[1])
    back[1:, 1:] = axes / spread[:, None]
    back[0, 1:] = -centre @ back[1:, 1:]
    return basis, back
