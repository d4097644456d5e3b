"""The loss at every epoch, on the training rows and the test rows."""

import numpy as np

from playground.scene import charts
from playground.scene.charts import Chart, key, line, thinned
from playground.scene.controls import control
from playground.scene.notation import difference
from playground.scene.readout import join, say
from playground.scene.study import Range, Study
from playground.scene.theme import PIN_DASHES
from playground.scene.view import View

SMALLEST = 1e-9  # the foot of the log scale


def loss(study: Study) -> View:
    run, palette, floor = study.run, study.palette, study.fit.objective
    train = "Train + penalty" if run.recipe.l2 else "Train"
    curves = [line(train, *thinned(run.objective), palette.ink, 2.2)]
    keys = [key("solid", "ink", say("{name} {value:.3f}", name=train, value=run.objective))]
    if run.test_loss is not None:
        curves.insert(0, line("Test", *thinned(run.test_loss), palette.test, 1.6))
        keys.append(key("thin", "test", say("Test {value:.3f}", value=run.test_loss)))
    if study.fit.weights is not None:
        curves.insert(0, line("Best possible", [0, study.total], [floor, floor], palette.good, 1.5, "dash"))
        keys.append(key("dash", "good", say("Best possible {value:.3f}", value=floor)))
    for at, pin in enumerate(study.pinned):
        curves.insert(
            0, line(f"Pinned {at + 1}", *thinned(pin.objective), palette.of_pin(at), 2, PIN_DASHES[at])
        )
        name = difference(pin.recipe, run.recipe) + " (with penalty)" * bool(pin.recipe.l2)
        keys.append(
            key(
                PIN_DASHES[at], f"pin{at}", say("Pinned, {name}: {value:.3f}", name=name, value=pin.objective)
            )
        )
    if (row := study.picked) is not None and study.settings.tab == "point":
        own = study.point_loss(row)
        keys.append(key("dot", "accent", say("Point {id}: {value:.3f}", id=study.data.ids[row], value=own)))
        extra = [line("Picked point", *thinned(own), palette.accent, 1.4, "dot")]
    else:
        extra = []

    values = np.concatenate([curve["y"] for curve in curves])
    upward = charts.axis(study, "Loss", _range(study, values), showgrid=True, nticks=5)
    if study.settings.log:
        span = upward["range"][1] - upward["range"][0]
        upward |= {"type": "log", "dtick": -(-span // 4)}
        if span <= 2:
            powers = np.arange(np.floor(upward["range"][0]), upward["range"][1])
            ticks = np.outer(10**powers, (1, 3) if span > 0.8 else (1, 1.5, 2, 3, 4, 6, 8)).ravel().tolist()
            upward |= {"tickvals": ticks, "ticktext": [f"{tick:g}" for tick in ticks]}
    chart = Chart(study, epoch_axis(study), upward)
    return View(
        "loss",
        "Loss",
        controls=[control(study.settings, "log")],
        layers=[chart.with_axes(curves + extra)],
        legend=join(keys),
        describe="The loss against the epoch. The numbers at the playhead follow the chart.",
        playhead=True,
    )


def epoch_axis(study: Study) -> dict[str, object]:
    whole_ticks = {"dtick": 1} if study.total <= 6 else {}
    return charts.axis(study, "Epoch", (0, max(study.total, 1)), **whole_ticks)


def _range(study: Study, values: np.ndarray) -> Range:
    top = charts.round_up(max(values.max(), 0.01))
    if not study.settings.log:
        return study.axes.steady("loss", (0, top), grow=True)
    foot = 1 / charts.round_up(1.1 / max(values.min(), SMALLEST))
    return study.axes.steady("log loss", (np.log10(foot), np.log10(top * 1.1)), grow=True)
