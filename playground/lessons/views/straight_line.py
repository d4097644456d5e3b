"""Least squares beside logistic regression, on a few points of the first feature and one outlier."""

import numpy as np
from msgspec import structs

from playground.analysis.rules import Rule, curved_rule, straight_rule
from playground.learning.model import sigmoid
from playground.lessons.dials import LessonStudy
from playground.lessons.variants import with_outlier
from playground.lessons.views.pieces import Axis, block, class_dots, class_keys, dial_range, dragging, figure
from playground.scene import charts
from playground.scene.charts import dots, key, line
from playground.scene.notation import axis_title
from playground.scene.readout import say
from playground.scene.theme import SYMBOLS
from playground.scene.view import View
from playground.views.scatter import points_alone


def straight(study: LessonStudy) -> View:
    return _fitted(
        study,
        "least-squares",
        "Straight line: least squares",
        straight_rule(*with_outlier(study)),
        bent=False,
    )


def curved(study: LessonStudy) -> View:
    return _fitted(
        study, "s-curve", "S-curve: logistic regression", curved_rule(*with_outlier(study)), bent=True
    )


def _axes(study: LessonStudy) -> tuple[Axis, Axis]:
    x, (low, high) = with_outlier(study)[0][:-1], dial_range("outlier")
    return (
        charts.axis(study, axis_title(study, 0), (min(x.min(), low) - 3, max(x.max(), high) + 3)),
        charts.axis(study, "Prediction, and the label y", (-0.4, 1.4), tickvals=[0, 0.5, 1]),
    )


def unfitted(study: LessonStudy) -> View:
    """The points that both models are fitted to, before either is."""
    return figure(
        study,
        "outlier-points",
        "A few of the points",
        _axes(study),
        [],
        class_dots(study, *with_outlier(study), 10),
        class_keys(study),
    )


def _fitted(study: LessonStudy, name: str, title: str, rule: Rule, bent: bool) -> View:
    palette, (x, y) = study.palette, with_outlier(study)
    axes = _axes(study)
    frame = axes[0]["range"]
    along, wrong = np.linspace(frame[0], frame[1], 300), rule.wrong(x, y)
    resting = [
        block(frame, (0, 1), palette.tint(palette.muted, 0.08)),
        line("Half", list(frame), [0.5, 0.5], palette.muted, 1, "dot"),
    ]
    moving = [
        line("Fit", along, sigmoid(rule.score(along)) if bent else rule.score(along), palette.ink, 3),
        line("Cut", [rule.cut, rule.cut], [-0.4, 1.4], palette.accent, 2, "dash"),
        *class_dots(study, x, y, 10),
        dots("Misclassified", x[wrong], y[wrong], palette.bad, 19, "circle-open", 1.1),
        charts.halo(study, x[-1:], [1]),
    ]
    keys = [
        key("dash", "accent", say("Crosses 0.5 at <b>{cut:.1f}</b>", cut=rule.cut)),
        key("ring", "bad", say("<b>{count:d}</b> called wrongly", count=len(wrong))),
        key("ring", "accent", "Drag this point"),
    ]
    return figure(study, name, title, axes, resting, moving, keys, dragging("outlier", x[-1], 1))


def points(study: LessonStudy) -> View:
    """The data with no model on it, for a prediction to be made from."""
    view = structs.replace(points_alone(study), name="points", title="The data", gesture=None)
    view.describe = f"{len(study.data.y):,} points in two classes."
    if study.one_feature:
        view.layers[0].layout["yaxis"] |= charts.axis(study, "Label y", study.frame[1], tickvals=[0, 1])
    return view


def labels(study: LessonStudy) -> View:
    """The labels' two values, under the normal curve that has their mean and deviation."""
    palette, y = study.palette, study.data.y
    along = np.linspace(-1, 2, 200)
    bell = np.exp(-0.5 * ((along - y.mean()) / y.std()) ** 2) / (y.std() * np.sqrt(2 * np.pi))
    shares = [float(np.mean(y == at)) for at in (0, 1)]
    stems = [line(f"Class {at}", [at, at], [0, shares[at]], palette.of_class(at), 26) for at in (0, 1)]
    keys = [key(SYMBOLS[at], f"class{at}", f"{study.data.class_names[at]} {shares[at]:.0%}") for at in (0, 1)]
    axes = (
        charts.axis(study, "Label y", (-1, 2), tickvals=[-1, -0.5, 0, 0.5, 1, 1.5, 2]),
        charts.axis(study, "Share of points, or density", (0, 1.1 * max(1, bell.max()))),
    )
    return figure(
        study,
        "labels",
        "The labels, and a bell curve fitted to them",
        axes,
        [line("Normal", along, bell, palette.muted, 2, "dash")],
        stems,
        [*keys, key("dash", "muted", "Normal, same mean and spread")],
    )
