"""Measure a workbook before loading it: the loader fills the whole rectangle round a sheet's cells."""

import re
from itertools import pairwise
from xml.parsers import expat

from playground.data.table.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS_WITH_TITLES,
    SHEET_ROWS,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    TableError,
)

MAX_UNZIPPED_BYTES = 150 * 2**20
LONG_TEXT = 100
PERCENT_FORMATS = (9, 10)  # Excel's own, 0% and 0.00%

TOO_BIG_UNZIPPED = (
    f"The workbook holds more than {MAX_UNZIPPED_BYTES // 2**20} MB once it is unzipped. "
    "Save the sheet you need as CSV, or keep fewer rows or columns."
)


class Extent:
    """How far a workbook's filled cells reach. It stops at the first cell past a limit."""

    def __init__(self) -> None:
        self.earlier_area = self.text_bytes = self.last_row = self.last_column = 0

    def start_sheet(self) -> None:
        self.earlier_area += self.last_row * self.last_column
        self.last_row = self.last_column = 0

    def reach(self, row: int, column: int) -> None:
        self.last_row, self.last_column = max(self.last_row, row), max(self.last_column, column)
        if self.last_row > SHEET_ROWS:
            raise TableError(TOO_MANY_ROWS)
        if self.earlier_area + self.last_row * self.last_column > MAX_CELLS:
            raise TableError(
                f"A sheet has cells as far out as row {self.last_row:,} and column {self.last_column:,}, "
                f"so the workbook spans more than {MAX_CELLS:,} cells. Copy the table into a new workbook."
            )

    def add_text(self, length: int) -> None:
        """A text may be stored once, but it is loaded once for each cell that shows it."""
        self.text_bytes += length
        if self.text_bytes > MAX_UNZIPPED_BYTES:
            raise TableError(TOO_BIG_UNZIPPED)


def check_sheets(parts: dict[str, bytes]) -> bool:
    """Refuse an .xlsx or .ods that is too large. Returns whether it shows any cell as a percentage."""
    extent = Extent()
    contents = [xml for name, xml in parts.items() if name.lower() == "content.xml"]
    for xml in contents:
        _OpenDocument(extent).measure(xml)
    sheets = [xml for xml in parts.values() if b"sheetData" in xml]
    for xml in sheets:
        # How Excel ends a filled row: a shortcut that refuses most long sheets without parsing them.
        if xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") > MAX_ROWS_WITH_TITLES:
            raise TableError(TOO_MANY_ROWS)
    shared = [xml for name, xml in parts.items() if name.lower().endswith("sharedstrings.xml")]
    long_texts = _long_shared_texts(shared[0]) if shared else {}
    for xml in sheets:
        _ExcelSheet(extent, long_texts).measure(xml)
    styles = b"".join(xml for name, xml in parts.items() if name.lower() == "xl/styles.xml")
    return _has_percent_style(styles) or any(b'value-type="percentage"' in xml for xml in contents)


def _has_percent_style(styles: bytes) -> bool:
    number = re.compile(rb'numFmtId="(\d+)"')
    custom = b"".join(tag for tag in re.findall(rb"numFmt [^<>]*", styles) if b"%" in tag)
    of_cells = styles.partition(b"cellXfs")[2].partition(b"cellXfs")[0]
    percents = {*PERCENT_FORMATS, *map(int, number.findall(custom))}
    return not percents.isdisjoint(map(int, number.findall(of_cells)))


def _long_shared_texts(xml: bytes) -> dict[str, int]:
    """Lengths by index."""
    items = re.finditer(rb"<(?:\w+:)?si[\s/>]", xml)
    starts = [*(item.start() for item in items), len(xml)]
    lengths = (end - start for start, end in pairwise(starts))
    return {str(index): length for index, length in enumerate(lengths) if length > LONG_TEXT}


class _ExcelSheet:
    """Follows a sheet's XML. Cells with only a format are free."""

    def __init__(self, extent: Extent, long_texts: dict[str, int]) -> None:
        self.extent, self.long_texts = extent, long_texts
        self.row = self.column = 0
        self.cell: dict[str, str] = {}
        self.cell_row = 0
        self.filled_rows: set[int] = set()
        self.filled_columns: set[int] = set()
        self.column_numbers: dict[str, int] = {}

    def measure(self, xml: bytes) -> None:
        self.extent.start_sheet()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._on_element
        if self.long_texts:
            parser.CharacterDataHandler = self._on_text
        parser.Parse(xml, True)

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
            self.extent.add_text(self.long_texts.get(text, 0))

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
        if len(self.filled_rows) > MAX_ROWS_WITH_TITLES:
            raise TableError(TOO_MANY_ROWS)
        if len(self.filled_columns) > MAX_COLUMNS:
            raise TableError(TOO_MANY_COLUMNS)
        self.extent.reach(self.cell_row, self.column)


class _OpenDocument:
    """Follows the sheets of an .ods, where a row, a cell or a space says how often it is repeated."""

    def __init__(self, extent: Extent) -> None:
        self.extent = extent
        self.row = self.column = 0  # the last that the current row and cell cover
        self.rows = self.columns = self.copies = 0  # copies: of the current cell, if it is filled

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._on_element
        parser.CharacterDataHandler = lambda text: self._on_text(len(text))
        parser.Parse(xml, True)

    def _on_element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.extent.start_sheet()
            self.row = 0
        elif tag == "table:table-row":
            self.rows = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.column = self.row + self.rows, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self.column += self.columns
            is_filled = any(name.startswith("office:") or name == "table:formula" for name in attributes)
            self.copies = self.rows * self.columns * is_filled
            if is_filled:
                self.extent.reach(self.row, self.column)
                self._on_text(
                    len(attributes.get("office:string-value", "") + attributes.get("table:formula", ""))
                )
        elif tag == "text:s":
            self._on_text(abs(int(attributes.get("text:c", 1))))

    def _on_text(self, length: int) -> None:
        self.extent.add_text(length * self.copies)
