"""Reading a TOML file into structs, with each fault named in its author's terms."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct

from playground.errors import InputError
from playground.wording import unknown

S = TypeVar("S", bound=Struct)
TYPE_NAMES = {
    "str": "text in quotes",
    "int": "a whole number",
    "object": "a table",
    "array": "a list",
    "bool": "true or false",
}


def require_known(what: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise InputError(unknown(what, name, known))


def read_toml(text: str, form: type[S], lists: Mapping[str, type[Struct]]) -> S:
    """`lists` gives the form of the entries under each key that holds a list of tables."""
    try:
        return msgspec.convert(tomllib.loads(text), form)
    except (tomllib.TOMLDecodeError, RecursionError) as fault:
        raise InputError(f"It is not valid TOML: {fault}.") from None
    except msgspec.ValidationError as fault:
        cause, _, path = str(fault).partition(" - at `$")
    entries: type[Struct] = form
    where, key = "", ""
    for name, index in re.findall(r"\.(\w+)(?:\[([\d.]+)\])?", path):
        if index and name in lists:
            where += f"{name.removesuffix('s').capitalize()} {int(index) + 1}: "
            entries, key = lists[name], ""
        else:
            key = f"Each entry of {name}" if index else name
    raise InputError(where + _plainly(cause, key or "It", entries))


def _plainly(cause: str, key: str, form: type[Struct]) -> str:
    if stray := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        return unknown("key", stray[1], form.__struct_fields__)
    if missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return f"It needs {missing[1]}."
    if (expected := re.match(r"Expected `(\w+)", cause)) and expected[1] in TYPE_NAMES:
        return f"{key} must be {TYPE_NAMES[expected[1]]}."
    return f"{key}: {cause}."
