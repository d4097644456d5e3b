"""One column of a table, read as numbers, as classes or as levels when first asked."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from playground.arrays import Floats, Ints, Mask
from playground.caching import cached
from playground.data.feature import Feature
from playground.data.limits import MAX_CLASSES
from playground.data.table.classes import ABSENT, STRAY, Classes, find_classes
from playground.data.table.grid import Texts
from playground.data.table.limits import TableError
from playground.data.table.numbers import MISSING, OFTEN_MISSING, Numbers, Style, count_misspelt, read_numbers
from playground.learning.inputs import LARGEST
from playground.wording import counted, listed, quoted

MEND = "Correct the cell or leave it empty"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    heading: str | None  # as the file has it; None if the file has no header
    filled: NDArray[np.int32]  # the table's rows that have a text here
    texts: Texts
    row_numbers: Ints  # of all the table's rows
    style: Style
    keep_rare_words: bool
    order: tuple[str, ...] = ()  # of the levels, if a DataFrame declares it a category

    @cached
    def numbers(self) -> Floats:
        """The cells that hold a number."""
        values = self._read.values
        return values[~np.isnan(values)] if np.isnan(values).any() else values

    @cached
    def word_count(self) -> int:
        return int(self._is_word.sum())

    @cached
    def misspelt_count(self) -> int:
        """Words that were meant as numbers, such as (0.25) or <5."""
        return count_misspelt(self.texts.filter(self._is_word)) if self.word_count else 0

    @property
    def is_numeric(self) -> bool:
        return len(self.numbers) + self.misspelt_count > self.word_count - self.misspelt_count

    @cached
    def classes(self) -> Classes | None:
        found = self._find_classes(self.keep_rare_words or bool(self.order))
        return found.ordered_as(self.order) if found and self.order and len(found.keys) > 2 else found

    @cached
    def levels(self) -> Classes | None:
        """As a category, in which even a rare word is a level."""
        found = self._find_classes(keep_rare_words=True) if self.has_strays else self.classes
        return found.ordered_as(self.order) if found and found.keys and self.order else found

    @cached
    def is_category(self) -> bool:
        """Without being asked. Numbers with some words among them are not, nor are names that never recur."""
        if self.order or (self.is_two_words and not self.has_strays):
            return True
        if self.is_numeric or not self.levels:
            return False
        keys = self.levels.keys
        return 2 * sum(isinstance(key, str) for key in keys) >= len(keys) > 1 and len(keys) < len(self.filled)

    @cached
    def holds_counts(self) -> bool:
        return len(self.numbers) > 0 and not (self.word_count or self._read.fault or self._is_no_count.any())

    @property
    def class_count(self) -> int:
        return len(self.classes.keys) if self.classes else 0

    @property
    def has_strays(self) -> bool:
        return self.classes is not None and bool((self.classes.codes == STRAY).any())

    @property
    def is_two_words(self) -> bool:
        classes = self.classes if self.word_count else None
        return bool(classes and len(classes.keys) == 2 and any(isinstance(key, str) for key in classes.keys))

    def preview(self, count: int) -> list[str]:
        shown = int(np.searchsorted(self.filled, count))
        texts = dict(zip(self.filled[:shown].tolist(), self.texts[:shown].to_pylist(), strict=True))
        return [texts.get(row, "") for row in range(count)]

    def first_word(self) -> str:
        return self._cell(int(self._is_word.argmax()))

    def label_classes(self) -> Classes:
        name = quoted(self.name)
        if self.classes is None:
            raise TableError(
                f"Column {name} has more than {MAX_CLASSES} different values, so it cannot be the label. "
                "Choose a column of classes, such as 0 and 1."
            )
        if not self.classes.keys:
            raise TableError(f"Column {name} has no values, so it cannot be the label.")
        if len(self.classes.keys) == 1:
            raise TableError(
                f"Column {name} has only one class, {quoted(self.classes.names[0])}. It needs two."
            )
        return self.classes

    def as_label(self) -> tuple[Ints, list[str]]:
        """Each row's class, STRAY or ABSENT, and a note on the strays."""
        classes = self.label_classes()
        codes = np.full(len(self.row_numbers), ABSENT)
        codes[self.filled] = classes.codes
        strays = np.flatnonzero(classes.codes == STRAY)
        if not len(strays):
            return codes, []
        rows = counted(len(strays), "row")
        return codes, [
            f"Left out {rows} with a rare word in place of a class. {self._cell(strays[0])}. "
            "Rare words can be kept as classes."
        ]

    def refuse_stray_numbers(self) -> None:
        """Beside two classes, a rare number is more likely a sum or a slip than a third."""
        self._refuse(
            self.is_stray_number,
            "which is too rare to be taken for a class. Correct the cell, name a positive and a negative "
            "class, or keep rare words as classes",
        )

    @cached
    def is_stray_number(self) -> Mask:
        if not self.classes or self.class_count < 3 or self.keep_rare_words or self.order:
            return np.zeros(len(self.filled), dtype=bool)
        codes = self.classes.codes
        sizes = np.bincount(codes[codes >= 0])
        others = np.argsort(-sizes, kind="stable")[2:]
        are_rare = sizes[others].max() <= max(1, sizes.sum() / 50)
        return np.isin(codes, others) & ~np.isnan(self._read.values) & are_rare

    def as_counts(self) -> Floats:
        """Each row's number of cases, NaN where it is missing."""
        self._refuse(self._is_word | self._is_no_count, f"which is not a count: 0, 1, 2 and so on. {MEND}")
        return self._in_rows(self._as_numbers()[0])

    def as_feature(self, as_category: bool) -> tuple[Floats, list[str]]:
        """Each row's number or level, NaN where it is missing, and notes on how numbers were read."""
        if not (len(self.numbers) or self.word_count):
            raise TableError(f"Column {quoted(self.name)} has no values, so it cannot be a feature.")
        if not as_category:
            values, notes = self._as_numbers()
            return self._in_rows(values), notes
        if not self.levels or len(self.levels.keys) < 2:
            how_many = "only one value" if self.levels else f"more than {MAX_CLASSES} different values"
            raise TableError(f"Column {quoted(self.name)} has {how_many}, so it cannot be a category.")
        return self._in_rows(np.where(self.levels.codes == ABSENT, np.nan, self.levels.codes)), []

    def category(self, codes: Floats, reference: str | None) -> tuple[Feature, Floats, list[str]]:
        """The feature of the rows that have these levels, its values there, and notes. Unused levels go."""
        assert self.levels
        name, used = quoted(self.name), np.flatnonzero(np.bincount(codes.astype(np.int64))).tolist()
        if len(used) == 1:  # it keeps a column, as a constant number does
            used = sorted([*used, int(used[0] == 0)])
        levels = tuple(self.levels.names[code] for code in used)
        base = used[0] if reference is None else self.levels.find(reference)
        if base not in used:
            raise TableError(
                f"Column {name} has no level {quoted(str(reference))} in the rows that are used. "
                f"Its levels are {listed(map(quoted, levels), MAX_CLASSES)}."
            )
        notes = []
        if self.classes and self.has_strays:
            notes.append(f"{self._cell(int((self.classes.codes == STRAY).argmax()))}, which is a rare level.")
        feature = Feature(self.name, levels, used.index(base))
        return feature, np.searchsorted(used, codes).astype(np.float64), notes

    def _in_rows(self, values: Floats) -> Floats:
        spread = np.full(len(self.row_numbers), np.nan)
        spread[self.filled] = values
        return spread

    def _find_classes(self, keep_rare_words: bool) -> Classes | None:
        present = ~self._holds(MISSING)
        found = find_classes(self.texts.filter(present), self._read.values[present], keep_rare_words)
        if found is None:
            return None
        codes = np.full(len(present), ABSENT, np.int8)
        codes[present] = found.codes
        return Classes(found.keys, found.names, codes)

    def _as_numbers(self) -> tuple[Floats, list[str]]:
        read = self._read
        advice = f"A feature needs numbers, or from 2 to {MAX_CLASSES} different words that recur"
        if self.is_numeric:
            advice = f"{MEND}, or make the column a category" if self.word_count and self.levels else MEND
        self._refuse(self._is_word, f"which is not a number. {advice}")
        self._refuse(np.isinf(read.values), f"which is not a finite number. {MEND}")
        too_large = np.abs(read.values) > LARGEST
        self._refuse(too_large, f"which is too large to train on. Keep values within ±{LARGEST:g}")
        if read.fault:
            raise TableError(f"{self._cell(read.fault[0])}, {read.fault[1]}.")
        return read.values, [f"{self._cell(read.remark[0])}, {read.remark[1]}."] if read.remark else []

    @cached
    def _read(self) -> Numbers:
        return read_numbers(self.texts, self.style)

    @cached
    def _is_word(self) -> Mask:
        return np.isnan(self._read.values) & ~self._holds(MISSING | OFTEN_MISSING)

    @property
    def _is_no_count(self) -> Mask:
        values = self._read.values
        return (values < 0) | (values > np.floor(values)) | (values > LARGEST)

    def _holds(self, words: frozenset[str]) -> Mask:
        found = np.isnan(self._read.values)
        if found.any():
            lowered = pc.ascii_lower(self.texts.filter(found.copy()))
            found[found] = pc.is_in(lowered, pa.array(list(words))).to_numpy(zero_copy_only=False)
        return found

    def _cell(self, position: int) -> str:
        row, text = self.row_numbers[self.filled[position]], self.texts[position].as_py()
        return f"Row {row} of column {quoted(self.name)} holds {quoted(text)}"

    def _refuse(self, where: Mask, why: str) -> None:
        if where.any():
            more = int(where.sum()) - 1
            others = f" The same goes for {counted(more, 'more row')}." if more and MEND in why else ""
            raise TableError(f"{self._cell(int(where.argmax()))}, {why}.{others}")
