"""Real data that ships inside scikit-learn. Nothing is downloaded."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from playground.data.dataset import Dataset
from playground.errors import InputError


class Bundled(NamedTuple):
    label: str
    loader: str
    columns: tuple[int, ...]  # a pair whose classes overlap a little
    positive: int
    size: tuple[int, int]  # its columns and classes, so that a choice can be checked without loading it


BUNDLED = {
    "cancer": Bundled("Breast cancer", "load_breast_cancer", (0, 1), 0, (30, 2)),
    "iris": Bundled("Iris", "load_iris", (2, 3), 2, (4, 3)),
    "wine": Bundled("Wine", "load_wine", (0, 6), 0, (13, 3)),
}


@cache
def _load(name: str) -> Any:
    from sklearn import datasets

    return getattr(datasets, BUNDLED[name].loader)()


def column_names(name: str) -> list[str]:
    return [str(column).replace("_", " ") for column in _load(name).feature_names]


def class_names(name: str) -> list[str]:
    return [str(label).replace("class_", "cultivar ") for label in _load(name).target_names]


def check_bundled(name: str, columns: tuple[int, ...], classes: tuple[int, ...]) -> None:
    for what, chosen, there in zip(
        ("columns", "classes"), (columns, classes), BUNDLED[name].size, strict=True
    ):
        if max(chosen, default=0) >= there or len(set(chosen)) < len(chosen):
            raise InputError(f"{what} must be different numbers from 0 to {there - 1} for this data.")


def load_bundled(name: str, columns: tuple[int, ...] = (), classes: tuple[int, ...] = ()) -> Dataset:
    """`classes` is the positive class, then the negative one unless that is all the rest.

    Three or more stay apart, in the order given.
    """
    columns, classes = columns or BUNDLED[name].columns, classes or (BUNDLED[name].positive,)
    features, labels = column_names(name), class_names(name)
    check_bundled(name, columns, classes)
    sides: list[tuple[int, ...]] = [(label,) for label in (classes if len(classes) > 2 else classes[::-1])]
    if len(classes) == 1:
        sides.insert(0, tuple(label for label in range(len(labels)) if label != classes[0]))
    is_on_side = np.array([np.isin(_load(name).target, side) for side in sides])
    rows = np.flatnonzero(is_on_side.any(axis=0))
    return Dataset(
        X=_load(name).data[rows][:, list(columns)],
        y=is_on_side.argmax(axis=0)[rows].astype(np.int64),
        ids=rows + 1,
        test=np.zeros(len(rows), dtype=bool),
        feature_names=tuple(features[column] for column in columns),
        class_names=tuple(labels[side[0]] if len(side) == 1 else "the rest" for side in sides),
    )
