"""The Bernoulli distribution, and labels drawn from it."""

import numpy as np

from playground.arrays import Floats
from playground.learning import bernoulli
from playground.learning.model import sigmoid
from playground.lessons.dials import LessonStudy
from playground.lessons.variants import drawn_labels
from playground.lessons.views.pieces import Axis, figure, marker, probability_axis
from playground.scene import charts
from playground.scene.charts import dots, key, line, note
from playground.scene.readout import Text, number, say
from playground.scene.theme import SYMBOLS
from playground.scene.tracks import rows
from playground.scene.view import View

LABELS = np.array([0, 1])


def _label_axis(study: LessonStudy, title: str) -> Axis:
    return charts.axis(study, title, (-0.7, 1.7), tickvals=[0, 1])


def _bars(study: LessonStudy, name: str, title: str, p: Floats, remark: Text) -> View:
    """`p` has a value an epoch, or one for all."""
    heights = bernoulli.mass(LABELS, p[:, None])
    tops = [rows(np.outer(heights[:, y], [0, 1])) for y in (0, 1)]
    bars = [line(f"y = {y}", [y, y], tops[y], study.palette.of_class(y), 56) for y in (0, 1)]
    keys = [
        key(SYMBOLS[y], f"class{y}", say("P({y}) = <b>{mass:.2f}</b>", y=y, mass=heights[:, y]))
        for y in (0, 1)
    ]
    axes = _label_axis(study, "Label y"), probability_axis(study, "P(y)")
    return figure(study, name, title, axes, bars, [], [remark, *keys])


def mass(study: LessonStudy) -> View:
    return _bars(study, "mass", "Mass function", np.array([study.dials.p]), Text())


def point_mass(study: LessonStudy) -> View:
    eta = study.point_score(study.picked or 0)
    remark = say("<span>η = XW = <b>{eta}</b></span>", eta=number(eta, ".2f"))
    return _bars(study, "point-mass", "The chosen point's own coin", sigmoid(eta), remark)


def distribution(study: LessonStudy) -> View:
    palette, p = study.palette, study.dials.p
    levels = bernoulli.distribution(np.array([-1.0, 0, 1]), p)
    across = np.array([-0.7, 0, np.nan, 0, 1, np.nan, 1, 1.7])
    moving = [
        line("F", across, np.repeat(levels, 3)[:-1], palette.ink, 3),
        dots("Left out", LABELS, levels[:2], palette.ink, 11, "circle-open", 2),
        dots("Taken", LABELS, levels[1:], palette.ink, 11),
    ]
    keys = [key("solid", "ink", say("From 0 up to 1 it stands at <b>{level:.2f}</b>", level=levels[1]))]
    axes = _label_axis(study, "t"), probability_axis(study, "F(t) = P(y ≤ t)")
    return figure(study, "distribution", "Distribution function", axes, [], moving, keys)


def draws(study: LessonStudy) -> View:
    labels = drawn_labels(study)
    width = int(np.ceil(np.sqrt(len(labels))))
    row, column = np.divmod(np.arange(len(labels)), width)
    size = min(26, round(260 / width))
    moving = [
        dots(f"y = {y}", column[labels == y], -row[labels == y], study.palette.of_class(y), size, SYMBOLS[y])
        for y in (0, 1)
    ]
    keys = [
        key(SYMBOLS[y], f"class{y}", say("y = {y}: <b>{count:d}</b>", y=y, count=np.sum(labels == y)))
        for y in (0, 1)
    ]
    axes = (
        charts.axis(study, "draws", (-1, width), visible=False),
        charts.axis(study, "rows", (-width, 1), visible=False),
    )
    view = figure(
        study, "draws", "Labels drawn at random", axes, [], moving, [*keys, note("in reading order")]
    )
    view.describe = f"{len(labels):,} random labels. The count of each follows the chart."
    return view


def running_mean(study: LessonStudy) -> View:
    palette, p = study.palette, study.dials.p
    means = bernoulli.running_mean(drawn_labels(study))
    count = len(means)
    moving = [
        line("Mean", np.arange(1, count + 1), means, palette.ink, 2.2),
        marker(study, count, means[-1]),
    ]
    keys = [
        key("solid", "ink", say("Mean so far <b>{mean:.3f}</b>", mean=means[-1])),
        key("dash", "good", say("E[y] = p = {p:.2f}", p=p)),
    ]
    reach = 1.04 * charts.round_up(count)
    axes = charts.axis(study, "Labels drawn", (0, reach)), probability_axis(study, "Mean of the labels")
    expected = line("Expected", [0, reach], [p, p], palette.good, 1.8, "dash")
    return figure(study, "running-mean", "Their running mean", axes, [expected], moving, keys)
