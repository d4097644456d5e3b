"""While very heavy training goes on: how fast it goes, and what would speed it up."""

import math
from dataclasses import replace

from playground.analysis.trial import cost
from playground.learning.training import Recipe, Run
from playground.scene.notation import pin_name
from playground.scene.readout import Text, say
from playground.scene.study import Study
from playground.scene.view import View

HEAVY = 20  # in the seconds of `cost`, which is an estimate and so the same from one scene to the next
MUCH_FASTER = 4  # times
LARGER_BATCHES = (200, None)


def pace(study: Study) -> list[View]:
    """Of the run that the playhead waits for longest."""
    runs = (study.run, *study.pinned)
    heavy = [run for run in runs if run.pace and cost(run.recipe, study.data) > HEAVY]
    if not (heavy and study.screen.live):
        return []
    run = max(heavy, key=lambda each: cost(each.recipe, study.data))
    assert run.pace
    body = say(
        '<p class="lp-note">{name} at {speed}, with about {left} to go. {remedy}</p>',
        name="Training" if run is study.run else f"{pin_name(runs.index(run) - 1)} is training",
        speed=f"{_duration(run.pace)} an epoch"
        if run.pace >= 1
        else f"{_rough(1 / run.pace)} epochs a second",
        left=_duration(run.pace * (run.recipe.epochs - run.last)),
        remedy=_remedy(study, run) if run is study.run else "Unpin it to go faster.",
    )
    return [View("pace", body=body)]


def _remedy(study: Study, run: Run) -> Text:
    recipe, rows = run.recipe, len(study.data.training_rows[1])

    def much_faster(other: Recipe) -> bool:
        return MUCH_FASTER * cost(other, study.data) < cost(recipe, study.data)

    for size in LARGER_BATCHES:
        if (size or 0) < rows and much_faster(replace(recipe, batch_size=size)):
            button = ' <button class="lp-inline" data-input="batch" value="{value}">Try {batch}</button>'
            return say(
                "Each epoch is {steps} steps; larger batches are faster." + button * (not study.in_lesson),
                steps=f"{math.ceil(rows / (recipe.batch_size or rows)):,}",
                value=size or "full",
                batch=f"batch {size}" if size else "full batch",
            )
    curved = much_faster(replace(recipe, degree=1))
    return say("A lower degree would be faster." if curved else "Fewer epochs would end sooner.")


def _rough(value: float) -> str:
    return f"{float(f'{value:.2g}'):,g}"


def _duration(seconds: float) -> str:
    size, unit = (3600, "h") if seconds >= 5400 else (60, "min") if seconds >= 90 else (1, "s")
    return f"{_rough(max(seconds / size, 1))} {unit}"
