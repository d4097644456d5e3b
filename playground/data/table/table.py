"""A file's table, and the way from a choice of its columns to a Dataset."""

from dataclasses import dataclass, field

import numpy as np

from playground.arrays import Ints, Mask
from playground.caching import cached
from playground.data.dataset import Dataset
from playground.data.table.assumptions import Assumption
from playground.data.table.classes import ABSENT, STRAY
from playground.data.table.column import Column
from playground.data.table.limits import MAX_CLASSES, TableError, counted, listed, quoted
from playground.data.table.proposal import (
    best_features,
    best_label,
    identifies_rows,
    may_be_feature,
    may_be_label,
)

NO_FEATURE = "There is no column of numbers to use as a feature, apart from the label."


@dataclass(frozen=True)
class Choice:
    """Columns by position, classes by the names that `Table.classes` gives."""

    label: int
    features: tuple[int, ...]
    positive: str
    negative: str | None = None  # None: all the rest


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...] = field(repr=False)
    row_numbers: Ints = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)  # on the file as a whole; every Dataset repeats them
    _assumed: tuple[Assumption, ...] = field(repr=False)

    @cached
    def assumptions(self) -> tuple[Assumption, ...]:
        """What was assumed or overruled, each depending on those before it."""
        has_rare_words = any(column.keep_rare_words or column.has_strays for column in self.columns)
        return tuple(each for each in self._assumed if each.name != "rare_words" or has_rare_words)

    @cached
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    @cached
    def label_columns(self) -> tuple[int, ...]:
        return tuple(position for position, column in enumerate(self.columns) if may_be_label(column))

    @cached
    def feature_columns(self) -> tuple[int, ...]:
        return tuple(position for position, column in enumerate(self.columns) if may_be_feature(column))

    def preview(self, n: int = 8) -> dict[str, list[str]]:
        """The first rows as the file spells them."""
        return {column.name: column.preview(min(n, self.rows)) for column in self.columns}

    def classes(self, label: int) -> tuple[str, ...]:
        """A column's classes, without missing values and stray remarks; none if it has too many values."""
        classes = self.column(label).classes
        return classes.names if classes else ()

    def find_class(self, label: int, wanted: object) -> str:
        column = self.column(label)
        classes = column.label_classes()
        if (code := classes.find(wanted)) is None:
            raise TableError(
                f"Column {quoted(column.name)} has no class {quoted(str(wanted))}. "
                f"Its classes are {listed(classes.names, MAX_CLASSES)}."
            )
        return classes.names[code]

    def propose_label(self, features: tuple[int, ...] = ()) -> int:
        offered = [label for label in self.label_columns if label not in features]
        if not offered:
            raise TableError(self._why_no_label())
        # The only column of numbers is needed as the feature.
        usable = [at for at in self.feature_columns if not identifies_rows(self.columns[at])]
        spare = [label for label in offered if features or usable != [label]]
        return best_label(self.columns, spare or offered)

    def propose(self, label: int | None = None) -> Choice:
        if not self.feature_columns:
            raise TableError(NO_FEATURE + self._first_word(label))
        label = self.propose_label() if label is None else label
        classes = self.column(label).label_classes().names
        if not (offered := [position for position in self.feature_columns if position != label]):
            raise TableError(NO_FEATURE + self._first_word(label))
        return Choice(label, best_features(self.columns, offered), classes[1 if len(classes) == 2 else 0])

    def dataset(self, choice: Choice) -> Dataset:
        label, features = self.column(choice.label), [self.column(place) for place in choice.features]
        self._check_features(label, features)
        codes, label_notes = label.as_label()
        is_positive, is_negative, class_names, class_notes = self._split(choice, codes)
        values, feature_notes = zip(*(column.as_feature() for column in features), strict=True)
        X = np.column_stack(values)

        gaps = np.column_stack([codes == ABSENT, np.isnan(X) & (is_positive | is_negative)[:, None]])
        kept = (is_positive | is_negative) & ~gaps.any(axis=1)
        gap_notes = self._describe_gaps(gaps, [label, *features])
        for name, members in zip(class_names, (is_negative, is_positive), strict=True):
            if not (kept & members).any():
                raise TableError(" ".join([f"No complete row is left in class {quoted(name)}.", *gap_notes]))
        X = X[kept]
        notes = [*self.notes, *gap_notes, *label_notes, *class_notes]
        notes += [note for column_notes in feature_notes for note in column_notes]
        notes += [
            f"Column {quoted(column.name)} has one value throughout, so it cannot tell the classes apart."
            for column, spread in zip(features, np.ptp(X, axis=0), strict=True)
            if spread == 0
        ]
        notes += [
            f"Column {quoted(column.name)} may only number the rows."
            for column in features
            if identifies_rows(column)
        ]
        return Dataset(
            X=X,
            y=is_positive[kept].astype(np.int64),
            ids=self.row_numbers[kept],
            test=np.zeros(len(X), dtype=bool),
            feature_names=tuple(column.name for column in features),
            class_names=class_names,
            label_name=label.name,
            notes=tuple(notes),
        )

    def column(self, position: int) -> Column:
        if not 0 <= position < len(self.columns):
            raise TableError(
                f"There is no column at position {position}. Positions run from 0 to {len(self.columns) - 1}."
            )
        return self.columns[position]

    def _check_features(self, label: Column, features: list[Column]) -> None:
        if not features:
            raise TableError("Choose at least one feature.")
        if label in features:
            raise TableError(f"Column {quoted(label.name)} is the label, so it cannot be a feature too.")
        if twice := [column.name for column in features if features.count(column) > 1]:
            raise TableError(f"Column {quoted(twice[0])} is chosen twice as a feature.")

    def _split(self, choice: Choice, codes: Ints) -> tuple[Mask, Mask, tuple[str, str], list[str]]:
        """The positive rows, the negative rows, the names of the two sides, and notes."""
        names = self.classes(choice.label)
        positive = self.find_class(choice.label, choice.positive)
        rest = [name for name in names if name != positive]
        is_positive = codes == names.index(positive)
        is_rest = ~is_positive & (codes != ABSENT) & (codes != STRAY)
        if choice.negative is None and len(rest) > 1:
            negative = f"not {positive}"
            return (
                is_positive,
                is_rest,
                (negative, positive),
                [f"{quoted(negative)} stands for {listed(rest)}."],
            )
        negative = rest[0] if choice.negative is None else self.find_class(choice.label, choice.negative)
        if negative == positive:
            raise TableError(f"{quoted(positive)} cannot be both the positive and the negative class.")
        is_negative = codes == names.index(negative)
        rest.remove(negative)
        others = counted(int((is_rest & ~is_negative).sum()), "row")
        notes = [f"Left out {others} of {listed(rest)}."] if rest else []
        return is_positive, is_negative, (negative, positive), notes

    def _describe_gaps(self, gaps: Mask, columns: list[Column]) -> list[str]:
        numbers = self.row_numbers[gaps.any(axis=1)]
        if not len(numbers):
            return []
        names = [column.name for column, missing in zip(columns, gaps.T, strict=True) if missing.any()]
        where = f"row {numbers[0]}" if len(numbers) == 1 else f"the first is row {numbers[0]}"
        return [
            f"Dropped {len(numbers):,} of {self.rows:,} rows "
            f"for a missing value in {listed(names)} ({where})."
        ]

    def _why_no_label(self) -> str:
        for column in reversed(self.columns):
            if column.classes and column.class_count == 1:
                return (
                    f"No column can be the label: {quoted(column.name)} has only one class, "
                    f"{listed(column.classes.names)}. A label needs two, such as 0 and 1."
                )
        return "No column can be the label. A label needs a few classes that recur, such as 0 and 1."

    def _first_word(self, label: int | None) -> str:
        """An example of what stands where numbers might."""
        for position, column in enumerate(self.columns):
            if position != label and column.word_count:
                return f" {column.first_word()}."
        return ""
