"""The classes in a column: which spellings are one class, which are stray remarks, which is positive."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from playground.arrays import Floats
from playground.data.limits import MAX_CLASSES
from playground.data.table.grid import Texts
from playground.data.table.numbers import OFTEN_MISSING

Key = float | str  # what all spellings of a class have in common

STRAY, ABSENT = -1, -2
MOST_SPELLINGS = 1_000
YES = frozenset(
    {1.0, "yes", "y", "true", "t", "positive", "pos", "+", "ja", "oui", "si", "sí", "wahr", "vrai"}
)
NO = frozenset({0.0, -1.0, "no", "n", "false", "f", "negative", "neg", "-", "nein", "non", "falsch", "faux"})
NEGATION = re.compile(r"(no|not|non|did not)[ _-]|(fail(ed|ure)?|rejected|denied|absent|normal|none)$")


@dataclass(frozen=True, eq=False)
class Classes:
    keys: tuple[Key, ...]  # in order; of two, the second is the natural positive
    names: tuple[str, ...]
    codes: NDArray[np.int8]  # for each text: its class, STRAY or ABSENT

    @property
    def is_yes_or_no(self) -> bool:
        return _is_yes_or_no(list(self.keys))

    def find(self, wanted: object) -> int | None:
        """The class that a person or a program means. 1, "1.0", True and "yes" can stand for one another."""
        if str(wanted) in self.names:
            return self.names.index(str(wanted))
        key: Key = _word_key(str(wanted))
        with suppress(ValueError):
            key = float(key)
        if key in self.keys:
            return self.keys.index(key)
        if self.is_yes_or_no and (key in YES or key in NO):
            return int(key in YES)
        return None

    def ordered_as(self, names: Sequence[str]) -> "Classes":
        found = [code for name in names if (code := self.find(name)) is not None]
        order = list(dict.fromkeys([*found, *range(len(self.keys))]))
        codes = np.where(self.codes < 0, self.codes, np.argsort(order)[self.codes.clip(0)]).astype(np.int8)
        return Classes(tuple(self.keys[at] for at in order), tuple(self.names[at] for at in order), codes)


def find_classes(texts: Texts, numbers: Floats, keep_rare_words: bool) -> Classes | None:
    """None if the values are too many to be classes."""
    if pc.count_distinct(texts[: 2 * MOST_SPELLINGS]).as_py() > MOST_SPELLINGS:
        return None
    encoded = texts.dictionary_encode()
    if len(encoded.dictionary) > MOST_SPELLINGS:
        return None
    spelling_of = encoded.indices.to_numpy()
    values = np.empty(len(encoded.dictionary))
    values[spelling_of] = numbers
    if len(np.unique(values[np.isfinite(values)])) > MAX_CLASSES:
        return None

    spellings: list[str] = encoded.dictionary.to_pylist()
    uses = np.bincount(spelling_of)
    keys: list[Key] = [
        float(value) if np.isfinite(value) else _word_key(text)
        for text, value in zip(spellings, values, strict=True)
    ]
    counts: Counter[Key] = Counter()
    names: dict[Key, str] = {}
    for index in np.argsort(-uses, kind="stable"):  # a class goes by its most common spelling
        key = keys[index]
        counts[key] += int(uses[index])
        names.setdefault(key, spellings[index] if isinstance(key, str) else _number_name(key))

    absent = _absent(counts)
    present = Counter({key: count for key, count in counts.items() if key not in absent})
    real = _in_order(present.keys() - (set() if keep_rare_words else _strays(present)))
    if len(real) > MAX_CLASSES:
        return None
    code_of = dict.fromkeys(absent, ABSENT) | {key: code for code, key in enumerate(real)}
    codes = np.array([code_of.get(key, STRAY) for key in keys], np.int8)[spelling_of]
    return Classes(tuple(real), tuple(names[key] for key in real), codes)


def _word_key(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _number_name(number: float) -> str:
    return repr(number + 0.0).removesuffix(".0")


def _absent(counts: Counter[Key]) -> set[Key]:
    """A dash or "None" is a class only where it reads as one."""
    others = [key for key in counts if key not in OFTEN_MISSING]
    is_complete = _is_yes_or_no(_in_order(set(others))) or all(isinstance(key, float) for key in others)
    classes = set() if is_complete else {"none", "-"} if "+" in counts else {"none"}
    return {key for key in counts if key in OFTEN_MISSING and key not in classes}


def _strays(counts: Counter[Key]) -> set[Key]:
    """Words too rare to be classes. A number always is one."""
    words: set[Key] = {key for key in counts if isinstance(key, str)}
    rows = counts.total()
    commonest = {key for key, _ in counts.most_common(2)}
    known = _in_order({key for key in counts if key in YES or key in NO})
    if _is_yes_or_no(known):
        return {word for word in words - set(known) if counts[word] <= max(1, rows / 10)}
    if 2 * sum(counts[word] for word in words) < rows:
        return {word for word in words if counts[word] <= max(1, rows / 20)}
    lone = {word for word in words - commonest if counts[word] == 1}
    recurring = sum(count > 1 for count in counts.values())
    return lone if recurring > 1 and len(lone) <= max(1, rows / 10) else set()


def _in_order(keys: set[Key]) -> list[Key]:
    ordered = sorted(keys, key=lambda key: (isinstance(key, str), key))
    if len(ordered) == 2 and isinstance(last := ordered[1], str):
        first = str(ordered[0])
        negates_first = last in (f"un{first}", f"non{first}", f"in{first}")
        is_negative = last in NO or NEGATION.match(last) or negates_first
        if ordered[0] not in NO and is_negative:
            ordered.reverse()
    return ordered


def _is_yes_or_no(ordered: list[Key]) -> bool:
    return len(ordered) == 2 and ordered[0] in NO and ordered[1] in YES
