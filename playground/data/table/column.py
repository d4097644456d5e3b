"""One column of a table, read as numbers or as classes when first asked."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from playground.arrays import Floats, Ints, Mask
from playground.caching import cached
from playground.data.table.classes import ABSENT, STRAY, Classes, find_classes
from playground.data.table.grid import Texts
from playground.data.table.limits import MAX_CLASSES, MAX_MAGNITUDE, TableError, counted, listed, quoted
from playground.data.table.numbers import MISSING, OFTEN_MISSING, Numbers, Style, count_misspelt, read_numbers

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
        present = ~self._holds(MISSING)
        found = find_classes(self.texts.filter(present), self._read.values[present], self.keep_rare_words)
        if found is None:
            return None
        codes = np.full(len(present), ABSENT, np.int8)
        codes[present] = found.codes
        return Classes(found.keys, found.names, codes)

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
            raise TableError(f"Column {name} has only one class, {listed(self.classes.names)}. It needs two.")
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

    def as_feature(self) -> tuple[Floats, list[str]]:
        """Each row's value, NaN where it is missing, and notes on how the values were read."""
        values = np.full(len(self.row_numbers), np.nan)
        values[self.filled], notes = self._as_zero_or_one() if self.is_two_words else self._as_numbers()
        return values, notes

    def _as_zero_or_one(self) -> tuple[Floats, list[str]]:
        classes = self.label_classes()
        self._refuse(classes.codes == STRAY, f"but the other rows hold {listed(classes.names)}. {MEND}")
        zero, one = map(quoted, classes.names)
        note = f"In column {quoted(self.name)}, {one} is 1 and {zero} is 0."
        return np.where(classes.codes == ABSENT, np.nan, classes.codes), [note]

    def _as_numbers(self) -> tuple[Floats, list[str]]:
        if not (len(self.numbers) or self.word_count):
            raise TableError(f"Column {quoted(self.name)} has no values, so it cannot be a feature.")
        read = self._read
        advice = MEND if self.is_numeric else "A feature needs numbers, or just two different words"
        self._refuse(self._is_word, f"which is not a number. {advice}")
        self._refuse(np.isinf(read.values), f"which is not a finite number. {MEND}")
        too_large = np.abs(read.values) > MAX_MAGNITUDE
        self._refuse(too_large, f"which is too large to train on. Keep values within ±{MAX_MAGNITUDE:g}")
        if read.fault:
            raise TableError(f"{self._cell(read.fault[0])}, {read.fault[1]}.")
        return read.values, [f"{self._cell(read.remark[0])}, {read.remark[1]}."] if read.remark else []

    @cached
    def _read(self) -> Numbers:
        return read_numbers(self.texts, self.style)

    @cached
    def _is_word(self) -> Mask:
        return np.isnan(self._read.values) & ~self._holds(MISSING | OFTEN_MISSING)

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
            others = f" The same goes for {counted(more, 'more row')}." if more and why.endswith(MEND) else ""
            raise TableError(f"{self._cell(int(where.argmax()))}, {why}.{others}")
