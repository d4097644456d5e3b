"""The Table tab: a file's first rows, or the points placed by hand as text that can be edited."""

from playground.engine.actions.data import shown_file
from playground.engine.sketching import as_lines
from playground.engine.workspace import Workspace
from playground.scene import readout
from playground.scene.controls import Control
from playground.scene.readout import say
from playground.scene.study import Points
from playground.scene.view import View

PREVIEW_ROWS, PREVIEW_COLUMNS = 30, 40


def table(space: Workspace, study: Points) -> list[View]:
    upload, data = shown_file(space), study.data
    if upload and upload.table:
        columns, rows = upload.table.preview(PREVIEW_ROWS), upload.table.rows
        names, cells = list(columns)[:PREVIEW_COLUMNS], list(columns.values())[:PREVIEW_COLUMNS]
        numbers = upload.table.row_numbers
    elif study.sketch:
        sketch, label = (
            study.sketch,
            f"A point a line: {', '.join(data.feature_names)}, then its class, 0 or 1",
        )
        lines = space.memo("lines", sketch, lambda: "\n".join(as_lines(sketch)))
        return [View("table", "Your points", [Control("lines", "typed-points", label, lines, note="Apply")])]
    else:
        names, rows, numbers = [*data.feature_names, data.label_name], len(data.y), data.ids
        cells = [[f"{value:g}" for value in column] for column in data.X[:PREVIEW_ROWS].T]
        cells.append([data.class_names[label] for label in data.y[:PREVIEW_ROWS]])
    body = readout.table(["Row", *names], zip(map(str, numbers), *cells, strict=False))
    shown = say(
        '<p class="lp-note">The first {shown} of {rows} rows.</p>',
        shown=min(rows, PREVIEW_ROWS),
        rows=f"{rows:,}",
    )
    return [View("table", "Preview of your file", body=readout.join([shown, body]))]
