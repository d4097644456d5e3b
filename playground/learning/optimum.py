"""The best possible fit, or the finding that there is none."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.checks import check_flag, check_number
from playground.errors import InputError
from playground.learning import obstacles
from playground.learning.bases import centre_only, rotate, whiten
from playground.learning.features import FeatureMap
from playground.learning.fit import Fit
from playground.learning.inference import Uncertainty
from playground.learning.inputs import MAX_PENALTY, Rows, checked_design, checked_rows
from playground.learning.models import LOGISTIC, Softmax
from playground.learning.objective import Objective
from playground.learning.obstacles import Obstacle
from playground.learning.shortcut import MANY_ROWS, SAMPLE, End, chunks, plain_optimum, separates
from playground.pausing import Pausing, finish

MAX_STEPS = 200


def best_fit(
    X: ArrayLike,
    y: ArrayLike,
    standardize: bool = True,
    l2: float = 0.0,
    degree: int = 1,
    *,
    l1: float = 0.0,
    indicators: Iterable[int] = (),
    classes: int | None = None,
) -> Fit:
    """The maximum-likelihood fit, penalised if `l2` or `l1` is above 0."""
    rows = checked_rows(X, y, degree, indicators, classes)
    check_flag("standardize", standardize)
    check_number("l2", l2, 0, MAX_PENALTY)
    check_number("l1", l1, 0, MAX_PENALTY)
    return finish(fitting(rows, standardize, l2, degree, l1))


def fitting(rows: Rows, standardize: bool, l2: float, degree: int, l1: float) -> Pausing[Fit]:
    """`best_fit`, a step of Newton's method at a time."""
    X, y, model = rows.X, rows.y, rows.model
    objective = Objective(model, l2, l1)
    features = FeatureMap.learn(X, standardize, degree, rows.indicators)
    design = checked_design(features, X) if degree > 1 else features.design(X)  # only powers can overflow
    counts = np.bincount(y.astype(np.int64), minlength=model.classes)
    fit = partial(Fit, features=features, l2=l2, l1=l1, model=model, counts=counts, names=rows.names)
    if not counts.all():  # an empty class's intercept, which is never penalised, falls for ever
        empty = partial(Obstacle, "empty class", classes=tuple(np.flatnonzero(counts == 0).tolist()))
        if np.count_nonzero(counts) == 1:
            return fit(None, None, 0.0, 0.0, None, True, evidence=empty)
        present, labels = np.unique(y, return_inverse=True)
        others = rows._replace(y=labels.astype(np.float64), model=Softmax(len(present)))
        rest = yield from fitting(others, standardize, l2, degree, l1)
        return fit(None, None, rest.loss, rest.objective, None, rest.separable, evidence=empty)

    standard = features if standardize else FeatureMap.learn(X, True, degree, rows.indicators)
    standard_design = design if standardize else standard.design(X)
    plain = model == LOGISTIC and degree == 1 and not objective.penalised
    if plain and (found := (yield from plain_optimum(standard_design, y))):
        basis, back, end = standard_design, np.eye(design.shape[1]), found
    else:
        # Without a penalty the best scores do not depend on the units, so the most accurate ones are used.
        basis, back = centre_only(design) if l1 else rotate(design) if l2 else whiten(standard_design)
        end = yield from _minimise(basis, y, objective)
    W, finite, H = end
    z, trained = model.z(W, basis), back @ W
    separable = not finite and separates(model, z, y)
    if not (finite or separable) and (
        other := (yield from _fit_in_doubt(standard_design, y, z, len(W), objective))
    ):
        finite, (rival, back) = True, other
        if objective.value(rival, standard_design, y) < model.formulas.log_loss(z, y).mean():
            z, trained = model.z(rival, standard_design), rival
        basis, H = standard_design @ back, None
    loss = 0.0 if separable else float(model.formulas.log_loss(z, y).mean())
    badly_scaled = not standardize and _badly_scaled(
        objective, z if finite else 0 * z, design, standard_design
    )
    if not finite:
        why = partial(obstacles.separation, standard_design, y, model.by_class(z), features.terms)
        return fit(None, None, loss, loss, None, separable, badly_scaled=badly_scaled, evidence=why)

    evidence: obstacles.Finder | Uncertainty
    if objective.penalised:
        evidence = partial(Obstacle, "penalty")
    elif len(W) < len(trained):
        evidence = partial(obstacles.redundancy, standard_design, features.terms)
    else:
        H = _hessian(objective, z, basis) if H is None else H
        evidence = Uncertainty(model, standard, trained, len(y) * model.invertible(H, 0), back)
    if not (objective.penalised or standardize):
        with np.errstate(over="ignore", invalid="ignore"):
            trained = standard.expansion() @ trained
        if not np.isfinite(trained).all():
            raise InputError(f"The features are too small for degree {degree}: standardise them.")
    trained = objective.reported(trained)
    if l1:
        trained[0] = model.centred(trained)[0]  # the intercepts have no zeros to lose
    lowest = loss + float(objective.penalty(trained)) if objective.penalised else loss
    H = H if basis is design and H is not None else _hessian(objective, z, design)
    weights = model.convert(features.shown, trained)
    return fit(weights, trained, loss, lowest, H, False, badly_scaled=badly_scaled, evidence=evidence)


