"""The score z = XW over the data, the floor that it crosses, and each point at its own score."""

from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene import charts
from playground.scene.charts import Chart, line, note
from playground.scene.controls import control
from playground.scene.geometry import Lines, lattice
from playground.scene.notation import axis_title
from playground.scene.readout import join
from playground.scene.study import Range, Study
from playground.scene.tracks import Track, mix, product, rows
from playground.scene.view import Gesture, Layer, Trace, View
from playground.views.boundary import scores_along

SAMPLE = 600
MESH = 28
EYE = (1.68, -1.3, 0.5)


def plane(study: Study) -> View:
    bent, drawn = study.settings.sigmoid, study.drawn(SAMPLE)
    heights = (-0.05, 1.05) if bent else _score_range(study, drawn)
    floor = study.settings.threshold if bent else study.level
    shape = "line" if study.one_feature else "plane"
    if study.run.features.degree > 1:
        shape = "curve" if study.one_feature else "surface"
    build = _side_view if study.one_feature else _scene
    legend = [note(f"The boundary is where it crosses {'p' if bent else 'z'} = {floor:.3g}")]
    if study.settings.tab == "point":
        legend = [note("Arrows: each training point's push, y − p")]
    return View(
        "plane",
        "Probability p = σ(z)" if bent else f"Score {shape} z = XW",
        controls=[control(study.settings, "sigmoid")],
        gesture=None if study.one_feature else Gesture("camera"),
        layers=build(study, drawn, heights, floor),
        legend=join([*legend, charts.sample_note(study, drawn)]),
        describe=f"The model's score as a {shape} over the points. The boundary is where it crosses the floor.",
    )


def _score_range(study: Study, drawn: Ints) -> Range:
    """One range for the whole run, so that the plane tilts and the axis does not."""
    weights = study.run.weights
    some = np.union1d(
        np.linspace(0, len(weights) - 1, 40).astype(int), np.abs(study.run.trained).argmax(axis=0)
    )
    sizes = np.abs(weights[some] @ study.run.features.basis(study.data.X[drawn]).T)
    # Making room for a wild start's last few points would flatten the rest of the run.
    largest = np.quantile(sizes, 0.95, axis=1).max()
    if study.run.features.degree == 1:  # powers throw the outermost points far off at every epoch
        largest = max(largest, sizes[-1].max())
    top = charts.round_up(max(largest, abs(study.level), 1.0))
    return study.axes.steady("z", (-top, top), grow=True)


def _height(study: Study, X: Floats) -> Track:
    link = "sigmoid" if study.settings.sigmoid else "identity"
    return product(study.run.features.basis(X), rows(study.run.weights), link)  # type: ignore[arg-type]


def _point_heights(study: Study, members: Ints) -> Track | Floats:
    """Under σ the points stand at their labels, which is what p is trying to match."""
    if study.settings.sigmoid:
        return study.data.y[members].astype(float)
    return _height(study, study.data.X[members])


def _arrows(study: Study, drawn: Ints, label: int, heights: Range) -> tuple[Track, Floats, Track]:
    """x₁, x₂ and height of an arrow at each training point of a class, as long as its push y − p."""
    members = drawn[(study.data.y[drawn] == label) & ~study.data.test[drawn]]
    # Each arrow is a stroke through its foot, tip, one barb, tip and other barb, then a gap.
    along, aside = np.array([0, 1, 0.75, 1, 0.75, np.nan]), np.array([0, 0, -1, 0, 1, np.nan])
    X = np.repeat(study.data.X[members], len(along), axis=0)
    p = product(study.run.features.basis(X), rows(study.run.weights), "sigmoid")
    length = np.tile(along, len(members)) * (1 if study.settings.sigmoid else 0.25 * np.ptp(heights))
    barb = np.tile(aside, len(members)) * 0.015 * np.ptp(study.frame[0])
    height = mix(length * label, (np.ones(len(X)), _height(study, X)), (-length, p))
    return mix(X[:, 0] + barb * label, (-barb, p)), X[:, -1], height


def _side_view(study: Study, drawn: Ints, heights: Range, floor: float) -> list[Layer]:
    palette, x = study.palette, study.data.X[:, 0]
    upward = charts.axis(study, "p" if study.settings.sigmoid else "z", heights, nticks=5)
    chart = Chart(study, charts.axis(study, axis_title(study, 0), study.frame[0]), upward)
    traces = [line("Score", *scores_along(study, study.settings.sigmoid), palette.ink, 2)]
    for members, trace in charts.point_groups(study, drawn):
        traces.append(trace | {"x": x[members], "y": _point_heights(study, members)})
    if study.settings.tab == "point":
        for label in (0, 1):
            across, _, up = _arrows(study, drawn, label, heights)
            traces.append(line("Push", across, up, palette.of_class(label), 1.5))
    if study.picked is not None:
        traces.append(charts.halo(study, x[[study.picked]], _point_heights(study, np.array([study.picked]))))
    ground = line("Floor", list(study.frame[0]), [floor, floor], palette.muted, 1)
    return [chart.layer(traces, paced=True), chart.with_axes([ground])]


