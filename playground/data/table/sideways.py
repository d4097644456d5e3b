"""Tables with a variable in each row, as textbooks print them."""

import numpy as np

from playground.data.table.grid import Grid
from playground.data.table.limits import MAX_COLUMNS, TOO_MANY_COLUMNS, TableError
from playground.data.table.numbers import is_missing, is_number

MOST_VARIABLES = 50
NOTE = "The table is read sideways, with a variable in each row. Row numbers count the file's columns."


def looks_sideways(grid: Grid) -> bool:
    """Much wider than long, with a name before each row, a row of two classes and a row of measurements."""
    if len(grid) > MOST_VARIABLES:
        return False
    rows = [list(cells.values()) for row in range(len(grid)) if len(cells := grid.row(row)) > 2]
    if not rows or any(is_number(name) or len(cells) < 2 * len(rows) for name, *cells in rows):
        return False
    values = [{text.lower() for text in cells if not is_missing(text)} for _, *cells in rows]
    return any(len(row) == 2 for row in values) and any(sum(map(is_number, row)) > 2 for row in values)


def turned(grid: Grid) -> Grid:
    """Columns as rows. A row with one cell is a title or a footnote, and is left behind."""
    counts = np.diff(grid.starts)
    is_variable = counts > 1
    width = int(is_variable.sum())
    if width > MAX_COLUMNS:
        raise TableError(TOO_MANY_COLUMNS)
    if grid.separator == " " and len(set(counts[is_variable])) > 1:
        raise TableError(
            "The rows of this sideways table differ in length, and spaces do not show where. "
            "Write NA in each gap, and put quotation marks round a name with a space in it."
        )
    cells = np.flatnonzero(np.repeat(is_variable, counts))
    places = np.repeat(np.arange(width, dtype=np.int16), counts[is_variable])
    order = np.argsort(grid.places[cells], kind="stable")
    columns, lengths = np.unique(grid.places[cells], return_counts=True)
    starts, widths = np.append(0, np.cumsum(lengths)), np.full(len(columns), width)
    texts = grid.texts.take(cells[order])
    return Grid(texts, places[order], starts, columns.astype(np.int64) + 1, widths, grid.separator)
