"""Controls, declared as data. The player draws them and reports each use by the control's name."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from playground.errors import InputError
from playground.settings.kinds import Flag, Number, OneOf
from playground.settings.spec import Declared

MOST_SLIDER_STEPS = 10_000
MOST_SEGMENTS = 3


class Option(Struct, omit_defaults=True):
    value: str
    label: str
    picture: str = ""  # trusted SVG


OFF_ON = (Option("0", ""), Option("1", ""))


class Control(Struct, omit_defaults=True):
    kind: Literal["slider", "field", "lines", "switch", "select", "segments", "button", "file", "link"]
    name: str
    label: str
    value: str = ""  # as it would be typed; a button sends it back
    position: float = 0  # of a slider's thumb
    track: tuple[float, float, float] | None = None  # a slider's first and last positions, and its step
    mark: float | None = None  # a position to warn of
    options: tuple[Option, ...] = ()  # for a switch, off and then on
    disabled: bool = False
    help: str = ""
    note: str = ""
    style: str = ""  # classes in the player's CSS, without their prefix
    icon: str = ""  # an SVG path on a 24 × 24 grid
    pressed: bool | None = None
    once: bool = False  # a double click counts as one, as another button will have taken this one's place
    copies: str = ""  # a query that the click itself puts on the clipboard, with the epoch at its end
    accept: str = ""  # a file's suffixes
    most_bytes: int = 0  # of a larger file, only the size is sent


def select(name: str, label: str, options: Mapping[Any, str], value: object, **more: Any) -> Control:
    listed = tuple(Option(str(key), text) for key, text in options.items())
    return Control("select", name, label, str(value), options=listed, **more)


def segments(name: str, label: str, options: Mapping[Any, str], value: object, **more: Any) -> Control:
    return replace(select(name, label, options, value, **more), kind="segments")


def switch(name: str, label: str, on: bool, **more: Any) -> Control:
    return Control("switch", name, label, str(int(on)), options=OFF_ON, **more)


def button(name: str, label: str, value: object = "", **more: Any) -> Control:
    return Control("button", name, label, str(value), **more)


def control(group: Declared, name: str) -> Control:
    """The control that suits a setting."""
    spec, value = group.specs()[name], getattr(group, name)
    kind, why_not = spec.kind, spec.why_not(group)
    made = Control(
        "field", name, spec.label, kind.write(value), disabled=bool(why_not), help=spec.help, note=why_not
    )
    if isinstance(kind, Flag):
        return replace(made, kind="switch", options=OFF_ON)
    if isinstance(kind, OneOf):
        options = tuple(Option(*each) for each in kind.labels.items())
        return replace(made, kind="segments" if len(options) <= MOST_SEGMENTS else "select", options=options)
    if not isinstance(kind, Number):
        raise InputError(f"{name} has no control.")
    first, last, step = kind.track
    if last - first == step:
        return replace(
            made, kind="switch", options=(Option(kind.write(first), ""), Option(kind.write(last), ""))
        )
    if last - first > MOST_SLIDER_STEPS * step:
        return made
    text = (
        f"{value:.2f}" if step == 0.01 and value == round(value, 2) else f"{value:g}" if value else kind.zero
    )
    return replace(made, kind="slider", value=text, position=kind.position(value), track=kind.track)
