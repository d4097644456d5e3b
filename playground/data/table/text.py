"""Delimited text: from bytes to a grid of cells."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from bs4.dammit import UnicodeDammit

from playground.data.table.assumptions import Assumptions
from playground.data.table.grid import Grid, NumberedRow, collect
from playground.data.table.limits import (
    MAX_CELLS,
    MAX_ROWS_WITH_TITLES,
    SHEET_COLUMNS,
    SHEET_ROWS,
    TOO_MANY_CELLS,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    TableError,
)
from playground.data.table.numbers import is_number
from playground.wording import quoted

SEPARATORS = "\t;|, "  # on equal evidence the earlier wins; a space stands for any run of blanks
SAMPLE_LINES = 200
SAMPLE_LINE_LENGTH = 2_000
SAMPLE_CELLS = 40

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
}

CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1c-\x1f]")
OTHER_FORMAT = re.compile(r"\s*(%PDF|\{\\rtf|<[?!]|<html|<table|\{\s*\"|\[\s*[\[{])", re.IGNORECASE)
EXCEL_HINT = re.compile(r'"?sep=([\t;|,])"?\s*', re.IGNORECASE)


def decode(content: bytes, assumptions: Assumptions) -> tuple[str, list[str]]:
    """The text, and a note if its encoding is a guess."""
    if (named := assumptions.overrules.get("encoding")) is not None:
        _record_encoding(assumptions, "utf-8")
        try:
            _record_encoding(assumptions, named)
            return content.decode(named).removeprefix("\ufeff"), []
        except (LookupError, ValueError):
            raise TableError(f"The file cannot be read in the encoding {quoted(named)}.") from None
    # A byte-order mark decides; failing that, the first of these that fits.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    used = _record_encoding(assumptions, decoded.original_encoding or "utf-8")
    note = (
        "The file is not UTF-8, and is read as Western European. If letters look wrong, choose its encoding."
    )
    return decoded.unicode_markup or "", [] if used.startswith("utf") else [note]


def _record_encoding(assumptions: Assumptions, spelling: str) -> str:
    name = codecs.lookup(spelling).name
    assumptions.record("encoding", name, ENCODINGS | {name: ENCODINGS.get(name, name.upper())})
    return name


def read_text(text: str) -> Grid:
    opening = text[:4096]
    if len(CONTROL.findall(opening)) > 1 + len(opening) / 50 or OTHER_FORMAT.match(opening):
        raise TableError("The file does not hold a table in plain text. Save it as CSV (UTF-8) or as .xlsx.")
    lines = _lines(text)
    if hint := EXCEL_HINT.fullmatch(lines[0]):
        separator, lines[0] = hint[1], ""
    else:
        separator = _find_separator(lines)
    if separator == " ":
        lines = _without_comments([_single_spaced(line) for line in lines])
    if any(line.count(separator) > SHEET_COLUMNS for line in lines if len(line) > SHEET_COLUMNS):
        raise TableError(TOO_MANY_COLUMNS)
    quote = _find_quote(lines, separator)
    if len(text) > MAX_CELLS and _fewest_cells(lines, separator, quote) > MAX_CELLS:
        raise TableError(TOO_MANY_CELLS)
    return collect(_rows(lines, separator, quote), separator)


def _find_quote(lines: list[str], separator: str) -> str:
    """The single mark, if it encloses a whole cell and the double one opens none."""
    edge = re.escape(separator)
    single, double = re.compile(f"(^|{edge}) ?'[^']*' *({edge}|$)"), re.compile(f'(^|{edge}) ?"')
    has_single = any(single.search(line[:SAMPLE_LINE_LENGTH]) for line in lines[:SAMPLE_LINES])
    return "'" if has_single and not any(double.search(line) for line in lines if '"' in line) else '"'


def _fewest_cells(lines: list[str], separator: str, quote: str) -> int:
    """Counted without parsing, and without the empty cells that pad a row."""
    plain = (line.strip(SEPARATORS) for line in lines if quote not in line)
    return sum(len(line.split()) if separator == " " else line.count(separator) + 1 for line in plain if line)


def _lines(text: str) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > SHEET_ROWS:
        raise TableError(TOO_MANY_ROWS)
    lines = text.split("\n")
    # Without quotes each line is a row, so a long file can be refused before it is parsed.
    may_be_long = len(lines) > MAX_ROWS_WITH_TITLES and '"' not in text
    if may_be_long and sum(bool(line.strip(SEPARATORS)) for line in lines) > MAX_ROWS_WITH_TITLES:
        raise TableError(TOO_MANY_ROWS)
    return lines


def _single_spaced(line: str) -> str:
    """Ready for a parser that skips repeated spaces."""
    return line.replace("\t", " ").strip()


def _without_comments(lines: list[str]) -> list[str]:
    """NumPy and gnuplot put "# " before comments, and before the header as the last of the opening ones."""
    kept = ["" if line.startswith("# ") else line for line in lines]
    above = next((row for row, line in enumerate(kept) if line), 0) - 1
    if above >= 0 and not any(map(is_number, lines[above].split())):
        has_own_header = not any(map(is_number, kept[above + 1].split()))
        kept[above] = "" if has_own_header else lines[above][2:]
    return kept


def _find_separator(lines: list[str]) -> str:
    """The one that cuts the lines most evenly and leaves the most numbers whole."""
    filled = (line for line in lines if line.strip(SEPARATORS))
    sample = list(islice(filled, SAMPLE_LINES))
    if not sample:
        raise TableError("The file is empty.")
    evenness, scores = {}, {}
    for separator in SEPARATORS:
        rows = [cells for line in sample if len(cells := _opening_cells(line, separator)) > 1]
        evenness[separator] = max(Counter(map(len, rows)).values(), default=0)
        cells = [cell.strip() for row in rows for cell in row]
        in_numbers = sum(len(cell) for cell in cells if is_number(cell)) / max(sum(map(len, cells)), 1)
        scores[separator] = (evenness[separator] + len(rows)) * (0.5 + in_numbers)
    # Blanks also occur inside cells, so they have more to prove.
    if evenness[" "] <= evenness["\t"] or evenness[" "] < max(evenness.values()):
        del scores[" "]
    return max(scores, key=scores.__getitem__)


def _opening_cells(line: str, separator: str) -> list[str]:
    opening = line[:SAMPLE_LINE_LENGTH]
    opening = _single_spaced(opening).removeprefix("# ") if separator == " " else opening
    cells = next(csv.reader([opening], delimiter=separator, skipinitialspace=True))
    return cells[:SAMPLE_CELLS]


def _rows(lines: list[str], separator: str, quote: str) -> Iterator[NumberedRow]:
    parse = partial(csv.reader, delimiter=separator, quotechar=quote, skipinitialspace=True)
    reader = parse(line + "\n" for line in lines)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                # A stray quote would swallow rows unseen, so a cell that spans lines must be well formed.
                spanned = lines[done : reader.line_num]
                next(parse(spanned, strict=True))
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        if reader.line_num > done + 1:
            cause = "a quotation mark that is never closed. Close it or remove it"
        else:
            cause = f"a cell of more than {csv.field_size_limit():,} characters. Shorten it or remove it"
        raise TableError(f"Row {done + 1} has {cause}.") from None
