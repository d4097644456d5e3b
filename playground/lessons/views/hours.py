"""The first lesson's pictures: a pass mark, the share who pass, and the S-curve through it."""

import numpy as np

from playground.analysis.rules import Rule, band_counts, curved_rule, cut_at
from playground.learning.model import sigmoid
from playground.lessons.dials import LessonStudy
from playground.lessons.variants import BANDS, first_feature
from playground.lessons.views.pieces import (
    Axis,
    block,
    class_dots,
    class_keys,
    dial_range,
    dial_values,
    dragging,
    figure,
    marker,
    words,
)
from playground.scene import charts
from playground.scene.charts import dots, key, label, line, note
from playground.scene.readout import say
from playground.scene.view import Gesture, Trace, View

HEIGHT = (-0.15, 1.15)
SHOWN = 200  # points at most, should a lesson bring other data


def _axes(study: LessonStudy, chances: bool) -> tuple[Axis, Axis]:
    low, high = dial_range("hours")
    across = charts.axis(study, label(study.data.feature_names[0]), (low - 0.2, high + 0.2))
    if not chances:
        return across, charts.axis(study, "Result", HEIGHT, showticklabels=False)
    ticks = {"tickvals": [0, 0.25, 0.5, 0.75, 1], "tickformat": ".0%", "showgrid": True}
    return across, charts.axis(study, "Chance of passing", HEIGHT, **ticks)


def _students(study: LessonStudy) -> list[Trace]:
    rows = study.sample(SHOWN)
    return class_dots(study, study.data.X[rows, 0], study.data.y[rows], 12)


def _curve(study: LessonStudy, rule: Rule) -> Trace:
    return line(
        "S-curve", dial_values("hours"), sigmoid(rule.score(dial_values("hours"))), study.palette.ink, 3
    )


def pass_mark(study: LessonStudy) -> View:
    palette, cut, (x, y) = study.palette, study.dials.hours, first_feature(study)
    axes, wrong = _axes(study, chances=False), cut_at(cut).wrong(x, y)
    left, right = axes[0]["range"]
    moving = [
        block([left, cut], HEIGHT, palette.tint(palette.class0, 0.12)),
        block([cut, right], HEIGHT, palette.tint(palette.class1, 0.12)),
        line("Cut", [cut, cut], list(HEIGHT), palette.ink, 3),
        *_students(study),
        dots("Misclassified", x[wrong[:SHOWN]], y[wrong[:SHOWN]], palette.bad, 22, "circle-open", 1.4),
        marker(study, cut, 0.5),
    ]
    for room, guess, side in (
        (cut - left, "Guess “fail”   ", "left"),
        (right - cut, "   Guess “pass”", "right"),
    ):
        moving.append(words(study, [cut], [0.62], [guess * (room > 2.5)], f"middle {side}"))
    keys = [*class_keys(study), key("ring", "bad", say("<b>{count:d}</b> guessed wrongly", count=len(wrong)))]
    along = np.linspace(*HEIGHT, 41)  # the line can be held anywhere
    gesture = Gesture("hours", True, np.full(len(along), cut), along, np.arange(1, len(along) + 1))
    return figure(study, "pass-mark", "Who passed?", axes, [], moving, keys, gesture)


def pass_rates(study: LessonStudy) -> View:
    palette, edges = study.palette, BANDS
    passed, sat = band_counts(*first_feature(study), edges)
    shares, middles = passed / np.maximum(sat, 1), (edges[:-1] + edges[1:]) / 2
    bars = [
        block(edges[at : at + 2] + np.array([0.05, -0.05]), (0, share), palette.tint(palette.class1, 0.25))
        for at, share in enumerate(shares)
    ]
    counts = [f"{ones} of {all_}" for ones, all_ in zip(passed, sat, strict=True)]
    # Each count stands clear of the two rows of dots.
    moving = [*bars, *_students(study), words(study, middles, np.clip(shares, 0.06, 0.84), counts)]
    keys = [*class_keys(study), note("A bar is the share who passed")]
    return figure(study, "pass-rates", "How many passed?", _axes(study, chances=True), [], moving, keys)


def pass_curve(study: LessonStudy) -> View:
    palette, dials, (x, y) = study.palette, study.dials, first_feature(study)
    rule, rows = cut_at(dials.hours, dials.k), study.sample(SHOWN)
    at = study.data.X[rows, 0]
    up = np.column_stack([study.data.y[rows], sigmoid(rule.score(at)), np.full(len(at), np.nan)])
    moving = [
        line("Surprise", np.repeat(at, 3), up.ravel(), palette.tint(palette.bad, 0.55), 2),
        _curve(study, rule),
        *_students(study),
        marker(study, dials.hours, 0.5),
    ]
    keys = [
        *class_keys(study),
        key("solid", "bad", "Surprise"),
        say("<span>Loss <b>{loss:.3f}</b></span>", loss=rule.loss(x, y)),
    ]
    axes, gesture = _axes(study, chances=True), dragging("hours", dials.hours, 0.5)
    return figure(study, "pass-curve", "Your S-curve", axes, [], moving, keys, gesture)


def pass_chance(study: LessonStudy) -> View:
    rule, hours, axes = curved_rule(*first_feature(study)), study.dials.hours, _axes(study, chances=True)
    p = float(sigmoid(rule.score(np.array(hours))))
    guide = line(
        "Reading", [hours, hours, axes[0]["range"][0]], [HEIGHT[0], p, p], study.palette.accent, 2, "dot"
    )
    reading = say("After {hours:.1f} hours, the chance is <b>{p:.1%}</b>", hours=hours, p=p)
    return figure(
        study,
        "pass-chance",
        "The best S-curve",
        axes,
        [_curve(study, rule), *_students(study)],
        [guide, marker(study, hours, p)],
        [*class_keys(study), key("circle", "accent", reading)],
        dragging("hours", hours, p),
    )
