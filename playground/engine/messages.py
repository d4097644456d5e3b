"""What the player sends. channel.js writes these."""

from msgspec import Struct, field

from playground.scene.study import Screen


class Place(Struct, frozen=True):
    """Where the pointer is, in a chart's own units."""

    x: float
    y: float
    id: int | None = None  # the point that it took hold of
    dragged: bool = False


class File(Struct, frozen=True):
    id: int
    name: str
    size: int
    sent: int = 0  # how many of its bytes follow the message: all, or none of one that is too large
    content: bytes = b""


class Input(Struct, frozen=True):
    """One use of a control, or one movement of the pointer."""

    name: str
    value: str = ""  # as it would be typed
    position: float | None = None  # of a slider's thumb, in place of a value
    place: Place | None = None
    file: File | None = None
    held: bool = False  # the finger is still down


class Hello(Struct, frozen=True):
    """What a new engine starts from."""

    query: str | None = None  # of the address that was opened; None if the page is only reconnecting
    kept: dict[str, str] = field(default_factory=dict)
    files: list[File] = field(default_factory=list)
    interrupted: bool = False  # the page was reloaded while a file was on its way


class Request(Struct, frozen=True):
    seq: int = 0
    screen: Screen = field(default_factory=Screen)
    inputs: list[Input] = field(default_factory=list)
    hello: Hello | None = None
