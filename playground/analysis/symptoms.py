"""Signs of trouble in a run, for every epoch at once. `gap` is the objective's height above its goal."""

import numpy as np

from playground.analysis.windows import earlier, latch, latest, recent_sum, streak
from playground.arrays import Floats, Mask
from playground.learning.fit import Fit
from playground.learning.training import Run

TOLERANCE = 1e-3  # a gap below this counts as being at the optimum
WINDOW = 20  # the epochs that count as recent
ROUNDING = 1e-9  # a smaller rise, as a share of the gap, is no rise

# Swings and jitter. A rise is measured as a share of the gap that it leads to.
FAR_ABOVE_START = 2  # times the first gap
SWING_ALLOWANCE = 0.1  # on top of that, as momentum and Adam may swing out of a start near the optimum
LEAST_DECAY = 0.1  # swings that die down lower the mean log of the gap by this much from span to span
LEAST_SWING = 0.02  # the mean rise an epoch that counts as swinging
JITTERY_RISES = 6  # of the recent epochs; pure noise would give half

# Pace
PATIENCE = 300  # a run that needs more epochs than this is too slow
SLOW_MARGIN = 1.5  # it is first called so at this many times PATIENCE, so that the verdict does not flicker
SLOW_STREAK = 3  # and after this many such epochs in a row
STEADY_RISES = 0.1  # with more rises than this in all, the recent pace means nothing
BOWL = 0.3  # under this gap the loss is bowl-shaped, and falls by equal shares, not by equal amounts
NARROW_BOWL = 0.02  # the same for a run that comes in from beyond the optimum, where the valley steepens late

# Overshooting: the longest W so far, as a multiple of the start's or the optimum's length
OVERSHOT = 1.5
FAR_OVERSHOT = 4

# Overfitting: the test loss's excess over both its own lowest value and the training loss
CLEAR_EXCESS = 0.1
NO_EXCESS = 0.03


def above_rate_limit(run: Run, fit: Fit) -> bool:
    """Whether the optimum repels the run."""
    limit = rate_limit(run.recipe.method.inertia, fit)
    moves = (run.trained[:2] != run.trained[0]).any()  # with no gradient at all, any rate stays put
    return bool(moves and run.recipe.learning_rate > limit)


def rate_limit(inertia: float | None, fit: Fit) -> float:
    """The highest rate that can settle. Optimizers that rescale their steps have no such limit."""
    return np.inf if inertia is None or fit.rate_limit is None else (1 + inertia) * fit.rate_limit


def _rises(gap: Floats) -> Floats:
    """How much of each epoch's gap it has just added, from 0 to 1. Movement within the tolerance is 0."""
    rise = 1 - np.maximum(earlier(gap, 1), TOLERANCE) / np.maximum(gap, TOLERANCE)
    return np.where(rise > ROUNDING, rise, 0)


