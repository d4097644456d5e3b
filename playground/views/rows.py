"""Every row at its own z under the S-curve: the picture that is exact for any number of features."""

import numpy as np

from playground.learning.model import sigmoid
from playground.scene import charts
from playground.scene.charts import Chart, key, line
from playground.scene.controls import Control, control
from playground.scene.notation import class_phrase
from playground.scene.readout import Text, choose, join, say
from playground.scene.study import Study
from playground.scene.theme import SYMBOLS
from playground.scene.tracks import rows
from playground.scene.view import View
from playground.views.case import case_badge, case_terms

SAMPLE = 1000
BAND = 0.26  # the height over which a class's rows are spread, outside 0 to 1, so that they can be told apart
LEAST_REACH = 4


def rows_switch(study: Study) -> list[Control]:
    """Between this view and the plane. The first screen and the lessons do without."""
    wanted = study.settings.tabular or study.settings.rows or bool(study.slice.others)
    return [control(study.settings, "rows")] * (
        wanted and study.offers_case and study.settings.tab != "point"
    )


def every_row(study: Study) -> View:
    data, palette, drawn = study.data, study.palette, study.sample(SAMPLE)
    z = study.scores(data.X[drawn], np.s_[study.run.last // 2 :: max(1, study.run.last // 8)])
    wanted = max(1.05 * np.quantile(np.abs(z), 0.99, axis=1).max(), abs(study.level) + 1, LEAST_REACH)
    _, reach = study.axes.steady("rows", (0, charts.round_up(wanted)), grow=True)
    y = data.y
    heights = y + (2 * y - 1) * (0.04 + BAND * (data.unique_ids * 5**0.5 % 1))
    up = (-0.08 - BAND, 1.08 + BAND)
    chart = Chart(
        study,
        charts.axis(study, "Score z = XW, from all the features", (-reach, reach)),
        charts.axis(study, "p, and the label y", up, showgrid=True, tickvals=[0, 0.5, 1]),
    )
    along = np.linspace(-reach, reach, 401)
    resting = [
        line("Threshold", [study.level] * 2, list(up), palette.muted, 1.5, "dot"),
        line("S-curve", along, sigmoid(along), palette.ink, 2.5),
    ]
    moving = []
    for members, trace in charts.point_groups(study, drawn):
        if len(members):
            trace["marker"] |= {"size": 0.8 * trace["marker"]["size"], "opacity": 0.75}
            moving.append(trace | {"x": study.score_track(data.X[members]), "y": heights[members]})
    if (picked := study.picked) is not None:
        moving.append(charts.halo(study, rows(study.point_score(picked)), heights[[picked]]))
    if study.case is not None:
        own = study.run.weights @ case_terms(study, study.case)
        moving.append(case_badge(study, np.column_stack([own, sigmoid(own)])))
    epochs, span = study.window(len(drawn) // 16)
    beyond = (np.abs(study.scores(data.X[drawn], epochs)) > reach).sum(axis=1)
    past = charts.overlay(say("{count:d} past the edges", count=rows(beyond, epochs.start)), "flank")
    keys = [
        *(key(SYMBOLS[at], f"class{at}", class_phrase(study, at)) for at in (0, 1)),
        key("dot", "muted", f"Called {class_phrase(study, 1)} from here on"),
        charts.sample_note(study, drawn),
        choose(beyond > 0, [Text(), past], epochs.start),
    ]
    return View(
        "rows",
        "Every row at its own z",
        rows_switch(study),
        [chart.with_axes(resting), chart.layer(moving, paced=True)],
        join(keys),
        describe="Each row at its score, with one class above the S-curve and the other below. "
        "Training draws the classes apart.",
        span=span,
    )
