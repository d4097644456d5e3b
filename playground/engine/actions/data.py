"""Choosing the data: a source, its columns, points placed by hand, or a file."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.analysis.tuning import tune
from playground.data.bundled import BUNDLED
from playground.data.generated import MAX_SEED
from playground.data.limits import too_many_bytes
from playground.data.sketch import Sketch
from playground.engine import uploading
from playground.engine.actions.inputs import Action, value_of
from playground.engine.messages import File, Input
from playground.engine.sketching import edit, from_lines
from playground.engine.start import start_weights
from playground.engine.state import Upload
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.settings.settings import ARGUMENTS, DEFAULTS, IN_DATA_UNITS, SOURCES, as_settings

TUNABLE = ("lr", "start", "epochs", "optimizer")


def use_data(workspace: Workspace, **changes: Any) -> None:
    """Show other data from its start. Real data is trained so as to reach its optimum, as far as the user allows."""
    state = workspace.state
    workspace.change(**changes)
    if state.settings.source != "hand":
        state.settings = state.settings.changed(**{name: getattr(DEFAULTS, name) for name in state.tuned})
        state.tuned = frozenset()
    if state.settings.source in (*BUNDLED, "upload"):
        settings, data = state.settings, workspace.data
        tuned = as_settings(
            tune(
                data,
                settings.recipe,
                settings.start,
                [ARGUMENTS.get(name, name) for name in TUNABLE if name not in state.given],
                lambda recipe, start: start_weights(replace(settings, start=start), data, recipe),
            )
        )
        state.settings, state.tuned = settings.changed(**tuned), frozenset(tuned)
    workspace.direct(0, play=True)


def _source(workspace: Workspace, given: Input) -> None:
    source, state = value_of(given), workspace.state
    state.refused = None
    if source == state.settings.source:
        return
    if source == "hand":
        copy = Sketch.of(workspace.study().slice.alone)
        state.copied = (
            SOURCES[state.settings.source],
            copy.as_private() if state.settings.source == "upload" else copy,
        )
        if not len(state.sketch.placed):
            edit(workspace, state.copied[1])
    use_data(workspace, source=source)


def _resample(workspace: Workspace, given: Input) -> None:
    seed, seeds = (workspace.settings.seed + 1) % (MAX_SEED + 1), workspace.abilities.seeds
    use_data(workspace, seed=seed if seeds is None or seed in seeds else 0)


def take(workspace: Workspace, upload: Upload, drawn: tuple[int, ...] = ()) -> None:
    state = workspace.state
    if upload.data is None:
        state.refused = upload
        return
    # A textbook's file should give the textbook's numbers, whatever was held out of the last one.
    fresh = {} if state.upload and state.upload.file is upload.file else {"test": 0}
    state.upload, state.refused = upload, None
    use_data(workspace, source="upload", point=0, drawn=drawn, **dict.fromkeys(IN_DATA_UNITS, ()), **fresh)


def file_of(given: Input, most: int) -> File:
    if given.file is None:
        raise InputError("No file was chosen.")
    if given.file.size > most:
        raise InputError(too_many_bytes(most))
    if len(given.file.content) < given.file.size:
        raise InputError("The browser could not read the file. Close it in any other program, and try again.")
    return given.file


def _upload(workspace: Workspace, given: Input) -> None:
    try:
        file = file_of(given, workspace.abilities.upload_bytes)
    except InputError as fault:
        take(workspace, Upload(given.file or File(0, "", 0), fault=str(fault)))
    else:
        take(workspace, uploading.read(file, {}))


def _assume(workspace: Workspace, given: Input) -> None:
    if upload := workspace.shown_file:
        take(workspace, uploading.overrule(upload, given.name.partition(".")[2], given.value))


def _remove_file(workspace: Workspace, given: Input) -> None:
    state = workspace.state
    if state.refused and not (state.upload and state.refused.file is state.upload.file):
        state.refused = None
        return
    if state.settings.source == "upload":
        use_data(workspace, source=DEFAULTS.source)
    state.upload = state.refused = None
    if state.copied and state.copied[1].private:
        state.copied = None


def _point(workspace: Workspace, given: Input) -> None:
    """A number that no point has stands for the nearest that one does."""
    wanted, ids = value_of(given), workspace.data.ids
    workspace.change(point=int(workspace.data.unique_ids[np.abs(ids - wanted).argmin()]) if len(ids) else 0)


def _undo(workspace: Workspace, given: Input) -> None:
    if undo := workspace.state.undo:
        workspace.state.undo = undo[:-1]
        edit(workspace, undo[-1], undoable=False)


def _clear(workspace: Workspace, given: Input) -> None:
    sketch = workspace.state.sketch
    edit(workspace, sketch.keep(np.zeros(len(sketch.placed), dtype=bool)))


def _start_over(workspace: Workspace, given: Input) -> None:
    copied = workspace.state.copied
    edit(
        workspace,
        copied[1] if given.value == "copy" and copied else Sketch.empty(1 if given.value == "1" else 2),
    )


ACTIONS: dict[str, Action] = {
    "source": _source,
    "resample": _resample,
    "upload": _upload,
    "assume": _assume,
    "remove-file": _remove_file,
    "point": _point,
    "undo": _undo,
    "clear": _clear,
    "new-points": _start_over,
    "typed-points": lambda workspace, given: edit(workspace, from_lines(workspace.state.sketch, given.value)),
}
