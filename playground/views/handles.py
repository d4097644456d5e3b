"""What the pointer can take hold of in the decision boundary, and what it is told there.

engine/actions/gestures.py has what each movement does.
"""

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene import icons
from playground.scene.controls import Control, button, control, segments
from playground.scene.geometry import Lines
from playground.scene.notation import class_phrase, indexed, value_format
from playground.scene.readout import Text, join, number, say
from playground.scene.study import Points, Study
from playground.scene.tracks import Track, of_point, pointer, polynomial, product, rows
from playground.scene.view import Gesture, Handle
from playground.views.case import case_places

INSET = 0.12  # of the line's length, from the frame's edge to the handle that turns it


def point_gesture(study: Points, drawn: Ints) -> Gesture:
    name, drags = "edit" if study.sketch else "pick", bool(study.sketch) or study.moves_points
    x, y = study.places[drawn].T
    gesture = Gesture(name, drags, x, y, study.data.ids[drawn])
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
    if not study.moves_line or study.run.features.degree > 1:
        return []
    ends = np.stack(Lines(weights, study.frame).clipped_ends(level), axis=2)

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


def hover(study: Study, drawn: Ints) -> tuple[Text, Text]:
    """What is said of any place, and of a point."""
    features, width = study.run.features, study.data.X.shape[1]
    # Weights of a line are shown in the data's own units.
    scaling = (
        (np.zeros(width), np.ones(width)) if features.degree == 1 else (features.centre, features.spread)
    )
    z = polynomial(pointer(), *scaling, features.terms, rows(study.run.weights))
    p = say("p = <b>{p:.3f}</b>", p=product([1], z, "sigmoid"))
    invites = study.offers_case and study.case is None and not (study.sketch or study.settings.point)
    anywhere = say("{p} for {name}", p=p, name=class_phrase(study, 1))
    if invites:
        anywhere = join([anywhere, say('<small class="lp-spare">Click to put a ? case here</small>')])
    values = (
        say(
            "{x} = {value}",
            x=indexed("x", at + 1),
            value=number(product(unit, pointer()), value_format(study, 4)),
        )
        for at, unit in enumerate(np.eye(2)[:width])
    )
    on_point = say(
        "<b>Point {id:.9g}</b>, y = {y:d}<br>{values}<br>z = {z:.2f}, {p}",
        id=of_point(study.data.ids[drawn]),
        y=of_point(study.data.y[drawn].astype(np.uint8)),
        values=join(values, ", "),
        z=z,
        p=p,
    )
    return anywhere, on_point


def tools(study: Points) -> list[Control]:
    if study.sketch:
        clear = button("clear", "Clear", disabled=not len(study.data.y))
        tool = control(study.settings, "tool")
        if study.one_feature:  # the height of the click gives the class
            chosen = "remove" if tool.value == "remove" else "1"
            tool = segments("tool", tool.label, {"1": "Add", "remove": "Remove"}, chosen)
        return [tool, button("undo", "Undo", disabled=not study.can_undo), clear]
    if study.moves_points and study.settings.moved:
        return [
            button("undo-move", "Undo", icon=icons.UNDO, style="icon"),
            button("put-back", "Put all points back", icon=icons.RESTORE, style="icon"),
        ]
    return []
