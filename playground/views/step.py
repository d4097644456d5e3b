"""The next update, worked out in numbers that a reader can check with a calculator."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.learning.descent import batches
from playground.learning.model import gradient, hessian
from playground.learning.optimizers import OPTIMIZERS, Memory
from playground.scene.notation import indexed, standardising, term_names
from playground.scene.readout import Text, choose, join, number, say, table
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import View

RULES = {
    "gd": "new W = old W − α × gradient",
    "momentum": "new v = 0.9 × old v + gradient, and new W = old W − α × new v",
    "adam": "at step t = {t:d}, m̂ = (0.9 × old m + 0.1 × gradient) / (1 − 0.9<sup>t</sup>), "
    "v̂ = (0.999 × old v + 0.001 × gradient²) / (1 − 0.999<sup>t</sup>), and new W = old W − α × m̂ / (√v̂ + 10⁻⁸)",
    "newton": "new W = old W − t × H⁻¹ gradient, where H is the curvature of the loss. t is halved from 1 until "
    "the loss falls, and is 0 if it can fall no further. Here t = {t:.7g}",
    "perceptron": "new W = old W − α × gradient, with each p replaced by its call, 0 or 1",
}
# More than this is no work for a calculator.
H_COLUMNS = 3
NAMED_POINTS = 10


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
    X, labels = study.data.training_rows
    y = labels.astype(float)
    design = study.memo("design", features, lambda: features.design(X))
    passes = 10 if recipe.optimizer == "newton" else 1
    epochs, span = study.window(passes * (250 + design.size // 4))
    with np.errstate(over="ignore", invalid="ignore"):  # the step after a diverged run's last shows as dashes
        updates = [next_update(study, design, y, epoch) for epoch in range(epochs.start, epochs.stop)]
        old, slope, new = (np.array([update[at] for update in updates]) for at in range(3))
        working = _working(study, design, updates)
        columns = {"Old W": old, "Gradient": slope, **working, "New W": new}
        if features.standardized and features.degree == 1:
            columns["New W in the data's units"] = features.shown(new)

    lines: list[list[Text | str]] = [
        [
            f"{indexed('w', at)} " + ("(intercept)" if at == 0 else f"(on {name})"),
            *(number(rows(values[:, at], epochs.start), ".7g") for values in columns.values()),
        ]
        for at, name in enumerate(term_names(study, trained=True))
    ]
    # Adam and Newton keep their t last in their memory; the other rules have none.
    t = [update.memory[-1] if "{t:" in RULES[recipe.optimizer] else 0 for update in updates]
    numbers = np.arange(epochs.start, epochs.stop)
    body = say(
        '<p>{which}{ended} {rule}{rate}.</p>{table}<p class="lp-note">{gradient} {units}</p>',
        which=_which(study, design, epochs),
        ended=choose(
            (numbers == run.last) & bool(run.stopped),
            [Text(), say(" The run ends before taking it.")],
            epochs.start,
        ),
        rule=say("The rule: " + RULES[recipe.optimizer], t=rows(t, epochs.start)),
        rate="" if recipe.optimizer == "newton" else f", with α = {recipe.learning_rate:g}",
        table=table(["", *columns], lines),
        gradient="Each weight's gradient is the mean of (p − y) × its term"
        + (
            f", plus λ × the weight with λ = {recipe.l2:g} (but not for the intercept)." if recipe.l2 else "."
        ),
        units=_units(study),
    )
    return View("step", "The next update", body=body, span=span)


def _working(study: Study, design: Floats, updates: list[Update]) -> dict[str, Floats]:
    """The columns between the gradient and the new W. The last is the step itself."""
    recipe = study.run.recipe
    old, slope, new = (np.array([update[at] for update in updates]) for at in range(3))

    def before(at: int) -> Floats:
        return np.array([each.memory_before[at] if each.memory_before else 0 * each.old for each in updates])

    def after(at: int) -> Floats:
        return np.array([each.memory[at] for each in updates])

    # Where it can be, a step is not worked out as old − new, which keeps few digits of a small one.
    if recipe.optimizer == "momentum":
        return {"Old v": before(0), "New v": after(0), "α × new v": recipe.learning_rate * after(0)}
    if recipe.optimizer == "adam":
        m, v = after(0) / (1 - 0.9 ** after(2)[:, None]), after(1) / (1 - 0.999 ** after(2)[:, None])
        return {"Old m": before(0), "Old v": before(1), "m̂": m, "v̂": v, "α × m̂ / √v̂": old - new}
    if recipe.optimizer == "newton":
        curvature = {}
        if design.shape[1] <= H_COLUMNS:
            H = np.array([hessian(W, design, recipe.l2) for W in old])
            curvature = {f"H, column {at}": H[:, :, at] for at in range(design.shape[1])}
        return curvature | {"t × H⁻¹ gradient": old - new}
    return {"α × gradient": recipe.learning_rate * slope}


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
    features = study.run.features
    back = (
        " For the data's units, divide each slope by its feature's deviation, "
        "then take each such slope × its feature's mean off the intercept."
    )
    return join([standardising(study), say(back * (features.standardized and features.degree == 1))])
