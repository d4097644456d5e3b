"""Training with a record of every epoch: at once with `train`, or a little at a time with `Training`."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.checks import check_choice, check_flag, check_number
from playground.errors import InputError
from playground.learning.descent import descend
from playground.learning.evaluation import CELLS, loss_and_accuracy
from playground.learning.features import FeatureMap
from playground.learning.inputs import (
    LARGEST,
    MAX_DEGREE,
    MAX_PENALTY,
    as_numbers,
    checked_design,
    checked_rows,
)
from playground.learning.models import LOGISTIC, Model
from playground.learning.objective import Objective
from playground.learning.optimizers import OPTIMIZERS, Memory, Optimizer

MAX_EPOCHS = 1_000_000


@dataclass(frozen=True)
class Recipe:
    """How to train: the arguments of `train`, apart from the rows and the start."""

    learning_rate: float = 0.5
    epochs: int = 300
    batch_size: int | None = None
    standardize: bool = True
    l2: float = 0.0
    degree: int = 1
    optimizer: str = "gd"
    seed: int = 0
    l1: float = 0.0

    def __post_init__(self) -> None:
        check_number("learning_rate", self.learning_rate, 0)
        if self.learning_rate == 0:
            raise InputError("learning_rate must be above 0, or nothing is learnt.")
        check_number("epochs", self.epochs, 0, MAX_EPOCHS, whole=True)
        if self.batch_size is not None:
            check_number("batch_size", self.batch_size, 1, whole=True)
        check_flag("standardize", self.standardize)
        check_number("l2", self.l2, 0, MAX_PENALTY)
        check_number("l1", self.l1, 0, MAX_PENALTY)
        check_number("degree", self.degree, 1, MAX_DEGREE, whole=True)
        check_choice("optimizer", self.optimizer, OPTIMIZERS)
        check_number("seed", self.seed, 0, whole=True)

    @property
    def method(self) -> Optimizer:
        return OPTIMIZERS[self.optimizer]

    @property
    def posed(self) -> tuple[bool, float, int, float]:
        """The part that decides the optimum: standardize, l2, degree and l1."""
        return self.standardize, self.l2, self.degree, self.l1

    @property
    def penalised(self) -> bool:
        return bool(self.l2 or self.l1)

    def objective(self, model: Model) -> Objective:
        return Objective(model, self.l2, self.l1)

    @property
    def plain_descent(self) -> bool:
        """Whether every step goes straight down the whole gradient, by the rate times its length."""
        return self.method.inertia == 0 and self.batch_size is None

    def as_applied(self, rows: int) -> "Recipe":
        """Without what the optimizer ignores, and with a batch that holds every row called None."""
        ignores = self.method.ignores
        whole = "batch_size" in ignores or (self.batch_size or rows) >= rows
        l2, l1 = (0.0 if name in ignores else getattr(self, name) for name in ("l2", "l1"))
        return replace(self, batch_size=None if whole else self.batch_size, l2=l2, l1=l1)


@dataclass(frozen=True, eq=False)
class Run:
    """Each array has a row an epoch, and row 0 is the start."""

    weights: Floats  # (epochs, terms), or (epochs, terms, classes); in the data's own units at degree 1
    trained: Floats  # the same weights, in the units that the optimizer works in
    loss: Floats  # mean log loss, without the penalty
    objective: Floats  # with the penalty
    accuracy: Floats
    test_loss: Floats | None
    test_accuracy: Floats | None
    memories: list[Memory]  # the optimizer's
    features: FeatureMap
    recipe: Recipe
    stopped: str | None  # "finished" or "diverged"; None while there is more to train
    model: Model = LOGISTIC
    pace: float | None = None  # while there is more to train, the seconds that an epoch has taken so far

    @property
    def last(self) -> int:
        return len(self.loss) - 1

    def shown(self, trained: Floats) -> Floats:
        """One W or many, from the units of `trained` to those of `weights`."""
        return self.recipe.objective(self.model).reported(self.model.convert(self.features.shown, trained))


class Training:
    """A run in progress. `test` rows are scored at every epoch and never trained on."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        recipe: Recipe,
        start: ArrayLike | None = None,
        test: tuple[Floats, ArrayLike] | None = None,
        *,
        indicators: Iterable[int] = (),
        classes: int | None = None,
    ) -> None:
        X, self.y, self.model, indicators, _ = checked_rows(X, y, recipe.degree, indicators, classes)
        self.recipe = recipe = recipe.as_applied(len(X))
        self.objective = recipe.objective(self.model)
        self.features = FeatureMap.learn(X, recipe.standardize, recipe.degree, indicators)
        self.design = checked_design(self.features, X)
        self._scored = [(self.design, self.y)]
        if test is not None and len(test[0]):
            X_test, y_test, *_ = checked_rows(*test, 1, classes=self.model.classes)
            if X_test.shape[1] != X.shape[1]:
                raise InputError(f"The test rows must have {X.shape[1]} features, not {X_test.shape[1]}.")
            self._scored.append((checked_design(self.features, X_test), y_test))

        shape = self.model.shape(len(self.features.terms))
        self._start = np.zeros(shape) if start is None else as_numbers("start", start).copy()
        if self._start.shape != shape:
            count = " × ".join(map(str, shape))
            raise InputError(f"start must hold {count} weights, the intercept first, not {start!r}.")
        W = self.model.convert(self.features.trained, self._start)
        if np.abs(W).max() > LARGEST:
            raise InputError(f"start is too large for this data: a standardised weight passes {LARGEST:g}.")
        self._epochs = descend(
            W,
            self.design,
            self.y,
            recipe.method.step,
            recipe.learning_rate,
            self.objective,
            recipe.epochs,
            recipe.batch_size,
            recipe.seed,
        )
        self._unrecorded = [W]
        self._memories: list[Memory] = [{}]
        # A row an epoch: the weights, then loss and accuracy on each set of rows.
        self._blocks: list[Floats] = []
        self._run: Run | None = None
        self._seconds = self._progress = 0.0  # spent in `advance`; and the epochs done in them, with any part
        self.stopped: str | None = None

    @property
    def last(self) -> int:
        """The last epoch trained so far."""
        return len(self._memories) - 1

    @np.errstate(over="ignore", invalid="ignore")  # `descend` drops the epoch that overflows
    def advance(self, should_pause: Callable[[], bool] = lambda: False) -> None:
        """Train until the run ends or `should_pause()`, which is asked after every few steps."""
        if self.stopped:
            return
        self._run, began = None, time.perf_counter()
        # Scoring many epochs in one product is faster, as long as it fits in the processor's cache.
        block = max(1, CELLS // len(self.y))
        for reached in self._epochs:
            if isinstance(reached, tuple):
                self._unrecorded.append(reached[0])
                self._memories.append(reached[1])
                if len(self._unrecorded) >= block:
                    self._record()
            if self.last < self.recipe.epochs and should_pause():
                self._seconds += time.perf_counter() - began
                self._progress = self.last + (0 if isinstance(reached, tuple) else reached)
                return
        self.stopped = "finished" if self.last == self.recipe.epochs else "diverged"

    def _record(self) -> None:
        if self._unrecorded:
            trained, self._unrecorded = np.array(self._unrecorded), []
            flat = trained.reshape(len(trained), -1)
            resting = self._blocks and (flat == self._blocks[-1][-1, : self._start.size]).all()
            if resting:  # as Newton is once it has converged: the scores are known already
                self._blocks.append(self._blocks[-1][[-1] * len(trained)])
            else:
                scores = [score for X, y in self._scored for score in loss_and_accuracy(trained, X, y)]
                self._blocks.append(np.column_stack([flat, *scores]))

    @property
    def run(self) -> Run:
        """The epochs so far."""
        if self._run is None:
            self._record()
            self._blocks = [np.concatenate(self._blocks)]
            flat, scores = np.hsplit(self._blocks[0], [self._start.size])
            trained = flat.reshape(-1, *self._start.shape)
            loss, accuracy, *on_test = scores.T.copy()
            test_loss, test_accuracy = on_test or (None, None)
            weights = self.model.convert(self.features.shown, trained).copy()
            weights[0] = self._start  # exactly as given, not converted there and back
            objective = loss + self.objective.penalty(trained)
            self._run = Run(
                self.objective.reported(weights), trained, loss, objective, accuracy, test_loss, test_accuracy,
                self._memories.copy(), self.features, self.recipe, self.stopped, self.model,
                self._seconds / self._progress if self._progress and not self.stopped else None,
            )  # fmt: skip
        return self._run


def train(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float = 0.5,
    epochs: int = 300,
    batch_size: int | None = None,
    start: ArrayLike | None = None,
    standardize: bool = True,
    l2: float = 0.0,
    degree: int = 1,
    optimizer: str = "gd",
    seed: int = 0,
    *,
    l1: float = 0.0,
    indicators: Iterable[int] = (),
    classes: int | None = None,
) -> Run:
    """Fit a logistic or softmax regression to every row given. `start` is in the units of `run.weights`."""
    recipe = Recipe(learning_rate, epochs, batch_size, standardize, l2, degree, optimizer, seed, l1)
    training = Training(X, y, recipe, start, indicators=indicators, classes=classes)
    training.advance()
    return training.run
