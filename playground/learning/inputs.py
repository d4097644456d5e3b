"""Checks on the arrays that programs hand to `train` and `best_fit`."""

import math

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.checks import check_number
from playground.errors import InputError
from playground.learning.features import FeatureMap

MAX_DEGREE = 6
MAX_TERMS = 2000
MAX_CELLS = 30_000_000  # rows × terms: 240 MB, of which a fit holds a few copies
MAX_L2 = 1e12
LARGEST = 1e100  # of a value, a term or a weight, so that no product of two overflows


def as_numbers(name: str, values: ArrayLike) -> Floats:
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must hold only numbers, in rows of one length.") from None
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise InputError(f"{name} holds NaN or infinity, first at position {row}.")
    if np.abs(array).max(initial=0) > LARGEST:
        raise InputError(f"{name} holds values beyond {LARGEST:g}, which are too large to compute with.")
    return array


@np.errstate(over="ignore", invalid="ignore")
def checked_design(features: FeatureMap, X: Floats) -> Floats:
    design = features.design(X)
    if not -LARGEST <= design.min() <= design.max() <= LARGEST:
        advice = "remove the farthest points" if features.standardized else "standardise the features"
        raise InputError(f"At degree {features.degree} the terms pass {LARGEST:g}: lower it, or {advice}.")
    return design


def checked_rows(X: ArrayLike, y: ArrayLike, degree: int) -> tuple[Floats, Floats]:
    """X as (rows, features) and y as 0.0 and 1.0. Labels −1 and +1 are read as 0 and 1."""
    X, y = as_numbers("X", X), as_numbers("y", y)
    if X.ndim == 1:
        X = X[:, None]
    if X.ndim != 2 or X.size == 0:
        raise InputError(f"X must have a row a point and a column a feature, not the shape {X.shape}.")
    if y.shape != (len(X),):
        raise InputError(
            f"y must hold one label for each of the {len(X)} rows of X, not the shape {y.shape}."
        )
    if not (np.all((y == 0) | (y == 1)) or np.all(np.abs(y) == 1)):
        raise InputError(f"y must hold the labels 0 and 1 (or −1 and +1), not {np.unique(y)[:5].tolist()}.")
    check_number("degree", degree, 1, MAX_DEGREE, whole=True)
    if (terms := math.comb(X.shape[1] + degree, degree)) > MAX_TERMS:
        raise InputError(
            f"{X.shape[1]} features at degree {degree} make {terms:,} terms; {MAX_TERMS:,} is the limit."
        )
    if len(X) * terms > MAX_CELLS:
        raise InputError(
            f"{len(X):,} rows × {terms:,} terms is over the limit of {MAX_CELLS:,}: "
            "use fewer rows or features, or a lower degree."
        )
    return np.asfortranarray(X), (y == 1).astype(np.float64)
