"""Numbers as people write them: either decimal mark, grouped thousands, a currency or percent sign."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.arrays import Floats, Mask
from playground.data.table.grid import Texts

MISSING = frozenset({"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "-nan", "null", "\\n", "?", ".", "missing"})
# These can also be classes: "None" beside "Severe", or "-" beside "+".
OFTEN_MISSING = frozenset({"none", "-", "--", "–", "—"})

BLANKS = " \xa0\u2009\u202f"
UNIT = "[$€£¥₹%]"


def _written_with(decimal_mark: str, group_mark: str) -> str:
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group_mark}{BLANKS}'’][0-9]{{3}})+)"
    digits = f"(?:{whole}(?:[{decimal_mark}][0-9]*)?|[{decimal_mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    unit_before = f"[-+−–]?{UNIT}[{BLANKS}]?|{UNIT}[{BLANKS}]?[-+−–]"
    return f"^(?:(?:{unit_before}){digits}|[-+−–]?{digits}(?:[{BLANKS}]?{UNIT})?)$"


WITH_POINT = _written_with(".", ",")
WITH_COMMA = _written_with(",", ".")
INFINITY = "^[-+−–]?(?i:inf|infinity|∞)$"
MISSPELT = r"^[(<>≤≥~≈]? ?-?[0-9]+([.,][0-9]+)?[-)*]?$"
DOLLARS = re.compile("[-+−–]?[$£¥₹].*,")  # where the sign comes first, a comma marks thousands
_with_point, _with_comma, _infinity = map(re.compile, (WITH_POINT, WITH_COMMA, INFINITY))


@dataclass(frozen=True)
class Style:
    """What the rest of a file, or the user, says about 1,234 and 1.234."""

    mark: str  # the decimal mark, or "" if nothing shows it
    separator: str | None  # None for a sheet, whose number cells have a point whatever its text cells use
    is_named: bool = False  # by the user, so it holds against a column's own evidence


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats  # NaN where the text is no number
    fault: tuple[int, str] | None = None  # a text's position, and why the column cannot be trusted
    remark: tuple[int, str] | None = None  # a text's position, and how it was understood


def is_number(text: str) -> bool:
    return bool(_with_point.match(text) or _with_comma.match(text) or _infinity.match(text))


def is_missing(text: str) -> bool:
    return text.lower() in MISSING or text.lower() in OFTEN_MISSING


def count_misspelt(words: Texts) -> int:
    return int(_matching(words, MISSPELT).sum())


def find_decimal_mark(sample: set[str], separator: str | None) -> str:
    fits = {(bool(_with_point.match(text)), bool(_with_comma.match(text))) for text in sample}
    points, commas = (True, False) in fits, (False, True) in fits
    if points != commas and separator is not None:
        return "." if points else ","
    return "." if not commas and any(DOLLARS.match(text) and is_number(text) for text in sample) else ""


def read_numbers(texts: Texts, style: Style) -> Numbers:
    may_group_with_points = not style.mark and style.separator == ";"
    if style.mark != "," and not may_group_with_points:
        with suppress(pa.ArrowInvalid):
            pc.cast(texts[:20], pa.float64())  # a failing cast is slow on a long column of words
            return Numbers(pc.cast(texts, pa.float64()).to_numpy())
    fits_point, fits_comma = _matching(texts, WITH_POINT), _matching(texts, WITH_COMMA)
    has_point, has_comma = _containing(texts, "."), _containing(texts, ",")
    if style.separator is None:
        fits_comma &= ~(fits_point & has_point)
    if style.is_named and style.mark == ".":
        fits_comma &= fits_point
    elif style.is_named and style.mark == ",":
        fits_point &= ~has_comma & (fits_comma | (style.separator is None))
    only_point, only_comma = fits_point & ~fits_comma, fits_comma & ~fits_point
    either = fits_point & fits_comma
    decimal_comma = only_comma.sum() > only_point.sum() or (style.mark == "," and not only_point.any())

    as_comma = only_comma | (either & decimal_comma)
    values = np.full(len(texts), np.nan)
    values[as_comma] = _converted(texts.filter(as_comma), ",")
    values[fits_point & ~as_comma] = _converted(texts.filter(fits_point & ~as_comma), ".")
    values[_matching(texts, INFINITY)] = np.inf

    unit_fault, unit_remark = _check_units(texts, fits_point | fits_comma)
    fault = remark = None
    if only_point.any() and only_comma.any():
        odd_ones, others = (only_point, "comma") if decimal_comma else (only_comma, "point")
        fault = _first(odd_ones, f"but other rows have a decimal {others}. Use one decimal mark throughout")
    elif decimal_comma or only_point.any() or style.mark == ".":
        grouped = either & (has_point if decimal_comma else has_comma)
        remark = _first(grouped, f"where the {'point' if decimal_comma else 'comma'} is read as thousands")
    else:
        fault = _first(
            either & has_comma,
            "where the comma could mark decimals or thousands. Say which is the decimal mark",
        )
        if may_group_with_points:
            remark = _first(either & has_point, "where the point is read as a decimal point")
    return Numbers(values, fault or unit_fault, remark or unit_remark)


def _check_units(texts: Texts, numeric: Mask) -> tuple[tuple[int, str] | None, tuple[int, str] | None]:
    """A fault if the numbers are in different units, else a remark if they have one."""
    marked = numeric & _matching(texts, UNIT)
    if not marked.any():
        return None, None
    unit = re.findall(UNIT, texts[int(marked.argmax())].as_py())[0]
    # Beside 45%, a bare 0.45 may be the same amount; beside $45 it cannot be.
    others = (numeric if unit == "%" else marked) & ~_containing(texts, unit)
    return (
        _first(others, f"but other rows are in {unit}. Use one unit throughout"),
        _first(marked, f"which is read without its {unit} sign" + (": 45% is 45" if unit == "%" else "")),
    )


def _converted(texts: Texts, decimal_mark: str) -> Floats:
    if decimal_mark == ",":
        texts = pc.replace_substring(pc.replace_substring(texts, ".", ""), ",", ".")
    try:
        return pc.cast(texts, pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        signed = pc.replace_substring_regex(texts, "[−–]", "-")
        return pc.cast(pc.replace_substring_regex(signed, "[^-0-9.eE]", ""), pa.float64()).to_numpy()


def _first(where: Mask, words: str) -> tuple[int, str] | None:
    return (int(where.argmax()), words) if where.any() else None


def _matching(texts: Texts, pattern: str) -> Mask:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def _containing(texts: Texts, part: str) -> Mask:
    return pc.match_substring(texts, part).to_numpy(zero_copy_only=False)
