"""What each live control and gesture does. The player reports them by name."""

from collections.abc import Callable
from typing import Any

import numpy as np

from playground.data.sketch import Sketch
from playground.page.visitor import Visitor
from playground.scene.study import Study
from playground.settings.kinds import Number
from playground.settings.settings import SPECS, Pin
from playground.views.landscape import chosen_weights, held_weights

REPLAYED = ("noise", *Pin._fields)  # after these, a run that had ended plays again


def act(visitor: Visitor, name: str, value: Any = None, held: bool = False) -> None:
    """`held` is true while the finger is still down. Raises ValueError for a value out of range."""
    if name in ("across", "up"):
        _set_axis(visitor, name, int(value))
    elif name in SPECS:
        _set(visitor, name, value, held)
    elif name.startswith("weight."):
        _set_weight(visitor, int(name.removeprefix("weight.")), value)
    else:
        ACTIONS[name](visitor, value, held)


def edit_points(visitor: Visitor, sketch: Sketch, undoable: bool = True) -> None:
    """Take `sketch` as the points placed by hand, and play as soon as there is something to train on."""
    with visitor.lock:
        begins = sketch.has_both_classes and not visitor.sketch.has_both_classes
        visitor.edit(sketch, undoable)
        if begins:
            visitor.direct(0, play=True)


def _set(visitor: Visitor, name: str, value: Any, held: bool) -> None:
    kind = SPECS[name].kind
    if isinstance(value, str):
        value = kind.read(name, value)
    elif isinstance(kind, Number):
        value = kind.value_at(value)
    visitor.change(**{name: value})
    if name in REPLAYED and not held:
        visitor.direct(0, play=True, only_at_end=True)


def _set_axis(visitor: Visitor, name: str, weight: int) -> None:
    """Choosing the weight that is on the landscape's other axis swaps the two."""
    if isinstance(study := visitor.study(), Study):
        across, up = chosen_weights(study)
        axes = {"across": across, "up": up} | {name: weight}
        visitor.change(**axes if axes["across"] != axes["up"] else {"across": up, "up": across})


def _set_weight(visitor: Visitor, at: int, value: float) -> None:
    if isinstance(study := visitor.study(), Study):
        start = study.run.weights[0].copy()
        start[at] = value
        visitor.change(start="hand", weights=tuple(start.tolist()))
        visitor.direct(0, play=False)


def _start_at(visitor: Visitor, place: dict[str, Any], held: bool) -> None:
    if isinstance(study := visitor.study(), Study):
        start = held_weights(study).copy()
        start[list(chosen_weights(study))] = place["x"], place["y"]
        visitor.change(start="hand", weights=tuple(start.tolist()))
        visitor.direct(0, play=True)


def _pick(visitor: Visitor, place: dict[str, Any], held: bool) -> None:
    visitor.change(point=place["id"] or 0)


def _edit(visitor: Visitor, place: dict[str, Any], held: bool) -> None:
    sketch, tool = visitor.sketch, visitor.settings.tool
    where = np.array([place["x"], place["y"]], dtype=float)[: sketch.points.X.shape[1]]
    rows = np.flatnonzero(sketch.points.ids == place["id"])
    if len(rows) and place["dragged"]:
        # A whole drag is one step to undo.
        moved = sketch.move(rows[0], where)
        visitor.edit(moved if held else moved.with_room(), undoable=not visitor.screen.dragging)
    elif tool == "remove":
        if len(rows):
            visitor.edit(sketch.keep(sketch.points.ids != place["id"]))
    elif len(rows):
        _pick(visitor, place, held)
    elif place["id"] is None:
        label = int(place["y"] > 0.5) if len(where) == 1 else int(tool)
        edit_points(visitor, sketch.add(where, label).with_room())


def _undo(visitor: Visitor, value: None, held: bool) -> None:
    if visitor.undo:
        edit_points(visitor, visitor.undo.pop(), undoable=False)


def _clear(visitor: Visitor, value: None, held: bool) -> None:
    visitor.edit(visitor.sketch.keep(np.zeros(len(visitor.sketch.placed), dtype=bool)))


ACTIONS: dict[str, Callable[[Visitor, Any, bool], None]] = {
    "pick": _pick,
    "edit": _edit,
    "undo": _undo,
    "clear": _clear,
    "start-at": _start_at,
    "leave": lambda visitor, value, held: visitor.change(present=False, focus=""),
    "release": lambda visitor, value, held: None,  # only asks for a fresh scene
}
