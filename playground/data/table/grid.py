"""The filled cells of a text file or a sheet, before anything is known about headers or types."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from playground.arrays import Ints
from playground.data.table.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS_WITH_TITLES,
    SHEET_COLUMNS,
    TOO_MANY_CELLS,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    TableError,
)

# Arrow's own allocator keeps what a file took long after it is freed.
pa.set_memory_pool(pa.system_memory_pool())

Texts: TypeAlias = pa.Array
NumberedRow = tuple[int, list[str]]
Cells = dict[int, str]  # a row's filled cells, by their place in it

PADDING = " \t\n\r\0\x1a\xa0\u2009\u200b\u202f\u3000\ufeff"
CELLS_A_BATCH = 50_000  # a Python string is ten times the size of a packed one


@dataclass(frozen=True, eq=False)
class Grid:
    """Empty cells and rows are not stored, so the work follows the content and not the area."""

    texts: Texts  # row after row
    places: NDArray[np.int16]  # of each text in its row
    starts: Ints  # of each row in `texts`, then the end of the last
    row_numbers: Ints  # as an editor or a spreadsheet shows them
    widths: Ints  # cells in each row, empty ones included
    separator: str | None  # None for a sheet

    def __len__(self) -> int:
        return len(self.row_numbers)

    def row(self, row: int) -> Cells:
        cells = slice(int(self.starts[row]), int(self.starts[row + 1]))
        return dict(zip(self.places[cells].tolist(), self.texts[cells].to_pylist(), strict=True))

    def part(self, first: int, end: int) -> "Grid":
        rows, cells = slice(first, end), slice(int(self.starts[first]), int(self.starts[end]))
        starts = self.starts[first : end + 1] - self.starts[first]
        return Grid(
            self.texts[cells],
            self.places[cells],
            starts,
            self.row_numbers[rows],
            self.widths[rows],
            self.separator,
        )

    def columns(self, first: int, end: int) -> dict[int, tuple[NDArray[np.int32], Texts]]:
        """For each place filled in these rows: which of them fill it, counted from `first`, and with what."""
        cells = slice(int(self.starts[first]), int(self.starts[end]))
        rows = np.repeat(np.arange(end - first, dtype=np.int32), np.diff(self.starts[first : end + 1]))
        places, texts = self.places[cells], self.texts[cells]
        by_place = np.split(np.argsort(places, kind="stable"), np.cumsum(np.bincount(places)))
        return {place: (rows[at], texts.take(at)) for place, at in enumerate(by_place) if len(at)}


def collect(rows: Iterable[NumberedRow], separator: str | None) -> Grid:
    parts = []
    filled_rows = filled_cells = 0
    for row_numbers, widths, cells in _batches(rows):
        if widths.max(initial=0) > SHEET_COLUMNS:
            raise TableError(TOO_MANY_COLUMNS)
        texts = pc.utf8_trim(pa.array(cells, pa.string()), PADDING)
        filled = np.flatnonzero(pc.binary_length(texts).to_numpy())
        row = np.repeat(np.arange(len(widths)), widths)[filled]
        places = (filled - (np.cumsum(widths) - widths)[row]).astype(np.int16)
        counts = np.bincount(row, minlength=len(widths))
        kept = counts > 0
        filled_rows += int(kept.sum())
        if filled_rows > MAX_ROWS_WITH_TITLES:
            raise TableError(TOO_MANY_ROWS)
        filled_cells += len(filled)
        if filled_cells > MAX_CELLS:
            raise TableError(TOO_MANY_CELLS)
        if counts.max(initial=0) > MAX_COLUMNS:
            raise TableError(TOO_MANY_COLUMNS)
        parts.append((texts.take(filled), places, counts[kept], row_numbers[kept], widths[kept]))
    all_texts, *arrays = zip(*parts, strict=True)
    places, counts, row_numbers, widths = map(np.concatenate, arrays)
    starts = np.append(0, np.cumsum(counts))
    return Grid(pa.concat_arrays(all_texts), places, starts, row_numbers, widths, separator)


def _batches(rows: Iterable[NumberedRow]) -> Iterator[tuple[Ints, Ints, list[str]]]:
    numbers: list[int] = []
    widths: list[int] = []
    cells: list[str] = []
    for number, row in rows:
        numbers.append(number)
        widths.append(len(row))
        cells += row
        if len(cells) >= CELLS_A_BATCH:
            yield np.array(numbers, np.int64), np.array(widths, np.int64), cells
            numbers, widths, cells = [], [], []
    yield np.array(numbers, np.int64), np.array(widths, np.int64), cells
