"""Points placed by hand: editing them, and reading and writing them as lines of text."""

import re

import numpy as np

from playground.data.generated import MAX_POINTS
from playground.data.sketch import Sketch
from playground.engine.workspace import Workspace
from playground.errors import InputError

UNDO_DEPTH = 100


def edit(workspace: Workspace, sketch: Sketch, undoable: bool = True) -> None:
    """Take `sketch` as the points, and play as soon as there is something to train on."""
    state = workspace.state
    begins = sketch.has_both_classes and not state.sketch.has_both_classes
    if undoable:
        state.undo = (*state.undo[1 - UNDO_DEPTH :], state.sketch)
    if sketch.points.X.shape[1] != state.sketch.points.X.shape[1] and state.settings.source == "hand":
        state.settings = state.settings.changed(weights=())
    state.sketch = sketch
    if begins:
        workspace.direct(0, play=True)


def as_lines(sketch: Sketch) -> list[str]:
    rows = zip(sketch.points.X.tolist(), sketch.points.y.tolist(), strict=True)
    return ["\t".join([*(f"{value:.6g}" for value in place), str(label)]) for place, label in rows]


def from_lines(sketch: Sketch, text: str) -> Sketch:
    """A line that is as it was written keeps all of its point's digits."""
    old, width = sketch.points, sketch.points.X.shape[1] + 1
    exact = dict(zip(as_lines(sketch), np.column_stack([old.X, old.y]).tolist(), strict=True))
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_POINTS:
        raise InputError(f"At most {MAX_POINTS:,} points can be placed by hand.")
    rows = np.array([exact.get(line) or _row(number, line, sketch) for number, line in lines]).reshape(
        -1, width
    )
    return sketch.retyped(rows[:, :-1], rows[:, -1].astype(np.int64)).with_room()


def listed_labels(sketch: Sketch) -> str:
    """0, 1 or 2"""
    *earlier, last = map(str, sketch.labels)
    return f"{', '.join(earlier)} or {last}"


def _row(number: int, line: str, sketch: Sketch) -> list[float]:
    width = sketch.points.X.shape[1] + 1
    try:
        row = [float(cell) for cell in re.split(r"[\s,;]+", line.strip().replace("−", "-"))]
    except ValueError:
        row = []
    if len(row) != width or row[-1] not in sketch.labels:
        example = " ".join(["2.5", "-1"][: width - 1])
        raise InputError(
            f"Line {number} must give a point's place and then its class, {listed_labels(sketch)}, as in “{example} 1”."
        )
    return row
