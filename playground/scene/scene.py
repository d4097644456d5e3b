"""Everything on screen at one moment, as the player receives it."""

from typing import Any

from msgspec import Struct, field

from playground.scene.view import View

Regions = dict[str, list[View]]  # each is placed by the CSS class of its name

# What the player's own buttons and messages say.
WORDS = {
    "play": "Play",
    "pause": "Pause",
    "restart": "Restart",
    "back": "Step back",
    "forward": "Step forward",
    "epoch": "Epoch",
    "speed": "Speed",
    "trained": "trained to",
    "turn": "Turn the view with the arrow keys. Home resets it.",
    "resetView": "Reset view",
    "typed": "Type a value for",
    "reading": "Reading the file…",
    "offline": "The server is out of reach. Playback goes on, and changes will apply when it is back.",
}


class Command(Struct, frozen=True):
    """The playhead belongs to the browser, which obeys each numbered command once."""

    number: int
    epoch: int | None  # None leaves it where it is
    play: bool


class Key(Struct, frozen=True):
    """The input that a key stands for."""

    name: str
    value: str = ""


class Kept(Struct, frozen=True):
    """Text that the browser hands back to a new engine. If it is private, it must never reach a disk."""

    text: str
    private: bool = False
    lasting: bool = False  # it outlasts the tab, and is shared with other tabs


class Download(Struct, frozen=True):
    name: str
    mime: str
    content: Any  # bytes, as an array


class Scene(Struct):
    regions: Regions
    total: int  # the last epoch
    ready: int  # the last epoch trained so far
    rate: float  # epochs a second
    transport: bool
    command: Command
    palette: dict[str, str]
    modes: list[str]  # classes in the player's CSS, without their prefix
    words: dict[str, str] = field(default_factory=lambda: WORDS)
    keys: dict[str, Key] = field(default_factory=dict)
    link: str = ""
    unsaved: bool = False  # leaving the page would lose something
    keep: dict[str, Kept] | None = None  # None: as before
    files: list[int] = field(default_factory=list)  # those that the browser should hold on to
    download: Download | None = None
    span: tuple[int, int] | None = None  # if set, tracks are sent for these epochs only
    rough: bool = False  # whether charts can be sent with half the digits
