"""How a model does on rows that it was not fitted to, judged from the training rows alone."""

from collections.abc import Iterator

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.model import log_loss
from playground.learning.optimum import best_fit

FOLDS = 5


def held_out_losses(X: Floats, y: Ints, standardize: bool, l2: float, degree: int) -> Iterator[float]:
    """Each fold's loss under the best fit to the other folds. It is infinite where they have no optimum."""
    shuffled = np.random.default_rng(0).permutation(len(y))
    by_class = shuffled[
        np.argsort(y[shuffled], kind="stable")
    ]  # dealt in turn, so each fold has both classes
    for fold in range(min(FOLDS, len(y))):
        held = by_class[fold::FOLDS]
        fit = best_fit(np.delete(X, held, axis=0), np.delete(y, held), standardize, l2, degree)
        if fit.trained is None:
            yield np.inf
        else:
            yield float(log_loss(fit.features.design(X[held]) @ fit.trained, y[held].astype(float)).mean())
