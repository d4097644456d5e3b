"""Checks on the arrays that programs hand to `train` and `best_fit`."""

import math
import warnings
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.checks import check_number
from playground.errors import InputError
from playground.learning.features import FeatureMap
from playground.learning.models import Model, model_for

MAX_DEGREE = 6
MAX_CLASSES = 30
MAX_TERMS = 2000  # for softmax, times the classes
MAX_CELLS = 30_000_000  # rows × terms: 240 MB, of which a fit holds a few copies
MAX_PENALTY = 1e12
LARGEST = 1e100  # of a value, a term or a weight, so that no product of two overflows


class Rows(NamedTuple):
    X: Floats  # (rows, columns)
    y: Floats  # 0.0 … K − 1
    model: Model
    indicators: tuple[int, ...]
    names: tuple[str, ...]  # of the columns, if X came with any


def column_names(X: object) -> tuple[str, ...]:
    """A DataFrame's."""
    return tuple(map(str, getattr(X, "columns", ())))


def as_numbers(name: str, values: ArrayLike) -> Floats:
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM":  # complex numbers, durations and dates
            raise TypeError
        array = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        for label, column in values.items() if column_names(values) else ():  # type: ignore[union-attr]
            as_numbers(f"The column {label!r} of {name}", column)
        hint = " load_table codes text as categories, and drops rows with blanks." * hasattr(values, "iloc")
        raise InputError(f"{name} must hold only numbers, in rows of one length.{hint}") from None
    if -LARGEST <= array.min(initial=0) <= array.max(initial=0) <= LARGEST:
        return array
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise InputError(f"{name} holds NaN or infinity, first at position {row}.")
    raise InputError(f"{name} holds values beyond {LARGEST:g}, which are too large to compute with.")


@np.errstate(over="ignore", invalid="ignore")
def checked_design(features: FeatureMap, X: Floats) -> Floats:
    design = features.design(X)
    if not -LARGEST <= design.min() <= design.max() <= LARGEST:
        advice = "remove the farthest points" if features.standardized else "standardise the features"
        raise InputError(f"At degree {features.degree} the terms pass {LARGEST:g}: lower it, or {advice}.")
    return design


def count_terms(columns: int, degree: int, indicators: int = 0) -> int:
    return math.comb(columns - indicators + degree, degree) + indicators


def checked_rows(
    X: ArrayLike, y: ArrayLike, degree: int, indicators: Iterable[int] = (), classes: int | None = None
) -> Rows:
    """`classes` is needed only where one of them may have no row."""
    names, X = column_names(X), as_numbers("X", X)
    if X.ndim == 1:
        X = X[:, None]
    if X.ndim != 2 or X.size == 0:
        raise InputError(f"X must have a row a point and a column a feature, not the shape {X.shape}.")
    y, classes = _checked_labels(as_numbers("y", y), len(X), classes)
    indicators, model = _checked_indicators(indicators, X), model_for(classes)
    check_number("degree", degree, 1, MAX_DEGREE, whole=True)
    terms = count_terms(X.shape[1], degree, len(indicators))
    if math.prod(model.shape(terms)) > MAX_TERMS:
        each = f" for each of {classes} classes" * (classes > 2)
        raise InputError(
            f"{X.shape[1]} features at degree {degree} make {terms:,} terms{each}; {MAX_TERMS:,} is the limit."
        )
    if len(X) * max(terms, classes) > MAX_CELLS:
        width = f"{terms:,} terms" if terms >= classes else f"{classes} classes"
        raise InputError(
            f"{len(X):,} rows × {width} is over the limit of {MAX_CELLS:,}: "
            "use fewer rows or features, or a lower degree."
        )
    return Rows(_by_column(X), y, model, indicators, names)


def _by_column(X: Floats) -> Floats:
    """`np.asfortranarray`, a chunk of rows at a time, which on a large X is several times faster."""
    if X.flags.f_contiguous:
        return X
    stored = np.empty(X.shape, order="F")
    for top in range(0, len(X), 1000):
        stored[top : top + 1000] = X[top : top + 1000]
    return stored


def _checked_labels(y: Floats, rows: int, classes: int | None) -> tuple[Floats, int]:
    """The labels and the number of classes. Labels −1 and +1 are read as 0 and 1."""
    if y.shape not in ((rows,), (rows, 1)):
        raise InputError(f"y must hold one label for each of the {rows} rows of X, not the shape {y.shape}.")
    if classes is not None:
        check_number("classes", classes, 2, MAX_CLASSES, whole=True)
    y = y.ravel()
    if ((y == 0) | (y == 1)).all() or (np.abs(y) == 1).all():
        return (y == 1).astype(np.float64), classes or 2
    labels, counts = np.unique(y, return_counts=True)
    if not np.isin(labels, np.arange(classes or min(len(labels), MAX_CLASSES))).all():
        found = ", ".join(f"{label:g}" for label in labels[:8]) + f", … {labels[-1]:g}" * (len(labels) > 8)
        raise InputError(
            "y must hold the labels 0 and 1 (or −1 and +1), or for more classes each of 0, 1, 2, … "
            f"up to at most {(classes or MAX_CLASSES) - 1}. It holds {found}."
        )
    if classes is None and len(labels) == 3 and counts[2] == 1 and rows >= 20:
        message = (
            f"y is 0 or 1 but for a single 2, at position {y.argmax()}, which is fitted as a third class."
        )
        warnings.warn(f"{message} If that is meant, pass classes=3.", stacklevel=4)
    return y.copy(), classes or len(labels)


def _checked_indicators(indicators: Iterable[int], X: Floats) -> tuple[int, ...]:
    if not isinstance(indicators, Iterable):
        raise InputError(f"indicators must list positions of columns in X, not {indicators!r}.")
    columns = list(indicators)
    for column in columns:
        check_number("Each of indicators", column, 0, X.shape[1] - 1, whole=True)
    return tuple(sorted(set(map(int, columns))))
