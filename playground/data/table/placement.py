"""Where the table lies in a grid: titles, header and units above it, totals and footnotes below."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from playground.arrays import Ints
from playground.data.limits import MAX_ROWS
from playground.data.table.assumptions import Assumptions
from playground.data.table.footer import doubts_about_end, end_of_data
from playground.data.table.grid import Cells, Grid
from playground.data.table.limits import TOO_MANY_ROWS, TableError
from playground.data.table.numbers import is_missing, is_number
from playground.wording import counted, quoted

SAMPLE_ROWS = 200
NO_DATA = "The file has no rows of data between its header row and its last row."
AMOUNT = re.compile(r"(?<![\w^/-])\d")  # as in "about 5", but not "x1" or "m^2"


@dataclass(frozen=True)
class Placement:
    header: Cells | None
    first: int  # the data are the grid's rows from `first` up to `end`
    end: int
    notes: tuple[str, ...]


def find_placement(grid: Grid, assumptions: Assumptions) -> Placement:
    if not len(grid):
        raise TableError("The file is empty.")
    if np.diff(grid.starts).max() < 2:
        raise TableError(
            "The file has only one column, and a label and a feature need one each. "
            "Separate the columns with commas, semicolons, tabs or spaces."
        )
    numbers = grid.row_numbers
    named_last = assumptions.row_number("last_row", numbers[-1])
    named_header = assumptions.row_number("header_row", numbers[0])
    if named_header and named_header not in numbers:
        raise TableError(f"Row {named_header} is empty, so it cannot be the header.")
    start = int(np.searchsorted(numbers, named_header or 0))
    end = len(grid) if named_last is None else int(np.searchsorted(numbers, named_last, "right"))
    if end - start < 2:
        raise TableError(NO_DATA)

    top = _Top(grid.part(start, end))
    header_row = top.find_header() if named_header is None else start if named_header else None
    assumptions.record("header_row", 0 if header_row is None else numbers[header_row])
    first = top.first_data_row(named_header == 0) if header_row is None else header_row + 1
    notes = _left_out(grid, 0, first if header_row is None else header_row, "above the table")
    if header_row is not None and top.is_units(first - start):
        notes += _left_out(grid, first, first + 1, "of units or names below the header")
        first += 1
    if named_last is None:
        end = end_of_data(grid, first)
        assumptions.record("last_row", numbers[end - 1])
        notes += doubts_about_end(grid, first, end)
    notes += _left_out(grid, end, len(grid), "below the table")
    if first == end:
        raise TableError(NO_DATA)
    if end - first > MAX_ROWS:
        raise TableError(TOO_MANY_ROWS)

    header = None if header_row is None else grid.row(header_row)
    if grid.separator is not None:
        width = top.width if header_row is None else int(grid.widths[header_row])
        if (
            header
            and width == _reaches(grid, first, end).max() - 1 == top.width - 1
            and _starts_with_row_names(grid, first, end)
        ):
            header, width = {place + 1: name for place, name in header.items()}, width + 1
            notes.append("The header is one name short, so the first column is taken as row names.")
        notes += _check_widths(grid, first, end, width, "the header has" if header else "most rows have")
    return Placement(header, first, end, tuple(notes))


class _Top:
    """A grid's first rows, each judged against what its columns hold further down."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.rows = [grid.row(row) for row in range(min(len(grid), SAMPLE_ROWS))]
        several = [row for row, cells in enumerate(self.rows) if len(cells) > 1] or [0]
        body = several[len(several) // 3 :] if len(several) > 2 else several[-1:]
        self.width = Counter(grid.widths[body].tolist()).most_common(1)[0][0]
        self.usual_fill = int(np.median([len(self.rows[row]) for row in body]))
        self.values: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for cells in self.rows:
            for place, text in cells.items():
                self.values[place][text.lower()] += 1
        self.numeric = {
            place
            for place in self.values
            if _mostly_numbers([self.rows[row][place] for row in body[-30:] if place in self.rows[row]])
        }
        self.few_valued = {
            place
            for place, values in self.values.items()
            if 2 * sum(count for count in values.values() if count > 1) > values.total()
        }

    def find_header(self) -> int | None:
        candidates: list[int] = []
        for row, cells in enumerate(self.rows):
            if self._counts_columns(cells) and not candidates:
                return row
            # A name may also be one of its column's values, as "spam" is.
            if self._is_data(cells) and (candidates or not self._names_every_number(cells)):
                if len(cells) >= self.usual_fill:
                    break
            elif len(cells) > max(1, self.usual_fill / 2) and self._may_name_columns(row):
                candidates.append(row)
                if not self.numeric and len(cells) >= self.usual_fill:
                    break
        return max(candidates, key=self._strength_as_header, default=None)

    def first_data_row(self, any_full_row: bool) -> int:
        for row, cells in enumerate(self.rows):
            if len(cells) > 1 and (self._is_data(cells) or (any_full_row and len(cells) >= self.usual_fill)):
                return row
        return 0

    def is_units(self, row: int) -> bool:
        cells = self.rows[row] if row < len(self.rows) - 1 else {}
        if cells and not any(map(str.isalnum, "".join(cells.values()))):  # a rule, or dashes for "no unit"
            return True
        words = [cells[place] for place in self.numeric & cells.keys() if not is_missing(cells[place])]
        return bool(words) and not any(map(AMOUNT.search, words)) and not self._is_data(cells)

    def _is_data(self, cells: Cells) -> bool:
        present = {place: text for place, text in cells.items() if not is_missing(text)}
        copies = self.rows.count(cells)  # files joined end to end repeat their header
        if any(self.values[p][text.lower()] > copies for p, text in present.items() if p in self.few_valued):
            return True
        numbers = [text for place, text in present.items() if place in self.numeric]
        return not present or (bool(numbers) and all(map(is_number, numbers)))

    def _names_every_number(self, cells: Cells) -> bool:
        texts = [cells[place] for place in self.numeric & cells.keys()]
        return bool(texts) and all(
            text[0].isalpha() and not (is_missing(text) or is_number(text) or AMOUNT.search(text))
            for text in texts
        )

    def _counts_columns(self, cells: Cells) -> bool:
        """pandas names the columns of a bare array 0, 1, 2 and so on."""
        *texts, last = cells.values()
        return (
            len(texts) > 1
            and texts == [str(number) for number in range(len(texts))]
            and (last == str(len(texts)) or not is_number(last))
            and self.values[max(cells)][last.lower()] == 1
        )

    def _may_name_columns(self, row: int) -> bool:
        """Between blanks, a title looks like a header with the wrong number of names."""
        return self.grid.separator != " " or self.width - self.grid.widths[row] in (0, 1)

    def _strength_as_header(self, row: int) -> tuple[bool, int, bool, int]:
        fits = self.grid.separator != " " or self.grid.widths[row] == self.width
        names = {text for place, text in self.rows[row].items() if place < self.width and not is_number(text)}
        follows_gap = row > 0 and self.grid.row_numbers[row] > self.grid.row_numbers[row - 1] + 1
        gaps_are_rare = len(self.rows) > 0.6 * self.grid.row_numbers[len(self.rows) - 1]
        return bool(fits), len(names), bool(follows_gap and gaps_are_rare), -row


def _mostly_numbers(texts: list[str]) -> bool:
    present = [text for text in texts if not is_missing(text)]
    return bool(present) and 2 * sum(map(is_number, present)) >= len(present)


def _starts_with_row_names(grid: Grid, first: int, end: int) -> bool:
    """R writes row names without a name above them."""
    firsts = grid.texts.take(grid.starts[first:end])
    if pc.count_distinct(firsts).as_py() < len(firsts):
        return False
    opening = firsts[:SAMPLE_ROWS].to_pylist()
    if grid.separator != "," and all(text.isdecimal() for text in opening):
        return True
    return not any(map(is_number, opening)) or opening == [str(row + 1) for row in range(len(opening))]


def _reaches(grid: Grid, first: int, end: int) -> Ints:
    """Each row's width without its empty last cells."""
    return grid.places[grid.starts[first + 1 : end + 1] - 1].astype(np.int64) + 1


def _check_widths(grid: Grid, first: int, end: int, width: int, yardstick: str) -> list[str]:
    """Refuse rows whose cells may have slipped into the wrong columns."""
    reach = _reaches(grid, first, end)
    widths, numbers = grid.widths[first:end], grid.row_numbers[first:end]
    long, short = reach > width, widths < width
    if long.any():
        row = long.argmax()
        raise TableError(
            f"Row {numbers[row]} has {reach[row]} cells, but {yardstick} {width}. Give each column a name, "
            "and put quotation marks round any text or number that has the separator in it."
        )
    if not short.any():
        return []
    row = short.argmax()
    found = f"Row {numbers[row]} has {counted(widths[row], 'cell')}, but {yardstick} {width}"
    if grid.separator == " ":
        raise TableError(f"{found}, and spaces do not show which is missing. Write NA in its place.")
    return [f"{found}. The last cells of {counted(int(short.sum()), 'short row')} count as missing."]


def _left_out(grid: Grid, first: int, end: int, where: str) -> list[str]:
    if first == end:
        return []
    opening = quoted(" ".join(grid.row(first).values()))
    return [f"Left out {counted(end - first, 'row')} {where}, from row {grid.row_numbers[first]}: {opening}."]
