"""The next update, worked out in numbers that a reader can check with a calculator."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.learning.descent import batches
from playground.learning.model import gradient
from playground.learning.optimizers import OPTIMIZERS, Memory
from playground.views.notation import indexed, standardising, term_names
from playground.views.readout import Text, choose, join, number, say, table
from playground.views.study import Study
from playground.views.tracks import rows
from playground.views.view import View

# Each optimizer's rule, and what its step is called.
RULES = {
    "gd": ("new W = old W − α × gradient", "α × gradient"),
    "momentum": ("new v = 0.9 × old v + gradient, and new W = old W − α × new v", "α × new v"),
    "adam": (
        "m and v are running averages of the gradient and its square, corrected to m̂ and v̂ for starting at 0, "
        "and new W = old W − α × m̂ / (√v̂ + 10⁻⁸)",
        "α × m̂ / √v̂",
    ),
    "newton": (
        "new W = old W − t × H⁻¹ gradient, where H is the curvature of the loss and t is halved from 1 "
        "until the loss falls",
        "t × H⁻¹ gradient",
    ),
    "perceptron": ("new W = old W − α × gradient, with each p replaced by its call, 0 or 1", "α × gradient"),
}


class Update(NamedTuple):
    old: Floats
    slope: Floats
    new: Floats
    memory_before: Memory
    memory: Memory


def next_update(study: Study, design: Floats, y: Floats, epoch: int) -> Update:
    """The first step after `epoch`, taken by the very functions that training uses."""
    run, recipe = study.run, study.run.recipe
    old, before = run.trained[epoch], run.memories[epoch]
    X, labels = next(batches(design, y, recipe.batch_size, recipe.seed, epoch))
    new, memory = OPTIMIZERS[recipe.optimizer].step(old, before, X, labels, recipe.learning_rate, recipe.l2)
    if recipe.optimizer == "perceptron":
        return Update(old, (old - new) / recipe.learning_rate, new, before, memory)
    return Update(old, gradient(old, X, labels, recipe.l2), new, before, memory)


def step(study: Study) -> View:
    run, recipe, features = study.run, study.run.recipe, study.run.features
    X, y = study.data.training_rows
    design = study.memo("design", features, lambda: features.design(X))
    passes = 10 if recipe.optimizer == "newton" else 1
    epochs, span = study.window(passes * (250 + design.size // 4))
    with np.errstate(over="ignore", invalid="ignore"):  # the step after a diverged run's last shows as dashes
        updates = [
            next_update(study, design, y.astype(float), epoch) for epoch in range(epochs.start, epochs.stop)
        ]
        old, slope, new = (np.array([update[at] for update in updates]) for at in range(3))
        rule, step_name = RULES[recipe.optimizer]
        columns = {
            "Old W": old,
            "Gradient": slope,
            **_carried(recipe.optimizer, updates),
            step_name: old - new,
            "New W": new,
        }
        if features.standardized and features.degree == 1:
            columns["New W in the data's units"] = features.shown(new)

    lines: list[list[Text | str]] = [
        [
            f"{indexed('w', at)} " + ("(intercept)" if at == 0 else f"(on {name})"),
            *(number(rows(values[:, at], epochs.start), ".7g") for values in columns.values()),
        ]
        for at, name in enumerate(term_names(study, trained=True))
    ]
    numbers = np.arange(epochs.start, epochs.stop)
    body = say(
        '<p>{which}{ended} {rule}{rate}.</p>{table}<p class="lp-note">{gradient} {units}</p>',
        which=_which(study, len(y), number(rows(numbers, epochs.start), "d")),
        ended=choose(
            (numbers == run.last) & bool(run.stopped),
            [Text(), say(" The run ends before taking it.")],
            epochs.start,
        ),
        rule=say("The rule: {rule}", rule=rule),
        rate="" if recipe.optimizer == "newton" else f", with α = {recipe.learning_rate:g}",
        table=table(["", *columns], lines),
        gradient="Each weight's gradient is the mean of (p − y) × its term"
        + (
            f", plus λ × the weight with λ = {recipe.l2:g} (but not for the intercept)." if recipe.l2 else "."
        ),
        units=_units(study),
    )
    return View("step", "The next update", body=body, span=span)


def _carried(optimizer: str, updates: list[Update]) -> dict[str, Floats]:
    """What the optimizer remembers from step to step."""
    if optimizer == "momentum":
        old = [update.memory_before[0] if update.memory_before else 0 * update.old for update in updates]
        return {"Old v": np.array(old), "New v": np.array([update.memory[0] for update in updates])}
    if optimizer == "adam":
        m, v, t = (np.array([update.memory[at] for update in updates]) for at in range(3))
        return {"m̂": m / (1 - 0.9 ** t[:, None]), "v̂": v / (1 - 0.999 ** t[:, None])}
    return {}


def _which(study: Study, count: int, epoch: Text) -> Text:
    size = study.run.recipe.batch_size
    if size is None:
        return say(
            "The step after epoch <b>{epoch}</b>, on all {count} training points.",
            epoch=epoch,
            count=f"{count:,}",
        )
    return say(
        "The first of the {steps} steps after epoch <b>{epoch}</b>, on a batch of {size} shuffled training points.",
        steps=f"{-(-count // size):,}",
        epoch=epoch,
        size=f"{size:,}",
    )


def _units(study: Study) -> Text:
    features = study.run.features
    if not features.standardized:
        return Text()
    back = (
        " For the data's units, divide each slope by its feature's deviation, "
        "then take each such slope × its feature's mean off the intercept."
    )
    return join(
        [say("Training sees {scaling}.", scaling=standardising(study)), say(back * (features.degree == 1))]
    )
