"""Generated data, in which a small change of a setting is a small change of the points.

Each shape is a fixed pool with a place for every row in either class. The settings only choose
how many rows to take, which class each is in, and how far a fixed Gaussian draw moves it.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from playground.arrays import Floats, Ints
from playground.checks import check_choice, check_number
from playground.data.dataset import Dataset, dataset
from playground.errors import InputError

MIN_POINTS, MAX_POINTS = 20, 5000
MAX_SEED = 2**32 - 1
POOL = 2 * MAX_POINTS


# scikit-learn is imported on first use: it takes a second, and `train` does not need it.
def _classification(seed: int, separation: float, informative: int, clusters: int) -> tuple[Floats, Ints]:
    from sklearn.datasets import make_classification

    return make_classification(
        POOL,
        n_features=2,
        n_informative=informative,
        n_redundant=0,
        n_clusters_per_class=clusters,
        class_sep=max(separation, 1e-12),  # scikit-learn refuses 0
        flip_y=0,
        shuffle=False,
        random_state=seed,
    )


def _moons(seed: int, separation: float, informative: int, clusters: int) -> tuple[Floats, Ints]:
    from sklearn.datasets import make_moons

    X, y = make_moons(POOL, shuffle=False)
    return 5 * (X - X.mean(axis=0)), y


def _circles(seed: int, separation: float, informative: int, clusters: int) -> tuple[Floats, Ints]:
    from sklearn.datasets import make_circles

    X, y = make_circles(POOL, factor=0.4, shuffle=False)
    return 6 * X, y


def _xor(seed: int, separation: float, informative: int, clusters: int) -> tuple[Floats, Ints]:
    signs = np.tile([[1, 1], [-1, -1], [1, -1], [-1, 1]], (POOL // 4, 1))
    X = signs * np.random.default_rng(seed).uniform(0.6, 6, (POOL, 2))
    return X, (signs[:, 0] != signs[:, 1]).astype(np.int64)


SHAPES: dict[str, Callable[[int, float, int, int], tuple[Floats, Ints]]] = {
    "classification": _classification,
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
}


@lru_cache(maxsize=64)
def _pool(shape: str, seed: int, separation: float, informative: int, clusters: int) -> tuple[Floats, ...]:
    """Each row's place in either class, its unit of noise, and its place in the queue to be flipped."""
    X, y = SHAPES[shape](seed, separation, informative, clusters)
    rng = np.random.default_rng([seed, 1])
    places = np.stack([X[y == label][rng.permutation(MAX_POINTS)] for label in (0, 1)])
    return places, rng.standard_normal((MAX_POINTS, 2)), rng.random(MAX_POINTS)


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
    test: float = 0.2,
) -> Dataset:
    """`n` points in two dimensions. `balance` is class 1's share, before `flip` of all labels are flipped."""
    check_number("n (the number of points)", n, MIN_POINTS, MAX_POINTS, whole=True)
    check_number("noise", noise, 0, 100)
    check_number("flip", flip, 0, 1)
    check_number("seed", seed, 0, MAX_SEED, whole=True)
    check_choice("shape", shape, SHAPES)
    check_number("separation", separation, 0, 100)
    check_number("balance", balance, 0.01, 0.99)
    check_number("informative", informative, 1, 2, whole=True)
    check_number("clusters", clusters, 1, 2, whole=True)
    if clusters > informative:
        raise InputError("Two clusters a class need two informative features.")

    places, jitter, flip_queue = _pool(shape, int(seed), separation, informative, clusters)
    rows = np.arange(n)
    # Multiples of the golden ratio fill [0, 1) evenly, so any first n rows have the balance, to a row or two.
    y = (rows * ((5**0.5 - 1) / 2) % 1 < balance).astype(np.int64)
    y[8] = 0  # with row 0, which is always class 1, this keeps both classes in the smallest sample
    X = places[y, rows] + noise * jitter[:n]
    y[np.argsort(flip_queue[:n])[: round(flip * n)]] ^= 1
    return dataset(X, y).hold_out(test)
