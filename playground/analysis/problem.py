"""What is minimised on the training rows, apart from how it is minimised."""

from dataclasses import dataclass

from playground.analysis.curves import curve_gain
from playground.caching import cached
from playground.data.dataset import Dataset
from playground.learning.optimum import Fit, best_fit


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset
    standardize: bool
    l2: float
    degree: int

    @cached
    def fit(self) -> Fit:
        return best_fit(*self.data.training_rows, self.standardize, self.l2, self.degree)

    @cached
    def curve_gain(self) -> float:
        return curve_gain(*self.data.training_rows, self.fit)
