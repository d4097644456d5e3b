"""Tracks: values that change with the epoch. Python tabulates them; player/tracks.js looks them up.

A track can stand for any array attribute of a trace, or for a number in a readout.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Track:
    op: str
    args: dict[str, Any]


def rows(table: ArrayLike, first: int = 0, lag: int = 0, glide: bool = False) -> Track:
    """The row for this epoch, or for `lag` epochs ago. Row 0 is epoch `first`; past its ends the table rests.

    With `glide`, playback moves smoothly from row to row.
    """
    array = np.asarray(table)
    width = array.size // len(array)
    return Track("rows", {"table": array.ravel(), "width": width, "first": first + lag, "glide": glide})


def product(basis: ArrayLike, weights: Track, link: Literal["identity", "sigmoid"] = "identity") -> Track:
    """link(basis @ weights), where a table would be too big: every point's score, or a grid."""
    return Track("product", {"basis": np.ravel(basis), "of": weights, "link": link})


def mix(constant: ArrayLike, *terms: tuple[ArrayLike, Track]) -> Track:
    """constant + Σ factor·track, element by element."""
    return Track("mix", {"constant": np.ravel(constant), "terms": [(np.ravel(by), of) for by, of in terms]})


def disagreeing(values: ArrayLike, scores: Track, level: float, expected: ArrayLike) -> Track:
    """Those of `values` at which `scores >= level` is not as `expected`."""
    return Track(
        "disagreeing",
        {"values": np.ravel(values), "of": scores, "level": level, "expected": np.ravel(expected)},
    )


def grid(flat: Track, columns: int) -> Track:
    """`flat` cut into rows, for a contour or a surface."""
    return Track("grid", {"of": flat, "columns": columns})
