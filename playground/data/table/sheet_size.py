"""Measure a workbook before loading it: the loader fills the whole rectangle round a sheet's cells."""

import re
from itertools import pairwise
from xml.parsers import expat

from playground.data.table.limits import (
    MAX_COLUMNS,
    MAX_ROWS_WITH_TITLES,
    SHEET_ROWS,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    TableError,
)

MAX_UNZIPPED_BYTES = 150 * 2**20
MAX_AREA = 10_000_000
LONG_TEXT = 100

TOO_BIG_UNZIPPED = (
    f"The workbook holds more than {MAX_UNZIPPED_BYTES // 2**20} MB once it is unzipped. "
    "Save the sheet you need as CSV, or keep fewer rows or columns."
)


def check_sheets(parts: dict[str, bytes]) -> None:
    sheets = [xml for xml in parts.values() if b"sheetData" in xml]
    for xml in sheets:
        # How Excel ends a filled row: a shortcut that refuses most long sheets without parsing them.
        if xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") > MAX_ROWS_WITH_TITLES:
            raise TableError(TOO_MANY_ROWS)
    shared = [xml for name, xml in parts.items() if name.lower().endswith("sharedstrings.xml")]
    long_texts = _long_shared_texts(shared[0]) if shared else {}
    area = 0
    for xml in sheets:
        area += _Extent(long_texts, MAX_AREA - area).measure(xml)


def _long_shared_texts(xml: bytes) -> dict[str, int]:
    """Lengths by index. A shared text is stored once, but loaded once for each cell that shows it."""
    items = re.finditer(rb"<(?:\w+:)?si[\s/>]", xml)
    starts = [*(item.start() for item in items), len(xml)]
    lengths = (end - start for start, end in pairwise(starts))
    return {str(index): length for index, length in enumerate(lengths) if length > LONG_TEXT}


class _Extent:
    """Follows a sheet's XML and stops at the first cell past a limit. Cells with only a format are free."""

    def __init__(self, long_texts: dict[str, int], most_area: int) -> None:
        self.long_texts, self.most_area = long_texts, most_area
        self.row = self.column = self.last_row = self.last_column = self.text_bytes = 0
        self.cell: dict[str, str] = {}
        self.cell_row = 0
        self.filled_rows: set[int] = set()
        self.filled_columns: set[int] = set()
        self.column_numbers: dict[str, int] = {}

    def measure(self, xml: bytes) -> int:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._on_element
        if self.long_texts:
            parser.CharacterDataHandler = self._on_text
        parser.Parse(xml, True)
        return self.last_row * self.last_column

    def _on_element(self, tag: str, attributes: dict[str, str]) -> None:
        if ":" in tag:
            tag = tag.partition(":")[2]
        if tag == "c":
            self.cell = attributes
            if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                self.cell_row = int(address[len(letters) :])
                self.column = self.column_numbers.get(letters) or self._column_number(letters)
            else:
                self.cell_row, self.column = self.row, self.column + 1
        elif tag == "v" or tag == "is":
            if self.cell_row not in self.filled_rows or self.column not in self.filled_columns:
                self._grow()
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0

    def _on_text(self, text: str) -> None:
        if self.cell.get("t") == "s":
            self.text_bytes += self.long_texts.get(text, 0)
            if self.text_bytes > MAX_UNZIPPED_BYTES:
                raise TableError(TOO_BIG_UNZIPPED)

    def _column_number(self, letters: str) -> int:
        if not re.fullmatch("[A-Za-z]{1,3}", letters):
            raise ValueError("not a cell address")
        number = 0
        for letter in letters.upper():
            number = 26 * number + ord(letter) - ord("A") + 1
        self.column_numbers[letters] = number
        return number

    def _grow(self) -> None:
        self.filled_rows.add(self.cell_row)
        self.filled_columns.add(self.column)
        self.last_row = max(self.last_row, self.cell_row)
        self.last_column = max(self.last_column, self.column)
        if len(self.filled_rows) > MAX_ROWS_WITH_TITLES or self.last_row > SHEET_ROWS:
            raise TableError(TOO_MANY_ROWS)
        if len(self.filled_columns) > MAX_COLUMNS:
            raise TableError(TOO_MANY_COLUMNS)
        if self.last_row * self.last_column > self.most_area:
            raise TableError(
                f"A sheet has cells as far out as row {self.last_row:,} and column {self.last_column:,}, "
                f"so the workbook spans more than {MAX_AREA:,} cells. Copy the table into a new workbook."
            )
