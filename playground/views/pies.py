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
from playground.scene.tracks import rows
from playground.scene.view import Trace

SMALLEST, LARGEST = 3.5, 26  # radii, in pixels
ROOM = 150  # half of a small chart's side
MOST_CAPTIONS = (5, 6)  # the places across and up that have room for words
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
        for label in np.flatnonzero(piles.counts[at]).tolist():
            arc = np.linspace(turns[label], turns[label + 1], 8 + int(radii[at]))
            rim = "L".join(
                f"{x:.1f},{y:.1f}" for x, y in radii[at] * np.column_stack([np.sin(arc), np.cos(arc)])
            )
            shapes.append(
                {
                    "type": "path",
                    "path": f"M{'0,0L' * int(piles.counts[at, label] < piles.sizes[at])}{rim}Z",
                    "xsizemode": "pixel",
                    "ysizemode": "pixel",
                    "xanchor": places[at][0],
                    "yanchor": places[at][1],
                    "fillcolor": study.palette.of_class(label),
                    "line": {"color": study.palette.card, "width": 0.8},
                }
            )
    return {"shapes": shapes, "annotations": _captions(study, piles)}


def _captioned(study: Points, piles: Piles) -> bool:
    return all(count <= most for count, most in zip(_distinct(study, piles), MOST_CAPTIONS, strict=False))


def _captions(study: Points, piles: Piles) -> list[dict[str, Any]]:
    if not _captioned(study, piles):
        return []
    each = zip(
        study.places[piles.leaders].tolist(),
        _radii(study, piles),
        piles.shares,
        piles.sizes,
        strict=True,
    )
    return [
        {
            "x": x,
            "y": y,
            "text": f"<b>{share:.0%}</b> of {size:,}",
            "showarrow": False,
            "yanchor": "top",
            "yshift": -radius - 2,
            "font": {"color": study.palette.ink},
        }
        for (x, y), radius, share, size in each
    ]


def pie_note(study: Points, piles: Piles) -> Text:
    figure = "height" if study.one_feature else "figure" * _captioned(study, piles)
    whose = f"with {class_phrase(study, 1)}" if study.data.classes == 2 else "of its commonest class"
    share = f" Its {figure} is the share {whose}." * bool(figure)
    return note(f"A pie is the rows at one place, up to {piles.sizes.max():,}.{share}")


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
