"""The decision boundary and the probability shading, round the points of scatter.py."""

from collections.abc import Callable
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.features import FeatureMap
from playground.learning.model import sigmoid
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note, overlay
from playground.scene.geometry import along_axis, lines_of, pairs
from playground.scene.notation import pin_name
from playground.scene.readout import Text, choose, join, say
from playground.scene.study import Study
from playground.scene.theme import PIN_DASHES
from playground.scene.tracks import Track, disagreeing, grid, rows
from playground.scene.view import Trace, View
from playground.views.case import case_controls, case_marks, case_readout
from playground.views.handles import case_handles, hover, line_handles
from playground.views.held import held_note
from playground.views.pies import mostly_wrong, observed_shares
from playground.views.scatter import class_keys, plot_of_points, rows_note
from playground.views.uncertainty import band_key, band_traces

BANDS = (0.3, 0.9, 1.5, 2.1)  # the scores at which the shading deepens: p = 0.57, 0.71, 0.82, 0.89
TRAIL = 5
CROWD = 1000  # above this many points they would hide the line, and marking them every frame would slow it


Edge = Callable[[Study, str, Floats, FeatureMap, str, float, str], Trace]  # as `_edge`


def boundary(study: Study) -> View:
    view, chart, drawn = plot_of_points(study)
    [points] = view.layers
    moving = _trail(study) + edges(study, _edge)
    if study.one_feature:
        moving.append(s_curve(study))
    if study.pies:
        wrong, view.span = mostly_wrong(study, study.pies)
    else:
        wrong = _mistakes(study, drawn)
    shares, share_keys = observed_shares(study)
    points.traces += shares
    stack(study, view, chart, drawn, _shading(study), moving, wrong)
    if band := band_traces(study):
        view.layers.insert(1, chart.layer(band))  # over the shading, and under every mark
    view.legend = join(
        [
            class_keys(study),
            *share_keys,
            _model_keys(study),
            rows_note(study, drawn),
            held_note(study),
            case_readout(study),
        ]
    )
    view.controls += case_controls(study)
    assert view.gesture
    view.gesture.handles[:0] = case_handles(study) + line_handles(study, study.run.weights, study.level)
    view.gesture.hover = hover(study, drawn)
    return view


def edges(study: Study, edge: Edge) -> list[Trace]:
    """The boundary of each pinned run, of the live run, and of the best fit."""
    run, palette = study.run, study.palette
    traces = [
        edge(study, pin_name(at), pin.weights, pin.features, palette.of_pin(at), 2.5, PIN_DASHES[at])
        for at, pin in enumerate(study.pinned)
    ]
    width = 1.5 if study.one_feature else 3
    traces.append(edge(study, "Boundary", run.weights, run.features, palette.ink, width, "solid"))
    if (best := study.fit.weights) is not None:
        traces.append(edge(study, "Best possible", best[None], run.features, palette.good, 2, "dash"))
    return traces


def stack(
    study: Study,
    view: View,
    chart: Chart,
    drawn: Ints,
    shading: list[Trace],
    moving: list[Trace],
    wrong: Trace,
) -> None:
    """Put the run's layers round that of the points."""
    [points] = view.layers
    marks = chart.layer([wrong], paced=len(drawn) > CROWD or bool(study.pies))
    if len(drawn) > CROWD:
        view.layers = [chart.layer(shading), marks, points, chart.layer(moving)]
    else:
        view.layers = [chart.layer(shading + moving), marks, points]
    if case := case_marks(study):
        view.layers.append(chart.layer(case))


def _field(study: Study, weights: Floats, features: FeatureMap) -> dict[str, Any]:
    """The scores over the whole frame, for a contour."""
    x = along_axis(study, 0, 240 if study.one_feature else 52)
    y = np.array(study.frame[1]) if study.one_feature else along_axis(study, 1, 52)
    scores = study.surface_track(features, weights, pairs(x, y))
    return {"type": "contour", "x": x, "y": y, "z": grid(scores, len(x)), "showscale": False}


def _edge(
    study: Study, name: str, weights: Floats, features: FeatureMap, colour: str, width: float, dash: str
) -> Trace:
    """Where the score crosses the threshold's level: a line, or else a contour."""
    if features.degree == 1 and not study.slice.stepped:
        x, y = lines_of(study, weights).ends(study.level)
        return line(name, rows(x, glide=True), rows(y, glide=True), colour, width, dash)
    return _field(study, weights, features) | {
        "name": name,
        "contours": {"start": study.level, "end": study.level, "size": 1, "coloring": "none"},
        "line": {"color": colour, "width": width, "dash": dash, "smoothing": int(not study.slice.stepped)},
    }


