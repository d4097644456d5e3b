"""What the pointer can take hold of in the decision boundary, and what it is told there.

engine/actions/gestures.py has what each movement does.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from playground.arrays import Floats, Ints
from playground.scene import icons
from playground.scene.controls import Control, button, control, segments
from playground.scene.geometry import lines_of
from playground.scene.notation import class_phrase, shortened, symbol, value_format
from playground.scene.readout import Text, choose, join, number, say
from playground.scene.study import Points, Study
from playground.scene.tracks import Track, mix, of_point, pointer, polynomial, product, rows
from playground.scene.view import Gesture, Handle
from playground.views.case import case_places

INSET = 0.12  # of the line's length, from the frame's edge to the handle that turns it


def point_gesture(study: Points, drawn: Ints) -> Gesture:
    name, drags = "edit" if study.sketch else "pick", bool(study.sketch) or study.moves_points
    x, y = study.places[drawn].T
    gesture = Gesture(name, drags, x, y, study.data.unique_ids[drawn])
    if drags and study.picked is not None:
        id_, at = int(study.data.ids[study.picked]), rows(study.places[[study.picked]])
        gesture.handles.append(Handle(name, at, f"Point {id_}. The arrow keys move it.", id=id_))
    return gesture


def case_handles(study: Study) -> list[Handle]:
    if study.case is None:
        return []
    at = rows(case_places(study, study.case), glide=True)
    return [Handle("move-case", at, "The ? case. The arrow keys move it.", "Drag to move the case")]


def line_handles(study: Study, weights: Floats, level: float) -> list[Handle]:
    """For the line on which `weights`, a row an epoch, score `level`. A curve has none."""
    if not study.moves_line or not study.straight:
        return []
    ends = np.stack(lines_of(study, weights).clipped_ends(level), axis=2)

    def along(share: float) -> Track:
        return rows((1 - share) * ends[:, 0] + share * ends[:, 1], glide=True)

    line, middle = [rows([level]), rows(weights)], along(0.5)
    slides = "Middle of the line. The arrow keys slide it."
    handles = [Handle("slide-line", middle, slides, "Drag to slide the line", "slides", line)]
    if not study.one_feature:
        for which, end, share in (("One", -1, INSET), ("The other", 1, 1 - INSET)):
            turns, carries = f"{which} end of the line. The arrow keys turn it.", [*line, middle, rows([end])]
            handles.append(
                Handle("turn-line", along(share), turns, "Drag to turn the line", "turns", carries)
            )
    return [*handles, Handle("slide-line", rows(ends, glide=True), carries=line)]


class Wording(NamedTuple):
    """What the model says of a place, and of a point, given its z."""

    of_place: Callable[[Track], Text]
    of_point: Callable[[Track], Text]


def hover(study: Study, drawn: Ints, wording: Wording) -> tuple[Text, Text]:
    """What is said of any place, and of a point."""
    return _of_place(study, wording), _of_point(study, drawn, wording)


def _score(study: Study, row: Track) -> Track:
    """z for a row of X that only the pointer can tell."""
    features, width = study.run.features, study.data.X.shape[1]
    # Weights of a line are shown in the data's own units.
    scaling = (
        (np.zeros(width), np.ones(width)) if features.degree == 1 else (features.centre, features.spread)
    )
    return polynomial(row, *scaling, features.terms, rows(study.run.weights), study.columns)


def _of_place(study: Study, wording: Wording) -> Text:
    if any(feature.levels for feature in study.slice.features):  # no case lies between two levels
        anywhere = say("The deeper the shade, the surer the model")
    else:
        moves = np.zeros((study.data.X.shape[1], 2))
        moves[study.slice.columns, range(len(study.slice.drawn))] = 1
        row = mix(study.slice.rows_at(np.zeros((1, 2))), (np.ones(len(moves)), product(moves, pointer())))
        anywhere = wording.of_place(_score(study, row))
    if study.offers_case and study.case is None and not (study.sketch or study.settings.point):
        return join([anywhere, say('<small class="lp-spare">Click to put a ? case here</small>')])
    return anywhere


def _of_point(study: Study, drawn: Ints, wording: Wording) -> Text:
    data, piles, values = study.data, study.piles, []
    for feature, unit in zip(study.slice.features, np.eye(2), strict=False):
        along = product(unit, pointer())
        if feature.levels and not study.sketch:
            value = choose(along, [say("{name}", name=shortened(name)) for name in feature.levels])
        else:
            value = number(along, value_format(study, 4))
        values.append(say("{x} = {value}", x=symbol(study, feature), value=value))
    # The basis is on the wire already, for the mistakes.
    basis = study.basis(data.X[drawn])
    width = basis.shape[1]
    each: list[tuple[int, ...]] = [(at,) for at in range(width)]
    z = polynomial(
        of_point(basis), np.zeros(width), np.ones(width), each, rows(study.run.weights), study.columns
    )
    lines = [
        say(
            "<b>Point {id:.9g}</b>, y = {y:d}",
            id=of_point(data.ids[drawn]),
            y=of_point(data.y[drawn].astype(np.uint8)),
        ),
        join(values, ", "),
        wording.of_point(z),
    ]
    if len(piles.sizes) == len(data.y):
        return join(lines, "<br>")
    own = piles.of_row[drawn]
    counts = (
        say(
            "{count:d} with {name}", count=of_point(piles.counts[own, label]), name=class_phrase(study, label)
        )
        for label in range(data.classes)[-study.columns :]
    )
    pile = say("<b>{size:d}</b> here, {counts}", size=of_point(piles.sizes[own]), counts=join(counts, ", "))
    if study.pies:
        return join([pile, *lines[1 : 2 if study.slice.others else 3]], "<br>")
    shared = of_point((piles.sizes[own] > 1).astype(np.uint8))
    return join([join(lines, "<br>"), choose(shared, [Text(), say("<br>{pile}", pile=pile)])])


def pen_of(study: Points) -> str:
    """The tool in hand. One for a class that these points lack gives way to class 1's."""
    tool = study.settings.tool
    return tool if tool == "remove" or (study.sketch and int(tool) in study.sketch.labels) else "1"


def tools(study: Points) -> list[Control]:
    if study.sketch:
        clear = button("clear", "Clear", icon=icons.BIN, style="icon", disabled=not len(study.data.y))
        tool, labels = control(study.settings, "tool"), study.sketch.labels
        options = tuple(each for each in tool.options if each.value in (*map(str, labels), "remove"))
        tool = replace(
            tool, options=options, value=pen_of(study), kind="select" if len(labels) > 3 else "segments"
        )
        if study.one_feature:  # the height of the click gives the class
            chosen = "remove" if tool.value == "remove" else "1"
            tool = segments("tool", tool.label, {"1": "Add", "remove": "Remove"}, chosen)
        return [
            replace(tool, style="tools"),
            button("undo", "Undo", icon=icons.UNDO, style="icon", disabled=not study.can_undo),
            clear,
        ]
    if study.moves_points and (study.settings.moved or study.can_undo):
        return [
            button("undo-move", "Undo", icon=icons.UNDO, style="icon"),
            button(
                "put-back",
                "Put all points back",
                icon=icons.RESTORE,
                style="icon",
                disabled=not study.settings.moved,
            ),
        ]
    return []
