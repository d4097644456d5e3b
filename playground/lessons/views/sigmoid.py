"""The sigmoid from every side: its steepness, its slope, its symmetry, and the odds behind it."""

import numpy as np

from playground.learning import bernoulli
from playground.learning.model import sigmoid
from playground.lessons.dials import LessonStudy
from playground.lessons.views.pieces import (
    dial_values,
    dragging,
    figure,
    marker,
    probability_axis,
    score_axis,
)
from playground.scene import charts
from playground.scene.charts import dots, key, line
from playground.scene.readout import say
from playground.scene.theme import PIN_DASHES
from playground.scene.view import Trace, View

COMPARED = (1, 2, 10)
TOP_ODDS = 20


def _at_dial(study: LessonStudy) -> tuple[float, float]:
    """z and p"""
    return study.dials.z, float(sigmoid(np.array(study.dials.z)))


def _curve(study: LessonStudy) -> Trace:
    return line("σ", dial_values("z"), sigmoid(dial_values("z")), study.palette.ink, 2.5)


def steepness(study: LessonStudy) -> View:
    palette, k, x = study.palette, study.dials.k, dial_values("z")
    compared = [
        line(f"k = {each}", x, sigmoid(each * x), palette.of_pin(at), 1.8, PIN_DASHES[at])
        for at, each in enumerate(COMPARED)
    ]
    at_one = sigmoid(np.array(k))
    keys = [key(PIN_DASHES[at], f"pin{at}", f"k = {each}") for at, each in enumerate(COMPARED)]
    keys += [
        key("solid", "ink", say("Your k = {k:.1f}", k=k)),
        key("circle", "accent", say("At x = 1 it gives <b>{p:.3f}</b>", p=at_one)),
    ]
    moving = [line("σ(kx)", x, sigmoid(k * x), palette.ink, 3), marker(study, 1, at_one)]
    axes = score_axis(study, "x"), probability_axis(study, "σ(kx)")
    return figure(study, "steepness", "The sigmoid σ(kx)", axes, compared, moving, keys)


def probability(study: LessonStudy) -> View:
    z, p = _at_dial(study)
    return figure(
        study,
        "probability",
        "Probability",
        (score_axis(study), probability_axis(study, "p = σ(z)")),
        [_curve(study)],
        [marker(study, z, p)],
        [key("circle", "accent", say("p = σ({z:.2f}) = <b>{p:.3f}</b>", z=z, p=p))],
        dragging("z", z, p),
    )


def odds(study: LessonStudy) -> View:
    z, p = _at_dial(study)
    value = float(bernoulli.odds(np.array(z)))
    text = say("{p:.3f} / {q:.3f} = <b>{odds:.2f}</b> to 1", p=p, q=1 - p, odds=value)
    shown = min(value, TOP_ODDS)
    return figure(
        study,
        "odds",
        "Odds",
        (score_axis(study), charts.axis(study, "p / (1 − p)", (-1, TOP_ODDS + 1), showgrid=True)),
        [line("Odds", dial_values("z"), bernoulli.odds(dial_values("z")), study.palette.ink, 2.5)],
        [marker(study, z, shown)],
        [key("circle", "accent", text), charts.note("above the chart" if value > shown else "")],
        dragging("z", z, shown),
    )


def log_odds(study: LessonStudy) -> View:
    z, p = _at_dial(study)
    text = say("log {odds:.2f} = <b>{z:.2f}</b>, which is z again", odds=bernoulli.odds(np.array(z)), z=z)
    return figure(
        study,
        "log-odds",
        "Log-odds: the logit",
        (probability_axis(study, "Probability p"), score_axis(study, "log odds")),
        [line("Logit", sigmoid(dial_values("z")), dial_values("z"), study.palette.ink, 2.5)],
        [marker(study, p, z)],
        [key("circle", "accent", text)],
    )


def slope(study: LessonStudy) -> View:
    z, p = _at_dial(study)
    value = bernoulli.sigmoid_slope(np.array(z))
    return figure(
        study,
        "slope",
        "Slope of the sigmoid",
        (score_axis(study), charts.axis(study, "σ′(z)", (-0.012, 0.27), showgrid=True)),
        [line("Slope", dial_values("z"), bernoulli.sigmoid_slope(dial_values("z")), study.palette.ink, 2.5)],
        [marker(study, z, value)],
        [key("circle", "accent", say("{p:.3f} × {q:.3f} = <b>{value:.3f}</b>", p=p, q=1 - p, value=value))],
        dragging("z", z, value),
    )


def mirror(study: LessonStudy) -> View:
    palette, (z, p) = study.palette, _at_dial(study)
    opposite = sigmoid(np.array(-z))
    moving = [
        line("Gaps", [z, z, np.nan, -z, -z], [p, 1, np.nan, 0, opposite], palette.test, 5),
        dots("Opposite", [-z], [opposite], palette.accent, 16, "circle-open", 2.5),
        marker(study, z, p),
    ]
    keys = [
        key("circle", "accent", say("σ({z:.2f}) = <b>{p:.3f}</b>", z=z, p=p)),
        key("hollow", "accent", say("σ({z:.2f}) = <b>{p:.3f}</b>", z=-z, p=opposite)),
        key("solid", "test", "These two gaps are always equal"),
    ]
    axes = score_axis(study), probability_axis(study, "p = σ(z)")
    title = "A score and its opposite"
    return figure(study, "mirror", title, axes, [_curve(study)], moving, keys, dragging("z", z, p))
