"""The points in two dimensions, with their axes and their key: what the decision boundary is drawn on."""

from typing import Any

import numpy as np

from playground.arrays import Ints
from playground.data.generated import MAX_POINTS
from playground.data.moves import offsets
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, overlay
from playground.scene.notation import axis_title, class_phrase, level_ticks
from playground.scene.readout import Text, join
from playground.scene.study import Points
from playground.scene.theme import SYMBOLS
from playground.scene.view import Trace, View
from playground.settings.settings import OWN_SOURCES
from playground.views.handles import point_gesture, tools
from playground.views.pies import pie_note, pies

FEW_VALUES = 4  # a number with no more than these has a tick at each, and none between
LETTERS_ACROSS = 44  # a small chart
SAMPLE = 2000  # of more points than can be generated


def points_alone(study: Points) -> View:
    """Without a model, as while there is nothing to train on."""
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
        drawn = study.sample(MAX_POINTS if len(y) <= MAX_POINTS else SAMPLE)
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


def class_keys(study: Points) -> Text:
    keys = [key(SYMBOLS[at], f"class{at}", class_phrase(study, at)) for at in range(study.data.classes)]
    return join(keys + [key("hollow", "muted", "Test")] * bool(study.data.test.any() and not study.pies))
