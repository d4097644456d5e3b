"""Which columns are worth offering as label and features, and which to try first."""

import re
from collections.abc import Sequence

import numpy as np

from playground.data.table.column import Column

LABEL_NAME = re.compile(
    r"labels?|target|class|outcome|response|result|diagnosis|species|default|churn(ed)?|survived|admit(ted)?"
    r"|pass(ed)?|purchased|success"
)
INDEX_NAME = re.compile(
    r"(?i:|#|id|idx|index|no\.?|nr\.?|obs|row[ _.]?(names?|num(ber)?|no)?|unnamed: \d+"
    r"|s(erial|r|l)?[ _.]*no\.?|.*[ _.-]id|id[ _.-].*|(user|customer|passenger|patient|student)id)"
    r"|.*[a-z](Id|ID)"
)
FEW_VALUES = 10


def may_be_label(column: Column) -> bool:
    count = column.class_count
    return count == 2 or 2 < count <= len(column.filled) / 2


def may_be_feature(column: Column) -> bool:
    return column.is_numeric or column.is_category


def takes_one_column(column: Column) -> bool:
    return not column.is_category or (column.is_two_words and not column.has_strays)


def identifies_rows(column: Column) -> bool:
    return _is_index(column) and len(np.unique(column.numbers)) == len(column.row_numbers)


def best_label(columns: Sequence[Column], offered: Sequence[int], count: int | None) -> int:
    last = max(position for position in range(len(columns)) if position != count)

    def merit(position: int) -> tuple[bool, ...]:
        column = columns[position]
        name, is_binary = column.name.lower(), column.class_count == 2
        is_named = bool(LABEL_NAME.fullmatch(name))
        return (
            not _is_index(column),
            is_binary and (is_named or name == "y"),
            is_named,
            is_binary,
            2 * len(column.filled) > len(column.row_numbers),
            position == last,
            column.label_classes().is_yes_or_no,
        )

    return max(offered, key=merit)


def best_features(columns: Sequence[Column], offered: Sequence[int]) -> tuple[int, ...]:
    """Up to two: measurements before codes, and a doubtful column only if there is nothing else."""
    sound = [position for position in offered if not _is_doubtful(columns[position])]
    if not sound:
        return (min(offered, key=lambda at: (_is_index(columns[at]), _is_constant(columns[at]))),)
    ranked = sorted(sound, key=lambda position: _is_code(columns[position]))
    if len(ranked) > 2 and _may_be_serial_numbers(columns[0]):
        ranked = [position for position in ranked if position != 0]
    return tuple(sorted(ranked[:2]))


def _is_index(column: Column) -> bool:
    if column.heading is None or not INDEX_NAME.fullmatch(column.heading[:80]):
        return False
    if not column.heading:
        return _are_whole(column) and len(np.unique(column.numbers)) == len(column.numbers) > 2
    is_category = 0 < column.class_count <= min(FEW_VALUES, len(column.filled) - 1)
    return _are_whole(column) and not is_category


def _is_doubtful(column: Column) -> bool:
    if _is_index(column):
        return True
    if column.is_category:
        return 2 * len(column.filled) < len(column.row_numbers)
    is_mostly_missing = 2 * (len(column.numbers) + column.misspelt_count) < len(column.row_numbers)
    # A few words are typing errors to be pointed out; many make it a column of codes, like ticket numbers.
    has_many_words = column.word_count - column.misspelt_count > max(3, len(column.numbers) / 10)
    return is_mostly_missing or has_many_words or _is_constant(column) or _counts_rows(column)


def _counts_rows(column: Column) -> bool:
    """1, 2, 3 under an ordinary name: row numbers, or else the hours of a small example."""
    numbers, rows = column.numbers, len(column.row_numbers)
    if len(numbers) != rows or rows < 3 or not _are_whole(column):
        return False
    if rows < 20:
        return numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())
    # A longer run is still row numbers after sorting, or with a few rows deleted.
    return bool(np.ptp(numbers) < 1.1 * rows) and len(np.unique(numbers)) == rows


def _is_constant(column: Column) -> bool:
    return not column.word_count and bool(column.numbers.min() == column.numbers.max())


def _may_be_serial_numbers(column: Column) -> bool:
    """Files without a header often open with a case number."""
    numbers = column.numbers
    is_unnamed = not column.heading and len(numbers) > 0
    return (
        is_unnamed
        and _are_whole(column)
        and numbers.min() > 999
        and len(np.unique(numbers)) > 0.9 * len(numbers)
    )


def _is_code(column: Column) -> bool:
    most = min(FEW_VALUES, len(column.filled) / 2)
    return column.is_category or (_are_whole(column) and 0 < column.class_count <= most)


def _are_whole(column: Column) -> bool:
    numbers = column.numbers
    return bool((numbers == np.round(numbers)).all() and (np.abs(numbers) < 2**63).all())
