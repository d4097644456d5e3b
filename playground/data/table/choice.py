"""From a choice of a table's columns to a Dataset."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from playground.arrays import Ints, Mask
from playground.data.dataset import Dataset, coded_dataset
from playground.data.feature import Feature
from playground.data.limits import MAX_ROWS, Limits
from playground.data.table.classes import ABSENT, STRAY
from playground.data.table.column import Column
from playground.data.table.counts import cases_out_of, counts_cases
from playground.data.table.limits import TableError
from playground.data.table.proposal import identifies_rows
from playground.wording import counted, listed, quoted

if TYPE_CHECKING:
    from playground.data.table.table import Table


@dataclass(frozen=True)
class Choice:
    """Columns by position, classes and levels by name."""

    label: int
    features: tuple[int, ...]
    positive: str | None = None  # None: every class
    negative: str | None = None  # None: all the rest
    categories: tuple[int, ...] = ()  # made categories, as text is without asking
    references: tuple[tuple[int, str], ...] = ()  # a category's reference level, if not its first
    count: int | None = None  # each row stands for so many
    trials: int | None = None  # the label counts successes out of so many, and has no classes to choose


def build_dataset(table: "Table", choice: Choice, limits: Limits) -> Dataset:
    label, columns = table.column(choice.label), [table.column(at) for at in choice.features]
    counters = [table.column(at) for at in (choice.count, choice.trials) if at is not None]
    _check_roles(label, columns, counters)
    features = [Feature(column.name) for column in columns]
    _check_size(limits, 0, features)  # before any column is read

    # Each row gives so many cases of a class; with trials, of two classes.
    if choice.trials is None:
        codes, label_notes = label.as_label()
        y, class_names, class_notes = _classes(table, choice, codes)
        if len(class_names) > limits.classes:
            raise TableError(
                f"Column {quoted(label.name)} has {len(class_names)} classes, and {limits.classes} is the limit. "
                "Set one of them against the rest."
            )
        label_notes += class_notes
        classes, is_unlabelled = y[:, None], codes == ABSENT
        cases = counters[0].as_counts()[:, None] if counters else np.ones((table.rows, 1))
    else:
        classes, is_unlabelled = np.tile([0, 1], (table.rows, 1)), np.isnan(label.as_counts())
        cases, class_names, label_notes = cases_out_of(label, counters[0]), ("no", "yes"), []

    is_category = [at in choice.categories or table.column(at).is_category for at in choice.features]
    read = [column.as_feature(flag) for column, flag in zip(columns, is_category, strict=True)]
    is_wanted = classes[:, 0] >= 0
    needed = [values for values, _ in read] + [counter.as_counts() for counter in counters]
    gaps = np.column_stack([is_unlabelled, *(np.isnan(values) & is_wanted for values in needed)])
    gap_notes = _describe_gaps(table, gaps, [label, *columns, *counters])
    cases[gaps.any(axis=1) | ~is_wanted] = 0
    if (total := cases.sum()) > MAX_ROWS:
        raise TableError(
            f"Column {quoted(counters[0].name)} counts {total:,.0f} cases, and {MAX_ROWS:,} is the limit."
        )
    cells = np.repeat(np.arange(cases.size), cases.ravel().astype(np.int64))
    rows, y = cells // cases.shape[1], classes.ravel()[cells]
    for name, size in zip(class_names, np.bincount(y, minlength=len(class_names)), strict=True):
        if not size:
            raise TableError(" ".join([f"No complete row is left in class {quoted(name)}.", *gap_notes]))

    notes = [*table.notes, *gap_notes, *label_notes]
    if counters:
        counter = quoted(counters[0].name)
        how = f"{quoted(label.name)} out of {counter}" if choice.count is None else f"{counter} cases"
        used = counted(int(cases.any(axis=1).sum()), "row")
        notes.append(f"Each row is read as {how}: {counted(len(y), 'case')} from {used}.")
    _check_size(limits, len(y), features)  # a count can make a small table large
    X = np.empty((len(y), len(columns)))
    for at, (values, remarks) in enumerate(read):
        X[:, at] = values[rows]
        if is_category[at]:
            reference = dict(choice.references).get(choice.features[at])
            features[at], X[:, at], remarks = columns[at].category(X[:, at], reference)
        notes += remarks
    _check_size(limits, len(y), features)
    for at, column, spread in zip(choice.features, columns, np.ptp(X, axis=0), strict=True):
        doubts = {
            "has one value throughout, so it cannot tell the classes apart": spread == 0,
            "may only number the rows": identifies_rows(column),
            "is used as a feature, but may count cases": counts_cases(table.columns, at, choice.label),
        }
        notes += [f"Column {quoted(column.name)} {doubt}." for doubt, holds in doubts.items() if holds]
    return coded_dataset(features, X, y, table.row_numbers[rows], class_names, label.name, tuple(notes))


def _check_size(limits: Limits, rows: int, features: list[Feature]) -> None:
    if fault := limits.exceeded(rows, features):
        raise TableError(f"{fault} Choose fewer features.")


def _check_roles(label: Column, features: list[Column], counters: list[Column]) -> None:
    if not features:
        raise TableError("Choose at least one feature.")
    if label in features:
        raise TableError(f"Column {quoted(label.name)} is the label, so it cannot be a feature too.")
    if twice := [column.name for column in features if features.count(column) > 1]:
        raise TableError(f"Column {quoted(twice[0])} is chosen twice as a feature.")
    if len(counters) > 1:
        raise TableError("Rows are counted by a count or by trials, not by both.")
    if counters and counters[0] in (label, *features):
        name = quoted(counters[0].name)
        raise TableError(f"Column {name} counts the cases, so it cannot be the label or a feature too.")


def _classes(table: "Table", choice: Choice, codes: Ints) -> tuple[Ints, tuple[str, ...], list[str]]:
    """Each row's y, which is negative for a row that is left out; the names of the classes; and notes."""
    names = table.classes(choice.label)
    if choice.positive is None:
        table.column(choice.label).refuse_stray_numbers()
        return codes, names, []
    positive = table.find_class(choice.label, choice.positive)
    rest = [name for name in names if name != positive]
    y = np.where((codes == ABSENT) | (codes == STRAY), -1, codes == names.index(positive))
    if choice.negative is None and len(rest) > 1:
        negative = f"not {positive}"
        return y, (negative, positive), [f"{quoted(negative)} stands for {listed(map(quoted, rest))}."]
    negative = rest[0] if choice.negative is None else table.find_class(choice.label, choice.negative)
    if negative == positive:
        raise TableError(f"{quoted(positive)} cannot be both the positive and the negative class.")
    rest.remove(negative)
    is_other = (y == 0) & (codes != names.index(negative))
    notes = (
        [f"Left out {counted(int(is_other.sum()), 'row')} of {listed(map(quoted, rest))}."] if rest else []
    )
    return np.where(is_other, -1, y), (negative, positive), notes


def _describe_gaps(table: "Table", gaps: Mask, columns: list[Column]) -> list[str]:
    numbers = table.row_numbers[gaps.any(axis=1)]
    if not len(numbers):
        return []
    names = listed(quoted(each.name) for each, gap in zip(columns, gaps.T, strict=True) if gap.any())
    where = f"row {numbers[0]}" if len(numbers) == 1 else f"the first is row {numbers[0]}"
    return [f"Dropped {len(numbers):,} of {table.rows:,} rows for a missing value in {names} ({where})."]
