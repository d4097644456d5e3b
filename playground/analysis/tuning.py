"""Settings under which a run on real data ends at its optimum."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np

from playground.analysis.diagnosis import Verdict
from playground.analysis.symptoms import rate_limit
from playground.analysis.trial import (
    RESTLESS,
    SUREST_OPTIMIZER,
    Trial,
    Trier,
    at_rates,
)
from playground.arrays import Floats, Ints
from playground.data.dataset import Dataset
from playground.errors import InputError
from playground.learning.training import Recipe
from playground.pausing import finish

SAMPLE_ROWS = 2000  # on more rows than this, settings are tried on a sample
FEWEST_OF_A_CLASS = 30  # a sample with fewer says little about the whole
SAMPLE_MARGIN = 0.6  # a sample must arrive within this share of the epochs, and of the rate limit
BUDGET = 0.12  # in the seconds of `cost`, for each start and number of epochs
NEAR_START = "zeros"  # nearer to most optima than a start that is wrong on purpose
LONGER_RUN = 1000  # more epochs than this are not worth watching


def tune(
    data: Dataset,
    recipe: Recipe,
    start: str,
    free: Collection[str],
    start_for: Callable[[Recipe, str], Floats],
) -> dict[str, Any]:
    """Those of the `free` settings that must change for the run to end at its optimum.

    `free` holds any of learning_rate, start, epochs and optimizer, which are given up in that order. Where no
    change arrives, nothing changes, and the verdict says what is wrong.
    """
    y = data.training_rows[1]
    recipe, sample = recipe.as_applied(len(y)), data.training_sample(SAMPLE_ROWS)
    if not free or not _fewest(y, data.classes) or recipe.method.hard_threshold:
        return {}
    margin = SAMPLE_MARGIN if len(sample.y) < len(y) else 1
    if margin == 1 or _fewest(sample.y, data.classes) >= FEWEST_OF_A_CLASS:
        triers = {name: Trier(sample, partial(_start, start_for, name)) for name in (start, NEAR_START)}
        for name, epochs in _starts_and_epochs(start, recipe.epochs, free):
            shortened = replace(recipe, epochs=round(margin * min(epochs, LONGER_RUN)))
            if trial := _arriving(triers[name], shortened, "learning_rate" in free, margin):
                tuned = asdict(replace(trial.recipe, epochs=epochs)) | {"start": name}
                given = asdict(recipe) | {"start": start}
                return {key: value for key, value in tuned.items() if value != given[key]}
    # The surest optimizer ignores the rate and the batch size, so it would override a user's choice of either.
    if (
        {"optimizer", "learning_rate"} <= set(free)
        and not recipe.batch_size
        and recipe.optimizer != SUREST_OPTIMIZER
    ):
        return {"optimizer": SUREST_OPTIMIZER}
    return {}


def _fewest(y: Ints, classes: int) -> int:
    """The rows of the rarest class."""
    return int(np.bincount(y, minlength=classes).min())


def _start(start_for: Callable[[Recipe, str], Floats], name: str, recipe: Recipe) -> Floats:
    return start_for(recipe, name)


def _starts_and_epochs(start: str, epochs: int, free: Collection[str]) -> Iterator[tuple[str, int]]:
    yield start, epochs
    if "start" in free and start != NEAR_START:
        start = NEAR_START
        yield start, epochs
    if "epochs" in free and epochs < LONGER_RUN:
        yield start, LONGER_RUN


def _arriving(trier: Trier, recipe: Recipe, any_rate: bool, margin: float) -> Trial | None:
    """The recipe as it is, or else at the nearest rate that arrives: a faster one leaves less to watch."""

    def good(trial: Trial) -> bool:
        misleading = margin < 1 and trial.verdict == Verdict.SEPARABLE  # the other rows may well overlap
        return trial.arrived and trial.smooth and not misleading

    try:
        limit = margin * rate_limit(recipe.method.inertia, trier.problem(recipe).fit)
    except InputError:  # training will refuse it too, and say why
        return None
    rate = recipe.learning_rate
    as_it_is = finish(trier.first([recipe], good, BUDGET))
    if as_it_is or not any_rate:
        return as_it_is
    low = rate if trier.tried and trier.tried[-1].verdict not in RESTLESS else 0
    return finish(trier.first(at_rates(recipe, rate, low, limit), good, BUDGET))
