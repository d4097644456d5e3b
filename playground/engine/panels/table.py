"""The Table tab: a file's first rows, or the points placed by hand as text that can be edited."""

from dataclasses import replace
from functools import partial

from playground.engine.sketching import as_lines, listed_labels
from playground.engine.workspace import Workspace
from playground.scene import readout
from playground.scene.controls import Control
from playground.scene.layout import Draw, Layout
from playground.scene.notation import shortened, value_text
from playground.scene.readout import say
from playground.scene.study import Points
from playground.scene.view import View
from playground.settings.settings import OWN_SOURCES

PREVIEW_ROWS, PREVIEW_COLUMNS = 30, 40


def has_table(workspace: Workspace) -> bool:
    return workspace.settings.source in OWN_SOURCES or bool(
        workspace.state.refused and workspace.state.refused.table
    )


def layout_of(workspace: Workspace) -> Layout:
    """The stage's layout. The table alone of its views draws on more than the study, so it is put in here."""
    layout = workspace.layout
    if not (layout.tabs and workspace.settings.tab == "table" and has_table(workspace)):
        return layout
    views: dict[str, Draw] = {"boundary": layout.views["boundary"], "table": partial(table, workspace)}
    return replace(layout, views=views, untrained=("table",))


def table(workspace: Workspace, study: Points) -> View:
    upload, data = workspace.shown_file, study.data
    if upload and upload.table:
        columns, rows = upload.table.preview(PREVIEW_ROWS), upload.table.rows
        names, cells = list(columns)[:PREVIEW_COLUMNS], list(columns.values())[:PREVIEW_COLUMNS]
        numbers = upload.table.row_numbers
    elif study.sketch:
        sketch, label = (
            study.sketch,
            f"A point a line: {', '.join(data.feature_names)}, then its class, {listed_labels(study.sketch)}",
        )
        lines = workspace.memo("lines", sketch, lambda: "\n".join(as_lines(sketch)))
        return View("table", "Your points", [Control("lines", "typed-points", label, lines, note="Apply")])
    else:
        names, rows, numbers = (
            [*(each.name for each in data.features), data.label_name],
            len(data.y),
            data.ids,
        )
        cells = [
            [value_text(feature, value) for value in column]
            for feature, column in zip(data.features, data.values[:PREVIEW_ROWS].T, strict=True)
        ]
        cells.append([data.class_names[label] for label in data.y[:PREVIEW_ROWS]])
    body = readout.table(
        ["Row", *(shortened(name, 40) for name in names)],
        zip(map(str, numbers), *(map(shortened, column) for column in cells), strict=False),
    )
    shown = say(
        '<p class="lp-note">The first {shown} of {rows} rows.</p>',
        shown=min(rows, PREVIEW_ROWS),
        rows=f"{rows:,}",
    )
    return View("table", "Preview of your file", body=readout.join([shown, body]), style="sheet")
