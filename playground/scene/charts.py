"""Plotly pieces that the views share. Plain dicts: building go.Figure objects would cost more than training."""

import html
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene.readout import Text, say
from playground.scene.study import Points, Range
from playground.scene.theme import FONT, SYMBOLS
from playground.scene.view import Layer, Trace

CLEAR = "rgba(0,0,0,0)"
UPRIGHT = -90  # the angle of names that have no room side by side
TITLE_ROOM = 1.5  # for an axis's title, in ems


def label(text: str) -> str:
    """Users' text for a Plotly label, which would otherwise render some HTML."""
    return html.escape(text if len(text) <= 40 else text[:39] + "…", quote=False)


def type_size(study: Points) -> int:
    return 17 if study.settings.present else 13


def axis(study: Points, title: str, range_: Range, **more: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 2, "font": {"size": type_size(study) + 1}},
        "range": list(range_),
        "type": "linear",
        "showgrid": False,
        "zeroline": False,
        "ticks": "",
        "showline": True,
        "linecolor": study.palette.rule,
        "gridcolor": study.palette.rule,
        "ticklabelstandoff": 2,
        "exponentformat": "power",
        "minexponent": 5,
        "nticks": 7,
    } | more


def base_layout(study: Points) -> dict[str, Any]:
    return {
        "font": {"family": FONT, "size": type_size(study), "color": study.palette.muted},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": False,
    }


class Chart:
    """A pair of axes, and layers that line up on them."""

    def __init__(self, study: Points, across: dict[str, Any], up: dict[str, Any]) -> None:
        em = type_size(study)
        wide_ticks = up["type"] == "log" or not 0.2 < max(map(abs, up["range"])) < 300
        below, beside = (TITLE_ROOM * bool(each["title"]["text"]) for each in (across, up))
        ticks = 3.4 if wide_ticks else 2.3
        if names := up.get("ticktext"):
            ticks = max(ticks, 0.8 + 0.5 * max(map(len, names)))
        below += 4.5 * (across.get("tickangle") == UPRIGHT)
        margin = {"l": (beside + ticks) * em, "r": em, "t": 6, "b": (below + 1.6) * em}
        self._layout = base_layout(study) | {"margin": margin}
        self._axes = {"xaxis": across, "yaxis": up}

    def with_axes(self, traces: list[Trace]) -> Layer:
        return Layer(traces, self._layout | self._axes)

    def layer(self, traces: list[Trace], paced: bool = False) -> Layer:
        hidden = {
            name: {"range": shown["range"], "type": shown["type"], "visible": False}
            for name, shown in self._axes.items()
        }
        return Layer(traces, self._layout | hidden, paced)


def as_data(values: Any) -> Any:
    """The player swaps arrays and tracks in place, but redraws the whole figure when a list changes."""
    return np.array(values, dtype=float) if isinstance(values, list) else values


def line(name: str, x: Any, y: Any, colour: str, width: float = 2, dash: str = "solid", **more: Any) -> Trace:
    style = {"color": colour, "width": width, "dash": dash}
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": as_data(x),
        "y": as_data(y),
        "line": style,
    } | more


def dots(
    name: str, x: Any, y: Any, colour: str, size: float, symbol: str = "circle", edge: float = 0
) -> Trace:
    marker = {"color": colour, "size": size, "symbol": symbol, "line": {"width": edge, "color": colour}}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": as_data(x),
        "y": as_data(y),
        "marker": marker,
    }


def dot_size(study: Points, count: int) -> float:
    size = 10 if count <= 60 else 7.5 if count <= 600 else 5.5 if count <= 2000 else 4
    return size * (1.25 if study.settings.present else 1)


def point_groups(study: Points, rows: Ints) -> list[tuple[Ints, Trace]]:
    """The rows of each class and split, and a marker trace without coordinates for each. Test points are hollow."""
    data, groups = study.data, []
    for held_out in (False, True):
        for which in range(data.classes):
            members = rows[(data.y[rows] == which) & (data.test[rows] == held_out)]
            name = f"Class {which}" + " (test)" * held_out
            symbol = SYMBOLS[which] + "-open" * held_out
            size = dot_size(study, len(rows))
            groups.append(
                (members, dots(name, [], [], study.palette.of_class(which), size, symbol, 1.4 * held_out))
            )
    return groups


def halo(study: Points, x: Any, y: Any) -> Trace:
    """The mark of the point under study."""
    return dots("Picked point", x, y, study.palette.accent, 22, "circle-open", 3)


def key(shape: str, colour: str, text: Text | str) -> Text:
    """A legend entry. `shape` is a class in the player's CSS and `colour` a field of the palette."""
    swatch = '<span class="lp-key"><i class="lp-{shape}" style="color:var(--lp-{colour})"></i>{text}</span>'
    return say(swatch, shape=shape, colour=colour, text=text)


def note(text: Text | str) -> Text:
    return say('<span class="lp-note">{text}</span>', text=text)


def overlay(text: Text | str, where: str = "middle") -> Text:
    """A remark that floats over the chart, so that its coming and going moves nothing."""
    return say('<span class="lp-overlay lp-{where}">{text}</span>', where=where, text=text)


def sample_note(study: Points, rows: Ints) -> Text:
    total = len(study.data.y)
    return note(f"Drawing a sample of {len(rows):,} of {total:,} points") if len(rows) < total else Text()


def round_up(value: float) -> float:
    """The next round number, so that an axis stays put while its data moves a little."""
    power = 10.0 ** np.floor(np.log10(value))
    return float(power * next(step for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15) if step * power >= value))


def thinned(values: Floats, most: int = 1200) -> tuple[Ints, Floats]:
    """Epochs and values of a long curve, keeping each stretch's low and high so that no oscillation is hidden."""
    epochs = np.arange(len(values))
    if len(values) > most:
        width = -(-2 * len(values) // most)
        stretches = np.pad(values, (0, -len(values) % width), mode="edge").reshape(-1, width)
        extremes = np.stack([stretches.argmin(axis=1), stretches.argmax(axis=1)]) + epochs[::width]
        epochs = np.union1d(extremes, epochs[[0, -1]])
    return epochs, values[epochs]
