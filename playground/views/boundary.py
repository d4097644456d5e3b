"""The points, the probability shading and the decision boundary, in two dimensions."""

from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.generated import MAX_POINTS
from playground.data.moves import offsets
from playground.learning.features import FeatureMap
from playground.learning.model import sigmoid
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note, overlay
from playground.scene.geometry import Lines, lattice
from playground.scene.notation import axis_title, class_phrase, pin_name
from playground.scene.readout import Text, choose, join, say
from playground.scene.study import Points, Study
from playground.scene.theme import PIN_DASHES, SYMBOLS
from playground.scene.tracks import Track, disagreeing, grid, product, rows
from playground.scene.view import Trace, View
from playground.settings.settings import OWN_SOURCES
from playground.views.case import case_controls, case_marks, case_readout
from playground.views.handles import case_handles, hover, line_handles, point_gesture, tools
from playground.views.uncertainty import band_key, band_traces

BANDS = (0.3, 0.9, 1.5, 2.1)  # the scores at which the shading deepens: p = 0.57, 0.71, 0.82, 0.89
TRAIL = 5
CROWD = 1000  # above this many points they would hide the line, and marking them every frame would slow it
SAMPLE = 2000  # of more points than can be generated


def boundary(study: Study) -> View:
    view, chart, drawn = _plot_of_points(study)
    run, palette = study.run, study.palette
    [points] = view.layers
    points.traces[:0] = band_traces(study)
    moving = _trail(study) + [
        _edge(study, pin_name(at), pin.weights, pin.features, palette.of_pin(at), 2.5, PIN_DASHES[at])
        for at, pin in enumerate(study.pinned)
    ]
    moving.append(
        _edge(study, "Boundary", run.weights, run.features, palette.ink, 1.5 if study.one_feature else 3)
    )
    if (best := study.fit.weights) is not None:
        moving.append(_edge(study, "Best possible", best[None], run.features, palette.good, 2, "dash"))
    if study.one_feature:
        moving.append(s_curve(study))
    marks = chart.layer([_mistakes(study, drawn)], paced=len(drawn) > CROWD)
    if len(drawn) > CROWD:
        view.layers = [chart.layer(_shading(study)), marks, points, chart.layer(moving)]
    else:
        view.layers = [chart.layer(_shading(study) + moving), marks, points]
    if case := case_marks(study):
        view.layers.append(chart.layer(case))
    view.legend = join(
        [_class_keys(study), _model_keys(study), charts.sample_note(study, drawn), case_readout(study)]
    )
    view.controls += case_controls(study)
    assert view.gesture
    view.gesture.handles[:0] = case_handles(study) + line_handles(study, run.weights, study.level)
    view.gesture.hover = hover(study, drawn)
    return view


def canvas(study: Points) -> View:
    """The points alone, while there is nothing to train on."""
    view, _, _ = _plot_of_points(study)
    for name in ("xaxis", "yaxis"):
        view.layers[0].layout[name]["showgrid"] = True
    invitation = overlay("Click to add a point") if study.sketch and not len(study.data.y) else Text()
    view.legend = join([_class_keys(study), invitation])
    return view


def _plot_of_points(study: Points) -> tuple[View, Chart, Ints]:
    across, up = study.frame
    if study.one_feature:
        upward = charts.axis(study, "p, and the label y", up, tickvals=[0, 0.5, 1])
    else:
        upward = charts.axis(study, axis_title(study, 1), up)
    chart = Chart(study, charts.axis(study, axis_title(study, 0), across), upward)
    drawn = study.drawn(MAX_POINTS if len(study.data.y) <= MAX_POINTS else SAMPLE)
    x, y = study.places.T
    traces = _tethers(study) + [
        trace | {"x": x[members], "y": y[members]} for members, trace in charts.point_groups(study, drawn)
    ]
    if study.picked is not None:
        traces.append(charts.halo(study, x[[study.picked]], y[[study.picked]]))
    view = View(
        "boundary",
        "Decision boundary",
        controls=tools(study),
        layers=[chart.with_axes(traces)],
        describe=f"{len(y):,} points in two classes, and the boundary at which the model changes its call.",
        gesture=point_gesture(study, drawn),
    )
    return view, chart, drawn


def _tethers(study: Points) -> list[Trace]:
    """From each moved point back to where the data has it."""
    if not study.settings.moved or study.settings.source in OWN_SOURCES:
        return []
    shifts = np.pad(offsets(study.data, study.settings.moved), ((0, 0), (0, int(study.one_feature))))
    now, shifts = study.places[shifts.any(axis=1)], shifts[shifts.any(axis=1)]
    x, y = np.stack([now - shifts, now, np.full_like(now, np.nan)], axis=1).reshape(-1, 2).T
    return [line("Moved", x, y, study.palette.ink, 1.2, "dot")]


