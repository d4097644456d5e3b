"""Measure an .xls workbook before loading it, as `sheet_size` does the zipped kinds.

The record types are those of Microsoft's specification, [MS-XLS] 2.3.
"""

import io
from collections.abc import Iterator
from struct import unpack_from

import olefile

from playground.data.table.limits import PASSWORD, TableError
from playground.data.table.sheet_size import PERCENT_FORMATS, Extent

END, FILE_PASS, CONTINUE, SHEET, STYLE = 0x0A, 0x2F, 0x3C, 0x85, 0xE0
SHARED_TEXTS, SHARED_TEXT_CELL, RUN_OF_CELLS, DIMENSIONS, NUMBER_FORMAT = 0xFC, 0xFD, 0xBD, 0x200, 0x41E
CELLS = frozenset({0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E, SHARED_TEXT_CELL, RUN_OF_CELLS})


def check_old_workbook(content: bytes) -> bool:
    """Refuse one that is too large. Returns whether it shows any cell as a percentage."""
    with olefile.OleFileIO(io.BytesIO(content)) as file:
        if file.exists("EncryptedPackage"):
            raise TableError(PASSWORD)
        stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    starts, lengths, formats, percents = [], [], set(), set(PERCENT_FORMATS)
    for kind, (data, *continued) in _records(stream):
        if kind == FILE_PASS:
            raise TableError(PASSWORD)
        if kind == SHEET:
            starts.append(unpack_from("<I", data)[0])
        elif kind == SHARED_TEXTS:
            lengths = list(_text_lengths(data, iter(continued)))
        elif kind == NUMBER_FORMAT and b"%" in data[3:]:
            percents.add(unpack_from("<H", data)[0])
        elif kind == STYLE and not data[4] & 4:  # a cell's style, and not a named one
            formats.add(unpack_from("<H", data, 2)[0])
    extent = Extent()
    starts.sort()
    for start, end in zip(starts, [*starts[1:], len(stream)], strict=True):
        _measure_sheet(stream[start:end], lengths, extent)
    return bool(formats & percents)


def _measure_sheet(stream: bytes, text_lengths: list[int], extent: Extent) -> None:
    extent.start_sheet()
    for kind, (data, *_) in _records(stream):
        if kind in CELLS:
            row, column = unpack_from("<HH", data)
            extent.reach(row + 1, column + ((len(data) - 6) // 6 if kind == RUN_OF_CELLS else 1))
            if kind == SHARED_TEXT_CELL:
                extent.add_text(text_lengths[unpack_from("<I", data, 6)[0]])
        elif kind == DIMENSIONS:  # the loader sets this much memory aside
            top, bottom, left, right = unpack_from("<IIHH" if len(data) == 14 else "<4H", data)
            if max(top, bottom) > 2**16 or max(left, right) > 2**8 + 1:
                raise ValueError("larger than an .xls sheet can be")


def _records(stream: bytes) -> Iterator[tuple[int, list[bytes]]]:
    """Each record's type and its parts, up to the first end mark."""
    at, kind, parts = 0, 0, list[bytes]()
    while kind != END:
        next_kind, size = unpack_from("<HH", stream, at)
        if next_kind != CONTINUE:
            if parts:
                yield kind, parts
            kind, parts = next_kind, []
        parts.append(stream[at + 4 : at + 4 + size])
        at += 4 + size


def _text_lengths(data: bytes, continued: Iterator[bytes]) -> Iterator[int]:
    """A text may run on into the next part, which opens by saying how wide its letters are."""
    at = 8
    while data:
        if at >= len(data):
            at, data = at - len(data), next(continued, b"")
            continue
        length, flags = unpack_from("<HB", data, at)
        extras = "<" + "H" * bool(flags & 8) + "I" * bool(flags & 4)  # of formats, and of phonetic hints
        sizes = unpack_from(extras, data, at + 3)
        at += 3 + 2 * bool(flags & 8) + 4 * bool(flags & 4)
        after, left = sum(sizes) + (3 * sizes[0] if flags & 8 else 0), length
        while (room := (len(data) - at) >> (flags & 1)) < left:
            data = next(continued, b"")
            left, flags, at = left - room, data[0], 1
        at += (left << (flags & 1)) + after
        yield length
