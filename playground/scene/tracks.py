"""Tracks: values that change with the epoch. Python tabulates them; player/tracks.js looks them up.

A track can stand for any array attribute of a trace, or for a number in a readout.
"""

from typing import Any, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

LinkFunction = Literal["identity", "sigmoid"]
NARROW, TALL = 3, 100  # columns, and rows


class Track(Struct, frozen=True):
    op: str
    args: dict[str, Any]


class EpochRows:
    """A row an epoch, from epoch `first`. The wire can send part of it."""

    def __init__(self, values: ArrayLike, first: int) -> None:
        array = np.asarray(values)
        self.values, self.first = array.reshape(len(array), -1), first

    def within(self, span: tuple[int, int] | None) -> tuple[np.ndarray, int]:
        """The rows that those epochs look up, and the epoch of the first."""
        if span is None:
            return self.values, self.first
        low = min(max(span[0] - self.first, 0), len(self.values) - 1)
        high = max(span[1] - self.first, 0)
        return self.values[low : high + 2], self.first + low


def rows(table: ArrayLike, first: int = 0, lag: int = 0, glide: bool = False) -> Track:
    """The row for this epoch, or for `lag` epochs ago. Row 0 is epoch `first`; past its ends the table rests.

    With `glide`, playback moves smoothly from row to row.
    """
    return Track("rows", {"table": EpochRows(table, first + lag), "glide": glide})


def _flat(table: ArrayLike) -> Track | np.ndarray:
    """Its rows end to end. A tall, narrow table goes by columns, as the points' x and y are on the wire already."""
    array = np.asarray(table)
    if array.ndim == 2 and array.shape[1] <= NARROW and len(array) >= TALL:
        return Track("sideBySide", {"columns": list(array.T)})
    return array.ravel()


def product(basis: ArrayLike, weights: Track, link: LinkFunction = "identity", columns: int = 1) -> Track:
    """link(basis @ weights), where a table would be too big: every point's score, or a grid."""
    return Track("product", {"basis": _flat(basis), "of": weights, "link": link, "columns": columns})


def log_odds(scores: Track, classes: int, only: int | None = None, link: LinkFunction = "identity") -> Track:
    """Of rows with a score a class: every class's log-odds against the rest, or one's. σ of that is its softmax."""
    return Track("logOdds", {"of": scores, "columns": classes, "only": only, "link": link})


def highest(scores: Track, classes: int) -> Track:
    """The class that each such row is called."""
    return Track("highest", {"of": scores, "columns": classes})


def creases(x: ArrayLike, y: ArrayLike, scores: Track) -> tuple[Track, Track]:
    """x and y of the lines along which that changes, from the scores at every pair of `x` and `y`."""
    lattice = {"x": np.ravel(x), "y": np.ravel(y), "of": scores}
    return Track("creases", lattice | {"axis": 0}), Track("creases", lattice | {"axis": 1})


def mix(constant: ArrayLike, *terms: tuple[ArrayLike, Track]) -> Track:
    """constant + Σ factor·track, element by element."""
    return Track("mix", {"constant": np.ravel(constant), "terms": [(np.ravel(by), of) for by, of in terms]})


def disagreeing(values: ArrayLike, scores: Track, level: float | None, expected: ArrayLike) -> Track:
    """Those of `values` at which `scores >= level` is not as `expected`; without a level, `scores` itself."""
    return Track(
        "disagreeing",
        {"values": np.ravel(values), "of": scores, "level": level, "expected": np.ravel(expected)},
    )


def grid(flat: Track, columns: int) -> Track:
    """`flat` cut into rows, for a contour or a surface."""
    return Track("grid", {"of": flat, "columns": columns})


def written(values: Track, format_: str, around: str = "") -> Track:
    """A trace's `text`: each number in one of a readout's formats, between two of `around`."""
    return Track("written", {"of": values, "format": format_, "around": around})


def pointer() -> Track:
    """For a gesture's hover: the place under the pointer, or that of the point under it."""
    return Track("pointer", {})


def of_point(values: ArrayLike) -> Track:
    """For a gesture's hover: of a value or a row for each of its points, the one under the pointer."""
    return Track("ofPoint", {"values": _flat(values), "width": int(np.prod(np.shape(values)[1:]))})


def polynomial(
    place: Track | ArrayLike,
    centre: ArrayLike,
    spread: ArrayLike,
    terms: list[tuple[int, ...]],
    weights: Track,
    columns: int = 1,
    link: LinkFunction = "identity",
) -> Track:
    """link(Σ weight·term), where a term multiplies those of (place − centre) / spread.

    For a place that cannot be known ahead; or for a row of places each, which outlast a change of the scaling.
    """
    scaling = {"centre": np.ravel(centre), "spread": np.ravel(spread)}
    at = place if isinstance(place, Track) else np.ravel(place)
    return Track(
        "polynomial",
        {"place": at, "terms": terms, "of": weights, "columns": columns, "link": link, **scaling},
    )
