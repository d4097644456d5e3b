"""What the pointer does in the decision boundary. views/handles.py says what it can take hold of."""

from dataclasses import replace

import numpy as np

from playground.arrays import Floats
from playground.data.moves import Move, with_move
from playground.engine.actions.settings import ANY_WEIGHT, Action, place_of
from playground.engine.messages import Input, Place
from playground.engine.sketching import edit
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.scene.geometry import slid, turned
from playground.scene.study import Points, Study
from playground.settings.kinds import Several
from playground.settings.settings import COORDINATE

CARRIED = Several(ANY_WEIGHT, 7)
PIXELS = 400  # across a chart, roughly: a place that is pointed at deserves no more digits than that


def _features(space: Workspace, place: Place) -> Floats:
    return np.array([place.x, place.y])[: space.data.X.shape[1]]


def _rounded(study: Points, values: Floats) -> tuple[float, ...]:
    decimals = np.ceil(np.log10(PIXELS / np.ptp(study.frame, axis=1))).astype(int).tolist()
    return tuple(round(value, each) + 0.0 for value, each in zip(values.tolist(), decimals, strict=False))


def _pick(space: Workspace, given: Input) -> None:
    """A point is picked or dragged. A click on no point lets go of the picked one, or else drops the "?" case."""
    place = place_of(given)
    if place.dragged:
        _move_point(space, place)
    elif given.value == "move-case":
        return
    elif place.id or space.settings.point:
        space.change(point=place.id or 0)
    elif not space.step:
        _move_case(space, given)


def _move_point(space: Workspace, place: Place) -> None:
    study, moves = space.study(), space.settings.moved
    if place.id is None or not study.moves_points or place.id not in study.data.ids:
        return
    unmoved = space.runs.data(replace(space.settings, moved=()), None)
    offset = _features(space, place) - unmoved.X[unmoved.ids == place.id][0]
    if space.screen.dragging and moves and moves[-1].id == place.id:  # a whole drag is one move
        moves = moves[:-1]
    space.change(moved=with_move(moves, Move(place.id, _rounded(study, offset))))


def _edit(space: Workspace, given: Input) -> None:
    sketch, tool, place = space.state.sketch, space.settings.tool, place_of(given)
    where = _features(space, place)
    rows = np.flatnonzero(sketch.points.ids == place.id)
    if len(rows) and place.dragged:
        moved = sketch.move(rows[0], where)
        edit(space, moved if given.held else moved.with_room(), undoable=not space.screen.dragging)
    elif tool == "remove":
        if len(rows):
            edit(space, sketch.keep(sketch.points.ids != place.id))
    elif len(rows):
        space.change(point=place.id)
    elif place.id is None:
        label = int(place.y > 0.5) if len(where) == 1 else int(tool)
        edit(space, sketch.add(where, label).with_room())


def _move_case(space: Workspace, given: Input) -> None:
    space.change(case=_rounded(space.study(), _features(space, place_of(given))))


def _add_case(space: Workspace, given: Input) -> None:
    """Off the middle, where the line's own handle is likely to be."""
    study = space.study()
    place = np.array(study.frame) @ [0.35, 0.65]
    space.change(case=_rounded(study, place[: study.data.X.shape[1]]))


def _type_case(space: Workspace, given: Input) -> None:
    values, at = list(space.settings.case), given.name.partition(".")[2]
    if at.isdecimal() and int(at) < len(values):
        values[int(at)] = COORDINATE.read("A value of the ? case", given.value)
        space.change(case=tuple(values))


def _move_line(space: Workspace, given: Input) -> None:
    """A handle brings back the line as it was when taken, so a drag depends on nothing that has happened since."""
    study, turning = space.study(), given.name == "turn-line"
    if not (isinstance(study, Study) and study.moves_line and study.run.features.degree == 1):
        return
    place, carried = _features(space, place_of(given)), np.array(CARRIED.read("The line", given.value))
    if len(carried) != 2 + len(place) + 3 * turning or (turning and study.one_feature):
        raise InputError("The data changed while the line was held. Take hold of it again.")
    level, weights, about = carried[0], carried[1 : 2 + len(place)], carried[2 + len(place) :]
    if turning:
        pivot, end = about[:2], about[2]
        weights, place = turned(weights, end * (place - pivot), study.run.features.spread), pivot
    space.change(start="hand", weights=tuple(slid(weights, place, level).tolist()))
    space.direct(0, play=not given.held)


ACTIONS: dict[str, Action] = {
    "pick": _pick,
    "edit": _edit,
    "undo-move": lambda space, given: space.change(moved=space.settings.moved[:-1]),
    "put-back": lambda space, given: space.change(moved=()),
    "move-case": _move_case,
    "add-case": _add_case,
    "type-case": _type_case,
    "slide-line": _move_line,
    "turn-line": _move_line,
}
