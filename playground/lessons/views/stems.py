"""Each weight as a stem, to show which of them a penalty shrinks and which it removes."""

import numpy as np

from playground.lessons.dials import LessonStudy
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line
from playground.scene.notation import indexed
from playground.scene.readout import choose, say
from playground.scene.tracks import rows
from playground.scene.view import View

MOST_TICKS = 14


def stems(study: LessonStudy) -> View:
    run, palette = study.run, study.palette
    slopes = run.trained.reshape(run.last + 1, len(run.features.terms), -1)[:, 1:]
    _, terms, each = slopes.shape
    x = (np.arange(1, terms + 1)[:, None] + (np.arange(each) - (each - 1) / 2) / (each + 1)).ravel()
    top = charts.round_up(max(1.1 * np.abs(slopes).max(), 0.1))
    bottom = charts.round_up(max(-1.1 * slopes.min(), top / 4))
    ticks = list(range(1, terms + 1, -(-terms // MOST_TICKS)))
    chart = Chart(
        study,
        charts.axis(
            study,
            "",
            (0.4, terms + 0.6),
            tickvals=ticks,
            ticktext=[indexed("w", at) for at in ticks],
            tickangle=0,
        ),
        charts.axis(study, "Weight", study.axes.steady("stems", (-bottom, top), grow=True), showgrid=True),
    )
    epochs, span = study.window(4 * len(x))
    weights, first = slopes[epochs].reshape(-1, len(x)), epochs.start
    zero = weights == 0
    moving = [
        line("Stems", np.repeat(x, 3), rows(weights[..., None] * [0, 1, np.nan], first), palette.ink, 2),
        dots("Kept", x, rows(np.where(zero, np.nan, weights), first), palette.ink, 11),
        dots("Zero", x, rows(np.where(zero, 0, np.nan), first), palette.accent, 14, "circle-open", 2),
    ]
    zeros = zero.sum(axis=1)
    counted = say("{count:d} of {all}", count=rows(zeros, first), all=len(x))
    reading = say(
        "Weights at exactly 0: <b>{count}</b>", count=choose(zeros > 0, [say("none"), counted], first)
    )
    return View(
        "stems",
        "The weights, as trained",
        layers=[
            chart.with_axes([line("Floor", [0, terms + 1], [0, 0], palette.muted, 1)]),
            chart.layer(moving),
        ],
        legend=key("hollow", "accent", reading),
        describe="Each weight but the intercept at the playhead. How many are exactly 0 follows the chart.",
        span=span,
    )
