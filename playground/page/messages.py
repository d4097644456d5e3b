"""What channel.js sends, checked for its form: one Hello, then Requests."""

from dataclasses import dataclass
from typing import Any, TypeVar

import orjson

from playground.data.table import MAX_BYTES

MAX_REQUEST = 1 << 20  # characters

T = TypeVar("T")


class MalformedError(Exception):
    """A message that the player would never send."""


@dataclass(frozen=True)
class Hello:
    token: str  # in a message, as addresses end up in logs
    keepsake: str


@dataclass(frozen=True)
class Input:
    serial: int  # counts up through the life of the page
    name: str
    value: Any
    held: bool


@dataclass(frozen=True)
class Request:
    seq: int
    theme: str
    epoch: int
    dragging: bool
    inputs: list[Input]


def read_hello(text: str | None) -> Hello:
    sent = _parse(text, MAX_BYTES)
    return Hello(_field(sent, "token", str), _field(sent, "keepsake", str))


def read_request(text: str | None) -> Request:
    sent = _parse(text, MAX_REQUEST)
    inputs = [
        Input(
            _field(each, "serial", int), _field(each, "name", str), each.get("value"), bool(each.get("held"))
        )
        for each in _field(sent, "inputs", list)
    ]
    return Request(
        _field(sent, "seq", int),
        _field(sent, "theme", str),
        max(0, _field(sent, "epoch", int)),
        _field(sent, "dragging", bool),
        inputs,
    )


def _parse(text: str | None, longest: int) -> Any:
    if text is None or len(text) > longest:
        raise MalformedError
    try:
        return orjson.loads(text)
    except ValueError:
        raise MalformedError from None


def _field(sent: Any, name: str, kind: type[T]) -> T:
    if not isinstance(sent, dict) or not isinstance(value := sent.get(name), kind):
        raise MalformedError
    return value
