"""The curves beside the confusion matrix: ROC, precision against recall, and calibration."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground.analysis import metrics
from playground.arrays import Floats
from playground.learning.model import sigmoid
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line
from playground.scene.controls import control
from playground.scene.notation import shortened
from playground.scene.readout import Text, join, say
from playground.scene.study import Study
from playground.scene.tracks import Track, rows
from playground.scene.view import Trace, View
from playground.views.scores import Scored, scored

MOST_VERTICES = 300
SHARES = (-0.03, 1.03)
BINS = 10
TALLEST_BAR = 0.4  # of the chart's height


class Curve(NamedTuple):
    title: str
    across: str
    up: str
    resting: list[Trace]
    moving: list[Trace]
    keys: list[Text]
    describe: str


def curve(study: Study) -> View:
    """Whichever of them is chosen. Links know this view as `roc`."""
    points = scored(study)
    drawn = CURVES[study.settings.curve](study, points)
    chart = Chart(
        study, charts.axis(study, drawn.across, SHARES), charts.axis(study, drawn.up, SHARES, showgrid=True)
    )
    return View(
        "roc",
        drawn.title,
        [] if study.in_lesson else [control(study.settings, "curve")],
        layers=[chart.with_axes(drawn.resting), chart.layer(drawn.moving, paced=True)],
        legend=join(drawn.keys),
        describe=drawn.describe,
        span=points.span,
    )


def _vertices(rates: Floats, first: int) -> Track:
    kept = np.linspace(0, rates.shape[1] - 1, min(rates.shape[1], MOST_VERTICES)).round().astype(int)
    return rows(rates[:, kept].astype(np.float32), first)


def _roc(study: Study, points: Scored) -> Curve:
    z, y, first, palette = points.z, points.y, points.first, study.palette
    across, up, area = metrics.roc(z, y)
    counts = metrics.confusion(z, y, study.level)
    here = rows(counts.false_alarm_rate, first), rows(counts.recall, first)
    return Curve(
        "ROC curve",
        "False-alarm rate",
        "Recall",
        [line("Guessing", [0, 1], [0, 1], palette.muted, 1, "dot")],
        [
            line("ROC", _vertices(across, first), _vertices(up, first), palette.ink, 2.2),
            dots("Threshold", *here, palette.accent, 13),
        ],
        _keys(say("Every threshold: AUC <b>{area:.3f}</b>", area=rows(area, first))),
        "Recall against false alarms as the threshold moves. The area under the curve follows the chart.",
    )


def _precision_recall(study: Study, points: Scored) -> Curve:
    z, y, first, palette = points.z, points.y, points.first, study.palette
    across, up, average = metrics.precision_recall(z, y)
    counts = metrics.confusion(z, y, study.level)
    steps = line("Precision and recall", _vertices(across, first), _vertices(up, first), palette.ink, 2.2)
    steps["line"]["shape"] = "vh"  # so the area under it is the average precision
    return Curve(
        "Precision and recall",
        "Recall",
        "Precision",
        [line("Guessing", [0, 1], [y.mean()] * 2, palette.muted, 1, "dot")],
        [
            steps,
            dots("Threshold", rows(counts.recall, first), rows(counts.precision, first), palette.accent, 13),
        ],
        _keys(say("Average precision <b>{average:.3f}</b>", average=rows(average, first))),
        "Precision against recall as the threshold moves. The average precision follows the chart.",
    )


def _keys(reading: Text) -> list[Text]:
    return [
        key("solid", "ink", reading),
        key("circle", "accent", "This threshold"),
        key("dot", "muted", "Guessing"),
    ]


def _calibration(study: Study, points: Scored) -> Curve:
    first, palette, threshold = points.first, study.palette, study.settings.threshold
    bins = metrics.calibration(sigmoid(points.z), points.y, BINS)
    ones = np.nan_to_num(bins.observed * bins.counts).round()
    counts = np.stack([bins.counts - ones, ones])
    tallest = counts.max(axis=(0, 2))
    names = [shortened(name, 16) for name in study.data.class_names]
    # An empty bin repeats a neighbour, so that the line goes on across it.
    filled = bins.counts > 0
    shown = np.maximum.accumulate(np.where(filled, np.arange(BINS), filled.argmax(axis=1)[:, None]), axis=1)
    x, y = (
        rows(np.take_along_axis(each, shown, axis=1).astype(np.float32), first)
        for each in (bins.predicted, bins.observed)
    )
    return Curve(
        "Calibration",
        "Predicted p",
        "Real share",
        [
            line("Calibrated", [0, 1], [0, 1], palette.muted, 1, "dot"),
            line("Threshold", [threshold] * 2, [0, 1], palette.accent, 1.5, "dash"),
        ],
        [
            *(_bars(study, label, counts[label] / tallest[:, None], first) for label in (0, 1)),
            line("Calibration", x, y, palette.ink, 1.6),
            dots("Bins", x, y, palette.ink, 9),
        ],
        [
            key("circle", "ink", f"Share of {names[1]}"),
            key("dot", "muted", "Ideal"),
            key("dash", "accent", "Threshold"),
            key(
                "bar",
                "class0",
                key("bar", "class1", say("Points (up to {most:d})", most=rows(tallest, first))),
            ),
        ],
        f"In each of {BINS} bins of p, the share of points that really are {names[1]}, against their mean p. "
        "Bars count each class's points in the bin.",
    )


def _bars(study: Study, label: int, heights: Floats, first: int) -> Trace:
    """One class's histogram as a single outline. Class 0 takes the left of each bin, and class 1 the right."""
    sides = np.array([0.08, 0.08, 0.5, 0.5]) + 0.42 * label
    x = (np.arange(BINS)[:, None] + sides).ravel() / BINS
    y = (TALLEST_BAR * heights[..., None] * [0, 1, 1, 0]).astype(np.float32)
    colour = study.palette.of_class(label)
    return line(f"Class {label}", x, rows(y, first), colour, 0, fill="toself", fillcolor=colour, opacity=0.6)


CURVES: dict[str, Callable[[Study, Scored], Curve]] = {
    "roc": _roc,
    "precision-recall": _precision_recall,
    "calibration": _calibration,
}
