"""What the pointer does in the decision boundary. views/handles.py says what it can take hold of."""

from dataclasses import replace

import numpy as np

from playground.arrays import Floats
from playground.data.moves import Move, offsets, with_move
from playground.engine.actions.inputs import Action, place_of
from playground.engine.messages import Input, Place
from playground.engine.sketching import UNDO_DEPTH, edit
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.scene.geometry import slid, turned
from playground.scene.study import Points, Study
from playground.settings.kinds import Several
from playground.settings.settings import ANY_WEIGHT, COORDINATE, MAX_WEIGHTS
from playground.views.handles import pen_of

CARRIED = Several(ANY_WEIGHT, MAX_WEIGHTS + 4)
PIXELS = 400  # across a chart, roughly: a place that is pointed at deserves no more digits than that


def _along(study: Points, place: Place) -> Floats:
    """Its coordinate on each drawn feature."""
    return np.array([place.x, place.y])[: len(study.slice.drawn)]


def _rounded(study: Points, values: Floats) -> tuple[float, ...]:
    decimals = np.ceil(np.log10(PIXELS / np.ptp(study.frame, axis=1))).astype(int).tolist()
    return tuple(round(value, each) + 0.0 for value, each in zip(values.tolist(), decimals, strict=False))


def _pick(workspace: Workspace, given: Input) -> None:
    """A point is picked or dragged. A click on no point lets go of the picked one, or else drops the "?" case."""
    place = place_of(given)
    if place.dragged:
        _move_point(workspace, place)
    elif given.value == "move-case":
        return
    elif place.id or workspace.settings.point:
        workspace.change(point=place.id or 0)
    elif not workspace.step:
        _move_case(workspace, given)


def _move_point(workspace: Workspace, place: Place) -> None:
    study, moves = workspace.study(), workspace.settings.moved
    if place.id is None or not study.moves_points or place.id not in study.data.ids:
        return
    unmoved = workspace.runs.data(replace(workspace.settings, moved=()), None)
    row, columns = study.data.ids == place.id, study.slice.columns
    offset = offsets(study.data, moves)[row][0]
    offset[columns] = _rounded(study, _along(study, place) - unmoved.X[row][0, columns])
    if workspace.screen.dragging and moves and moves[-1].id == place.id:  # a whole drag is one move
        moves = moves[:-1]
    workspace.change(moved=with_move(moves, Move(place.id, tuple(offset.tolist()))))


def _put_back(workspace: Workspace, given: Input) -> None:
    if workspace.settings.moved:
        workspace.state.put_back = (*workspace.state.put_back[1 - UNDO_DEPTH :], workspace.settings)
        workspace.change(moved=())


def _undo_move(workspace: Workspace, given: Input) -> None:
    """Moves made since the points were put back are undone first."""
    if workspace.settings.moved:
        workspace.change(moved=workspace.settings.moved[:-1])
    elif moves := workspace.put_back:
        workspace.change(moved=moves)
        workspace.state.put_back = workspace.state.put_back[:-1]


def _edit(workspace: Workspace, given: Input) -> None:
    sketch, tool, place = workspace.state.sketch, workspace.settings.tool, place_of(given)
    study = workspace.study()
    where = study.slice.rows_at(_along(study, place)[None])[0]
    rows = np.flatnonzero(sketch.points.ids == place.id)
    if len(rows) and place.dragged:
        moved = sketch.move(rows[0], where)
        edit(workspace, moved if given.held else moved.with_room(), undoable=not workspace.screen.dragging)
    elif tool == "remove":
        if len(rows):
            edit(workspace, sketch.keep(sketch.points.ids != place.id))
    elif len(rows):
        workspace.change(point=place.id)
    elif place.id is None:
        rows_apart = study.data.classes - 1
        nearest = int(np.clip(round(place.y * rows_apart), 0, rows_apart))
        label = nearest if len(where) == 1 else int(pen_of(study))
        edit(workspace, sketch.add(where, label).with_room())


def _put_case(workspace: Workspace, study: Points, place: Floats) -> None:
    workspace.change(case=tuple(study.slice.values_at(np.array(_rounded(study, place))).tolist()))


def _move_case(workspace: Workspace, given: Input) -> None:
    study = workspace.study()
    _put_case(workspace, study, _along(study, place_of(given)))


def _add_case(workspace: Workspace, given: Input) -> None:
    """Off the middle, where the line's own handle is likely to be."""
    study = workspace.study()
    _put_case(workspace, study, np.array(study.frame[: len(study.slice.drawn)]) @ [0.35, 0.65])


def _with_value(values: Floats, given: Input, what: str) -> tuple[float, ...]:
    """With the one that the input's name counts off replaced."""
    changed, at = values.tolist(), given.name.partition(".")[2]
    if at.isdecimal() and int(at) < len(changed):
        position = given.position
        changed[int(at)] = COORDINATE.read(what, given.value if position is None else f"{position:.14g}")
    return tuple(changed)


def _type_case(workspace: Workspace, given: Input) -> None:
    if (case := workspace.study().case) is not None:
        workspace.change(case=_with_value(case, given, "A value of the ? case"))


def _hold(workspace: Workspace, given: Input) -> None:
    """The "?" case goes with the slice."""
    study = workspace.study()
    held = _with_value(study.slice.held, given, "A held value")
    workspace.change(held=held, case=() if study.case is None else held)


def _move_line(workspace: Workspace, given: Input) -> None:
    """A handle brings back the line as it was when taken, so a drag depends on nothing that has happened since."""
    study, turning = workspace.study(), given.name == "turn-line"
    if not (isinstance(study, Study) and study.moves_line and study.straight and study.columns == 1):
        return
    place, carried = _along(study, place_of(given)), np.array(CARRIED.read("The line", given.value))
    terms = len(study.run.features.terms)
    if len(carried) != 1 + terms + 3 * turning or (turning and study.one_feature):
        raise InputError("The data changed while the line was held. Take hold of it again.")
    level, weights, about = carried[0], carried[1 : 1 + terms], carried[1 + terms :]
    line = study.slice.line(weights)
    if turning:
        pivot, end, spread = about[:2], about[2], study.run.features.spread[study.slice.columns]
        line, place = turned(line, end * (place - pivot), spread), pivot
    workspace.change(
        start="hand", weights=tuple(study.slice.with_line(weights, slid(line, place, level)).tolist())
    )
    workspace.direct(0, play=not given.held)


ACTIONS: dict[str, Action] = {
    "pick": _pick,
    "edit": _edit,
    "undo-move": _undo_move,
    "put-back": _put_back,
    "move-case": _move_case,
    "add-case": _add_case,
    "type-case": _type_case,
    "hold": _hold,
    "slide-line": _move_line,
    "turn-line": _move_line,
}
