"""Settings under which a run on real data ends at its optimum."""

from collections.abc import Callable, Collection
from typing import Any

from playground.analysis.diagnosis import TOLERANCE
from playground.analysis.problem import Problem
from playground.arrays import Floats
from playground.data.dataset import Dataset
from playground.learning.training import Recipe, Training


def tune(
    data: Dataset,
    recipe: Recipe,
    start: str,
    free: Collection[str],
    start_for: Callable[[Recipe, str], Floats],
) -> dict[str, Any]:
    """Those of the `free` settings that must change for the run to end at its optimum."""
    fit = Problem(data, recipe.standardize, recipe.l2, recipe.degree).fit
    trial = Training(*data.training_rows, recipe, start_for(recipe, start))
    trial.advance()
    arrived = trial.run.objective[-1] - fit.objective < TOLERANCE
    return {} if arrived or "optimizer" not in free else {"optimizer": "newton"}
