"""What is minimised on the training rows, apart from how it is minimised."""

import math
from dataclasses import dataclass

from playground.analysis.curves import curve_gain
from playground.analysis.diagnosis import Diagnosis, diagnose
from playground.arrays import Floats
from playground.caching import cached
from playground.data.dataset import Dataset
from playground.learning.fit import Fit
from playground.learning.inputs import Rows, checked_rows, count_terms
from playground.learning.models import Model, model_for
from playground.learning.optimum import best_fit
from playground.learning.training import Recipe, Run, Training


def terms_of(data: Dataset, degree: int) -> int:
    return count_terms(data.X.shape[1], degree, len(data.indicators))


def count_weights(data: Dataset, degree: int) -> int:
    return math.prod(model_for(data.classes).shape(terms_of(data, degree)))


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset
    standardize: bool
    l2: float
    degree: int
    l1: float = 0.0

    @classmethod
    def of(cls, data: Dataset, recipe: Recipe) -> "Problem":
        return cls(data, *recipe.posed)

    @property
    def posed(self) -> tuple[bool, float, int, float]:
        """In the order of `Recipe.posed`, which is how `fitting` takes them."""
        return self.standardize, self.l2, self.degree, self.l1

    @property
    def model(self) -> Model:
        return model_for(self.data.classes)

    @cached
    def fit(self) -> Fit:
        data = self.data
        return best_fit(
            *data.training_rows, self.standardize, self.l2, self.degree,
            l1=self.l1, indicators=data.indicators, classes=data.classes,
        )  # fmt: skip

    @cached
    def curve_gain(self) -> float:
        return curve_gain(*self.data.training_rows, self.fit)

    def diagnose(self, run: Run) -> Diagnosis:
        """A curve is costly to fit, and matters only to a run that converges."""
        plain = diagnose(run, self.fit, 0)
        converges = (plain.since >= 0).any() and not run.recipe.method.hard_threshold
        return diagnose(run, self.fit, self.curve_gain) if converges and self.curve_gain else plain

    def rows(self, most: int) -> Rows:
        """The training rows, or about `most` of them with each class in its share."""
        data = self.data.training_sample(most)
        return checked_rows(data.X, data.y, self.degree, data.indicators, data.classes)


def training_on(data: Dataset, recipe: Recipe, start: Floats | None = None, test: bool = True) -> Training:
    """A run on the training rows that knows the data's categories and classes."""
    held_out = data.test_rows if test else None
    return Training(
        *data.training_rows, recipe, start, held_out, indicators=data.indicators, classes=data.classes
    )
