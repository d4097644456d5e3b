"""Choosing the data: generated shapes, real data sets, points placed by hand, or a file."""

from collections.abc import Mapping
from typing import Any

from playground.data import bundled
from playground.data.limits import MAX_ROWS, SUFFIXES
from playground.engine.actions.data import shown_file
from playground.engine.panels.thumbnails import thumbnail
from playground.engine.state import Upload
from playground.engine.workspace import Workspace
from playground.scene.controls import Control, Option, button, select
from playground.scene.readout import Text, join, say
from playground.scene.study import Points
from playground.scene.view import View
from playground.settings.settings import COURSE_DATA, OWN_SOURCES, SOURCES

NO_UPLOADS = "To upload a table, run the Streamlit version on your computer."


def sources(space: Workspace, study: Points) -> list[View]:
    source, upload = space.settings.source, shown_file(space)
    can_upload = bool(space.abilities.upload_bytes)
    tiles = tuple(
        Option(name, label, thumbnail(name))
        for name, label in SOURCES.items()
        if name not in (*OWN_SOURCES, COURSE_DATA)
    )
    own = [
        button("source", label, name, style="half", pressed=source == name)
        for name, label in OWN_SOURCES.items()
    ]
    if not space.state.upload:
        own[1:] = [_chooser(space, OWN_SOURCES["upload"])] * can_upload
    views = [
        View(
            "sources",
            "Data",
            [Control("segments", "source", "Data", source, options=tiles, style="tiles"), *own],
            body=Text() if can_upload else _notes(NO_UPLOADS),
        )
    ]
    if upload:
        return views + _file(space, upload)
    if source in bundled.BUNDLED:
        views.append(View("pickers", controls=_real(space)))
    if source == "hand":
        views.append(_by_hand(space, study))
    return views


def _chooser(space: Workspace, label: str) -> Control:
    return Control(
        "file",
        "upload",
        label,
        accept=",".join(SUFFIXES),
        most_bytes=space.abilities.upload_bytes,
        help=f"A table with a label column, of up to {MAX_ROWS:,} rows. It is never stored.",
        style="half",
    )


def _notes(*notes: str) -> Text:
    return join(say('<p class="lp-note">{note}</p>', note=note) for note in notes)


def _pair(
    name: str, labels: tuple[str, str], none: str, names: Mapping[Any, str], chosen: tuple[Any, ...]
) -> list[Control]:
    """One of `names`, then another or none. With no `none` to offer, the second follows from the first."""
    first, second = (*chosen, None)[:2]
    others = {"": none} | {key: text for key, text in names.items() if key != first}
    controls = [
        select(f"{name}.0", labels[0], names, first),
        select(f"{name}.1", labels[1], others, "" if second is None else second),
    ]
    return controls if none else controls[:1]


def _features(names: Mapping[int, str], chosen: tuple[int, ...]) -> list[Control]:
    return _pair("feature", ("Feature x₁", "Feature x₂"), "None: one feature", names, chosen)


def _classes(names: Mapping[Any, str], chosen: tuple[Any, ...]) -> list[Control]:
    return _pair(
        "class", ("Positive class, y = 1", "Against"), "All the rest" * (len(names) > 2), names, chosen
    )


def _real(space: Workspace) -> list[Control]:
    settings, usual = space.settings, bundled.BUNDLED[space.settings.source]
    return [
        *_features(dict(enumerate(bundled.column_names(settings.source))), settings.columns or usual.columns),
        *_classes(
            dict(enumerate(bundled.class_names(settings.source))), settings.classes or (usual.positive,)
        ),
    ]


def _by_hand(space: Workspace, study: Points) -> View:
    starts = {"2": "Start from empty", "1": "Empty, with one feature"}
    if copied := space.state.copied:
        starts["copy"] = f"Start from “{copied[0]}”"
    how = f"Click in the plot to add a point{': high for class 1, low for class 0' * study.one_feature}. "
    return View(
        "by-hand",
        controls=[button("new-points", label, value, style="wide") for value, label in starts.items()],
        body=_notes(how + "Drag a point to move it, or type them in the Table tab.", *study.data.notes),
    )


def _file(space: Workspace, upload: Upload) -> list[View]:
    if upload.data:
        about = _notes(f"Using {len(upload.data.y):,} rows of {upload.file.name}.", *upload.data.notes)
    else:
        fault = f"{upload.file.name}: {upload.fault} The data on screen has not changed."
        about = say('<p class="lp-fault" role="alert">{fault}</p>', fault=fault)
    buttons = [_chooser(space, "Another file")] * bool(
        space.state.upload and space.abilities.upload_bytes
    ) + [button("remove-file", "Remove file", style="half")]
    views = [View("file", controls=buttons, body=about), View("pickers", controls=_columns(upload))]
    if upload.assumptions:
        controls = [
            Control("field", f"assume.{each.name}", each.label, each.value)
            if each.options is None
            else select(f"assume.{each.name}", each.label, each.options, each.value)
            for each in upload.assumptions
        ]
        views.append(
            View(
                "assumed",
                "How the file was read",
                controls,
                folded=not upload.fault,
                topic=str(upload.file.id),
            )
        )
    return views


def _columns(upload: Upload) -> list[Control]:
    table, choice = upload.table, upload.choice
    if not (table and choice):
        return []
    labels = sorted({*table.label_columns, choice.label})
    features = sorted({*table.feature_columns, *choice.features} - {choice.label})
    return [
        select("label", "Label column", {at: table.names[at] for at in labels}, choice.label),
        *_classes({name: name for name in table.classes(choice.label)}, (choice.positive, choice.negative)),
        *_features({at: table.names[at] for at in features}, choice.features),
    ]
