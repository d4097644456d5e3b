"""Two or three scores set by hand, and what softmax makes of them."""

import numpy as np

from playground.arrays import Floats
from playground.learning.softmax import softmax
from playground.lessons.dials import LessonStudy
from playground.lessons.variants import dialled_scores
from playground.lessons.views.pieces import dial_values, dragging, figure, probability_axis, score_axis
from playground.scene.charts import dots, line
from playground.scene.readout import Text, number, say, table
from playground.scene.theme import SYMBOLS
from playground.scene.view import View
from playground.views.softmax.pieces import marked


def working(study: LessonStudy, classes: int) -> View:
    z = dialled_scores(study, classes)

    def across(name: Text | str, values: Floats, summed: bool = True) -> list[Text | str]:
        return [
            name,
            *(number(each, ".3f") for each in values),
            number(values.sum(), ".3f") if summed else "",
        ]

    body = table(
        ["", *(marked(label, f"Class {label}") for label in range(classes)), "Sum"],
        [
            across("Score z", z, summed=False),
            across(say("e<sup>z</sup>"), np.exp(z)),
            across(say("p = e<sup>z</sup> ÷ sum"), softmax(z)),
        ],
    )
    return View(f"softmax-of-{classes}", "From scores to probabilities", body=body, style="roomy")


def curves(study: LessonStudy, classes: int) -> View:
    """Each class's probability as class 1's score moves."""
    z, palette, along = dialled_scores(study, classes), study.palette, dial_values("score1")
    swept = np.tile(z, (len(along), 1))
    swept[:, 1] = along + study.dials.shift
    p, labels, at = softmax(z), range(classes), study.dials.score1
    return figure(
        study,
        f"shares-of-{classes}",
        "Shares of one whole",
        (
            score_axis(study, "Class 1's score" + ", before the addition" * bool(study.dials.shift)),
            probability_axis(study, "p"),
        ),
        [line(f"Class {k}", along, softmax(swept)[:, k], palette.of_class(k), 3) for k in labels],
        [dots(f"Class {k} now", [at], [p[k]], palette.of_class(k), 15, SYMBOLS[k]) for k in labels],
        [marked(k, say("Class {k}: <b>{p:.3f}</b>", k=k, p=p[k])) for k in labels],
        dragging("score1", at, p[1]),
    )
