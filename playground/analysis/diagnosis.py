"""What is happening to a run at each epoch, judged only from the epochs up to it."""

from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from playground.analysis.windows import earlier, latch, latest, recent_sum, streak
from playground.arrays import Floats, Ints, Mask
from playground.learning.optimum import Fit, best_fit
from playground.learning.training import Run

TOLERANCE = 1e-3  # a gap below this counts as being at the optimum
WINDOW = 20  # for how many epochs it must stay there
PATIENCE = 300  # a run that needs more epochs than this is too slow
CURVE_ROWS = 3000  # the most rows that a curve is tried on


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
    SEPARABLE = auto()  # no finite optimum, so the weights grow for ever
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


def curve_gain(X: Floats, y: Ints, fit: Fit) -> float:
    """How much lower a degree-3 fit's loss is than the straight `fit`'s; 0 unless it is clearly better."""
    if fit.features.degree > 1 or fit.loss <= 0.05 or len(fit.features.centre) > 2:
        return 0.0
    sampled = len(y) > CURVE_ROWS
    if sampled:
        rows = np.random.default_rng(0).choice(len(y), CURVE_ROWS, replace=False)
        X, y = X[rows], y[rows]
    # Like against like: a line that is only held back by its penalty does not need a curve.
    line = best_fit(X, y) if sampled or fit.l2 else fit
    gain = line.loss - best_fit(X, y, degree=3).loss
    # By luck alone, seven more terms pass 24.3 once in a thousand times (the likelihood-ratio test).
    return gain if gain > 0.05 and 2 * len(y) * gain > 24.3 else 0.0


def diagnose(run: Run, fit: Fit, curve_gain: float) -> Diagnosis:
    """`fit` is `best_fit` on the same rows, with the `standardize`, `l2` and `degree` of `run.recipe`."""
    gap = np.maximum(run.objective - fit.objective, 0)
    since = np.full(len(gap), -1)
    if run.recipe.optimizer == "perceptron":
        stopped = run.accuracy == 1
        otherwise = Verdict.PERCEPTRON_CORRECTING if fit.separable else Verdict.PERCEPTRON_NEVER_SETTLES
        verdicts = np.where(stopped, Verdict.PERCEPTRON_STOPPED, otherwise)
        since[stopped] = stopped.argmax()
    else:
        verdicts = _progress(run, fit, gap)
        converged = verdicts == Verdict.CONVERGED
        since[converged] = latest(gap >= TOLERANCE)[converged] + 1
        if curve_gain > 0:
            verdicts[converged] = Verdict.CURVE_FITS_BETTER
        if run.test_loss is not None and run.recipe.degree > 1:
            overfitting = _overfitting(run, run.test_loss, gap)
            verdicts[overfitting & (verdicts != Verdict.RATE_TOO_HIGH)] = Verdict.OVERFITTING
    verdicts[0] = Verdict.START
    if run.stopped == "diverged":
        verdicts[-1] = Verdict.DIVERGED
    return Diagnosis(verdicts, gap, since)


