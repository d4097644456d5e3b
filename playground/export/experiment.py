"""The experiment file: the settings, the playhead and a visitor's own data, as versioned JSON."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson

from playground.data.dataset import Dataset
from playground.data.sketch import MAX_COORDINATE, Sketch
from playground.data.table import MAX_ROWS
from playground.errors import InputError
from playground.settings.links import ADDED_LATER, read_link, write_link
from playground.settings.settings import DEFAULTS, OWN_SOURCES, SPECS, Settings

FORMAT = "logistic-playground experiment"
VERSION = 1


@dataclass(frozen=True)
class Experiment:
    settings: Settings
    epoch: int
    own: Dataset | Sketch | None  # an upload's chosen columns, or the points placed by hand


def write_experiment(experiment: Experiment) -> bytes:
    own, data = experiment.own, None
    if own is not None:
        points = own.points if isinstance(own, Sketch) else own
        data = {name: value for name, value in vars(points).items() if name in _STORED}
        if isinstance(own, Sketch):
            data |= {"placed": own.placed, "canvas": own.canvas}
    settings = write_link(experiment.settings)
    content = {
        "format": FORMAT,
        "version": VERSION,
        "epoch": experiment.epoch,
        "settings": settings,
        "data": data,
    }
    return orjson.dumps(content, default=np.ndarray.tolist, option=orjson.OPT_APPEND_NEWLINE)


_STORED = ("X", "y", "ids", "feature_names", "class_names", "label_name", "notes")


def read_experiment(content: bytes) -> Experiment:
    """Raises InputError, in plain words, unless the whole file is sound."""
    try:
        stored = orjson.loads(content.decode("utf-8-sig"))
    except ValueError:
        raise InputError(
            "This file is damaged or is not an experiment file: it is not complete JSON."
        ) from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise InputError("This is not a Logistic Playground experiment file.")
    if isinstance(stored.get("version"), int) and stored["version"] > VERSION:
        raise InputError(
            "This experiment was saved by a newer version of Logistic Playground. Upgrade to open it."
        )
    try:
        _require(stored["version"] == VERSION, "its version is not one that exists")
        settings, epoch = _settings(stored["settings"], stored["epoch"])
        own = _own_data(stored["data"], settings.source) if settings.source in OWN_SOURCES else None
    except KeyError as missing:
        raise InputError(f"This experiment file is damaged: {missing} is missing.") from None
    except TypeError:
        raise InputError("This experiment file is damaged: a part of it has the wrong form.") from None
    except ValueError as fault:
        raise InputError(f"This experiment file is damaged: {str(fault).rstrip('.')}.") from None
    return Experiment(settings, epoch, own)


def _require(holds: Any, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)


def _settings(stored: Any, epoch: Any) -> tuple[Settings, int]:
    stored = ADDED_LATER | stored
    link = read_link({name: str(stored[name]) for name in SPECS} | {"epoch": str(epoch)})
    _require(not link.faults, " ".join(link.faults))
    return DEFAULTS.changed(**link.values), link.epoch or 0


def _numbers(stored: dict[str, Any], name: str, *shape: int) -> np.ndarray:
    try:
        values = np.array(stored[name], dtype=float)
        values = values if values.size else values.reshape(shape)
    except ValueError:
        raise InputError(f"{name} holds something that is not a number") from None
    _require(values.shape == shape, f"{name} does not have an entry for every point")
    _require(np.all(np.abs(values) <= 10 * MAX_COORDINATE), f"{name} holds a missing or enormous number")
    return values


def _texts(stored: dict[str, Any], name: str, *counts: int) -> tuple[str, ...]:
    texts = stored[name]
    sound = isinstance(texts, list) and all(isinstance(text, str) for text in texts) and len(texts) in counts
    _require(sound, f"{name} is not the list of names that it should be")
    return tuple(texts)


def _own_data(stored: Any, source: str) -> Dataset | Sketch:
    names, rows = _texts(stored, "feature_names", 1, 2), len(stored["y"])
    _require(rows <= MAX_ROWS and (rows or source == "hand"), f"it must hold from 1 to {MAX_ROWS:,} points")
    y, ids = _numbers(stored, "y", rows), _numbers(stored, "ids", rows)
    _require(np.isin(y, (0, 1)).all(), "a label is neither 0 nor 1")
    _require(
        len(np.unique(ids // 1)) == rows and np.all((ids >= 1) & (ids <= 10**9)), "two points share a number"
    )
    negative, positive = _texts(stored, "class_names", 2)
    points = Dataset(
        _numbers(stored, "X", rows, len(names)),
        y.astype(np.int64),
        ids.astype(np.int64),
        np.zeros(rows, dtype=bool),
        names,
        (negative, positive),
        str(stored["label_name"]),
        _texts(stored, "notes", *range(100)),
    )
    if source != "hand":
        return points
    canvas = _numbers(stored, "canvas", len(names), 2)
    _require(np.all(canvas[:, 0] < canvas[:, 1]), "its canvas has no area")
    return Sketch(points, _numbers(stored, "placed", rows) != 0, canvas)
