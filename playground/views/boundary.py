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
from playground.scene.geometry import Lines, along_axis, pairs
from playground.scene.notation import axis_title, class_phrase, level_ticks, pin_name
from playground.scene.readout import Text, choose, join, say
from playground.scene.study import Points, Study
from playground.scene.theme import PIN_DASHES, SYMBOLS
from playground.scene.tracks import Track, disagreeing, grid, rows
from playground.scene.view import Trace, View
from playground.settings.settings import OWN_SOURCES
from playground.views.case import case_controls, case_marks, case_readout
from playground.views.handles import case_handles, hover, line_handles, point_gesture, tools
from playground.views.held import held_note
from playground.views.pies import mostly_wrong, observed_shares, pie_note, pies
from playground.views.uncertainty import band_key, band_traces

BANDS = (0.3, 0.9, 1.5, 2.1)  # the scores at which the shading deepens: p = 0.57, 0.71, 0.82, 0.89
TRAIL = 5
FEW_VALUES = 4  # a number with no more than these has a tick at each, and none between
LETTERS_ACROSS = 44  # a small chart
CROWD = 1000  # above this many points they would hide the line, and marking them every frame would slow it
SAMPLE = 2000  # of more points than can be generated


def boundary(study: Study) -> View:
    view, chart, drawn = plot_of_points(study)
    run, palette = study.run, study.palette
    [points] = view.layers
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
    view.gesture.handles[:0] = case_handles(study) + line_handles(study, run.weights, study.level)
    view.gesture.hover = hover(study, drawn)
    return view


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


def canvas(study: Points) -> View:
    """The points alone, while there is nothing to train on."""
    view, _, _ = plot_of_points(study)
    for name in ("xaxis", "yaxis"):
        view.layers[0].layout[name]["showgrid"] = True
    invitation = overlay("Click to add a point") if study.sketch and not len(study.data.y) else Text()
    view.legend = join([class_keys(study), invitation, pie_note(study, study.pies) if study.pies else Text()])
    return view


def _feature_axis(study: Points, axis: int) -> dict[str, Any]:
    made = charts.axis(study, axis_title(study, axis), study.frame[axis])
    if ticks := level_ticks(study.slice.features[axis]):
        made |= {"tickvals": [at for at, _ in ticks], "ticktext": [charts.label(name) for _, name in ticks]}
        crowded = axis == 0 and len(ticks) * (1 + max(len(name) for _, name in ticks)) > LETTERS_ACROSS
        made["tickangle"] = charts.UPRIGHT * crowded
    elif study.pies and len(values := np.unique(study.places[study.pies.leaders, axis])) <= FEW_VALUES:
        made["tickvals"] = values.tolist()
    return made


def rows_note(study: Points, drawn: Ints) -> Text:
    return pie_note(study, study.pies) if study.pies else charts.sample_note(study, drawn)


def plot_of_points(study: Points) -> tuple[View, Chart, Ints]:
    if study.one_feature:
        title = "p, and the label y" if study.data.classes == 2 else "p, and a row for each class"
        title = "p, and the observed share" if study.pies else title
        upward = charts.axis(study, title, study.frame[1], tickvals=[0, 0.5, 1])
    else:
        upward = _feature_axis(study, 1)
    chart = Chart(study, _feature_axis(study, 0), upward)
    x, y = study.places.T
    traces = _tethers(study)
    if study.pies:
        drawn = study.pies.leaders
        traces.append(dots("Places", x[drawn], y[drawn], charts.CLEAR, 1))
    else:
        drawn = study.drawn(MAX_POINTS if len(y) <= MAX_POINTS else SAMPLE)
        groups = charts.point_groups(study, drawn)
        traces += [trace | {"x": x[members], "y": y[members]} for members, trace in groups]
    if study.picked is not None:
        traces.append(charts.halo(study, x[[study.picked]], y[[study.picked]]))
    view = View(
        "boundary",
        "Decision boundary",
        controls=tools(study),
        layers=[chart.with_axes(traces)],
        describe=f"{len(y):,} points in {study.data.classes} classes, and where the model changes its call.",
        gesture=point_gesture(study, drawn),
        style="with-tools" * bool(study.sketch),
    )
    if study.pies:
        view.layers[0].layout |= pies(study, study.pies)
    return view, chart, drawn


def _tethers(study: Points) -> list[Trace]:
    """From each moved point back to where the data has it."""
    if not study.settings.moved or study.settings.source in OWN_SOURCES:
        return []
    shifts = offsets(study.data, study.settings.moved)[:, study.slice.drawn]
    shifts = np.pad(shifts, ((0, 0), (0, int(study.one_feature))))
    now, shifts = study.places[shifts.any(axis=1)], shifts[shifts.any(axis=1)]
    x, y = np.stack([now - shifts, now, np.full_like(now, np.nan)], axis=1).reshape(-1, 2).T
    return [line("Moved", x, y, study.palette.ink, 1.2, "dot")]


def _field(study: Study, weights: Floats, features: FeatureMap) -> dict[str, Any]:
    """The scores over the whole frame, for a contour."""
    x = along_axis(study, 0, 240 if study.one_feature else 52)
    y = np.array(study.frame[1]) if study.one_feature else along_axis(study, 1, 52)
    scores = study.surface_track(features, weights, pairs(x, y))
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
    """Where the score crosses the threshold's level: a line, or else a contour."""
    if features.degree == 1 and not study.slice.stepped:
        x, y = Lines(study.slice.line(weights), study.frame).ends(study.level)
        return line(name, rows(x, glide=True), rows(y, glide=True), colour, width, dash)
    return _field(study, weights, features) | {
        "name": name,
        "contours": {"start": study.level, "end": study.level, "size": 1, "coloring": "none"},
        "line": {"color": colour, "width": width, "dash": dash, "smoothing": int(not study.slice.stepped)},
    }


def _lines(study: Study) -> Lines:
    return Lines(study.slice.line(study.run.weights), study.frame)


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
    lines, traces = _lines(study), []
    for sign, colours in zip((-1, 1), sides, strict=True):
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
    if not study.straight:
        return []
    x, y = _lines(study).ends(study.level)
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


def class_keys(study: Points) -> Text:
    keys = [
        key("circle" if study.pies else SYMBOLS[at], f"class{at}", class_phrase(study, at))
        for at in range(study.data.classes)
    ]
    return join(keys + [key("hollow", "muted", "Test")] * bool(study.data.test.any() and not study.pies))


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
        lines = _lines(study)
        same = "p is the same all over this picture" if study.slice.others else "every point has the same p"
        remarks = [Text(), overlay("The line is off screen"), overlay(f"No line: {same}")]
        keys.append(choose(np.select([lines.flat, ~lines.in_sight(study.level)], [2, 1]), remarks))
    if study.picked is not None and study.settings.tab != "point":
        z = study.point_score(study.picked)
        summary = "Point {id}: z = {z:.2f}, p = {p:.3f}"
        keys.append(overlay(say(summary, id=study.data.ids[study.picked], z=z, p=sigmoid(z)), "corner"))
    return join(keys)
