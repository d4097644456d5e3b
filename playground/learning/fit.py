"""What `best_fit` finds."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats, Ints
from playground.caching import cached
from playground.checks import check_number
from playground.errors import InputError
from playground.learning.features import FeatureMap
from playground.learning.inference import Estimates, Uncertainty, interval
from playground.learning.inputs import as_numbers, checked_design, column_names
from playground.learning.model import sigmoid
from playground.learning.models import Model
from playground.learning.obstacles import Finder, Obstacle
from playground.wording import listed


@dataclass(frozen=True, eq=False)
class Fit:
    """Where no finite optimum exists the weights are None, and the losses are what runs tend to.

    Wherever there is an `obstacle`, all that rests on standard errors is None.
    """

    weights: Floats | None  # in the units of Run.weights
    trained: Floats | None
    loss: float  # mean log loss, without the penalty
    objective: float  # with the penalty: no run goes below it
    hessian: Floats | None = field(repr=False)  # of the objective at `trained`, in the order of its ravel()
    separable: bool  # no optimum because some W calls every row rightly, with none on the boundary
    features: FeatureMap
    model: Model
    counts: Ints  # the rows of each class
    evidence: Uncertainty | Finder = field(repr=False)
    l2: float = 0.0
    l1: float = 0.0
    names: tuple[str, ...] = ()  # of the columns, if X was a DataFrame
    badly_scaled: bool = False  # standardising would let gradient descent finish ten times sooner, or more

    @cached
    def rate_limit(self) -> float | None:
        """Above this rate, plain gradient descent cannot settle: 2 over the steepest curvature."""
        if self.trained is None or self.hessian is None:
            return None
        moving = (self.trained != 0) | (self.l1 == 0)  # a weight that L1 holds at 0 cannot swing
        moving[0] = True
        return 2 / float(np.linalg.eigvalsh(self.hessian[np.ix_(moving.ravel(), moving.ravel())])[-1])

    @cached
    def obstacle(self) -> Obstacle | None:
        return None if isinstance(self.evidence, Uncertainty) else self.evidence()

    @property
    def reason(self) -> str | None:
        """Why there are no standard errors."""
        columns = self.names or [f"X[:, {at}]" for at in range(len(self.features.centre))]
        classes = [f"class {label}" for label in range(self.model.classes)]
        return self.obstacle.sentence(columns, classes) if self.obstacle else None

    @property
    def deviance(self) -> float:
        return 2 * int(self.counts.sum()) * self.loss

    @property
    def null_deviance(self) -> float:
        """The deviance of a model that knows only each class's share."""
        counts = self.counts[self.counts > 0]
        return float(2 * counts @ np.log(counts.sum() / counts))

    @property
    def aic(self) -> float | None:
        free_weights = len(self.features.terms) * (self.model.classes - 1)
        return self.deviance + 2 * free_weights if isinstance(self.evidence, Uncertainty) else None

    def against(self, reference: int = 0) -> Estimates | None:
        """The table of coefficients, for any number of classes."""
        check_number("reference", reference, 0, self.model.classes - 1, whole=True)
        if self.weights is None or (deviations := self._deviations(reference)) is None:
            return None
        others = tuple(label for label in range(self.model.classes) if label != reference)
        return Estimates(others, self._differences(self.weights, reference), np.hypot.reduce(deviations))

    @property
    def standard_errors(self) -> Floats | None:
        """Of `weights`; with more than two classes, of each later class's weights minus class 0's."""
        deviations = self._deviations(0)
        return None if deviations is None else self._own_shape(np.hypot.reduce(deviations))

    @property
    def p_values(self) -> Floats | None:
        table = self.against()
        return self._own_shape(table.p_values) if table else None

    @property
    def intervals(self) -> Floats | None:
        table = self.against()
        return self._own_shape(table.intervals) if table else None

    @property
    def covariance(self) -> Floats | None:
        """Its rows and columns are in the order of `standard_errors.ravel()`."""
        if (deviations := self._deviations(0)) is None:
            return None
        flat = deviations.reshape(len(deviations), -1)
        return flat.T @ flat

    def predict(self, X: ArrayLike) -> Floats:
        """Class 1's probability for each row; with more than two classes, (rows, classes)."""
        if self.trained is None:
            raise InputError(f"There is no best fit to predict from. {self.reason}")
        design = checked_design(self.features, self._new_rows(X))
        return self._own_shape(self.model.probabilities(self.trained, design))

    def predict_interval(self, X: ArrayLike) -> Floats | None:
        """The 95% interval of each of `predict`'s probabilities, along a new last axis."""
        found = self.log_odds(X)
        return self._own_shape(sigmoid(interval(*found))) if found else None

    def log_odds(self, X: ArrayLike) -> tuple[Floats, Floats] | None:
        """Each class's log(p / (1 − p)), and its standard error. Both are (rows, classes)."""
        return self.evidence.log_odds(self._new_rows(X)) if isinstance(self.evidence, Uncertainty) else None

    def _deviations(self, reference: int) -> Floats | None:
        if not isinstance(self.evidence, Uncertainty):
            return None
        return self._differences(self.evidence.shown_deviations(self.features), reference)

    def _differences(self, weights: Floats, reference: int) -> Floats:
        if self.model.classes == 2:
            return (-weights if reference else weights)[..., None]
        return np.delete(weights - weights[..., reference, None], reference, axis=-1)

    def _own_shape(self, by_class: Floats) -> Floats:
        """Of two classes, only class 1 is spoken of."""
        return by_class[:, -1] if self.model.classes == 2 else by_class

    def _new_rows(self, X: ArrayLike) -> Floats:
        """A DataFrame's columns are matched by name, if the fit was made from one."""
        given, columns = column_names(X), len(self.features.centre)
        if given and self.names and given != self.names:
            if missing := [name for name in self.names if name not in given]:
                raise InputError(f"X lacks {listed(missing)}, which the fit was made with.")
            X = X.iloc[:, [given.index(name) for name in self.names]]  # type: ignore[union-attr]
        rows = as_numbers("X", X)
        if rows.ndim < 2:
            rows = rows.reshape((-1, 1) if columns == 1 else (1, -1))
        if rows.shape[1:] != (columns,) or not len(rows):
            raise InputError(
                f"X must have rows of {columns} columns, as in the fit, not the shape {rows.shape}."
            )
        return rows
