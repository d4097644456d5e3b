"""One interface to the logistic model and to softmax, so that nothing else need ask which it has.

`weights` is one W, or many along leading axes (written …), such as a W an epoch. A W is (terms,) for two
classes and (terms, classes) for more. `design` is (rows, terms), in the same units as the weights.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from playground.arrays import Floats, Ints, Mask
from playground.learning import model as logistic
from playground.learning import softmax


class Formulas(Protocol):
    """What model.py and softmax.py both define. z is XW."""

    def log_loss(self, z: Floats, y: Floats, /) -> Floats: ...
    def penalty(self, W: Floats, l2: float, l1: float, /) -> Floats: ...
    def gradient(self, W: Floats, X: Floats, y: Floats, l2: float, /) -> Floats: ...
    def mistakes_gradient(self, W: Floats, X: Floats, y: Floats, /) -> Floats: ...
    def hessian(self, z: Floats, X: Floats, l2: float, /) -> Floats: ...


@dataclass(frozen=True)
class Model(ABC):
    classes: int
    formulas: ClassVar[Formulas]

    # These have the same shape for every model.

    def scores(self, weights: Floats, design: Floats) -> Floats:
        """(…, rows, classes). Of two classes, the first scores 0 and the second z."""
        return self.by_class(self.z(weights, design))

    def probabilities(self, weights: Floats, design: Floats) -> Floats:
        """(…, rows, classes)"""
        return softmax.softmax(self.scores(weights, design))

    def calls(self, weights: Floats, design: Floats, level: float = 0.0) -> Ints:
        """(…, rows): the class with the highest score. Of two classes, the second wherever z ≥ `level`."""
        return self.call(self.z(weights, design), level).astype(np.int64)

    def losses(self, weights: Floats, design: Floats, y: Ints | Floats) -> Floats:
        """(…, rows)"""
        return self.formulas.log_loss(self.z(weights, design), np.asarray(y, dtype=np.float64))

    def pulls(self, weights: Floats, design: Floats, y: Ints | Floats, hard: bool = False) -> Floats:
        """(…, rows, classes): Y − P, or with `hard` the perceptron's Y − calls."""
        marks = np.eye(self.classes)
        said = marks[self.calls(weights, design)] if hard else self.probabilities(weights, design)
        return marks[y.astype(np.int64)] - said

    @abstractmethod
    def by_class(self, values: Floats) -> Floats:
        """Weights as (…, terms, classes), or z as (…, rows, classes)."""

    # These keep the model's own shapes, which for two classes have no axis of classes.

    @abstractmethod
    def shape(self, terms: int) -> tuple[int, ...]:
        """Of one W."""

    @abstractmethod
    def z(self, weights: Floats, design: Floats) -> Floats:
        """XW"""

    @abstractmethod
    def call(self, z: Floats, level: float) -> Ints | Mask: ...

    @abstractmethod
    def margins(self, z: Floats, y: Floats) -> Floats:
        """By how much each row's own class leads the next best."""

    @abstractmethod
    def convert(self, change: Callable[[Floats], Floats], weights: Floats) -> Floats:
        """Apply to each class's weights a `change` of (…, terms), such as `features.shown`."""

    def flat(self, weights: Floats) -> Floats:
        """(…, weights): each W as one list, class by class."""
        return weights

    def unflat(self, listed: Floats) -> Floats:
        return listed

    def centred(self, weights: Floats) -> Floats:
        """Of all the weights that give these probabilities, the ones to report."""
        return weights

    def invertible(self, H: Floats, l2: float) -> Floats:
        """The Hessian, with curvature added along any direction that changes no probability."""
        return H


class Logistic(Model):
    formulas: ClassVar[Formulas] = logistic

    def by_class(self, values: Floats) -> Floats:
        both = np.zeros((*values.shape, 2), order="F")
        both[..., 1] = values
        return both

    def shape(self, terms: int) -> tuple[int, ...]:
        return (terms,)

    def z(self, weights: Floats, design: Floats) -> Floats:
        return weights @ design.T

    def call(self, z: Floats, level: float) -> Mask:
        return z >= level

    def margins(self, z: Floats, y: Floats) -> Floats:
        return (2 * y - 1) * z

    def convert(self, change: Callable[[Floats], Floats], weights: Floats) -> Floats:
        return change(weights)


class Softmax(Model):
    formulas: ClassVar[Formulas] = softmax

    def by_class(self, values: Floats) -> Floats:
        return values

    def shape(self, terms: int) -> tuple[int, ...]:
        return terms, self.classes

    def z(self, weights: Floats, design: Floats) -> Floats:
        return softmax.scores(weights, design)

    def call(self, z: Floats, level: float) -> Ints:
        return z.argmax(axis=-1)

    def margins(self, z: Floats, y: Floats) -> Floats:
        own = softmax.one_hot(y, self.classes)
        return (z * own).sum(axis=-1) - np.where(own, -np.inf, z).max(axis=-1)

    def convert(self, change: Callable[[Floats], Floats], weights: Floats) -> Floats:
        return change(weights.mT).mT

    def flat(self, weights: Floats) -> Floats:
        return weights.mT.reshape(*weights.shape[:-2], -1)

    def unflat(self, listed: Floats) -> Floats:
        return listed.reshape(*listed.shape[:-1], self.classes, -1).mT

    def centred(self, weights: Floats) -> Floats:
        return softmax.centred(weights)

    def invertible(self, H: Floats, l2: float) -> Floats:
        # The gradient has no part along those directions, so Newton's step is the same with any amount.
        usual = H.diagonal().reshape(-1, self.classes).mean(axis=1)
        usual[1:] -= l2
        term = np.arange(len(H)) // self.classes
        return H + (term[:, None] == term) * (usual[term] / self.classes)


LOGISTIC = Logistic(2)


def model_for(classes: int) -> Model:
    return Softmax(classes) if classes > 2 else LOGISTIC
