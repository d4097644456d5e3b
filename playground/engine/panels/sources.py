"""Choosing the data: generated shapes, real data sets, a course's tables, points placed by hand, or a file."""

import numpy as np

from playground.data.dataset import Dataset
from playground.data.limits import MAX_ROWS, SUFFIXES
from playground.engine.panels.columns import pickers
from playground.engine.panels.thumbnails import thumbnail
from playground.engine.state import Upload
from playground.engine.workspace import Workspace
from playground.scene.controls import Control, Option, button, select
from playground.scene.readout import Text, join, say
from playground.scene.study import Points
from playground.scene.view import View
from playground.settings.settings import COURSE_DATA, OWN_SOURCES, SOURCES

NO_UPLOADS = "Uploading needs the Streamlit version."
ABOUT_FILES = f"Your file needs a label column, and can have {MAX_ROWS:,} rows. It is never stored."


def sources(workspace: Workspace, study: Points) -> list[View]:
    source, upload = workspace.settings.source, workspace.shown_file
    can_upload = bool(workspace.abilities.upload_bytes)
    tiles = tuple(
        Option(name, label, thumbnail(name))
        for name, label in SOURCES.items()
        if name not in (*OWN_SOURCES, COURSE_DATA)
    )
    own = [
        button("source", label, name, style="half", pressed=source == name)
        for name, label in OWN_SOURCES.items()
    ]
    if not workspace.state.upload:
        own[1:] = [_chooser(workspace, OWN_SOURCES["upload"])] * can_upload
    own += [
        button("data", name, name, style="wide", pressed=workspace.settings.data == name)
        for name in workspace.course.own_data
    ]
    views = [
        View(
            "sources",
            "Data",
            [Control("segments", "source", "Data", source, options=tiles, style="tiles"), *own],
            body=_notes(*[ABOUT_FILES] * (not workspace.state.upload)) if can_upload else _notes(NO_UPLOADS),
            style="touch-help" * can_upload,
        )
    ]
    if upload:
        # The notes change with every tick, so above the list they would move it under the pointer.
        said = upload.data.notes if upload.data else ()
        notes = [View("notes", body=_notes(*said), style="in-sight")] * bool(said)
        return [*views, _file(workspace, upload), *pickers(workspace, study, notes), *_how_read(upload)]
    return views + ([_by_hand(workspace, study)] if source == "hand" else pickers(workspace, study, []))


def _chooser(workspace: Workspace, label: str) -> Control:
    return Control(
        "file",
        "upload",
        label,
        accept=",".join(SUFFIXES),
        most_bytes=workspace.abilities.upload_bytes,
        help=ABOUT_FILES,
        style="half",
    )


def _notes(*notes: str) -> Text:
    return join(say('<p class="lp-note">{note}</p>', note=note) for note in notes)


def _by_hand(workspace: Workspace, study: Points) -> View:
    starts = {"2": "Start from empty", "1": "Empty, with one feature"}
    if copied := workspace.state.copied:
        starts["copy"] = f"Start from “{copied[0]}”"
    where = ": high for class 1, low for class 0" if study.data.classes == 2 else " to the nearest row"
    how = f"Click in the plot to add a point{where * study.one_feature}. "
    return View(
        "by-hand",
        controls=[button("new-points", label, value, style="wide") for value, label in starts.items()],
        body=_notes(how + "Drag a point to move it, or type them in the Table tab.", *study.data.notes),
    )


def _amount(upload: Upload, data: Dataset) -> str:
    if not np.array_equal(data.ids, data.unique_ids):
        return f"{len(data.y):,} cases"
    rows = upload.table.rows if upload.table else len(data.y)
    return f"{len(data.y):,}{f' of the {rows:,}' * (rows > len(data.y))} rows"


def _file(workspace: Workspace, upload: Upload) -> View:
    if upload.data:
        about = _notes(f"Using {_amount(upload, upload.data)} of {upload.file.name}.")
    else:
        fault = f"{upload.file.name}: {upload.fault} The data on screen has not changed."
        about = say('<p class="lp-fault" role="alert">{fault}</p>', fault=fault)
    buttons = [_chooser(workspace, "Another file")] * bool(
        workspace.state.upload and workspace.abilities.upload_bytes
    )
    return View("file", controls=[*buttons, button("remove-file", "Remove file", style="half")], body=about)


def _how_read(upload: Upload) -> list[View]:
    controls = [
        Control("field", f"assume.{each.name}", each.label, each.value)
        if each.options is None
        else select(f"assume.{each.name}", each.label, each.options, each.value)
        for each in upload.assumptions
    ]
    view = View(
        "assumed", "How the file was read", controls, folded=not upload.fault, topic=str(upload.file.id)
    )
    return [view] * bool(controls)
