"""The length of W: what multiplying the starting weights changes, and how training lengthens them."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from playground.analysis.metrics import lengths
from playground.lessons.dials import LessonStudy
from playground.lessons.variants import scaled, with_weights
from playground.lessons.views.pieces import dial_range, dragging, figure, marker
from playground.scene import charts
from playground.scene.charts import Chart, key, line, note, thinned
from playground.scene.readout import say
from playground.scene.study import Axes
from playground.scene.view import View
from playground.views.boundary import boundary
from playground.views.handles import line_handles
from playground.views.loss import epoch_axis
from playground.views.plane import plane


def scaled_boundary(study: LessonStudy) -> View:
    view, scale = boundary(replace(scaled(study), moves_line=False)), study.dials.scale
    if view.gesture and scale:  # a drag moves the weights that are multiplied
        view.gesture.handles += line_handles(study, study.run.weights[:1], study.level / scale)
    return structs.replace(view, name="scaled-boundary")


def scaled_plane(study: LessonStudy) -> View:
    # The axes are held as in a drag, at the largest multiple's. Refitted to each, they would hide the change of tilt.
    widest = Axes(study.axes.held)
    plane(replace(with_weights(study, dial_range("scale")[1] * study.run.trained[:1]), axes=widest))
    held = Axes(widest.ranges, study.axes.ranges)
    return structs.replace(plane(replace(scaled(study), axes=held)), name="scaled-plane")


def scaled_loss(study: LessonStudy) -> View:
    scale, now = study.dials.scale, scaled(study).run
    factors = np.linspace(*dial_range("scale"), 80)
    losses = with_weights(study, np.outer(factors, study.run.trained[0])).run.loss
    axes = (
        charts.axis(study, "W multiplied by", (0, factors[-1] + 0.1)),
        charts.axis(study, "Loss", (0, charts.round_up(max(losses.max(), 0.01))), showgrid=True, nticks=5),
    )
    keys = [
        key("circle", "accent", say("Loss <b>{loss:.3f}</b>", loss=now.loss)),
        note(say("Accuracy <b>{accuracy:.1%}</b>", accuracy=now.accuracy)),
    ]
    curve, moving = line("Loss", factors, losses, study.palette.ink, 2.2), [marker(study, scale, now.loss[0])]
    gesture = dragging("scale", scale, now.loss[0])
    return figure(study, "scaled-loss", "Loss", axes, [curve], moving, keys, gesture)


def length(study: LessonStudy) -> View:
    values = lengths(study.run.trained)
    reach = study.axes.steady("length", (0, charts.round_up(max(1.05 * values.max(), 0.01))), grow=True)
    chart = Chart(study, epoch_axis(study), charts.axis(study, "‖w‖", reach, showgrid=True, nticks=5))
    return View(
        "length",
        "Length of the weights",
        layers=[chart.with_axes([line("Length", *thinned(values), study.palette.ink, 2.2)])],
        legend=key("solid", "ink", say("‖w‖ = <b>{value:.3f}</b>", value=values)),
        describe="The length of the weights against the epoch. Its value at the playhead follows the chart.",
        playhead=True,
    )
