"""Every weight against the epoch."""

from playground.data.sketch import bounds
from playground.scene import charts
from playground.scene.charts import Chart, key, line, thinned
from playground.scene.notation import listed_weights
from playground.scene.readout import Text, join, number, say
from playground.scene.study import Study
from playground.scene.view import Trace, View
from playground.views.loss import epoch_axis

LEAD_COLOURS = ("muted", "ink", "test")  # none of them a pinned run's
RUNAWAY = 1000  # times the first loss: from here on, a diverging run's weights leave their chart


def weights(study: Study) -> View:
    palette, history, listed = study.palette, study.run.model.flat(study.run.weights), listed_weights(study)
    curves: list[Trace] = []
    keys: list[Text] = []
    for at in reversed(range(history.shape[1])):
        lead = at < len(LEAD_COLOURS)
        colour = getattr(palette, LEAD_COLOURS[at]) if lead else palette.tint(palette.muted, 0.4)
        dash = ("dot", "solid", "longdash")[at] if lead else "solid"
        curves.append(
            line(listed[at].symbol, *thinned(history[:, at], 600), colour, 2.2 if lead else 1, dash)
        )
        if lead:
            value = say(
                "{name} = {value}", name=listed[at].symbol, value=number(history[:, at], listed[at].format)
            )
            keys.insert(0, key(dash, LEAD_COLOURS[at], value))
    if len(curves) > len(keys):
        keys.append(key("thin", "muted", "Other weights"))
    objective = study.run.objective
    early = history[objective <= RUNAWAY * objective[0]] if study.run.stopped == "diverged" else history
    wanted = bounds(early.reshape(-1, 1))[0]
    upward = charts.axis(study, "", study.axes.steady("weights", tuple(wanted), grow=True), showgrid=True)
    return View(
        "weights",
        "Weights",
        layers=[Chart(study, epoch_axis(study), upward).with_axes(curves)],
        legend=join(keys),
        describe="Each weight against the epoch.",
        playhead=True,
        style="strip",
    )
