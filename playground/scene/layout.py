"""What the stage holds. A lesson step chooses its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from playground.scene.view import View

Draw = Callable[[Any], View]  # from a Study


@dataclass(frozen=True)
class Layout:
    views: Mapping[str, Draw]
    controls: tuple[str, ...]
    readouts: Mapping[str, Draw]
    training: bool = True  # whether to show the transport
    tabs: bool = True
    untrained: tuple[str, ...] = ()  # the views that can be drawn without a run
    watch: str = ""  # the view that a phone shows first, if not the first
