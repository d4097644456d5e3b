"""Marks that stand over the 2-D picture, seen through a camera. player/space.js paints them, in their order.

A mark has a place on the floor, in the data's units, and a value. The layer's profile gives each value its height,
so another profile bends everything at once, and the player glides from one to the other.
"""

import html
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.scene import charts
from playground.scene.notation import axis_title, level_ticks
from playground.scene.study import Points, Range
from playground.scene.theme import FONT
from playground.scene.tracks import Track
from playground.scene.view import Layer, Trace

HOME = (16.0, 30.0)  # degrees: round from the front of the 2-D picture, and up from the floor
TILTS = (2.0, 90.0)
SHORT_NAME = 3  # letters; a longer one is written along its edge, and needs room there
ENDLESS = 1e300  # JSON has no infinity


class Profile(NamedTuple):
    """The height, from −1 to 1, at which each value stands; and the numbers on the upright axis."""

    name: str
    values: Floats
    heights: Floats
    ticks: list[tuple[float, float]]  # a value and the number written there; the first wins where they crowd
    open: bool  # values beyond its ends are off the chart


def faded(colour: str, opacity: float) -> str:
    return f"{colour}{round(255 * opacity):02x}"


def pen(colour: str, width: float) -> dict[str, Any]:
    return {"colour": colour, "width": width}


def sheet(
    name: str,
    values: Track,
    levels: ArrayLike,
    fills: list[str],
    outline: dict[str, Any] | None = None,
    contours: dict[str, Any] | None = None,
    flat_at: float | None = None,
) -> Trace:
    """Values on a square lattice over the frame, with a fill for each band between levels.

    It bends at every level, so a lattice of four corners is enough for a plane under any profile.
    """
    style = {"fills": fills, "outline": outline, "contours": contours, "flat_at": flat_at}
    return {"type": "sheet", "name": name, "values": values, "levels": np.asarray(levels).tolist()} | style


def roof(
    name: str,
    lattice: tuple[Floats, Floats],
    values: Track,
    fills: list[str],
    outlines: list[dict[str, Any]],
    creases: dict[str, Any] | None = None,
    within: Range = (-ENDLESS, ENDLESS),
    flat_at: float | None = None,
    mesh: float = 0,
) -> Trace:
    """The highest of several values at each node, with a fill and an outline for each. `mesh` is a width."""
    style = {
        "fills": fills,
        "outlines": outlines,
        "creases": creases,
        "flat_at": flat_at,
        "mesh": mesh or None,
    }
    x, y = lattice
    return {"type": "roof", "name": name, "x": x, "y": y, "values": values, "within": within} | style


def curve(name: str, x: Floats, values: Track, floor: float, fills: list[str], line: dict[str, Any]) -> Trace:
    """For a side view: filled below and above the floor, with an upright wherever it crosses."""
    style = {"fills": fills, "line": line}
    return {"type": "curve", "name": name, "x": x, "values": values, "floor": floor} | style


@dataclass(frozen=True)
class Places:
    """Places on the floor, each with a value. A mark draws those at the positions `members`, or all."""

    x: Floats
    y: Floats
    values: Track
    floor: float

    def _mark(self, kind: str, name: str, members: Any, **more: Any) -> Trace:
        places = {"x": self.x, "y": self.y, "floor": self.floor, "members": members}
        return {"type": kind, "name": name} | places | more

    def dots(self, like: Trace, members: Any = None, text: str = "") -> Trace:
        """On the floor, with the name and markers of a 2-D trace."""
        return self._mark("dots", like["name"], members, marker=like["marker"], text=text)

    def stems(self, name: str, members: Any, colour: str, width: float, tip: float) -> Trace:
        return self._mark("stems", name, members, values=self.values, tip=tip, **pen(colour, width))

    def arrows(self, name: str, members: Any, rises: Track, colour: str) -> Trace:
        """Upright, from each value. `rises` are heights, whatever the profile."""
        return self._mark("arrows", name, members, values=self.values, rises=rises, **pen(colour, 1.9))


def _written(number: float, digits: int) -> str:
    return f"{number + 0.0:.{digits}g}".replace("-", "−")


def _round_numbers(range_: Range) -> Floats:
    """A few, clear of the corners, where two axes meet."""
    low, high = range_
    power = 10.0 ** np.floor(np.log10((high - low) / 5))
    step = power * next(each for each in (1, 2, 5, 10) if each * power >= (high - low) / 5)
    clear = 0.07 * (high - low)
    return np.arange(np.ceil((low + clear) / step), np.floor((high - clear) / step) + 1) * step


def axes(study: Points, profile: Profile, floor: float) -> list[Trace]:
    colour = study.palette.muted
    rulers: list[Trace] = [
        {
            "type": "ruler",
            "axis": axis,
            "floor": -ENDLESS if study.one_feature else floor,
            "title": html.unescape(axis_title(study, axis)),
            "ticks": level_ticks(study.slice.features[axis])
            or [(at, _written(at, 12)) for at in _round_numbers(study.frame[axis])],
            "colour": colour,
            "grid": None if study.one_feature else pen(faded(colour, 0.2), 0.8),
        }
        for axis in range(1 if study.one_feature else 2)
    ]
    ticks = [(value, _written(number, 3)) for value, number in profile.ticks]
    return [*rulers, {"type": "post", "title": profile.name, "ticks": ticks, "colour": colour}]


def crowded(mark: Trace, most: int) -> Trace:
    """Fades while it has more members than that, so that it never hides the picture."""
    return mark | {"crowd": most}


def layer(study: Points, marks: list[Trace], profile: Profile, extent: Floats) -> Layer:
    """`extent` is the lowest and highest value to keep in sight at each corner, in a lattice's order.

    With one feature it is seen from the side, and cannot be turned.
    """
    heights = np.interp(extent, profile.values, profile.heights)
    # In steps, and only growing during a drag, so that the floor holds still.
    rounded = zip(np.floor(5 * heights[:, 0]) / 5, np.ceil(5 * heights[:, 1]) / 5, strict=True)
    kept = [study.axes.steady(f"corner {at}", each, grow=True) for at, each in enumerate(rounded)]
    em, side_on, asked = charts.type_size(study), study.one_feature, study.settings.camera
    angle = (asked[0], float(np.clip(asked[1], *TILTS))) if len(asked) == len(HOME) else HOME
    turning = {"input": "camera", "angle": angle, "home": HOME, "tilts": TILTS}
    beside = 3.6 if max(len(each.name) for each in study.slice.features) > SHORT_NAME else 2.3
    margins = (2.6, 1, 0.7, 2.6) if side_on else (beside, beside, 0.7, 0.7)
    layout = {
        "camera": turning | {"input": "", "angle": (0, 0), "home": (0, 0)} if side_on else turning,
        "frame": study.frame,
        "profile": {"name": profile.name, "values": profile.values, "heights": profile.heights},
        "extent": [-1, 1] * 4 if side_on else np.ravel(kept).tolist(),
        "open": profile.open,
        "tallness": 0.6,  # of the box, against the floor's width
        "stretch": 100 if side_on else 2.4,  # how far the picture may be pulled one way to fill its card
        "margin": {name: ems * em for name, ems in zip("lrtb", margins, strict=True)},
        "font": {"family": FONT, "size": em},
        "card": study.palette.card,
        "halo": faded(study.palette.card, 0.6),
    }
    return Layer(marks, layout, paced=True)
