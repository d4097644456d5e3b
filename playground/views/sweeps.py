"""What the charts of the Choose tab share: an axis along the varied setting, on which a click adopts a model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.analysis.comparison import Comparison
from playground.analysis.selection import Sweep, is_round
from playground.arrays import Floats
from playground.scene import charts
from playground.scene.charts import Chart, line
from playground.scene.controls import Control, control
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import Gesture, Handle, Trace, View
from playground.settings.settings import SPECS

NO_PENALTY = -4.7  # where 0 stands, among powers of ten; the slider takes all that is below −4 for 0
FAINT = 0.25


def comparison_of(study: Study) -> Comparison:
    assert study.comparison, "The engine supplies it to the views that catalogue.COMPARING lists."
    return study.comparison


def places(sweep: Sweep, values: Sequence[float]) -> Floats:
    """Along the axis. They are the slider's own positions, so a click needs no action of its own."""
    if sweep.varied == "degree":
        return np.array(values, dtype=float)
    return np.log10(np.maximum(values, 10**NO_PENALTY))


def named(sweep: Sweep, value: float) -> str:
    return f"degree {value:g}" if sweep.varied == "degree" else f"{sweep.varied.upper()} = {value:g}"


def own_slider(study: Study) -> Control:
    """The keyboard's way to another model."""
    return control(study.settings, study.settings.vary)


def sweep_view(study: Study, up: dict[str, Any], outdated: list[Trace], traces: list[Trace]) -> View:
    """A chart with the model in use marked by a line that can be dragged. The caller gives it its words."""
    found = comparison_of(study)
    sweep, (low, high) = found.sweep, up["range"]
    ticks = [value for value in sweep.values if sweep.varied == "degree" or is_round(value)]
    first, last = places(sweep, sweep.values)[[0, -1]]
    across = charts.axis(
        study,
        SPECS[sweep.varied].label,
        (first - 0.2, last + 0.2),
        tickvals=places(sweep, ticks).tolist(),
        ticktext=[f"{tick:g}" for tick in ticks],
        tickangle=0,
    )
    chart, (x,) = Chart(study, across, up), places(sweep, [found.value])
    faint = [each | {"opacity": FAINT * each.get("opacity", 1)} for each in outdated]
    marker = line("In use", [x, x], [low, high], study.palette.accent, 1.5, "dash")
    gesture = Gesture(sweep.varied, drags=True, handles=[Handle(sweep.varied, rows([[x, low, x, high]]))])
    return View(
        "",
        layers=[chart.with_axes(faint), chart.layer([marker, *traces])],
        gesture=None if own_slider(study).disabled else gesture,
    )
