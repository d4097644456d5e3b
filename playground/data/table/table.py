"""A file's table, and which of its columns to use."""

from dataclasses import dataclass, field

from playground.arrays import Ints
from playground.caching import cached
from playground.data.dataset import Dataset
from playground.data.limits import MAX_CLASSES, ON_PAGE, Limits
from playground.data.table.assumptions import Assumption
from playground.data.table.choice import Choice, build_dataset
from playground.data.table.column import Column
from playground.data.table.counts import counts_cases, find_trials, may_count
from playground.data.table.limits import TableError
from playground.data.table.proposal import (
    best_features,
    best_label,
    identifies_rows,
    may_be_feature,
    may_be_label,
    takes_one_column,
)
from playground.wording import listed, quoted

NO_FEATURE = "There is no column of numbers to use as a feature, apart from the label."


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
        has_rare_words |= any(self.columns[at].is_stray_number.any() for at in self.label_columns)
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
        """Those that take one column of X: numbers, and categories of two levels."""
        return tuple(at for at in self._offered if takes_one_column(self.columns[at]))

    @cached
    def count_columns(self) -> tuple[int, ...]:
        """Those that can be a count, trials, or the successes among trials."""
        return tuple(at for at, column in enumerate(self.columns) if column.holds_counts)

    def why_not_feature(self, position: int, as_category: bool = False) -> str:
        """A sentence, or nothing if the column can be a feature."""
        column = self.column(position)
        try:
            column.as_feature(as_category or column.is_category)
        except TableError as fault:
            return str(fault)
        return ""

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
                f"Its classes are {listed(map(quoted, classes.names), MAX_CLASSES)}."
            )
        return classes.names[code]

    def propose(
        self,
        label: int | None = None,
        features: tuple[int, ...] | None = None,
        count: int | None = None,
        trials: int | None = None,
        find_counts: bool = True,
    ) -> Choice:
        """Whatever is None is proposed: at most two features, and every class of the label."""
        for position in (label, count, trials, *(features or ())):
            if position is not None:
                self.column(position)
        if features is None and not self._offered:
            raise TableError(NO_FEATURE + self._first_word(label))
        if find_counts and count is None and trials is None:
            label, count, trials = self._find_counts(label, features or ())
        if label is None and trials is not None:
            raise TableError("With trials, name the column that counts the successes as the label.")
        if label is None:
            label = self._propose_label(features or (), count)
        classes = self.column(label).label_classes().names if trials is None else ()
        if features is None:
            features = self._propose_features(label, count, trials)
        return Choice(label, features, classes[1] if len(classes) == 2 else None, count=count, trials=trials)

    def dataset(self, choice: Choice, limits: Limits = ON_PAGE) -> Dataset:
        return build_dataset(self, choice, limits)

    def column(self, position: int) -> Column:
        if not 0 <= position < len(self.columns):
            raise TableError(
                f"There is no column at position {position}. Positions run from 0 to {len(self.columns) - 1}."
            )
        return self.columns[position]

    @cached
    def _offered(self) -> tuple[int, ...]:
        return tuple(position for position, column in enumerate(self.columns) if may_be_feature(column))

    def _propose_label(self, features: tuple[int, ...], count: int | None) -> int:
        offered = [label for label in self.label_columns if label not in (*features, count)]
        if not offered:
            raise TableError(self._why_no_label())
        # The only column of numbers is needed as the feature.
        usable = [at for at in self._offered if at != count and not identifies_rows(self.columns[at])]
        spare = [label for label in offered if features or usable != [label]]
        return best_label(self.columns, spare or offered, count)

    def _propose_features(self, label: int, *taken: int | None) -> tuple[int, ...]:
        if not (free := [position for position in self._offered if position not in (label, *taken)]):
            raise TableError(NO_FEATURE + self._first_word(label))
        # A category of many levels is proposed only for want of anything simpler.
        simple = [at for at in free if at in self.feature_columns]
        is_enough = not all(identifies_rows(self.columns[at]) for at in simple)
        return best_features(self.columns, simple if is_enough else free)

    def _find_counts(self, label: int | None, features: tuple[int, ...]) -> tuple[int | None, ...]:
        """The label, the count and the trials."""
        free = [at for at in range(len(self.columns)) if at not in (label, *features)]
        counts = [at for at in free if may_count(self.columns[at])]
        if len(counts) == 1 and set(self.label_columns) - {*features, *counts}:
            likely = self._propose_label(features, counts[0]) if label is None else label
            if counts_cases(self.columns, counts[0], likely):
                return likely, counts[0], None
        successes, trials = find_trials(self.columns, label, free) or (label, None)
        return successes, None, trials

    def _why_no_label(self) -> str:
        for column in reversed(self.columns):
            if column.classes and column.class_count == 1:
                return (
                    f"No column can be the label: {quoted(column.name)} has only one class, "
                    f"{quoted(column.classes.names[0])}. A label needs two, such as 0 and 1."
                )
        return "No column can be the label. A label needs a few classes that recur, such as 0 and 1."

    def _first_word(self, label: int | None) -> str:
        """An example of what stands where numbers might."""
        for position, column in enumerate(self.columns):
            if position != label and column.word_count:
                return f" {column.first_word()}."
        return ""