def _scene(study: Study, drawn: Ints, heights: Range, floor: float) -> list[Layer]:
    palette, (x, y) = study.palette, study.data.X.T
    traces = [_floor(study, floor), *_sheet(study, floor)]
    for members, trace in charts.point_groups(study, drawn):
        marker = trace["marker"] | {
            "size": trace["marker"]["size"] * (0.6 if "circle" in trace["marker"]["symbol"] else 0.44)
        }
        if len(members):
            traces.append(
                _spatial(trace | {"marker": marker}, x[members], y[members], _point_heights(study, members))
            )
    if study.settings.tab == "point":
        for label in (0, 1):
            stroke = line("Push", [], [], palette.of_class(label), 3)
            traces.append(_spatial(stroke, *_arrows(study, drawn, label, heights)))
    if study.picked is not None:
        picked = np.array([study.picked])
        mark = charts.dots("Picked point", [], [], palette.accent, 9)
        traces.append(_spatial(mark, x[picked], y[picked], _point_heights(study, picked)))

    # Without a graphics card, grids and tick labels cost more than all the data, so there are few.
    bare = {"showgrid": False, "zeroline": False, "showbackground": False, "showspikes": False}
    ground = bare | {"showticklabels": False}
    upward = {"title": {"text": "p" if study.settings.sigmoid else "z"}, "range": list(heights)}
    ticks = [0, 0.5, 1] if study.settings.sigmoid else [heights[0], 0, heights[1]]
    eye = (
        study.settings.camera
        if len(study.settings.camera) == len(EYE) and any(study.settings.camera)
        else EYE
    )
    scene = {
        "xaxis": ground | {"title": {"text": "x₁"}, "range": list(study.frame[0])},
        "yaxis": ground | {"title": {"text": "x₂"}, "range": list(study.frame[1])},
        "zaxis": bare
        | upward
        | {"tickvals": ticks, "showline": True, "linecolor": palette.muted, "exponentformat": "e"},
        "aspectmode": "manual",
        "aspectratio": {"x": 1.5, "y": 1.5, "z": 0.95},
        "camera": {"eye": dict(zip("xyz", eye, strict=True)), "center": {"x": 0, "y": 0, "z": -0.19}},
        "dragmode": "turntable",
        "hovermode": False,
    }
    layout: dict[str, Any] = charts.base_layout(study) | {
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "scene": scene,
    }
    layout["font"]["size"] = 13  # larger type would crowd the axes, even on a projector
    return [Layer(traces, layout, paced=True)]


def _spatial(trace: Trace, x: Any, y: Any, z: Any) -> Trace:
    return trace | {"type": "scatter3d", "x": x, "y": y, "z": charts.as_data(z), "hoverinfo": "skip"}


def _floor(study: Study, height: float) -> Trace:
    """A wire grid: it hides nothing, and costs less than a see-through sheet."""
    x, y, _ = lattice(study.frame, 7, 7)
    strokes = [((at, y[0]), (at, y[-1]), (np.nan, np.nan)) for at in x]
    strokes += [((x[0], at), (x[-1], at), (np.nan, np.nan)) for at in y]
    across, up = np.concatenate(strokes).T
    wire = line("Floor", [], [], study.palette.tint(study.palette.muted, 0.55), 1.5)
    return _spatial(wire, across, up, np.full(len(up), height))


def _sheet(study: Study, floor: float) -> list[Trace]:
    """The plane or surface, and the boundary where it crosses the floor.

    Always a mesh: Plotly refines a `surface` trace to 120 × 120, which costs three frames without a graphics card.
    """
    palette, straight = study.palette, study.run.features.degree == 1
    side = 2 if straight and not study.settings.sigmoid else MESH
    places = lattice(study.frame, side, side)[2]
    heights, reach = _height(study, places), 0.5 if study.settings.sigmoid else 5
    corner = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
    below, above = (palette.tint(palette.of_class(label), 0.6) for label in (0, 1))
    pale = palette.tint(palette.muted, 0.12)
    # A curved boundary is painted on: a dark band at the height of the floor.
    middle = (
        [[0.5, pale]] if straight else [[0.47, pale], [0.48, palette.ink], [0.52, palette.ink], [0.53, pale]]
    )
    sheet = {
        "type": "mesh3d",
        "name": "Score",
        "x": places[:, 0],
        "y": places[:, 1],
        "z": heights,
        "i": np.append(corner, corner + side + 1),
        "j": np.append(corner + 1, corner + side),
        "k": np.append(corner + side, corner + 1),
        "intensity": heights,
        "colorscale": [[0, below], *middle, [1, above]],
        "cmin": floor - reach,
        "cmax": floor + reach,
        "opacity": 0.62,
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
    }
    if not straight:
        return [sheet]
    x, y = Lines(study.run.weights, study.frame).clipped_ends(study.level)
    return [sheet, _spatial(line("Crossing", [], [], palette.ink, 6), rows(x), rows(y), [floor, floor])]
