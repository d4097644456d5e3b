"""The next update, worked out in numbers that a reader can check with a calculator."""

import numpy as np

from playground.arrays import Floats
from playground.learning.descent import batches
from playground.learning.optimizers import Update
from playground.scene.controls import control
from playground.scene.notation import listed_weights, standardising
from playground.scene.readout import Text, choose, join, number, say, table
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import View

MOST_COLUMNS = 4
NAMED_POINTS = 10  # the largest batch whose points are listed


def next_update(study: Study, design: Floats, y: Floats, epoch: int) -> Update:
    """The first step after `epoch`, taken by the very functions that training uses."""
    run, recipe = study.run, study.run.recipe
    old, before = run.trained[epoch], run.memories[epoch]
    X, labels = next(batches(design, y, recipe.batch_size, recipe.seed, epoch))
    return recipe.method.update(old, before, X, labels, recipe.learning_rate, recipe.objective(run.model))


def step(study: Study) -> View:
    run, recipe = study.run, study.run.recipe
    design, y = study.design(), study.data.training_rows[1].astype(float)
    optimizer = recipe.method
    epochs, span = study.window(optimizer.passes * (250 + design.size // 4))
    with np.errstate(over="ignore", invalid="ignore"):  # the step after a diverged run's last shows as dashes
        updates = [next_update(study, design, y, epoch) for epoch in range(epochs.start, epochs.stop)]
        worked = [
            {"Old W": each.old, "Gradient": each.slope, **optimizer.working(each), "New W": each.new}
            for each in updates
        ]
        columns = {head: np.array([each[head] for each in worked]) for head in worked[0]}
        tables = _tables(study, columns, epochs.start)
    memory = {name: rows([each.after[name] for each in updates], epochs.start) for name in updates[0].after}
    numbers = np.arange(epochs.start, epochs.stop)
    rate = [f"α = {recipe.learning_rate:g}"] * ("learning_rate" not in optimizer.ignores)
    given = " and ".join(rate + [f"λ₁ = {recipe.l1:g}"] * bool(recipe.l1))
    body = say(
        '<p>{which}{ended} {rule}{rate}.</p>{table}<p class="lp-note">{gradient} {units}</p>',
        which=_which(study, design, epochs),
        ended=choose(
            (numbers == run.last) & bool(run.stopped),
            [Text(), say(" The run ends before taking it.")],
            epochs.start,
        ),
        rule=say("The rule: " + optimizer.rule_for(recipe.objective(run.model)), **memory),
        rate=f", with {given}" * bool(given),
        table=tables,
        gradient="Each weight's gradient is the mean of (p − y) × its term"
        + (
            f", plus λ × the weight with λ = {recipe.l2:g} (but not for the intercept)." if recipe.l2 else "."
        ),
        units=_units(study),
    )
    return View("step", "The next update", [control(study.settings, "digits")], body=body, span=span)


def _tables(study: Study, columns: dict[str, Floats], first: int) -> Text:
    """A long working goes on in further tables, so that its result is not out of sight to the right.

    Weights in the data's units are on other terms than those trained, so they have a table of their own.
    """
    model, format_ = study.run.model, f".{_digits(study)}g"

    def part(corner: str, shown: dict[str, Floats], trained: bool) -> Text:
        names = [
            f"{weight.symbol} " + (f"(on {weight.term})" if weight.term else "(intercept)")
            for weight in listed_weights(study, trained)
        ]
        cells = (
            [number(rows(each, first), format_) for each in model.flat(values).T] for values in shown.values()
        )
        return table([corner, *shown], zip(names, *cells, strict=True))

    working = list(columns.items())
    parts = [
        part("", dict(working[at : at + MOST_COLUMNS]), True) for at in range(0, len(working), MOST_COLUMNS)
    ]
    if _converts(study):
        own = {head: model.convert(study.run.features.shown, columns[head]) for head in ("Old W", "New W")}
        parts.append(part("In the data's units", own, False))
    return join(parts)


def _converts(study: Study) -> bool:
    """Whether the weights are shown elsewhere in other units than those in which they are trained."""
    return study.run.features.standardized and study.run.features.degree == 1


def _digits(study: Study) -> int:
    return 7 if study.settings.digits else 4


def _which(study: Study, design: Floats, epochs: slice) -> Text:
    data, recipe, count = study.data, study.run.recipe, len(design)
    numbers = range(epochs.start, epochs.stop)
    epoch = number(rows(numbers, epochs.start), "d")
    if recipe.batch_size is None:
        return say(
            "The step after epoch <b>{epoch}</b>, on all {count} training points.",
            epoch=epoch,
            count=f"{count:,}",
        )
    batch = say("{size} shuffled training points", size=f"{recipe.batch_size:,}")
    if recipe.batch_size <= NAMED_POINTS:
        ids = data.ids[~data.test].astype(float)
        members = np.array(
            [next(batches(design, ids, recipe.batch_size, recipe.seed, at))[1] for at in numbers]
        )
        named = join((number(rows(each, epochs.start), ".0f") for each in members.T), ", ")
        batch = say("point{s} {named}", s="s" * (recipe.batch_size > 1), named=named)
    return say(
        "The first of the {steps} steps after epoch <b>{epoch}</b>, on {batch}.",
        steps=f"{-(-count // recipe.batch_size):,}",
        epoch=epoch,
        batch=batch,
    )


def _units(study: Study) -> Text:
    back = (
        " For the data's units, divide each slope by its feature's deviation, "
        "then take each such slope × its feature's mean off the intercept."
    )
    return join(
        [
            standardising(study, _digits(study)),
            say(back * _converts(study)),
            say(_softmax(study)),
        ]
    )


def _softmax(study: Study) -> str:
    own = " Here p and y are those of the weight's own class, and y is 1 or 0."
    centred = " Elsewhere each term's weights are shown less their mean, which changes no p."
    return (own + centred * (not study.run.recipe.l1)) * (study.columns > 1)
