"""The experiment file: a link's parameters, the playhead and a visitor's own data, as versioned JSON."""

import codecs
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct

from playground.data.dataset import Dataset
from playground.data.limits import MAX_ROWS
from playground.data.sketch import MAX_COORDINATE, Sketch
from playground.errors import InputError
from playground.settings.links import Link, read_link
from playground.settings.settings import MAX_EPOCHS, OWN_SOURCES

FORMAT = "logistic-playground experiment"
VERSION = 2  # it differs from version 1 only in the version of its link
MOST_VALUES = 6 * MAX_ROWS  # counted before any is read, as a value takes far more memory than its text

Value = Annotated[float, Meta(ge=-10 * MAX_COORDINATE, le=10 * MAX_COORDINATE)]


class Heading(Struct):
    format: str = ""
    version: int = 0


class StoredData(Struct, omit_defaults=True):
    X: list[tuple[Value, ...]]
    y: Annotated[list[Literal[0, 1]], Meta(max_length=MAX_ROWS)]
    ids: list[Annotated[int, Meta(ge=1, le=10**9)]]
    feature_names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=2)]
    class_names: tuple[str, str]
    label_name: str
    notes: Annotated[tuple[str, ...], Meta(max_length=100)]
    placed: list[bool] | None = None  # these two are for points placed by hand
    canvas: list[tuple[Value, Value]] | None = None


class Stored(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]
    epoch: Annotated[int, Meta(ge=0, le=MAX_EPOCHS)]
    settings: dict[str, str]
    data: StoredData | None


class Experiment(NamedTuple):
    link: Link
    own: Dataset | Sketch | None  # an upload's chosen columns, or the points placed by hand


def write_experiment(link: dict[str, str], epoch: int, own: Dataset | Sketch | None) -> bytes:
    data = None
    if own is not None:
        points = own.points if isinstance(own, Sketch) else own
        data = StoredData(
            points.X.tolist(), points.y.tolist(), points.ids.tolist(),
            points.feature_names, points.class_names, points.label_name, points.notes,
        )  # fmt: skip
        if isinstance(own, Sketch):
            data.placed, data.canvas = own.placed.tolist(), own.canvas.tolist()
    return msgspec.json.encode(Stored(FORMAT, VERSION, epoch, link, data)) + b"\n"


def read_experiment(content: bytes) -> Experiment:
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        heading = msgspec.json.decode(content, type=Heading)
    except msgspec.ValidationError:
        heading = Heading()
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise InputError(
            "This file is damaged or is not an experiment file: it is not complete JSON."
        ) from None
    if heading.format != FORMAT:
        raise InputError("This is not a Logistic Playground experiment file.")
    if heading.version > VERSION:
        raise InputError(
            "This experiment was saved by a newer version of Logistic Playground. Upgrade to open it."
        )
    try:
        _require(content.count(b",") <= MOST_VALUES, f"it holds more than {MAX_ROWS:,} points can")
        stored = msgspec.json.decode(content, type=Stored)
        _require("v" in stored.settings, "its settings are missing")
        link, source = (
            read_link(stored.settings | {"epoch": str(stored.epoch)}),
            stored.settings.get("source"),
        )
        return Experiment(link, _own_data(stored.data, source == "hand") if source in OWN_SOURCES else None)
    except (msgspec.DecodeError, UnicodeError, InputError) as fault:
        raise InputError(f"This experiment file is damaged: {str(fault).rstrip('.')}.") from None


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)


def _own_data(stored: StoredData | None, by_hand: bool) -> Dataset | Sketch:
    if stored is None or not (by_hand or stored.y):
        raise InputError("its data is missing")
    rows, width = len(stored.y), len(stored.feature_names)
    _require(len(stored.X) == len(stored.ids) == rows, "X and ids do not have an entry for every point")
    _require(all(len(row) == width for row in stored.X), "X does not have a value for every feature")
    _require(len(set(stored.ids)) == rows, "two points share a number")
    points = Dataset(
        np.array(stored.X, dtype=float).reshape(rows, width),
        np.array(stored.y, dtype=np.int64),
        np.array(stored.ids, dtype=np.int64),
        np.zeros(rows, dtype=bool),
        stored.feature_names,
        stored.class_names,
        stored.label_name,
        stored.notes,
    )
    if not by_hand:
        return points
    placed, canvas = stored.placed or [], stored.canvas or []
    _require(len(placed) == rows, "placed does not have an entry for every point")
    _require(len(canvas) == width and all(low < high for low, high in canvas), "its canvas has no area")
    return Sketch(points, np.array(placed, dtype=bool), np.array(canvas))
