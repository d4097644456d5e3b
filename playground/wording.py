"""Pieces of plain sentences, for notes and errors."""

from collections.abc import Iterable
from difflib import get_close_matches


def quoted(text: str, most: int = 40) -> str:
    """A user's text on one short line."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:most])
    return f"“{shown}…”" if len(text) > most else f"“{shown}”"


def listed(names: Iterable[str], most: int = 6) -> str:
    """a, b and c; or of too many, a, b and 5 more."""
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def unknown(what: str, name: str, known: Iterable[str], meant: str = "") -> str:
    """Suggests the known name that is nearest to `name`, or to what the caller takes it to mean."""
    guess = "".join(f" Did you mean {near}?" for near in get_close_matches(meant or name, known, 1))
    return f"There is no {what} called {name}.{guess}"