def climbing(gap: Floats) -> Mask:
    """Plain descent climbs only when it steps over the valley."""
    rose = _rises(gap) > 0
    calm = streak(~rose) >= np.maximum(WINDOW, np.arange(len(gap)) // 2)
    return latch(rose & ((recent_sum(rose, WINDOW) >= 2) | (gap > gap[0])), calm | (gap < TOLERANCE))


def swinging(gap: Floats) -> Mask:
    """Momentum and Adam climb when healthy too, but then their swings die down."""
    epoch = np.arange(len(gap))
    span = np.maximum(2 * WINDOW, epoch // 4)
    level = recent_sum(np.log(np.maximum(gap, TOLERANCE)), span) / span
    climbs = recent_sum(_rises(gap), span) / span
    stalled = (epoch >= 2 * span) & (level > earlier(level, span) - LEAST_DECAY) & (climbs > LEAST_SWING)
    return stalled | (gap > FAR_ABOVE_START * gap[0] + SWING_ALLOWANCE)


def zigzagging(run: Run) -> Mask:
    """Each recent step has undone most of the one before, as RMSProp's do when they are too long to settle."""
    W = run.trained.reshape(len(run.trained), -1)
    one_step, two_steps = (np.abs(W - earlier(W, epochs)).sum(axis=1) for epochs in (1, 2))
    return streak(two_steps < one_step / 2) >= WINDOW // 2


def jittering(gap: Floats, settling: Mask) -> Mask:
    """Batches throw the loss up as often as they bring it down, or out of the tolerance once it is in."""
    rises = _rises(gap)
    frequent = (recent_sum(rises > 0, WINDOW) >= JITTERY_RISES) & (recent_sum(rises, WINDOW) > 1)
    thrown_out = (gap >= TOLERANCE) & (latest(settling) >= 0)
    not_halved = gap > earlier(gap, WINDOW) / 2
    return (frequent & not_halved) | thrown_out | (gap > FAR_ABOVE_START * gap[0] + TOLERANCE)


def slow_or_thrown(run: Run, optimum: Floats, gap: Floats) -> tuple[Mask, Mask]:
    """Where the run is too slow, and where it was thrown past the optimum, which a higher rate would not cure."""
    length = np.abs(run.model.centred(run.trained)).reshape(len(gap), -1).sum(axis=1)
    best_length = np.abs(run.model.centred(optimum)).sum()
    overshoot = np.maximum.accumulate(length) / max(length[0], best_length, 1)
    overshot = overshoot > OVERSHOT
    bowl = np.where(overshot, TOLERANCE, BOWL)
    coming_from_beyond = (length > best_length) & (gap < gap[0] / 2) & ~overshot
    slow = too_slow(run, gap, bowl, np.where(coming_from_beyond, NARROW_BOWL, bowl))
    return slow, (overshoot > FAR_OVERSHOT) | (slow & overshot)


def too_slow(
    run: Run, gap: Floats, bowl: Floats | float = TOLERANCE, hopeful_bowl: Floats | float = TOLERANCE
) -> Mask:
    """Whether the recent pace needs over PATIENCE epochs. It starts by `hopeful_bowl`, and ends by `bowl`."""
    recipe, epoch = run.recipe, np.arange(len(gap))
    smooth = recipe.plain_descent or recipe.method.never_climbs
    span = 2 if smooth else np.clip(epoch // 2, 1, np.maximum(WINDOW, epoch // 4))
    drop = (earlier(gap, span) - gap) / np.maximum(np.minimum(span, epoch), 1)
    if recipe.method.inertia and recipe.batch_size is None:
        drop /= 1 - recipe.method.inertia ** np.maximum(epoch - span / 2, 1)  # it is still gathering speed
    rises = _rises(gap)
    steady = recent_sum(rises > 0, span) == 0 if smooth else recent_sum(rises, 3 * span) < STEADY_RISES
    slow = steady & (_way_to_go(gap, hopeful_bowl) > SLOW_MARGIN * PATIENCE * drop)
    within_reach = (gap < TOLERANCE) | (_way_to_go(gap, bowl) < PATIENCE * drop)
    return latch(streak(slow & (epoch > 0)) >= SLOW_STREAK, within_reach)


def _way_to_go(gap: Floats, bowl: Floats | float) -> Floats:
    """Epochs left × the current drop, if the gap falls by equal amounts to `bowl`, then by equal shares."""
    bowl = np.clip(gap, TOLERANCE, bowl)
    return gap - bowl + bowl * np.log(bowl / TOLERANCE)


def overfitting(run: Run, test_loss: Floats, gap: Floats) -> Mask:
    """The test loss has climbed well above its lowest and the training loss, while that went on down."""
    best = latest(test_loss == np.minimum.accumulate(test_loss))
    excess = test_loss - np.maximum(test_loss[best], run.loss)
    learning = run.loss < run.loss[best]
    hold = 1 if run.recipe.method.never_climbs else WINDOW // 2
    # While the gap is wide, the test loss also swings about as the start is corrected.
    clear = learning & (gap < BOWL) & (excess > CLEAR_EXCESS + gap)
    return latch(streak(clear) >= hold, (excess < NO_EXCESS) | (streak(~learning) >= hold))
