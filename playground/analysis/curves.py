"""Whether the data asks for a more curved boundary than the model can draw."""

import numpy as np

from playground.analysis.validation import held_out_losses
from playground.arrays import Floats, Ints
from playground.learning.optimum import Fit, best_fit

CURVE_DEGREE = 3  # the curve that lower degrees are compared with
CURVE_ROWS = 3000  # the most rows that it is tried on
CLEAR_GAIN = 0.05  # a smaller fall in the loss is not worth a remark
# By luck alone, seven more terms lower the deviance by this much once in a thousand times (the χ² test).
LUCKY_DEVIANCE = 24.3
# Under this deviance, few rows are in doubt: a curve can thread between them, and the χ² test fails.
SMALL_DEVIANCE = 100
HELD_OUT_GAIN = 0.1  # what it must then gain on rows that it has not seen, or half its gain if less
LIGHT_PENALTY = 0.3  # nλ: just enough to give each fold an optimum


def curve_gain(X: Floats, y: Ints, fit: Fit) -> float:
    """How much lower the curve's loss is than `fit`'s; 0 unless it is clearly better."""
    degree = fit.features.degree
    if degree >= CURVE_DEGREE or fit.trained is None or fit.loss <= CLEAR_GAIN or X.shape[1] > 2:
        return 0.0
    sampled = len(y) > CURVE_ROWS
    if sampled:
        rows = np.random.default_rng(0).choice(len(y), CURVE_ROWS, replace=False)
        X, y = X[rows], y[rows]
    # Like against like: a line that is only held back by its penalty does not need a curve.
    simple = best_fit(X, y, degree=degree) if sampled or fit.l2 else fit
    gain = simple.loss - best_fit(X, y, degree=CURVE_DEGREE).loss
    if gain <= CLEAR_GAIN or 2 * len(y) * gain <= LUCKY_DEVIANCE:
        return 0.0
    narrow_win = 2 * len(y) * gain < 2 * LUCKY_DEVIANCE
    if narrow_win or 2 * len(y) * simple.loss < SMALL_DEVIANCE:
        before, after = (
            np.mean(list(held_out_losses(X, y, True, LIGHT_PENALTY / len(y), each)))
            for each in (degree, CURVE_DEGREE)
        )
        if not after < before - min(HELD_OUT_GAIN, gain / 2):
            return 0.0
    return gain
