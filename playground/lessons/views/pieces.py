"""What the teaching views share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats, Ints
from playground.lessons.dials import Dials
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line
from playground.scene.readout import Text, join
from playground.scene.study import Points, Range
from playground.scene.theme import SYMBOLS
from playground.scene.view import Gesture, Trace, View
from playground.settings.kinds import Number

Axis = dict[str, Any]


def dial_range(name: str) -> Range:
    kind = Dials.specs()[name].kind
    assert isinstance(kind, Number)
    return kind.low, kind.high


def dial_values(name: str) -> Floats:
    """Values across a dial's whole range, to draw a curve through."""
    return np.linspace(*dial_range(name), 481)


def score_axis(study: Points, title: str = "Score z") -> Axis:
    low, high = dial_range("z")
    return charts.axis(study, title, (low - 0.3, high + 0.3), showgrid=True)


def probability_axis(study: Points, title: str) -> Axis:
    return charts.axis(study, title, (-0.05, 1.08), showgrid=True, tickvals=[0, 0.25, 0.5, 0.75, 1])


def marker(study: Points, x: Any, y: Any) -> Trace:
    """Where the dial stands on a curve."""
    return dots("Marker", [x], [y], study.palette.accent, 16)


def class_dots(study: Points, x: Floats, y: Ints, size: float) -> list[Trace]:
    """Points of one feature, each at the height of its label."""
    return [
        dots(f"Class {at}", x[y == at], y[y == at], study.palette.of_class(at), size, SYMBOLS[at])
        for at in (0, 1)
    ]


def class_keys(study: Points) -> list[Text]:
    return [key(SYMBOLS[at], f"class{at}", name) for at, name in enumerate(study.data.class_names)]


def block(across: ArrayLike, up: Range, colour: str) -> Trace:
    x, y = np.repeat(across, 2), [up[0], up[1], up[1], up[0]]
    return line("Block", x, y, charts.CLEAR, 0, fill="toself", fillcolor=colour)


def words(study: Points, x: Any, y: Any, texts: list[str], position: str = "top center") -> Trace:
    return {
        "type": "scatter",
        "mode": "text",
        "name": "Labels",
        "x": charts.as_data(x),
        "y": charts.as_data(y),
        "text": texts,
        "textposition": position,
        "textfont": {"color": study.palette.ink, "size": charts.type_size(study) + 2},
    }


def dragging(dial: str, x: Any, y: Any) -> Gesture:
    """The gesture of a handle at (x, y) that turns a dial. A click elsewhere sends the handle there."""
    return Gesture(dial, True, np.array([x]), np.array([y]), np.array([1]))


def figure(
    study: Points,
    name: str,
    title: str,
    axes: tuple[Axis, Axis],
    resting: list[Trace],
    moving: list[Trace],
    keys: list[Text],
    gesture: Gesture | None = None,
) -> View:
    chart = Chart(study, *axes)
    across, up = (axis["title"]["text"] for axis in axes)
    return View(
        name,
        title,
        layers=[chart.with_axes(resting), chart.layer(moving)],
        legend=join(keys),
        describe=f"{title}: {up} against {across}. Its numbers follow the chart.",
        gesture=gesture,
    )
