"""From a file's bytes to a Table. Nothing is written, cached or logged on the way."""

import unicodedata
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.data.limits import MAX_BYTES, too_many_bytes
from playground.data.table import sideways
from playground.data.table.assumptions import Assumptions
from playground.data.table.column import Column
from playground.data.table.grid import Grid, Texts
from playground.data.table.limits import MAX_COLUMNS, TOO_MANY_COLUMNS, TableError
from playground.data.table.numbers import Style, find_decimal_mark
from playground.data.table.placement import SAMPLE_ROWS, find_placement
from playground.data.table.table import Table
from playground.data.table.text import decode, read_text
from playground.data.table.workbook import SIGNATURES, Workbook
from playground.wording import quoted

LONGEST_NAME = 200
DIRECTIONS = {"no": "A column", "yes": "A row"}
DECIMAL_MARKS = {".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"}
RARE_WORDS = {"drop": "Leave their rows out", "keep": "Keep them as classes"}


def read_table(content: bytes, name: str, overrules: Mapping[str, str] = {}) -> Table:
    """The content decides how a file is read, as names are often wrong; `name` only words an error.

    `overrules` holds values for any of the table's `assumptions`, by name.
    """
    if len(content) > MAX_BYTES:
        raise TableError(too_many_bytes(MAX_BYTES))
    if not content:
        raise TableError(f"The file {quoted(name)} is empty." if name else "The file is empty.")
    assumptions = Assumptions(overrules)
    read = _read_workbook if content.startswith(SIGNATURES) else _read_text
    try:
        return _table(*read(content, assumptions), assumptions)
    except TableError as error:
        error.assumptions = assumptions.made
        raise


def _read_text(content: bytes, assumptions: Assumptions) -> tuple[Grid, list[str]]:
    if "sheet" in assumptions.overrules:
        raise TableError("The file is not a workbook, so it has no sheets.")
    text, notes = decode(content, assumptions)
    return read_text(text), notes


def _read_workbook(content: bytes, assumptions: Assumptions) -> tuple[Grid, list[str]]:
    if "encoding" in assumptions.overrules:
        raise TableError("The file is a workbook, so it has no encoding to choose.")
    book = Workbook(content)
    is_open = len(book.visible) > 1 and "sheet" not in assumptions.overrules
    name = _likeliest_sheet(book) if is_open else (book.visible or book.names)[0]
    if len(book.names) > 1 or "sheet" in assumptions.overrules:
        name = assumptions.choose("sheet", {name: name for name in book.names}, name)
    notes = [f"Read from the sheet {quoted(name)}."] if is_open else []
    return book.grid(name), notes + book.notes


def _likeliest_sheet(book: Workbook) -> str:
    """The first with a label and a feature. Much shorter sheets come last: they are covers and summaries."""
    heights = {name: book.height(name) for name in book.visible}
    longest = max(heights, key=heights.__getitem__)
    half = heights[longest] / 2
    for name in sorted(heights, key=lambda name: -min(heights[name], half)):
        with suppress(TableError):
            _table(book.grid(name), [], Assumptions({})).propose()
            return name
    return longest


def _table(grid: Grid, notes: list[str], assumptions: Assumptions) -> Table:
    if assumptions.choose("sideways", DIRECTIONS, "yes" if sideways.looks_sideways(grid) else "no") == "yes":
        grid, notes = sideways.turned(grid), [*notes, sideways.NOTE]
    placement = find_placement(grid, assumptions)
    header = placement.header or {}
    cells = grid.columns(placement.first, placement.end)
    places = sorted(cells.keys() | header.keys())
    if len(places) > MAX_COLUMNS:
        raise TableError(TOO_MANY_COLUMNS)
    style = _style(grid, [texts for _, texts in cells.values()], assumptions)
    keep = assumptions.choose("rare_words", RARE_WORDS, "drop") == "keep"
    headings = [tidy_name(header.get(place, "")) for place in places]
    row_numbers = grid.row_numbers[placement.first : placement.end]
    nothing = np.zeros(0, np.int32), pa.array([], pa.string())
    columns = (
        Column(name, heading if header else None, *cells.get(place, nothing), row_numbers, style, keep)
        for place, heading, name in zip(places, headings, unique_names(headings), strict=True)
    )
    return Table(tuple(columns), row_numbers, (*notes, *placement.notes), assumptions.made)


def _style(grid: Grid, columns: list[Texts], assumptions: Assumptions) -> Style:
    is_named = "decimal" in assumptions.overrules
    if grid.separator is None and not (is_named or pc.any(pc.match_substring(grid.texts, ",")).as_py()):
        return Style("", None)
    sample = {text for texts in columns for text in texts[:SAMPLE_ROWS].to_pylist()}
    mark = find_decimal_mark(sample, grid.separator)
    options = DECIMAL_MARKS if mark else {"": "As each column shows"} | DECIMAL_MARKS
    return Style(assumptions.choose("decimal", options, mark), grid.separator, is_named)


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name[:LONGEST_NAME]).split())


def unique_names(headings: list[str]) -> list[str]:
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
