"""Text with live numbers: HTML templates whose slots the player fills for each epoch."""

from collections.abc import Iterable, Sequence
from string import Formatter
from typing import Any

import numpy as np
from markupsafe import escape
from msgspec import Struct
from numpy.typing import ArrayLike

from playground.scene.tracks import Track, rows


class Text(Struct, frozen=True):
    parts: tuple[Any, ...] = ()


def say(template: str, **values: Any) -> Text:
    """Fill a trusted HTML template. A string value is always escaped, so users' text stays text.

    A slot with a format is a number: one value, an array with a value an epoch, or a track. Formats are
    `.2f`, `.4g`, `.0%` and `d`; a leading `+` writes the sign as an operator. NaN shows as a dash.
    """
    parts: list[Any] = []
    for literal, name, format_, _ in Formatter().parse(template):
        parts.append(literal)
        value: Any = values[name] if name else Text()
        if format_:
            parts.append(number(value, format_).parts[0])
        else:
            parts.extend(value.parts if isinstance(value, Text) else [str(escape(value))])
    return Text(tuple(parts))


def number(value: Track | ArrayLike, format_: str) -> Text:
    track = value if isinstance(value, Track) else rows(np.atleast_1d(value))
    return Text(({"number": track, "format": format_},))


def choose(index: Track | ArrayLike, options: Sequence[Text], first: int = 0) -> Text:
    """The option that `index` names at each epoch."""
    track = index if isinstance(index, Track) else rows(np.atleast_1d(index), first)
    return Text(({"choice": track, "options": list(options)},))


def join(texts: Iterable[Text], between: str = "") -> Text:
    return Text(tuple(part for text in texts for part in (between, *text.parts))[1:])


def table(heads: Sequence[Text | str], lines: Iterable[Sequence[Text | str]]) -> Text:
    """A table whose first column names its rows."""

    def line(cells: Sequence[Text | str], rest: str) -> Text:
        first = say('<th scope="row">{cell}</th>' if cells[0] else "<td></td>", cell=cells[0])
        return say("<tr>{cells}</tr>", cells=join([first, *(say(rest, cell=cell) for cell in cells[1:])]))

    return say(
        '<div class="lp-scroll" tabindex="0"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>',
        head=line(heads, '<th scope="col">{cell}</th>'),
        body=join(line(cells, "<td>{cell}</td>") for cells in lines),
    )
