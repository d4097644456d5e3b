"""The experiment file: a link's parameters, the playhead and a visitor's own data, as versioned JSON."""

import codecs
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct

from playground.arrays import Floats
from playground.data.dataset import Dataset, coded_dataset
from playground.data.feature import Feature
from playground.data.limits import MAX_CLASSES, MAX_ROWS, ON_PAGE
from playground.data.sketch import MAX_COORDINATE, Sketch
from playground.errors import InputError
from playground.settings.links import Link, read_link
from playground.settings.settings import MAX_EPOCHS, OWN_SOURCES

FORMAT = "logistic-playground experiment"
VERSION = 2  # it has a link of version 2, and may have more features and classes
MOST_VALUES = 6 * MAX_ROWS  # counted before any is read, as a value takes far more memory than its text
MOST_LISTED = 2 * MAX_ROWS  # more of X are packed, which bounds their size whatever their digits
PACKED = np.dtype("<f8")

Names = Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_CLASSES)]
Value = Annotated[float, Meta(ge=-10 * MAX_COORDINATE, le=10 * MAX_COORDINATE)]


class Heading(Struct):
    format: str = ""
    version: int = 0


class StoredCategory(Struct):
    levels: Names
    reference: Annotated[int, Meta(ge=0)]


class StoredData(Struct, omit_defaults=True):
    X: list[tuple[Value, ...]] | bytes  # a value a feature, so a category's is the position of its level
    y: Annotated[list[Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]], Meta(max_length=MAX_ROWS)]
    ids: list[Annotated[int, Meta(ge=1, le=10**9)]]
    feature_names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=ON_PAGE.terms)]
    class_names: Names
    label_name: str
    notes: Annotated[tuple[str, ...], Meta(max_length=5 * ON_PAGE.terms)]
    categories: dict[int, StoredCategory] = {}  # by position among the features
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
        values, features = points.values, points.features
        data = StoredData(
            values.tolist() if values.size <= MOST_LISTED else values.astype(PACKED).tobytes(),
            points.y.tolist(), points.ids.tolist(), tuple(feature.name for feature in features),
            points.class_names, points.label_name, points.notes,
            {at: StoredCategory(each.levels, each.reference) for at, each in enumerate(features) if each.levels},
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


def _values(X: list[tuple[float, ...]] | bytes, rows: int, width: int) -> Floats:
    misshapen = "X does not have a value for every feature of every point"
    if isinstance(X, list):
        _require(len(X) == rows and all(len(row) == width for row in X), misshapen)
        return np.array(X, dtype=float).reshape(rows, width)
    _require(len(X) == rows * width * PACKED.itemsize, misshapen)
    values = np.frombuffer(X, PACKED).astype(float).reshape(rows, width)
    _require((np.abs(values) <= 10 * MAX_COORDINATE).all(), "X holds a value that is missing or enormous")
    return values


def _own_data(stored: StoredData | None, by_hand: bool) -> Dataset | Sketch:
    if stored is None or not (by_hand or stored.y):
        raise InputError("its data is missing")
    rows, y, ids = len(stored.y), np.array(stored.y, dtype=np.int64), np.array(stored.ids, dtype=np.int64)
    features = [Feature(name) for name in stored.feature_names]
    for at, category in stored.categories.items():
        _require(0 <= at < len(features), "one of its categories is not a feature")
        _require(category.reference < len(category.levels), "a reference is not one of its category's levels")
        features[at] = Feature(features[at].name, category.levels, category.reference)
    too_large = ON_PAGE.exceeded(rows, features)
    _require(not too_large, too_large)
    _require(len(ids) == rows, "ids does not have an entry for every point")
    _require(y.max(initial=0) < len(stored.class_names), "y holds a class that has no name")
    values = _values(stored.X, rows, len(features))
    for at, category in stored.categories.items():
        _require(
            np.isin(values[:, at], range(len(category.levels))).all(), "X holds a level that has no name"
        )
    points = coded_dataset(features, values, y, ids, stored.class_names, stored.label_name, stored.notes)
    if not by_hand:
        return points
    placed, canvas, width = stored.placed or [], stored.canvas or [], points.X.shape[1]
    _require(len(set(stored.ids)) == rows, "two points share a number")
    _require(len(placed) == rows, "placed does not have an entry for every point")
    _require(len(canvas) == width and all(low < high for low, high in canvas), "its canvas has no area")
    return Sketch(points, np.array(placed, dtype=bool), np.array(canvas))
