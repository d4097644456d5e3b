"""Where lines and bands of equal score lie in a frame, for every epoch at once.

Everything is worked out from the line's direction and distance, never by dividing by one weight,
so vertical lines are no special case.
"""

import numpy as np

from playground.arrays import Floats, Mask
from playground.scene.slice import has_steps
from playground.scene.study import Points, Range, Study

Frame = tuple[Range, Range]
REACH = 1.5  # in half-frames: past the corners, which lie at √2


class Lines:
    """The scores w₀ + w₁x₁ + w₂x₂ over a frame that is rescaled to the square from −1 to 1."""

    def __init__(self, weights: Floats, frame: Frame) -> None:
        low, high = np.transpose(frame)
        self._centre, self._half = (low + high) / 2, (high - low) / 2
        slopes = np.zeros((len(weights), 2))
        slopes[:, : weights.shape[1] - 1] = weights[:, 1:]
        self._middle = weights[:, 0] + slopes @ self._centre
        self._steepness = np.hypot(*(slopes * self._half).T)
        self.flat: Mask = self._steepness < 1e-12  # rounding dust is no direction
        self._steepness[self.flat] = 1e-12
        self._normal = np.where(
            self.flat[:, None], [1.0, 0.0], slopes * self._half / self._steepness[:, None]
        )
        self._along = self._normal[:, ::-1] * [-1, 1]

    def _distance(self, level: float | Floats) -> Floats:
        return ((level - self._middle) / self._steepness).clip(-2 * REACH, 2 * REACH)

    def _place(self, out: Floats, along: Floats) -> tuple[Floats, Floats]:
        """x₁ and x₂ of the places `out` along the normal and `along` the line. Each has a row an epoch."""
        x, y = (
            self._centre[at]
            + self._half[at] * (out * self._normal[:, at, None] + along * self._along[:, at, None])
            for at in (0, 1)
        )
        return x, y

    def in_sight(self, level: float) -> Mask:
        return ~self.flat & (np.abs(self._distance(level)) < np.abs(self._normal).sum(axis=1))

    def ends(self, level: float) -> tuple[Floats, Floats]:
        """Two points on the line z = `level`, beyond the frame's edges; NaN where it is out of sight."""
        out = np.where(self.in_sight(level), self._distance(level), np.nan)
        return self._place(out[:, None], np.array([-REACH, REACH]))

    def clipped_ends(self, level: float) -> tuple[Floats, Floats]:
        """Where the line z = `level` enters and leaves the frame."""
        out = np.where(self.in_sight(level), self._distance(level), np.nan)[:, None]
        along = np.where(np.abs(self._along) < 1e-12, 1e-12, self._along)
        edges = np.sort([(side - out * self._normal) / along for side in (-0.9999, 0.9999)], axis=0)
        return self._place(out, np.column_stack([edges[0].max(axis=1), edges[1].min(axis=1)]))

    def beyond(self, level: float | Floats) -> tuple[Floats, Floats]:
        """The corners of the part of the frame whose score is further from 0 than `level`; or than each of several."""
        level = np.expand_dims(level, -1)
        near, far = self._distance(level).clip(-REACH, REACH), np.sign(level) * REACH
        out = np.stack(np.broadcast_arrays(near, near, far, far), axis=-1)
        return self._place(out, REACH * np.array([-1, 1, 1, -1]))


def lines_of(study: Study, weights: Floats) -> Lines:
    """In the picture, for a W an epoch. A scene asks for the live run's many times."""

    def make() -> Lines:
        return Lines(study.slice.line(weights), study.frame)

    if weights is not study.run.weights:
        return make()
    return study.memo("run's lines", (study.run, study.slice, study.frame), make)


def slid(weights: Floats, place: Floats, level: float) -> Floats:
    """The weights with the same slopes that score `level` at `place`."""
    return np.append(level - weights[1:] @ place, weights[1:])


def turned(weights: Floats, along: Floats, spread: Floats) -> Floats:
    """Weights whose lines run `along`, with the scores rising to the right of it.

    ‖w‖ is kept as it is trained and penalised, on features divided by `spread`. In the data's own units,
    a feature in thousands would make a turn change how sure the model is.
    """
    slopes = np.array([along[1], -along[0]])
    if not (length := np.hypot(*(slopes * spread))):
        return weights
    return np.append(weights[0], slopes / length * np.hypot(*(weights[1:] * spread)))


def lattice(frame: Frame, across: int, up: int) -> tuple[Floats, Floats, Floats]:
    """Evenly spaced x₁ and x₂, and every pair of them with x₁ running fastest."""
    x, y = np.linspace(*frame[0], across), np.linspace(*frame[1], up)
    return x, y, pairs(x, y)


def along_axis(study: Points, axis: int, count: int) -> Floats:
    """Places at which to find the score: evenly spaced, or at both edges of each level's strip."""
    if axis < len(study.slice.drawn) and has_steps(feature := study.slice.features[axis]):
        return np.add.outer(np.arange(len(feature.levels)), [-0.499, 0.499]).ravel()
    return np.linspace(*study.frame[axis], count)


def pairs(x: Floats, y: Floats) -> Floats:
    return np.column_stack([np.tile(x, len(y)), np.repeat(y, len(x))])
