"""The reader for programs."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from playground.data.dataset import Dataset
from playground.data.feature import Feature
from playground.data.limits import IN_PROGRAMS, MAX_BYTES, MAX_CLASSES
from playground.data.table.frame import read_frame
from playground.data.table.limits import TableError
from playground.data.table.reading import read_table, tidy_name
from playground.data.table.table import Table
from playground.wording import listed, quoted

if TYPE_CHECKING:
    from pandas import DataFrame

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO
Columns = Iterable[str | int] | str | int


def load_table(
    source: "Source | DataFrame",
    label: str | int | None = None,
    features: Columns | None = None,
    positive: object = None,
    negative: object = None,
    *,
    categories: Columns = (),
    reference: Mapping[str | int, object] | None = None,
    count: str | int | None = None,
    trials: str | int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    sideways: bool | None = None,
    header_row: int | None = None,
    last_row: int | None = None,
    decimal: str | None = None,
    rare_words: str | None = None,
) -> Dataset:
    """Read a DataFrame, or a text file or workbook given as a path, as bytes or as a binary file object.

    Columns go by name or by 0-based position. Whatever is left as None is proposed, which means at most
    two features. Every class is kept, unless `positive` is set against `negative` or against all the
    rest. The result's `notes` say what was dropped or assumed.

    Text is a category, and so are the columns in `categories`; `reference` gives any of them its
    reference level. Each row stands for `count` cases, or the label counts successes out of `trials`;
    False for either reads each row as one case.

    The other keywords overrule the reader. Rows count from 1, as an editor shows them, and
    `header_row=0` means no header. `decimal` is "." or ",", and `rare_words` is "keep" or "drop".
    """
    overrules = {
        "sheet": sheet,
        "encoding": encoding,
        "sideways": {True: "yes", False: "no", None: None}.get(sideways, sideways),
        "header_row": header_row,
        "last_row": last_row,
        "decimal": decimal,
        "rare_words": rare_words,
    }
    given = {name: str(value) for name, value in overrules.items() if value is not None}
    is_frame = hasattr(source, "iloc") and hasattr(source, "columns")
    table = read_frame(source, given) if is_frame else read_table(*_content_and_name(source), given)
    if not isinstance(reference, Mapping | None):
        raise TableError('reference must give a level for each column, as in {"rank": 4}.')
    references = {_position(table, column): str(level) for column, level in (reference or {}).items()}
    made = tuple(dict.fromkeys([*_positions(table, categories), *references]))
    label_at, count_at, trials_at = (
        None if column is None or column is False else _position(table, column)
        for column in (label, count, trials)
    )
    features_at = None if features is None else _positions(table, features)
    choice = table.propose(label_at, features_at, count_at, trials_at, count is None and trials is None)
    if features is None:
        choice = replace(choice, features=tuple(sorted({*choice.features, *made})))
    if unused := [table.column(at).name for at in made if at not in choice.features]:
        raise TableError(f"Column {quoted(unused[0])} is named as a category, but is not among the features.")
    choice = replace(choice, categories=made, references=tuple(references.items()))
    is_named = positive is not None or negative is not None
    if is_named:
        if choice.trials is not None:
            raise TableError("The label counts successes out of trials, so it has no classes to choose from.")
        against = None if negative is None else table.find_class(choice.label, negative)
        wanted = _other_class(table, choice.label, against) if positive is None else positive
        choice = replace(choice, positive=table.find_class(choice.label, wanted), negative=against)
    data = table.dataset(choice, IN_PROGRAMS)
    # The page has a picker for each of these. A program has only the notes.
    notes = [*data.notes, *map(_coding, data.categories)]
    if data.classes > 2:
        classes = listed(map(quoted, data.class_names), MAX_CLASSES)
        notes.append(f"The label has {data.classes} classes: {classes}.")
    elif choice.positive and not (is_named or table.column(choice.label).label_classes().is_yes_or_no):
        notes.append(f"{quoted(choice.positive)} is taken as the positive class.")
    return replace(data, notes=tuple(notes))


def _coding(category: Feature) -> str:
    zero = quoted(category.levels[category.reference])
    ones = listed(quoted(category.levels[at]) for at in category.coded_levels)
    coding = f"{ones} are each set against {zero}"
    if len(category.levels) == 2:
        coding = f"{ones} is 1 and {zero} is 0"
    return f"In column {quoted(category.name)}, {coding}."


def _content_and_name(source: Source) -> tuple[bytes, str]:
    """At most one byte past the limit is read."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source), ""
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        try:
            with path.open("rb") as file:
                return file.read(MAX_BYTES + 1), path.name
        except OSError as error:
            raise TableError(
                f"The file {quoted(str(path), 200)} cannot be opened: {error.strerror}."
            ) from error
    if not hasattr(source, "read") or not isinstance(source.read(0), bytes):
        raise TableError("The source must be a DataFrame, a path, bytes, or a file opened in binary mode.")
    content = bytearray()
    while part := source.read(MAX_BYTES + 1 - len(content)):  # a stream may hand over less than asked
        content += part
    return bytes(content), ""


def _positions(table: Table, columns: Columns) -> tuple[int, ...]:
    several = isinstance(columns, Iterable) and not isinstance(columns, str)
    wanted: Iterable[object] = columns if several else [columns]  # type: ignore[assignment]
    return tuple(_position(table, column) for column in wanted)


def _position(table: Table, column: object) -> int:
    if isinstance(column, Integral) and not isinstance(column, bool):
        return int(column)
    if not isinstance(column, str):
        raise TableError(f"A column goes by its name or its position from 0, not by {column!r}.")
    name = tidy_name(column)
    if name in table.names:
        return table.names.index(name)
    alike = [position for position, known in enumerate(table.names) if known.casefold() == name.casefold()]
    if len(alike) != 1:
        message = (
            f"There is no column {quoted(column)}. The columns are {listed(map(quoted, table.names), 30)}."
        )
        raise TableError(" ".join([message, *table.notes]))  # a wrong sheet or encoding may be the cause
    return alike[0]


def _other_class(table: Table, label: int, negative: str | None) -> str:
    classes = table.column(label).label_classes().names
    if len(classes) > 2:
        raise TableError(
            f"Column {quoted(table.names[label])} has {len(classes)} classes: "
            f"{listed(map(quoted, classes), MAX_CLASSES)}. "
            "Name one as positive, to set it against the negative one."
        )
    return classes[0] if negative == classes[1] else classes[1]
