"""Excel workbooks: from bytes to a grid of cells for each sheet."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from playground.data.table.grid import Grid, NumberedRow, collect
from playground.data.table.limits import TableError, listed, quoted
from playground.data.table.sheet_size import MAX_UNZIPPED_BYTES, TOO_BIG_UNZIPPED, check_sheets

MAX_PARTS = 5_000
DAMAGED = "The file is damaged, or is not an Excel workbook. Save it again as .xlsx or CSV."
UNREADABLE = (zipfile.BadZipFile, zlib.error, ExpatError, CalamineError, EOFError, OSError, RuntimeError)


def read_sheets(content: bytes, wanted: str | None = None) -> Iterator[tuple[str | None, Grid]]:
    """The visible sheets, or the wanted one. A sheet is named only where there was a choice."""
    try:
        workbook = CalamineWorkbook.from_filelike(_checked_copy(content))
        sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if wanted is not None and wanted not in (known := [sheet.name for sheet in sheets]):
            raise TableError(f"There is no sheet {quoted(str(wanted))}. The sheets are {listed(known)}.")
        names = [wanted] if wanted else [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        for name in names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            yield name if len(names) > 1 else None, collect(_rows(sheet), separator=None)
    except TableError:
        raise
    except (*UNREADABLE, ValueError, LookupError):
        raise TableError(DAMAGED) from None


def _checked_copy(content: bytes) -> io.BytesIO:
    """An unzipped copy, so that the parser sees only what was measured, whatever the archive declares."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [
            member
            for member in archive.infolist()
            if member.filename.startswith(("xl/", "_rels/")) and member.filename.endswith((".xml", ".rels"))
        ]
        if sum(member.file_size for member in members) > MAX_UNZIPPED_BYTES:
            raise TableError(TOO_BIG_UNZIPPED)
        methods = {member.compress_type for member in members}
        if len(members) > MAX_PARTS or methods - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise TableError(DAMAGED)
        parts = {member.filename: archive.open(member).read(member.file_size) for member in members}
    check_sheets(parts)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        while parts:
            archive.writestr(*parts.popitem())
    copy.seek(0)
    return copy


def _rows(sheet: CalamineSheet) -> Iterator[NumberedRow]:
    if sheet.start is not None:
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for number, cells in enumerate(rows, start=1):
            yield number, [cell if type(cell) is str else _as_text(cell) for cell in cells]


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, CellError):
        return cell.value
    return cell.isoformat(" ") if isinstance(cell, datetime.datetime) else str(cell)
