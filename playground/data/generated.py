"""Generated data, in which a small change of a setting is a small change of the points.

Each shape is a fixed pool with a place for every row in every class. The settings only choose
how many rows to take, which class each is in, and how far a fixed Gaussian draw moves it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.checks import check_choice, check_number
from playground.data.dataset import Dataset, dataset
from playground.errors import InputError

MIN_POINTS, MAX_POINTS = 20, 5000
MAX_SEED = 2**32 - 1
MAX_CLOUDS, MAX_USELESS = 4, 30
POOL = 2 * MAX_POINTS  # of two classes


class Pool(NamedTuple):
    """MAX_POINTS rows of each class. At a given separation they are at X + separation × outward."""

    X: Floats
    y: Ints
    outward: Floats | float = 0.0


# scikit-learn is imported on first use: it takes a second, and `train` does not need it.
def _classification(seed: int, informative: int, clusters: int, classes: int) -> Pool:
    from sklearn.datasets import make_classification

    (together, y), (apart, _) = (
        make_classification(
            classes * MAX_POINTS,
            n_features=2,
            n_informative=informative,
            n_redundant=0,
            n_classes=classes,
            n_clusters_per_class=clusters,
            class_sep=separation,
            flip_y=0,
            shuffle=False,
            random_state=seed,
        )
        for separation in (1e-300, 1.0)  # scikit-learn refuses 0
    )
    return Pool(together, y, np.round(apart - together))  # each cluster moves towards a corner, at ±1


def _moons(seed: int, informative: int, clusters: int, classes: int) -> Pool:
    from sklearn.datasets import make_moons

    X, y = make_moons(POOL, shuffle=False)
    return Pool(5 * (X - X.mean(axis=0)), y)


def _circles(seed: int, informative: int, clusters: int, classes: int) -> Pool:
    from sklearn.datasets import make_circles

    X, y = make_circles(POOL, factor=0.4, shuffle=False)
    return Pool(6 * X, y)


def _xor(seed: int, informative: int, clusters: int, classes: int) -> Pool:
    signs = np.tile([[1, 1], [-1, -1], [1, -1], [-1, 1]], (POOL // 4, 1))
    X = signs * np.random.default_rng(seed).uniform(0.6, 6, (POOL, 2))
    return Pool(X, (signs[:, 0] != signs[:, 1]).astype(np.int64))


SHAPES: dict[str, Callable[[int, int, int, int], Pool]] = {
    "classification": _classification,
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
}


def make_pool(shape: str, seed: int, informative: int, clusters: int, classes: int) -> Pool:
    """The only way in to scikit-learn."""
    return SHAPES[shape](seed, informative, clusters, classes)


class _Draws(NamedTuple):
    places: Floats  # (classes, rows, 2)
    outward: Floats  # the same
    jitter: Floats  # each row's unit of noise
    flip_queue: Floats  # its place in the queue to be flipped
    flip_by: Ints  # and how many classes on that takes it


@lru_cache(maxsize=32)
def _draws(shape: str, seed: int, informative: int, clusters: int, classes: int) -> _Draws:
    X, y, outward = make_pool(shape, seed, informative, clusters, classes)
    rng = np.random.default_rng([seed, 1])
    rows = np.array([np.flatnonzero(y == label)[rng.permutation(MAX_POINTS)] for label in range(classes)])
    jitter, flip_queue = rng.standard_normal((MAX_POINTS, 2)), rng.random(MAX_POINTS)
    return _Draws(X[rows], (outward + 0 * X)[rows], jitter, flip_queue, rng.integers(1, classes, MAX_POINTS))


def _labels(n: int, balance: float, classes: int) -> Ints:
    """Class 1 is to each other class as `balance` is to 1 − `balance`."""
    share = balance / (1 + (classes - 2) * (1 - balance))
    # Multiples of the golden ratio fill [0, 1) evenly, so any first n rows have the balance, to a row or two.
    places = np.arange(n) * ((5**0.5 - 1) / 2) % 1
    y = (1 + np.searchsorted(np.linspace(share, 1, classes)[:-1], places, side="right")) % classes
    # With row 0, which is always class 1, this keeps every class in the smallest sample.
    y[[8, 4, 1][: classes - 1]] = [0, 2, 3][: classes - 1]
    return y.astype(np.int64)


def generate(
    n: int = 300,
    noise: float = 1.0,
    flip: float = 0.0,
    seed: int = 0,
    *,
    shape: str = "classification",
    separation: float = 1.5,
    balance: float = 0.5,
    informative: int = 2,
    clusters: int = 1,
    classes: int = 2,
    useless: int = 0,
    test: float = 0.2,
) -> Dataset:
    """`n` points in two dimensions, and `useless` more of pure noise.

    Of two classes, `balance` is class 1's share, before `flip` of all labels are changed.
    """
    check_number("n (the number of points)", n, MIN_POINTS, MAX_POINTS, whole=True)
    check_number("noise", noise, 0, 100)
    check_number("flip", flip, 0, 1)
    check_number("seed", seed, 0, MAX_SEED, whole=True)
    check_choice("shape", shape, SHAPES)
    check_number("separation", separation, 0, 100)
    check_number("balance", balance, 0.01, 0.99)
    check_number("informative", informative, 1, 2, whole=True)
    check_number("clusters", clusters, 1, 2, whole=True)
    check_number("classes", classes, 2, MAX_CLOUDS, whole=True)
    check_number("useless", useless, 0, MAX_USELESS, whole=True)
    if clusters > informative:
        raise InputError("Two clusters a class need two informative features.")
    if classes > 2 and (shape, informative, clusters) != ("classification", 2, 1):
        raise InputError(
            "More than two classes need the classification shape, with two informative features "
            "and one cluster a class."
        )

    draws = _draws(shape, int(seed), informative, clusters, classes)
    rows, y = np.arange(n), _labels(n, balance, classes)
    X = draws.places[y, rows] + separation * draws.outward[y, rows] + noise * draws.jitter[:n]
    if useless:
        # A stream a column, so that more points and more columns both keep the earlier ones.
        X = np.column_stack(
            [X, *(np.random.default_rng([seed, 3, at]).standard_normal(n) for at in range(useless))]
        )
    flipped = np.argsort(draws.flip_queue[:n])[: round(flip * n)]
    y[flipped] = (y[flipped] + draws.flip_by[flipped]) % classes
    names = tuple(f"Class {label}" for label in range(classes))  # even if flipping has emptied one
    return replace(dataset(X, y), class_names=names).hold_out(test)
