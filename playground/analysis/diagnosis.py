"""What is happening to a run at each epoch, judged only from the epochs up to it."""

from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from playground.analysis import symptoms
from playground.analysis.symptoms import TOLERANCE, WINDOW
from playground.analysis.windows import latch, latest, streak
from playground.arrays import Floats, Ints, Mask
from playground.learning.fit import Fit
from playground.learning.training import Run

PROBATION = 10 * WINDOW  # how long a run that has converged and left must stay, to be called converged again
# Where there is no optimum the loss never stops falling, so a run has done its work once its gap is under this.
LOW_ENOUGH = 0.1


class Verdict(IntEnum):
    START = 0  # epoch 0, with nothing to judge yet
    IMPROVING = auto()
    SETTLING = auto()  # within the tolerance of the optimum, but not yet for long enough to say converged
    CONVERGED = auto()
    TOO_SLOW = auto()
    TOO_SLOW_UNSCALED = auto()  # and the cause is the scale of the features
    RATE_TOO_HIGH = auto()
    DIVERGED = auto()
    BATCH_NOISE = auto()
    SEPARABLE = auto()  # no finite optimum, and the loss is near the level that it tends to
    OVERFITTING = auto()
    CURVE_FITS_BETTER = auto()  # converged, and yet a curve would do clearly better
    PERCEPTRON_CORRECTING = auto()  # on separable data, with mistakes left
    PERCEPTRON_STOPPED = auto()
    PERCEPTRON_NEVER_SETTLES = auto()


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """A value an epoch."""

    verdicts: Ints
    gap: Floats  # the objective's height above the best possible, never negative
    since: Ints  # where converged (or the perceptron stopped), the epoch at which that began; else −1


def diagnose(run: Run, fit: Fit, curve_gain: float) -> Diagnosis:
    """`fit` is `best_fit` on the same rows, with the scaling, penalties and degree of `run.recipe`."""
    gap = np.maximum(run.objective - fit.objective, 0)
    since = np.full(len(gap), -1)
    if run.recipe.method.hard_threshold:
        stopped = run.accuracy == 1
        otherwise = Verdict.PERCEPTRON_CORRECTING if fit.separable else Verdict.PERCEPTRON_NEVER_SETTLES
        verdicts = np.where(stopped, Verdict.PERCEPTRON_STOPPED, otherwise)
        since[stopped] = stopped.argmax()
    else:
        if fit.trained is None:
            verdicts = _progress_without_optimum(run, fit, gap)
        else:
            verdicts = _progress(run, fit, fit.trained, gap)
        converged = verdicts == Verdict.CONVERGED
        since[converged] = latest(gap >= TOLERANCE)[converged] + 1
        if curve_gain > 0:
            verdicts[converged] = Verdict.CURVE_FITS_BETTER
        flexible = run.recipe.degree > 1 or len(run.features.centre) > 2
        if run.test_loss is not None and flexible:
            overfitting = symptoms.overfitting(run, run.test_loss, gap)
            verdicts[overfitting & (verdicts != Verdict.RATE_TOO_HIGH)] = Verdict.OVERFITTING
    verdicts[0] = Verdict.START
    if run.stopped == "diverged":
        verdicts[-1] = Verdict.DIVERGED
    return Diagnosis(verdicts, gap, since)


def _progress(run: Run, fit: Fit, optimum: Floats, gap: Floats) -> Ints:
    """How the run stands with the optimum. In the list at the end, each rule overrides those before it."""
    recipe, near = run.recipe, streak(gap < TOLERANCE)
    if recipe.method.never_climbs:  # so to arrive is to stay
        stuck = fit.badly_scaled & symptoms.too_slow(run, gap)
        return np.select([near > 0, stuck], [Verdict.CONVERGED, Verdict.TOO_SLOW_UNSCALED], Verdict.IMPROVING)
    if symptoms.above_rate_limit(run, fit):
        return np.full(len(gap), Verdict.RATE_TOO_HIGH)

    # Only plain descent heads straight in. The others often pass through the optimum and out again.
    settling = near >= (1 if recipe.plain_descent else WINDOW // 2)
    relapsed = (near == 0) & (latest(near >= WINDOW) >= 0)
    converged = near >= np.where(latest(relapsed) >= 0, PROBATION, WINDOW)
    restless = _restless(run, gap, settling, converged)
    if not recipe.plain_descent:
        restless |= latch(relapsed, converged)
    slow, thrown = symptoms.slow_or_thrown(run, optimum, gap)

    verdicts = _pace(run, fit, slow)
    verdicts[latch(thrown & (latest(settling) < 0), settling)] = Verdict.RATE_TOO_HIGH
    verdicts[settling] = Verdict.SETTLING
    verdicts[restless] = Verdict.BATCH_NOISE if recipe.batch_size else Verdict.RATE_TOO_HIGH
    verdicts[converged] = Verdict.CONVERGED
    return verdicts


def _progress_without_optimum(run: Run, fit: Fit, gap: Floats) -> Ints:
    """A run can be too slow or too fast on separable data too, until its loss is low."""
    left = np.maximum(gap - LOW_ENOUGH, 0)
    low = latch(gap <= LOW_ENOUGH, gap > 2 * LOW_ENOUGH)
    verdicts = _pace(run, fit, symptoms.too_slow(run, left))
    restless = _restless(run, left, low, low)
    verdicts[restless] = Verdict.BATCH_NOISE if run.recipe.batch_size else Verdict.RATE_TOO_HIGH
    verdicts[low] = Verdict.SEPARABLE
    return verdicts


def _pace(run: Run, fit: Fit, slow: Mask) -> Ints:
    verdicts = np.where(
        slow, Verdict.TOO_SLOW_UNSCALED if fit.badly_scaled else Verdict.TOO_SLOW, Verdict.IMPROVING
    )
    if run.recipe.method.inertia is None and slow.any():  # the others climb when their steps are too long
        verdicts[latch(slow & symptoms.zigzagging(run), ~slow)] = Verdict.RATE_TOO_HIGH
    return verdicts


def _restless(run: Run, gap: Floats, settling: Mask, converged: Mask) -> Mask:
    """Where the steps are too long, or the batches too small, for the run to settle."""
    if run.recipe.plain_descent:
        return symptoms.climbing(gap)
    if run.recipe.batch_size is None:
        return latch(symptoms.swinging(gap), settling)
    return latch(symptoms.jittering(gap, settling), converged)
