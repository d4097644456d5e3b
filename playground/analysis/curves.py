"""Whether the data asks for a more curved boundary than the model can draw."""

import math

import numpy as np

from playground.analysis.validation import held_out_losses
from playground.arrays import Floats, Ints
from playground.learning.fit import Fit
from playground.learning.inputs import checked_rows, count_terms
from playground.learning.optimum import fitting
from playground.pausing import finish

CURVE_DEGREE = 3  # the curve that lower degrees are compared with
CURVE_ROWS = 3000  # the most rows that it is tried on
CURVE_WEIGHTS = 100  # and the most weights: with many features it is of degree 2, or is not tried
CLEAR_GAIN = 0.05  # a smaller fall in the loss is not worth a remark
# By luck alone, seven more weights lower the deviance by this much once in a thousand times (the χ² test).
LUCKY_DEVIANCE, LUCKY_WEIGHTS = 24.3, 7
# Under this deviance, few rows are in doubt: a curve can thread between them, and the χ² test fails.
SMALL_DEVIANCE = 100
HELD_OUT_GAIN = 0.1  # what it must then gain on rows that it has not seen, or half its gain if less
LIGHT_PENALTY = 0.3  # nλ: just enough to give each fold an optimum


def _terms(fit: Fit, degree: int) -> int:
    return count_terms(len(fit.features.centre), degree, len(fit.features.indicators))


def curve_degree(fit: Fit) -> int:
    """The degree to compare `fit` with."""
    degrees = range(CURVE_DEGREE, 1, -1)
    return next(
        (each for each in degrees if math.prod(fit.model.shape(_terms(fit, each))) <= CURVE_WEIGHTS), 1
    )


def lucky_deviance(weights: int) -> float:
    """What so many more weights gain once in a thousand times: χ² by the Wilson–Hilferty approximation."""
    if weights <= LUCKY_WEIGHTS:
        return LUCKY_DEVIANCE
    spread = 2 / (9 * weights)
    return weights * (1 - spread + 3.09 * spread**0.5) ** 3


def curve_gain(X: Floats, y: Ints, fit: Fit) -> float:
    """How much lower the curve's loss is than `fit`'s; 0 unless it is clearly better."""
    degree, higher = fit.features.degree, curve_degree(fit)
    added = (_terms(fit, higher) - _terms(fit, degree)) * (fit.model.classes - 1)
    lucky, count = lucky_deviance(added), min(len(y), CURVE_ROWS)
    # No curve can gain more than the whole loss.
    if added <= 0 or fit.trained is None or fit.loss <= CLEAR_GAIN or 2 * count * fit.loss <= lucky:
        return 0.0
    sampled = len(y) > CURVE_ROWS
    if sampled:
        chosen = np.random.default_rng(0).choice(len(y), CURVE_ROWS, replace=False)
        X, y = X[chosen], y[chosen]
    rows = checked_rows(X, y, higher, fit.features.indicators, fit.model.classes)
    # Like against like: a line that is only held back by its penalty does not need a curve.
    simple = finish(fitting(rows, True, 0, degree, 0)) if sampled or fit.l2 or fit.l1 else fit
    light = LIGHT_PENALTY / count
    # A large curve often has no optimum, which is slow to find out, and gains far more by luck than χ² says.
    large = added > LUCKY_WEIGHTS
    gain = simple.loss - finish(fitting(rows, True, light * large, higher, 0)).loss
    if gain <= CLEAR_GAIN or 2 * count * gain <= lucky:
        return 0.0
    if large or 2 * count * gain < 2 * lucky or 2 * count * simple.loss < SMALL_DEVIANCE:
        before, after = (finish(held_out_losses(rows, True, light, each)).mean() for each in (degree, higher))
        if not after < before - min(HELD_OUT_GAIN, gain / 2):
            return 0.0
    return gain
