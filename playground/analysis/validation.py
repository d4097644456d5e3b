"""How a model does on rows that it was not fitted to, judged from the training rows alone."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.inputs import Rows
from playground.learning.optimum import fitting
from playground.pausing import Pausing

FOLDS = 5


def folds(y: Floats) -> list[Ints]:
    """The rows that each fold holds out. They are dealt in turn, so each fold has every class in its share."""
    shuffled = np.random.default_rng(0).permutation(len(y))
    by_class = shuffled[np.argsort(y[shuffled], kind="stable")]
    return [by_class[fold::FOLDS] for fold in range(min(FOLDS, len(y)))]


def held_out_losses(
    rows: Rows, standardize: bool, l2: float, degree: int, l1: float = 0.0
) -> Pausing[Floats]:
    """Each fold's loss under the best fit to the other folds, which alone decide the scaling.

    It is infinite where they have no optimum.
    """
    losses = []
    for held in folds(rows.y):
        others = rows._replace(X=np.delete(rows.X, held, axis=0), y=np.delete(rows.y, held))
        fit = yield from fitting(others, standardize, l2, degree, l1)
        if fit.trained is None:
            losses.append(np.inf)
        else:
            losses.append(
                fit.model.losses(fit.trained, fit.features.design(rows.X[held]), rows.y[held]).mean()
            )
    return np.array(losses)
