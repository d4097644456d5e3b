"""The model in use, among those that differ from it in one setting."""

from dataclasses import dataclass
from typing import NamedTuple

from playground.analysis.selection import Sweep
from playground.arrays import Floats


class Tried(NamedTuple):
    """One value of the setting. Its losses are NaN until they are known, and infinite without an optimum."""

    value: float
    training_loss: float
    held_out_loss: float
    spread: float
    fold_losses: Floats

    @classmethod
    def of(cls, sweep: Sweep, at: int) -> "Tried":
        losses = sweep.training_loss, sweep.held_out_loss, sweep.spread
        training, held_out, spread = (float(each[at]) for each in losses)
        return cls(sweep.values[at], training, held_out, spread, sweep.fold_losses[at])


@dataclass(frozen=True)
class Comparison:
    value: float  # of the setting, in the model in use
    sweep: Sweep
    own: Sweep  # one that holds `value`: `sweep` itself, unless the value lies between those
    outdated: Sweep | None = None  # the last one finished, to draw faintly until this one is

    @property
    def done(self) -> bool:
        return self.sweep.done and self.own.done

    @property
    def current(self) -> Tried:
        return Tried.of(self.own, self.own.values.index(self.value))

    @property
    def lowest(self) -> Tried | None:
        """The one with the lowest held-out loss, once all are known. It may be the model in use."""
        if not self.sweep.done or self.sweep.best is None:
            return None
        best = Tried.of(self.sweep, self.sweep.best)
        return self.current if self.current.held_out_loss <= best.held_out_loss else best
