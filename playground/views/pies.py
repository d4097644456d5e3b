"""Rows at one place as a pie of their classes, and the observed shares beside an S-curve."""

from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.scene import charts
from playground.scene.charts import dots, key, note
from playground.scene.notation import class_phrase
from playground.scene.piles import Piles
from playground.scene.readout import Text
from playground.scene.study import Points, Study
from playground.scene.theme import SYMBOLS
from playground.scene.tracks import rows
from playground.scene.view import Trace

SMALLEST, LARGEST = 3.5, 26  # radii, in pixels
SMALLEST_SYMBOL, LARGEST_SYMBOL = 2, 5
# The turn at which a symbol has its first corner, and how far out each corner is.
OUTLINES = {
    "circle": (0, [0.8] * 12),
    "diamond": (0, [1.0] * 4),
    "square": (1 / 8, [1.0] * 4),
    "triangle-up": (0, [1.0] * 3),
    "star": (0, [1.0, 0.45] * 5),
    "triangle-down": (1 / 2, [1.0] * 3),
}
ROOM = 150  # half of a small chart's side
# For words under the pies or beside them: the most places, across and up, that leave room.
MOST_CAPTIONS = {"under": (5, 4), "beside": (3, 6)}
MOST_BINS, BIN_ROWS = 10, 7


def _distinct(study: Points, piles: Piles) -> list[int]:
    return [len(np.unique(along)) for along in study.slice.places[piles.leaders].T]


def _radii(study: Points, piles: Piles) -> Floats:
    largest = np.clip(0.55 * ROOM / max(_distinct(study, piles)), 10, LARGEST)
    return np.maximum(largest * np.sqrt(piles.sizes / piles.sizes.max()), SMALLEST)


def pies(study: Points, piles: Piles) -> dict[str, Any]:
    """For a chart's layout, as only its shapes can be sized in pixels. Small pies lie on top."""
    places, radii, shapes = study.places[piles.leaders].tolist(), _radii(study, piles), []
    for at in np.argsort(-radii, kind="stable"):
        turns = 2 * np.pi * np.append(0, piles.counts[at].cumsum()) / piles.sizes[at]
        pie = {"type": "path", "xsizemode": "pixel", "ysizemode": "pixel"}
        pie |= {"xanchor": places[at][0], "yanchor": places[at][1]}
        symbols = ""
        for label in np.flatnonzero(piles.counts[at]).tolist():
            start, end, is_whole = turns[label], turns[label + 1], piles.counts[at, label] == piles.sizes[at]
            rim = radii[at] * _clockwise(np.linspace(start, end, 8 + int(radii[at])))
            edge = {"color": study.palette.card, "width": 0.8}
            path = _path(rim if is_whole else np.vstack([[0, 0], rim]))
            shapes.append(pie | {"path": path, "fillcolor": study.palette.of_class(label), "line": edge})
            symbols += _symbol(label, radii[at], start, end, is_whole)
        if symbols:
            shapes.append(pie | {"path": symbols, "fillcolor": study.palette.card, "line": {"width": 0}})
    return {"shapes": shapes, "annotations": _captions(study, piles)}


def _clockwise(turns: Floats) -> Floats:
    """Points of the unit circle, from its top."""
    return np.column_stack([np.sin(turns), np.cos(turns)])


def _path(corners: Floats) -> str:
    return "M" + "L".join(f"{x:.1f},{y:.1f}" for x, y in corners.tolist()) + "Z"


def _symbol(label: int, radius: float, start: float, end: float, is_whole: bool) -> str:
    """The class's shape in the roomiest part of its slice, so that colour is not all that tells them apart."""
    sine = np.sin(min(end - start, np.pi) / 2)
    room = radius if is_whole else radius * sine / (1 + sine)
    if (size := min(0.7 * room, LARGEST_SYMBOL)) < SMALLEST_SYMBOL:
        return ""
    first, reaches = OUTLINES[SYMBOLS[label]]
    outline = _clockwise(2 * np.pi * (first + np.arange(len(reaches)) / len(reaches))) * np.c_[reaches]
    return _path((radius - room) * _clockwise(np.array([start + end]) / 2) + size * outline)


