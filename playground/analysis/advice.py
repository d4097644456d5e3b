"""Advice that has been tried: a change is only recommended once a run with it has done better."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from playground.analysis.diagnosis import TOLERANCE
from playground.analysis.problem import Problem
from playground.arrays import Floats
from playground.learning.training import Recipe, Run, Training


class Advice(NamedTuple):
    label: str  # the button's text
    changes: dict[str, Any]  # fields of Recipe


class Trials:
    """The search for advice on a finished run, a little at a time like `Training`."""

    def __init__(self, problem: Problem, run: Run, start_for: Callable[[Recipe], Floats]) -> None:
        self._problem, self._run, self._start_for = problem, run, start_for
        self.advice: Advice | None = None
        self.done = bool(run.objective[-1] - problem.fit.objective < TOLERANCE)
        self._rates = [0.01, 0.1, 1.0, 10.0]
        self._lowest = run.objective[-1]

    def advance(self, should_pause: Callable[[], bool] = lambda: False) -> None:
        while not self.done:
            recipe = replace(self._run.recipe, learning_rate=self._rates.pop())
            trial = Training(*self._problem.data.training_rows, recipe, self._start_for(recipe))
            trial.advance()
            if trial.run.objective[-1] < self._lowest:
                self._lowest, rate = trial.run.objective[-1], recipe.learning_rate
                self.advice = Advice(f"Try rate {rate:g}", {"learning_rate": rate})
            self.done = not self._rates
            if should_pause():
                return
