"""Choosing the data: a source, its columns, points placed by hand, or a file."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.analysis.tuning import tune
from playground.data.bundled import BUNDLED
from playground.data.generated import MAX_SEED
from playground.data.sketch import Sketch
from playground.engine import uploading
from playground.engine.actions.settings import Action, value_of
from playground.engine.messages import File, Input
from playground.engine.sketching import edit, from_lines
from playground.engine.start import start_weights
from playground.engine.state import Upload
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.settings.kinds import Number
from playground.settings.settings import ARGUMENTS, DEFAULTS, SOURCES, as_settings

TUNABLE = ("lr", "start", "epochs", "optimizer")
POSITION = Number(0, 10**6, whole=True)


def use_data(space: Workspace, **changes: Any) -> None:
    """Show other data from its start. Real data is trained so as to reach its optimum, as far as the user allows."""
    state = space.state
    space.change(**changes)
    if state.settings.source != "hand":
        state.settings = state.settings.changed(**{name: getattr(DEFAULTS, name) for name in state.tuned})
        state.tuned = frozenset()
    if state.settings.source in (*BUNDLED, "upload"):
        settings, data = state.settings, space.data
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
    space.direct(0, play=True)


def _source(space: Workspace, given: Input) -> None:
    source, state = value_of(given), space.state
    state.refused = None
    if source == state.settings.source:
        return
    if source == "hand":
        copy = Sketch.of(space.data)
        state.copied = (
            SOURCES[state.settings.source],
            copy.as_private() if state.settings.source == "upload" else copy,
        )
        if not len(state.sketch.placed):
            edit(space, state.copied[1])
    use_data(space, source=source)


def _resample(space: Workspace, given: Input) -> None:
    seed, seeds = (space.settings.seed + 1) % (MAX_SEED + 1), space.abilities.seeds
    use_data(space, seed=seed if seeds is None or seed in seeds else 0)


def _paired(chosen: tuple[Any, ...], given: Input, value: Any) -> tuple[Any, ...]:
    """`chosen` with its first or second replaced. Choosing the second as the first swaps them."""
    first, second = (*chosen, None)[:2]
    pair = (value, first if value == second else second) if given.name.endswith(".0") else (first, value)
    return tuple(each for each in pair if each is not None)


def _position(given: Input) -> int | None:
    return int(POSITION.read("A column or class", given.value)) if given.value else None


def _feature(space: Workspace, given: Input) -> None:
    if upload := _picking(space):
        assert upload.choice
        choice = replace(upload.choice, features=_paired(upload.choice.features, given, _position(given)))
        _take(space, uploading.choose(upload, lambda table: choice))
    elif usual := BUNDLED.get(space.settings.source):
        use_data(space, columns=_paired(space.settings.columns or usual.columns, given, _position(given)))


def _class(space: Workspace, given: Input) -> None:
    if upload := _picking(space):
        assert upload.choice
        chosen = upload.choice.positive, upload.choice.negative
        positive, *negative = _paired(chosen, given, given.value or None) or chosen[:1]
        choice = replace(upload.choice, positive=positive, negative=next(iter(negative), None))
        _take(space, uploading.choose(upload, lambda table: choice))
    elif usual := BUNDLED.get(space.settings.source):
        use_data(space, classes=_paired(space.settings.classes or (usual.positive,), given, _position(given)))


def _label(space: Workspace, given: Input) -> None:
    def with_label(table: Any) -> Any:
        proposed = table.propose_simple(label := _position(given))
        kept = upload.choice.features if upload and upload.choice else (label,)
        return proposed if label in kept else replace(proposed, features=kept)

    if (upload := shown_file(space)) and upload.table:
        _take(space, uploading.choose(upload, with_label))


def shown_file(space: Workspace) -> Upload | None:
    """The file that the sidebar is about: one that could not be used yet, or else the one in use."""
    state = space.state
    return state.refused or (state.upload if state.settings.source == "upload" else None)


def _picking(space: Workspace) -> Upload | None:
    upload = shown_file(space)
    return upload if upload and upload.choice else None


def _take(space: Workspace, upload: Upload) -> None:
    state = space.state
    if upload.data is None:
        state.refused = upload
        return
    # A textbook's file should give the textbook's numbers, whatever was held out of the last one.
    fresh = {} if state.upload and state.upload.file is upload.file else {"test": 0}
    state.upload, state.refused = upload, None
    use_data(space, source="upload", weights=(), point=0, case=(), **fresh)


def file_of(given: Input, most: int) -> File:
    if given.file is None:
        raise InputError("No file was chosen.")
    if given.file.size > most:
        raise InputError(f"The file is larger than {most // 2**20} MB. Save fewer rows or columns.")
    if len(given.file.content) < given.file.size:
        raise InputError("The browser could not read the file. Close it in any other program, and try again.")
    return given.file


def _upload(space: Workspace, given: Input) -> None:
    try:
        file = file_of(given, space.abilities.upload_bytes)
    except InputError as fault:
        _take(space, Upload(given.file or File(0, "", 0), fault=str(fault)))
    else:
        _take(space, uploading.read(file, {}))


def _assume(space: Workspace, given: Input) -> None:
    if upload := shown_file(space):
        _take(space, uploading.overrule(upload, given.name.partition(".")[2], given.value))


def _remove_file(space: Workspace, given: Input) -> None:
    state = space.state
    if state.refused and not (state.upload and state.refused.file is state.upload.file):
        state.refused = None
        return
    if state.settings.source == "upload":
        use_data(space, source=DEFAULTS.source)
    state.upload = state.refused = None
    if state.copied and state.copied[1].private:
        state.copied = None


def _point(space: Workspace, given: Input) -> None:
    """A number that no point has stands for the nearest that one does."""
    wanted, ids = value_of(given), space.data.ids
    space.change(point=int(ids[np.abs(ids - wanted).argmin()]) if len(ids) else 0)


def _undo(space: Workspace, given: Input) -> None:
    if undo := space.state.undo:
        space.state.undo = undo[:-1]
        edit(space, undo[-1], undoable=False)


def _clear(space: Workspace, given: Input) -> None:
    sketch = space.state.sketch
    edit(space, sketch.keep(np.zeros(len(sketch.placed), dtype=bool)))


def _start_over(space: Workspace, given: Input) -> None:
    copied = space.state.copied
    edit(
        space, copied[1] if given.value == "copy" and copied else Sketch.empty(1 if given.value == "1" else 2)
    )


ACTIONS: dict[str, Action] = {
    "source": _source,
    "resample": _resample,
    "feature": _feature,
    "class": _class,
    "label": _label,
    "upload": _upload,
    "assume": _assume,
    "remove-file": _remove_file,
    "point": _point,
    "undo": _undo,
    "clear": _clear,
    "new-points": _start_over,
    "typed-points": lambda space, given: edit(space, from_lines(space.state.sketch, given.value)),
}
