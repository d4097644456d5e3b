"""Workbooks (.xlsx, .xls and .ods): from bytes to a grid of cells for each sheet."""

import datetime
import io
import struct
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from playground.data.table.grid import Grid, NumberedRow, collect
from playground.data.table.limits import PASSWORD, TableError
from playground.data.table.old_workbook import check_old_workbook
from playground.data.table.sheet_size import MAX_UNZIPPED_BYTES, TOO_BIG_UNZIPPED, check_sheets

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SIGNATURES = ZIP, OLD_OFFICE
MAX_PARTS = 5_000
DAMAGED = "The file is damaged, or is not a workbook. Save it again as .xlsx or CSV."
PERCENTAGES = "Cells that the workbook shows as percentages are read as fractions: 45% is 0.45."
UNREADABLE = (zipfile.BadZipFile, zlib.error, ExpatError, CalamineError, EOFError, OSError, RuntimeError)


class Workbook:
    def __init__(self, content: bytes) -> None:
        with _reading():
            if content.startswith(ZIP):
                parts = _unzipped(content)
                has_percentages, file = check_sheets(parts), _stored(parts)
            else:
                has_percentages, file = check_old_workbook(content), io.BytesIO(content)
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if not sheets:
            raise TableError("The workbook has no sheet of cells.")
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        self.notes = [PERCENTAGES] if has_percentages else []
        self._sheets: dict[str, CalamineSheet] = {}
        self._grids: dict[str, Grid] = {}

    def height(self, name: str) -> int:
        return self._sheet(name).height

    def grid(self, name: str) -> Grid:
        if name not in self._grids:
            with _reading():
                self._grids[name] = collect(_rows(self._sheet(name)), separator=None)
        return self._grids[name]

    def _sheet(self, name: str) -> CalamineSheet:
        if name not in self._sheets:
            with _reading():
                self._sheets[name] = self._book.get_sheet_by_name(name, load_merged_cells=False)
        return self._sheets[name]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except PasswordError:
        raise TableError(PASSWORD) from None
    except (*UNREADABLE, ValueError, LookupError, struct.error):
        raise TableError(DAMAGED) from None
    except BaseException as error:
        # This is how calamine fails on some damage, and its class cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise TableError(DAMAGED) from None


def _unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [
            member
            for member in archive.infolist()
            if member.filename.lower().endswith((".xml", ".rels", "mimetype"))
        ]
        if sum(member.file_size for member in members) > MAX_UNZIPPED_BYTES:
            raise TableError(TOO_BIG_UNZIPPED)
        methods = {member.compress_type for member in members}
        if len(members) > MAX_PARTS or methods - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise TableError(DAMAGED)
        return {member.filename: archive.open(member).read(member.file_size) for member in members}


def _stored(parts: dict[str, bytes]) -> io.BytesIO:
    """A new archive, so that the parser sees only what was measured, whatever the old one declares."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        while parts:
            archive.writestr(*parts.popitem())
    copy.seek(0)
    return copy


def _rows(sheet: CalamineSheet) -> Iterator[NumberedRow]:
    if sheet.start is not None:
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        margin = [""] * sheet.start[1]  # calamine starts at the first filled column
        for number, cells in enumerate(rows, start=1):
            yield number, margin + [cell if type(cell) is str else _as_text(cell) for cell in cells]


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, CellError):
        return cell.value
    return cell.isoformat(" ") if isinstance(cell, datetime.datetime) else str(cell)
