"""The reader for programs."""

import os
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import BinaryIO

from playground.data.dataset import Dataset
from playground.data.limits import MAX_BYTES
from playground.data.table.limits import MAX_CLASSES, TableError, listed, quoted
from playground.data.table.reading import read_table, tidy_name
from playground.data.table.table import Choice, Table

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO


def load_table(
    source: Source,
    label: str | int | None = None,
    features: Iterable[str | int] | str | int | None = None,
    positive: object = None,
    negative: object = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    sideways: bool | None = None,
    header_row: int | None = None,
    last_row: int | None = None,
    decimal: str | None = None,
    rare_words: str | None = None,
) -> Dataset:
    """Read a CSV, TSV, text file or workbook, given as a path, as bytes or as a binary file object.

    Columns go by name or by 0-based position. Whatever is left as None is chosen as the page would
    propose it, which means at most two features. With three or more classes, `positive` is set against
    `negative`, or against all the rest. The result's `notes` say what was dropped or assumed.

    The keyword arguments overrule the reader. Rows count from 1, as an editor shows them, and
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
    table = read_table(*_content_and_name(source), given)
    if features is None:
        proposed = table.propose(None if label is None else _position(table, label))
        label_at, features_at = proposed.label, proposed.features
    else:
        several = isinstance(features, Iterable) and not isinstance(features, str)
        wanted: Iterable[object] = features if several else [features]  # type: ignore[assignment]
        features_at = tuple(_position(table, feature) for feature in wanted)
        label_at = table.propose_label(features_at) if label is None else _position(table, label)
    negative_name = None if negative is None else table.find_class(label_at, negative)
    wanted_class = _natural_positive(table, label_at, negative_name) if positive is None else positive
    data = table.dataset(
        Choice(label_at, features_at, table.find_class(label_at, wanted_class), negative_name)
    )
    if positive is None and negative is None and not table.column(label_at).label_classes().is_yes_or_no:
        note = f"{quoted(data.class_names[1])} is taken as the positive class."
        return replace(data, notes=(*data.notes, note))
    return data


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
        raise TableError("The source must be a path, bytes, or a file opened in binary mode.")
    content = bytearray()
    while part := source.read(MAX_BYTES + 1 - len(content)):  # a stream may hand over less than asked
        content += part
    return bytes(content), ""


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
        message = f"There is no column {quoted(column)}. The columns are {listed(table.names, 30)}."
        raise TableError(" ".join([message, *table.notes]))  # a wrong sheet or encoding may be the cause
    return alike[0]


def _natural_positive(table: Table, label: int, negative: str | None) -> str:
    classes = table.column(label).label_classes().names
    if len(classes) > 2:
        raise TableError(
            f"Column {quoted(table.names[label])} has {len(classes)} classes: "
            f"{listed(classes, MAX_CLASSES)}. "
            "Name one as positive to set it against the rest, and another as negative to keep just two."
        )
    return classes[0] if negative == classes[1] else classes[1]
