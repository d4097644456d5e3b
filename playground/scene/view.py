"""What a view hands to the player."""

from dataclasses import dataclass, field
from typing import Any

from playground.scene.controls import Control
from playground.scene.readout import Text

Trace = dict[str, Any]  # a Plotly trace, in which any array attribute may be a Track


@dataclass
class Layer:
    """One Plotly figure. Plotly redraws a figure whole, so what moves is stacked apart from what rests."""

    traces: list[Trace]
    layout: dict[str, Any]
    paced: bool = False  # costly: redraw only as often as the frame rate can spare


@dataclass
class View:
    name: str
    title: str = ""
    controls: list[Control] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    legend: Text = field(default_factory=Text)  # under the chart
    body: Text = field(default_factory=Text)
    announce: Text = field(default_factory=Text)  # read out by screen readers whenever it changes
    describe: str = ""  # the chart in words
    playhead: bool = False  # x is the epoch: show the playhead, and let a click move it
    gesture: dict[str, Any] | None = (
        None  # what the pointer does: an action's name, and any points it can grab
    )
    span: tuple[int, int] | None = None  # the epochs tabulated, where the whole run would be too many
