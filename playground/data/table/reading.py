"""From a file's bytes to a Table. Nothing is written, cached or logged on the way."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from playground.data.table.column import Column
from playground.data.table.grid import Grid
from playground.data.table.layout import SAMPLE_ROWS, find_layout
from playground.data.table.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    TOO_MANY_BYTES,
    TOO_MANY_COLUMNS,
    TableError,
    quoted,
)
from playground.data.table.numbers import find_style
from playground.data.table.table import Table
from playground.data.table.text import read_text
from playground.data.table.workbook import read_sheets

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
LONGEST_NAME = 200


def read_table(content: bytes, name: str, sheet: str | None = None) -> Table:
    """The content decides how a file is read, as names are often wrong; `name` only words an error."""
    if len(content) > MAX_BYTES:
        raise TableError(TOO_MANY_BYTES)
    if not content:
        raise TableError(f"The file {quoted(name)} is empty." if name else "The file is empty.")
    if content.startswith(OLD_OFFICE_SIGNATURE):
        raise TableError(
            "The file is an old .xls workbook, or has a password. Save it as CSV or as a plain .xlsx."
        )
    if content.startswith(ZIP_SIGNATURE):
        return _first_usable(read_sheets(content, sheet))
    if sheet is not None:
        raise TableError("The file is not a workbook, so it has no sheets.")
    return _table(read_text(content))


def _first_usable(sheets: Iterable[tuple[str | None, Grid]]) -> Table:
    """Skip cover sheets and notes. If no sheet will do, the fullest one shows why."""
    fullest: tuple[Grid, tuple[str, ...]] | None = None
    for name, grid in sheets:
        notes = (f"Read from the sheet {quoted(name)}.",) if name else ()
        if fullest is None or len(grid.texts) > len(fullest[0].texts):
            fullest = grid, notes
        try:
            table = _table(grid, notes)
            table.propose()
        except TableError:
            continue
        return table
    if fullest is None:
        raise TableError("The workbook has no visible sheet of cells.")
    return _table(*fullest)


def _table(grid: Grid, notes: tuple[str, ...] = ()) -> Table:
    layout = find_layout(grid)
    header = layout.header or {}
    cells = grid.columns(layout.first, layout.end)
    places = sorted(cells.keys() | header.keys())
    if len(places) > MAX_COLUMNS:
        raise TableError(TOO_MANY_COLUMNS)
    sample = (text for _, texts in cells.values() for text in texts[:SAMPLE_ROWS].to_pylist())
    style = find_style(sample, grid.separator)
    headings = [tidy_name(header.get(place, "")) for place in places]
    row_numbers = grid.row_numbers[layout.first : layout.end]
    nothing = np.zeros(0, np.int32), pa.array([], pa.string())
    columns = (
        Column(name, heading if header else None, *cells.get(place, nothing), row_numbers, style)
        for place, heading, name in zip(places, headings, _unique_names(headings), strict=True)
    )
    return Table(tuple(columns), row_numbers, notes + layout.notes)


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name[:LONGEST_NAME]).split())


def _unique_names(headings: list[str]) -> list[str]:
    names: dict[str, None] = {}
    in_file = set(headings)
    for number, heading in enumerate(headings, start=1):
        name = base = heading or f"Column {number}"
        copy = 1
        while name in names or (name != heading and name in in_file):
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)