def tints(study: Study, label: int) -> list[str]:
    """A shade for each of BANDS."""
    return [study.palette.tint(study.palette.of_class(label), 0.05 * depth) for depth in (1, 2, 3, 4)]


def banded(study: Study, first: float, colours: list[str]) -> Trace:
    """What shades a contour in steps, from the score `first` to the last of BANDS."""
    levels = {"start": first, "end": BANDS[-1] + 1e-9, "size": BANDS[1] - BANDS[0], "showlines": False}
    scale = [[(at + edge) / len(colours), colour] for at, colour in enumerate(colours) for edge in (0, 1)]
    line = {"smoothing": int(not study.slice.stepped)}
    return {"name": "Shading", "contours": levels, "colorscale": scale, "showscale": False, "line": line}


def _shading(study: Study) -> list[Trace]:
    run, sides = study.run, [tints(study, label) for label in (0, 1)]
    if not study.straight:
        colours = [*sides[0][::-1], study.palette.card, *sides[1]]
        return [_field(study, run.weights, run.features) | banded(study, -BANDS[-1], colours)]
    corners = lines_of(study, run.weights).beyond(np.outer((-1, 1), BANDS).ravel())
    if study.near_origin:  # these are most of a whole run's numbers, and they only need to find their pixel
        corners = corners[0].astype(np.float32), corners[1].astype(np.float32)
    area = {"type": "scatter", "mode": "none", "name": "Shading", "fill": "toself"}
    return [
        area | {"x": rows(x, glide=True), "y": rows(y, glide=True), "fillcolor": colour}
        for x, y, colour in zip(*corners, sides[0] + sides[1], strict=True)
    ]


def _trail(study: Study) -> list[Trace]:
    if not study.straight:
        return []
    x, y = lines_of(study, study.run.weights).ends(study.level)
    stride = min(4, max(1, study.run.recipe.epochs // 30))
    return [
        line(
            "Trail",
            rows(x, lag=age * stride, glide=True),
            rows(y, lag=age * stride, glide=True),
            study.palette.ink,
            1.2,
        )
        | {"opacity": 0.36 * (1 - age / (TRAIL + 1))}
        for age in range(1, TRAIL + 1)
    ]


def scores_along(study: Study, bent: bool) -> tuple[Floats, Track]:
    """With one feature: places across the frame, and z or σ(z) at each."""
    x = along_axis(study, 0, 240)
    return x, study.slice_track(x[:, None], "sigmoid" if bent else "identity", glide=True)


def s_curve(study: Study) -> Trace:
    return line("S-curve", *scores_along(study, bent=True), study.palette.ink, 3)


def _mistakes(study: Study, drawn: Ints) -> Trace:
    scores = study.score_track(study.data.X[drawn])
    x, y = (disagreeing(places, scores, study.level, study.data.y[drawn]) for places in study.places[drawn].T)
    return rings(study, drawn, x, y)


def rings(study: Study, drawn: Ints, x: Track, y: Track) -> Trace:
    size = charts.dot_size(study, len(drawn)) * 1.9
    return dots("Misclassified", x, y, study.palette.tint(study.palette.bad, 0.8), size, "circle-open", 1.1)


def run_keys(study: Study) -> list[Text]:
    keys = [key("ring", "bad", "Mostly misclassified" if study.pies else "Misclassified")]
    if study.fit.weights is not None:
        keys.append(key("dash", "good", "Best possible"))
    return keys + [key(PIN_DASHES[at], f"pin{at}", pin_name(at)) for at in range(len(study.pinned))]


def _model_keys(study: Study) -> Text:
    keys = [*run_keys(study), band_key(study)]
    if study.settings.threshold != 0.5:
        keys.append(note(f"Threshold {study.settings.threshold:g}"))
    if study.straight:
        lines = lines_of(study, study.run.weights)
        same = "p is the same all over this picture" if study.slice.others else "every point has the same p"
        remarks = [Text(), overlay("The line is off screen"), overlay(f"No line: {same}")]
        keys.append(choose(np.select([lines.flat, ~lines.in_sight(study.level)], [2, 1]), remarks))
    if study.picked is not None and study.settings.tab != "point":
        z = study.point_score(study.picked)
        summary = "Point {id}: z = {z:.2f}, p = {p:.3f}"
        keys.append(overlay(say(summary, id=study.data.ids[study.picked], z=z, p=sigmoid(z)), "corner"))
    return join(keys)