def _caption_side(study: Points, piles: Piles) -> str:
    """Or nothing, where there is no room or a curve for each class would run through the words."""
    if study.one_feature and study.data.classes > 2:
        return ""
    across, up = (*_distinct(study, piles), 1)[:2]
    return next((side for side, most in MOST_CAPTIONS.items() if across <= most[0] and up <= most[1]), "")


def _captions(study: Points, piles: Piles) -> list[dict[str, Any]]:
    if not (side := _caption_side(study, piles)):
        return []
    places, captions = study.places[piles.leaders].tolist(), []
    for (x, y), radius, share, size in zip(
        places, _radii(study, piles), piles.shares, piles.sizes, strict=True
    ):
        caption = {"x": x, "y": y, "showarrow": False, "font": {"color": study.palette.ink}}
        if side == "under":
            caption |= {"text": f"<b>{share:.0%}</b> of {size:,}", "yanchor": "top", "yshift": -radius - 2}
        else:
            caption |= {"text": f"<b>{share:.0%}</b><br>of {size:,}", "xanchor": "left", "xshift": radius + 3}
            caption |= {"yanchor": "middle", "align": "left"}
        captions.append(caption)
    return captions


def pie_note(study: Points, piles: Piles) -> Text:
    words = f"The largest pie has {piles.sizes.max():,} cases."
    share = f"its share of “{class_phrase(study, 1)}”"
    if study.data.classes > 2:
        share = "the share of its commonest class"
    if study.one_feature:
        words += f" A pie’s height is {share}."
    elif side := _caption_side(study, piles):
        words += f" {side.capitalize()} each is {share}."
    return note(words)


def mostly_wrong(study: Study, piles: Piles) -> tuple[Trace, tuple[int, int] | None]:
    """A ring round each pie in which most rows are misclassified, and the view's span."""
    if study.slice.others:
        members, counts = np.arange(len(piles.of_row)), np.ones_like(piles.of_row)
    else:  # rows at one place have one score
        members, counts = piles.members[piles.counts > 0], piles.counts[piles.counts > 0]
    epochs, span = study.window(len(piles.counts) + len(members) // 16)
    basis, labels, own = study.basis(study.data.X[members]), study.data.y[members], piles.of_row[members]
    calls = (study.run.model.calls(W, basis, study.level) for W in study.run.weights[epochs])
    wrong = np.array([np.bincount(own, (each != labels) * counts) for each in calls])
    x, y = study.places[piles.leaders].T
    across = rows(np.where(2 * wrong > piles.sizes, x, np.nan), epochs.start)
    ring = dots("Misclassified", across, y, study.palette.bad, 0, "circle-open", 1.3)
    ring["marker"]["size"] = (2 * _radii(study, piles) + 6).round().tolist()
    return ring, span


def observed_shares(study: Points) -> tuple[list[Trace], list[Text]]:
    """With one feature drawn: the share of class 1 among rows that lie near each other, and its key."""
    bins = min(MOST_BINS, len(study.data.y) // BIN_ROWS)
    if not study.one_feature or study.pies or bins < 3:
        return [], []

    def shares() -> Floats:
        x = study.places[:, 0]
        # Bins of about equal counts would leave the tail, where a rare class lives, to a single one.
        edges = np.linspace(x.min(), x.max(), bins + 1)[1:-1]
        which = np.searchsorted(edges, x)
        sizes, sums, ones = (np.bincount(which, each) for each in (None, x, study.data.y))
        return np.array([sums, ones])[:, sizes > 0] / sizes[sizes > 0]

    x, share = study.memo("shares", (study.data, study.slice.drawn), shares)
    size = 0.75 * charts.type_size(study)
    mark = dots("Observed share", x, share, study.palette.test, size, "square")
    return [mark], [key("square", "test", f"Observed share, in {bins} even stretches")]
