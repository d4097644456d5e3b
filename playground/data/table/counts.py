"""Rows that stand for several cases: a count, or so many out of so many."""

import re
from collections.abc import Sequence

import numpy as np

from playground.arrays import Floats
from playground.data.table.column import Column
from playground.data.table.limits import TableError
from playground.data.table.proposal import LABEL_NAME, identifies_rows
from playground.wording import quoted

COUNT_WORDS = {"n", "count", "counts", "freq", "frequency", "number", "num", "cases", "total", "anzahl"}
TRIALS_WORDS = {"n", "total", "trials", "tested", "exposed", "treated", "attempts", "applicants", "number"}
SUCCESS_WORDS = {"y", "r", "k", "yes", "success", "successes", "events", "cases", "positive", "responded"}
SUCCESS_WORDS |= {"dead", "died", "deaths", "killed", "survived", "passed", "admitted", "germinated"}


def cases_out_of(successes: Column, trials: Column) -> Floats:
    """Each row's failures and successes."""
    some, all_ = successes.as_counts(), trials.as_counts()
    if (some > all_).any():
        row = int((some > all_).argmax())
        raise TableError(
            f"Row {trials.row_numbers[row]} has {some[row]:,.0f} in column {quoted(successes.name)}, "
            f"out of only {all_[row]:,.0f} in {quoted(trials.name)}."
        )
    return np.column_stack([all_ - some, some])


def may_count(column: Column, words: set[str] = COUNT_WORDS) -> bool:
    return not words.isdisjoint(re.findall(r"[^\W_]+", column.name.lower())) and column.holds_counts


def counts_cases(columns: Sequence[Column], count: int, label: int) -> bool:
    """A name alone may be a blood count. In a table of counts, each kind of case comes once with each class."""
    if not may_count(columns[count]):
        return False
    others = [each for at, each in enumerate(columns) if at not in (count, label)]
    others = [each for each in others if not (identifies_rows(each) or each.heading == "")]
    rows = len(columns[label].row_numbers)
    return bool(others) and _kinds(others) <= 0.75 * rows and _kinds([*others, columns[label]]) == rows


def find_trials(columns: Sequence[Column], label: int | None, free: Sequence[int]) -> tuple[int, int] | None:
    """The columns of successes and of trials, if just one pair of the `free` ones plainly is that."""
    if label is None and any(LABEL_NAME.fullmatch(each.name.lower()) and _recurs(each) for each in columns):
        return None
    named = [at for at in free if may_count(columns[at], SUCCESS_WORDS)] if label is None else [label]
    totals = [at for at in free if may_count(columns[at], TRIALS_WORDS)]
    if len(named) * len(totals) > 20:
        return None
    pairs = [
        (some, all_)
        for some in named
        for all_ in totals
        if some != all_ and columns[some].holds_counts and not _recurs(columns[some])
        if not (columns[some].as_counts() > columns[all_].as_counts()).any()
    ]
    return pairs[0] if len(pairs) == 1 and len(columns) > 2 else None


def _recurs(column: Column) -> bool:
    """Whether it reads as classes rather than as amounts."""
    return 0 < column.class_count <= len(column.filled) / 2 or column.numbers.max(initial=0) <= 1


def _kinds(columns: Sequence[Column]) -> int:
    """How many different rows these columns have."""
    kinds = np.zeros(len(columns[0].row_numbers), np.int64)
    for column in columns:
        kinds *= len(kinds) + 1
        kinds[column.filled] += 1 + column.texts.dictionary_encode().indices.to_numpy()
        kinds = np.unique(kinds, return_inverse=True)[1]
        if kinds.max() + 1 == len(kinds):
            break
    return int(kinds.max()) + 1