def _progress(run: Run, fit: Fit, gap: Floats) -> Ints:
    """How the run stands with the optimum. In the list at the end, each rule overrides those before it."""
    recipe, optimum = run.recipe, fit.trained
    if optimum is None:
        return np.full(len(gap), Verdict.SEPARABLE)
    near = streak(gap < TOLERANCE)
    if recipe.optimizer == "newton":  # it never climbs, so to arrive is to stay
        stuck = fit.badly_scaled & _too_slow(run, gap, plain=True, bend=TOLERANCE)
        return np.select([near > 0, stuck], [Verdict.CONVERGED, Verdict.TOO_SLOW_UNSCALED], Verdict.IMPROVING)
    if _above_limit(run, fit):
        return np.full(len(gap), Verdict.RATE_TOO_HIGH)

    # Only plain descent heads straight in. The others often pass through the optimum and out again.
    plain = recipe.optimizer == "gd" and recipe.batch_size is None
    settling = near >= (1 if plain else WINDOW // 2)
    relapsed = (near == 0) & (latest(near >= WINDOW) >= 0)
    converged = near >= np.where(latest(relapsed) >= 0, 10 * WINDOW, WINDOW)
    if plain:
        restless = _overshooting(gap)
    elif recipe.batch_size is None:
        restless = latch(_swinging(gap), settling) | latch(relapsed, converged)
    else:
        restless = latch(_jittering(gap, settling), converged)
    # A run that was thrown far past the optimum crawls back, and a higher rate is no cure for that.
    length, best_length = np.abs(run.trained).sum(axis=1), np.abs(optimum).sum()
    overshoot = np.maximum.accumulate(length) / max(length[0], best_length, 1)
    # From outside the optimum the valley steepens on the way in, so a lull there says little.
    lull = (length > best_length) & (gap < gap[0] / 2) & (overshoot <= 1.5)
    slow = _too_slow(run, gap, plain, bend=np.where(overshoot > 1.5, TOLERANCE, 0.3), lull=lull)
    flung = ((overshoot > 4) | (slow & (overshoot > 1.5))) & (latest(settling) < 0)

    verdicts = np.full(len(gap), Verdict.IMPROVING)
    verdicts[slow] = Verdict.TOO_SLOW_UNSCALED if fit.badly_scaled else Verdict.TOO_SLOW
    verdicts[latch(flung, settling)] = Verdict.RATE_TOO_HIGH
    verdicts[settling] = Verdict.SETTLING
    verdicts[restless] = Verdict.BATCH_NOISE if recipe.batch_size else Verdict.RATE_TOO_HIGH
    verdicts[converged] = Verdict.CONVERGED
    return verdicts


def _above_limit(run: Run, fit: Fit) -> bool:
    """Whether the optimum repels the run. Adam rescales its steps, so it has no such limit."""
    allowance = {"gd": 1.0, "momentum": 1.9}.get(run.recipe.optimizer)
    if allowance is None or fit.rate_limit is None:
        return False
    moves = (run.trained[:2] != run.trained[0]).any()  # with no gradient at all, any rate stays put
    return bool(moves and run.recipe.learning_rate > allowance * fit.rate_limit)


def _rises(gap: Floats) -> Floats:
    """How much of each epoch's gap it has just added, from 0 to 1. Movement within the tolerance is 0."""
    rise = 1 - np.maximum(earlier(gap, 1), TOLERANCE) / np.maximum(gap, TOLERANCE)
    return np.where(rise > 1e-9, np.maximum(rise, 0), 0)


def _overshooting(gap: Floats) -> Mask:
    """Plain descent climbs only when it steps over the valley."""
    rose = _rises(gap) > 0
    calm = streak(~rose) >= np.maximum(WINDOW, np.arange(len(gap)) // 2)
    return latch(rose & ((recent_sum(rose, WINDOW) >= 2) | (gap > gap[0])), calm | (gap < TOLERANCE))


def _swinging(gap: Floats) -> Mask:
    """Momentum and Adam climb when healthy too, but then their swings die down."""
    epoch = np.arange(len(gap))
    span = np.maximum(2 * WINDOW, epoch // 4)
    level = recent_sum(np.log(np.maximum(gap, TOLERANCE)), span) / span
    climbs = recent_sum(_rises(gap), span) / span
    stalled = (epoch >= 2 * span) & (level > earlier(level, span) - 0.1) & (climbs > 0.02)
    return stalled | (gap > 2 * gap[0] + 0.1)


def _jittering(gap: Floats, settling: Mask) -> Mask:
    """Batches throw the loss up as often as they bring it down, or out of the tolerance once it is in."""
    rises = _rises(gap)
    frequent = (recent_sum(rises > 0, WINDOW) >= 6) & (recent_sum(rises, WINDOW) > 1)
    thrown_out = (gap >= TOLERANCE) & (latest(settling) >= 0)
    return (frequent & (gap > earlier(gap, WINDOW) / 2)) | thrown_out | (gap > 2 * gap[0] + TOLERANCE)


def _too_slow(run: Run, gap: Floats, plain: bool, bend: Floats | float, lull: Mask | bool = False) -> Mask:
    """Whether the recent pace, kept up, needs more than PATIENCE epochs to reach the tolerance."""
    epoch = np.arange(len(gap))
    span = 2 if plain else np.clip(epoch // 2, 1, np.maximum(WINDOW, epoch // 4))
    drop = (earlier(gap, span) - gap) / np.maximum(np.minimum(span, epoch), 1)
    if run.recipe.optimizer == "momentum" and run.recipe.batch_size is None:
        drop /= 1 - 0.9 ** np.maximum(epoch - span / 2, 1)  # it is still gathering speed
    steady = recent_sum(_rises(gap), span if plain else 3 * span) < (1e-12 if plain else 0.1)
    slow = steady & (_way_to_go(gap, np.where(lull, 0.02, bend)) > 1.5 * PATIENCE * drop)
    within_reach = (gap < TOLERANCE) | (_way_to_go(gap, bend) < PATIENCE * drop)
    return latch(streak(slow & (epoch > 0)) >= 3, within_reach)


def _way_to_go(gap: Floats, bend: Floats | float) -> Floats:
    """Epochs left × the current drop, if the gap falls by equal amounts to `bend`, then by equal shares."""
    bend = np.clip(gap, TOLERANCE, bend)
    return gap - bend + bend * np.log(bend / TOLERANCE)


def _overfitting(run: Run, test_loss: Floats, gap: Floats) -> Mask:
    """The test loss has climbed well above its lowest and the training loss, while that went on down."""
    best = latest(test_loss == np.minimum.accumulate(test_loss))
    excess = test_loss - np.maximum(test_loss[best], run.loss)
    learning = run.loss < run.loss[best]
    hold = 1 if run.recipe.optimizer == "newton" else WINDOW // 2
    # While the gap is wide, the test loss also swings about as the start is corrected.
    clear = learning & (gap < 0.3) & (excess > 0.1 + gap)
    return latch(streak(clear) >= hold, (excess < 0.03) | (streak(~learning) >= hold))
