"""All that a visitor has chosen or made. Every field is immutable, so a shallow copy is a snapshot."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from playground.data.dataset import Dataset
from playground.data.sketch import Sketch
from playground.engine.messages import File
from playground.export.hand_in import Answer
from playground.lessons.dials import Dials, Progress
from playground.scene.scene import Command, Download
from playground.settings.settings import DEFAULTS, Settings

if TYPE_CHECKING:  # the reader loads pyarrow, so it waits for a file
    from playground.data.table import Assumption, Choice, Table


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, as far as it could be read. From an experiment file there is data but no table."""

    file: File
    overrules: Mapping[str, str] = field(default_factory=dict)
    assumptions: "tuple[Assumption, ...]" = ()
    table: "Table | None" = None
    choice: "Choice | None" = None
    data: Dataset | None = None
    fault: str = ""


class SetAside(NamedTuple):
    """What a lesson has taken the place of."""

    settings: Settings
    given: frozenset[str]
    tuned: frozenset[str]
    epoch: int | None  # None if they came straight to the lesson


class Work(Struct, frozen=True):
    """A student's answers to one step. Once it is solved, they stay as they are."""

    first: Answer
    final: Answer
    solved: bool | None = None  # None until the final answer has been judged


@dataclass
class State:
    settings: Settings = DEFAULTS
    given: frozenset[str] = frozenset()  # the settings that the user, a link or a lesson has set
    tuned: frozenset[str] = frozenset()  # those chosen for real data instead
    dials: Dials = field(default_factory=Dials)
    progress: Progress = field(default_factory=Progress)
    work: Mapping[str, Work] = field(default_factory=dict)  # by lesson and step, as `Progress.place`
    student: str = ""
    set_aside: SetAside | None = None
    sketch: Sketch = field(default_factory=Sketch.empty)
    undo: tuple[Sketch, ...] = ()
    put_back: tuple[Settings, ...] = ()  # as they were before each press of Put all points back
    copied: tuple[str, Sketch] | None = None  # what was on screen before placing points began, and its name
    upload: Upload | None = None  # always has data
    refused: Upload | None = None  # a file or a choice that could not be used
    notices: tuple[str, ...] = ()
    menu: str = ""
    link_copied: bool = False
    download: Download | None = None
    command: Command = field(default_factory=lambda: Command(1, 0, play=True))
