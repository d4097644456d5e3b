"""The same problem solved by scikit-learn, as a second opinion on the best fit."""

import warnings

import numpy as np

from playground.analysis.problem import Problem
from playground.arrays import Floats
from playground.learning.features import scaling


def penalty_argument(model: type, strength: float) -> dict[str, float]:
    """How to give scikit-learn a strength of nλ: as alpha from version 1.10, and before that as C = 1/alpha."""
    if "alpha" in model().get_params():
        return {"alpha": strength}
    return {"C": 1 / strength if strength else np.inf}


def scikit_learn_weights(problem: Problem) -> Floats:
    """scikit-learn's fit of the same objective, in the units of Run.weights."""
    from sklearn.linear_model import LogisticRegression

    (X, y), features = problem.data.training_rows, problem.fit.features
    terms = features.design(X)[:, 1:]
    # Rescaling helps its solver and, without a penalty, does not move the optimum.
    centre, spread = scaling(terms)
    spread = np.ones_like(spread) if problem.l2 else spread
    strength = penalty_argument(LogisticRegression, len(y) * problem.l2)
    model = LogisticRegression(**strength, solver="newton-cholesky", tol=1e-10)
    with warnings.catch_warnings(action="ignore"):  # any shortfall shows in the table, beside the best fit
        model.fit((terms - centre) / spread, y)
    slopes = model.coef_[0] / spread
    return features.shown(np.append(model.intercept_[0] - slopes @ centre, slopes))
