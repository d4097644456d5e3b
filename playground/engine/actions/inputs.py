"""What an action is, and how it reads its input."""

from collections.abc import Callable
from typing import Any

from playground.engine.messages import Input, Place
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.lessons.dials import DECLARED
from playground.settings.kinds import Number

Action = Callable[[Workspace, Input], None]


def place_of(given: Input) -> Place:
    if given.place is None:
        raise InputError(f"{given.name} needs a place in a chart.")
    return given.place


def value_of(given: Input) -> Any:
    """A setting's new value, from a slider's position, a place along a chart, or text."""
    spec = DECLARED[given.name]
    position = given.place.x if given.place else given.position
    if position is not None and isinstance(spec.kind, Number):
        return spec.kind.value_at(position)
    return spec.kind.read(spec.label, given.value)