def _field(study: Study, weights: Floats, features: FeatureMap) -> dict[str, Any]:
    """The scores over the whole frame, for a contour."""
    x, y, places = lattice(study.frame, *((240, 2) if study.one_feature else (52, 52)))
    scores = product(features.basis(places[:, : study.data.X.shape[1]]), rows(weights, glide=True))
    return {"type": "contour", "x": x, "y": y, "z": grid(scores, len(x)), "showscale": False}


def _edge(
    study: Study,
    name: str,
    weights: Floats,
    features: FeatureMap,
    colour: str,
    width: float,
    dash: str = "solid",
) -> Trace:
    """Where the score crosses the threshold's level: a line, or at higher degrees a contour."""
    if features.degree == 1:
        x, y = Lines(weights, study.frame).ends(study.level)
        return line(name, rows(x, glide=True), rows(y, glide=True), colour, width, dash)
    return _field(study, weights, features) | {
        "name": name,
        "contours": {"start": study.level, "end": study.level, "size": 1, "coloring": "none"},
        "line": {"color": colour, "width": width, "dash": dash},
    }


def _shading(study: Study) -> list[Trace]:
    palette, run = study.palette, study.run
    tints = [
        [palette.tint(palette.of_class(side), 0.05 * depth) for depth in (1, 2, 3, 4)] for side in (0, 1)
    ]
    if run.features.degree > 1:
        colours = [*tints[0][::-1], palette.card, *tints[1]]
        levels = {
            "start": -BANDS[-1],
            "end": BANDS[-1] + 1e-9,
            "size": BANDS[1] - BANDS[0],
            "showlines": False,
        }
        scale = [[(at + edge) / len(colours), colour] for at, colour in enumerate(colours) for edge in (0, 1)]
        return [
            _field(study, run.weights, run.features)
            | {"name": "Shading", "contours": levels, "colorscale": scale}
        ]
    lines, traces = Lines(run.weights, study.frame), []
    for sign, colours in zip((-1, 1), tints, strict=True):
        for band, colour in zip(BANDS, colours, strict=True):
            x, y = (rows(corners, glide=True) for corners in lines.beyond(sign * band))
            traces.append(
                {
                    "type": "scatter",
                    "mode": "none",
                    "name": "Shading",
                    "x": x,
                    "y": y,
                    "fill": "toself",
                    "fillcolor": colour,
                }
            )
    return traces


def _trail(study: Study) -> list[Trace]:
    if study.run.features.degree > 1:
        return []
    x, y = Lines(study.run.weights, study.frame).ends(study.level)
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
    x = np.linspace(*study.frame[0], 240)
    basis = study.run.features.basis(x[:, None])
    return x, product(basis, rows(study.run.weights, glide=True), "sigmoid" if bent else "identity")


def s_curve(study: Study) -> Trace:
    return line("S-curve", *scores_along(study, bent=True), study.palette.ink, 3)


def _mistakes(study: Study, drawn: Ints) -> Trace:
    scores = product(study.run.features.basis(study.data.X[drawn]), rows(study.run.weights))
    x, y = (disagreeing(places, scores, study.level, study.data.y[drawn]) for places in study.places[drawn].T)
    size = charts.dot_size(study, len(drawn)) * 1.9
    return dots("Misclassified", x, y, study.palette.tint(study.palette.bad, 0.8), size, "circle-open", 1.1)


def _class_keys(study: Points) -> Text:
    keys = [key(SYMBOLS[at], f"class{at}", class_phrase(study, at)) for at in (0, 1)]
    return join(keys + [key("hollow", "muted", "Test")] * bool(study.data.test.any()))


def _model_keys(study: Study) -> Text:
    keys = [key("ring", "bad", "Misclassified")]
    if study.fit.weights is not None:
        keys.append(key("dash", "good", "Best possible"))
    keys.append(band_key(study))
    keys += [key(PIN_DASHES[at], f"pin{at}", pin_name(at)) for at in range(len(study.pinned))]
    if study.settings.threshold != 0.5:
        keys.append(note(f"Threshold {study.settings.threshold:g}"))
    if study.run.features.degree == 1:
        lines = Lines(study.run.weights, study.frame)
        remarks = [Text(), overlay("The line is off screen"), overlay("No line: every point has the same p")]
        keys.append(choose(np.select([lines.flat, ~lines.in_sight(study.level)], [2, 1]), remarks))
    if study.picked is not None and study.settings.tab != "point":
        z = study.point_score(study.picked)
        summary = "Point {id}: z = {z:.2f}, p = {p:.3f}"
        keys.append(overlay(say(summary, id=study.data.ids[study.picked], z=z, p=sigmoid(z)), "corner"))
    return join(keys)