def _minimise(X: Floats, y: Floats, objective: Objective) -> Pausing[End]:
    """Newton's method to the end."""
    model, penalised = objective.model, objective.penalised
    W = np.zeros(model.shape(X.shape[1]))
    height = float(np.log(model.classes))
    if len(y) >= MANY_ROWS:
        rough = yield from _minimise(np.asfortranarray(X[SAMPLE]), y[SAMPLE], objective)
        if rough.finite and (lower := objective.value(rough.W, X, y)) < height:
            W, height = rough.W, lower
    for _ in range(MAX_STEPS):
        yield
        z = model.z(W, X)
        if not penalised and separates(model, z, y):
            return End(W, False)
        H = _hessian(objective, z, X)
        # Under L1 the directions that change no probability still change the penalty.
        bowl = H if objective.l1 else model.invertible(H, objective.l2)
        direction, promised = objective.newton_step(W, objective.gradient(W, X, y), bowl, ridge=1e-14)
        if promised < 1e-14 * height:  # too little for the loss to show, but it still sharpens W
            # On the way to infinity each step adds about 1 to some scores, and the loss goes flat.
            moved = np.abs(X @ direction).max()
            if moved >= 0.1:
                return End(W, penalised)
            curvatures = np.linalg.eigvalsh(bowl)
            finite = penalised or bool(curvatures[0] > 1e-15 * curvatures[-1])
            return End(W - direction, finite, H if moved < 1e-8 else None)
        t, after = 1.0, np.inf
        while t * promised > 1e-16 * height and (after := objective.value(W - t * direction, X, y)) > height:
            t /= 2
        if after > height:
            break
        W, height = W - t * direction, after
    return End(W, penalised)


def _hessian(objective: Objective, z: Floats, X: Floats) -> Floats:
    hessian, parts = objective.model.formulas.hessian, chunks(X)
    return np.asarray(
        sum(hessian(z[part], X[part], objective.l2) * (len(z[part]) / len(z)) for part in parts)
    )


def _fit_in_doubt(
    design: Floats, y: Floats, z: Floats, rank: int, objective: Objective
) -> Pausing[tuple[Floats, Floats] | None]:
    """The optimum of the rows that z leaves in doubt, and their basis, if they alone pin down every weight.

    Then all the rows have a finite optimum too. A far outlier can hide that, by flattening the loss.
    """
    in_doubt = objective.model.margins(z, y) < 15
    if len(np.unique(y[in_doubt])) < objective.model.classes:
        return None
    basis, back = whiten(design[in_doubt])
    if basis.shape[1] < rank:
        return None
    end = yield from _minimise(basis, y[in_doubt], objective)
    return (back @ end.W, back) if end.finite else None


def _badly_scaled(objective: Objective, z: Floats, design: Floats, standard_design: Floats) -> bool:
    """Whether standardising evens out the curvature at these scores tenfold."""
    return 10 * _evenness(objective, z, design) <= _evenness(objective, z, standard_design)


def _evenness(objective: Objective, z: Floats, design: Floats) -> float:
    """The Hessian's smallest eigenvalue, as a share of its largest."""
    used = design[:, design.any(axis=0)]  # a column of zeros slows nothing
    curvatures = np.linalg.eigvalsh(objective.model.invertible(_hessian(objective, z, used), objective.l2))
    return max(float(curvatures[0] / curvatures[-1]), 1e-15)
