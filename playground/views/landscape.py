"""The loss over two of the weights, with the path taken; and every weight against the epoch."""

import numpy as np

from playground.arrays import Floats
from playground.data.sketch import bounds
from playground.learning.evaluation import loss_and_accuracy
from playground.learning.model import penalty
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note, thinned
from playground.scene.controls import select
from playground.scene.geometry import Frame, lattice
from playground.scene.notation import indexed, term_names, weight_formats
from playground.scene.readout import Text, join, number, say
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import Gesture, Trace, View
from playground.views.loss import epoch_axis

GRID = 41
SAMPLE = 1000
LEAD_COLOURS = ("muted", "pin0", "pin2")


def chosen_weights(study: Study) -> tuple[int, int]:
    """The two that the settings name, or the nearest pair that this model has."""
    last = study.run.weights.shape[1] - 1
    across, up = min(study.settings.across, last), min(study.settings.up, last)
    return across, up if up != across else (across - 1) % (last + 1)


def held_weights(study: Study) -> Floats:
    """Where the other weights are held: at the optimum, or else at the last epoch trained."""
    return study.run.weights[-1] if study.fit.weights is None else study.fit.weights


def landscape(study: Study) -> View:
    palette, pair, held = study.palette, list(chosen_weights(study)), held_weights(study)
    path = study.run.weights[:, pair]
    wanted = bounds(np.vstack([path, held[pair]]), margin=0.3)
    steady = study.axes.steady
    frame = steady("landscape x", tuple(wanted[0])), steady("landscape y", tuple(wanted[1]))
    x, y, heights = study.memo(
        "landscape", (study.problem, frame, *pair, *held), lambda: _heights(study, frame, pair)
    )
    contours = {
        "type": "contour",
        "name": "Loss",
        "x": x,
        "y": y,
        # The square root spaces the contours evenly near the bottom, where the loss is a bowl.
        "z": np.sqrt((heights - heights.min()) / (np.ptp(heights) or 1)),
        "contours": {"start": 0.04, "end": 0.96, "size": 0.065},
        "colorscale": [[0, palette.card], [1, palette.tint(palette.accent, 0.42)]],
        "line": {"color": palette.tint(palette.accent, 0.45), "width": 0.6},
        "showscale": False,
    }
    taken = np.union1d(*(thinned(path[:, at], 600)[0] for at in (0, 1)))
    traces = [
        contours,
        line("Path", path[taken, 0], path[taken, 1], palette.ink, 1.6),
        dots("Start", path[:1, 0], path[:1, 1], palette.ink, 10, "circle-open", 2),
    ]
    keys = [key("hollow", "ink", "Start"), key("solid", "ink", "Path, seen from above")]
    if study.fit.weights is not None:
        traces.append(dots("Best possible", held[pair[:1]], held[pair[1:]], palette.good, 13, "x"))
        keys.append(key("cross", "good", "Best possible"))
    now = dots("Now", rows(path[:, 0], glide=True), rows(path[:, 1], glide=True), palette.ink, 12)

    names = {at: _name(study, at) for at in range(len(held))}
    chart = Chart(
        study, *(charts.axis(study, names[at], range_) for at, range_ in zip(pair, frame, strict=True))
    )
    return View(
        "landscape",
        "Loss landscape",
        controls=[select("across", "Across", names, pair[0]), select("up", "Up", names, pair[1])],
        layers=[chart.with_axes(traces), chart.layer([now], paced=True)],
        legend=join([*keys, note(_caption(study, pair, heights))]),
        describe="Contours of the loss over two weights, and the path that training takes across them.",
        gesture=Gesture("start-at"),
    )


def _name(study: Study, at: int) -> str:
    return f"{indexed('w', at)} ({'intercept' if at == 0 else term_names(study)[at]})"


def _heights(study: Study, frame: Frame, pair: list[int]) -> tuple[Floats, Floats, Floats]:
    data, features = study.data, study.run.features
    x, y, places = lattice(frame, GRID, GRID)
    weights = np.tile(held_weights(study), (len(places), 1))
    weights[:, pair] = places
    sample = study.drawn(SAMPLE)
    sample = sample[~data.test[sample]]
    losses, _ = loss_and_accuracy(weights, features.basis(data.X[sample]), data.y[sample].astype(float))
    if l2 := study.run.recipe.l2:
        # The penalty is on the slopes as they are trained, and leaves the intercept alone.
        losses += penalty(weights * np.append(1, features.spread) if features.degree == 1 else weights, l2)
    return x, y, losses.reshape(GRID, GRID)


def _caption(study: Study, pair: list[int], heights: Floats) -> Text:
    held, formats = held_weights(study), weight_formats(study)
    others = [at for at in range(len(held)) if at not in pair]
    where = "the best fit" if study.fit.weights is not None else f"epoch {study.run.last}"
    parts = [
        say("More colour means more loss, up to {top:.3g}. Click to start from there.", top=heights.max())
    ]
    if len(others) == 1:
        value = number(held[others[0]], formats[others[0]])
        parts.append(
            say(
                "{name} is held at {value}, its value at {where}.",
                name=indexed("w", others[0]),
                value=value,
                where=where,
            )
        )
    elif others:
        parts.append(
            say(
                "The other {count} weights are held at their values at {where}.",
                count=len(others),
                where=where,
            )
        )
    if len(study.data.y) > SAMPLE:
        parts.append(say("The contours use a sample of the training points."))
    return join(parts, " ")


def weights(study: Study) -> View:
    palette, history, formats = study.palette, study.run.weights, weight_formats(study)
    curves: list[Trace] = []
    keys: list[Text] = []
    for at in reversed(range(history.shape[1])):
        lead = at < len(LEAD_COLOURS)
        colour = getattr(palette, LEAD_COLOURS[at]) if lead else palette.tint(palette.muted, 0.4)
        dash = ("dot", "solid", "longdash")[at] if lead else "solid"
        curves.append(line(indexed("w", at), *thinned(history[:, at], 600), colour, 2.2 if lead else 1, dash))
        if lead:
            value = say("{name} = {value}", name=indexed("w", at), value=number(history[:, at], formats[at]))
            keys.insert(0, key(dash, LEAD_COLOURS[at], value))
    if len(curves) > len(keys):
        keys.append(key("thin", "muted", "Higher terms"))
    wanted = bounds(history.reshape(-1, 1))[0]
    upward = charts.axis(
        study, "Weight", study.axes.steady("weights", tuple(wanted), grow=True), showgrid=True
    )
    return View(
        "weights",
        "Weights by epoch",
        layers=[Chart(study, epoch_axis(study), upward).with_axes(curves)],
        legend=join(keys),
        describe="Each weight against the epoch.",
        playhead=True,
    )
