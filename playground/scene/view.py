"""What a view hands to the player."""

from typing import Any

from msgspec import Struct, field

from playground.scene.controls import Control
from playground.scene.readout import Text

Trace = dict[str, Any]  # a Plotly trace, in which any array attribute may be a Track


class Layer(Struct):
    """One Plotly figure. Plotly redraws a figure whole, so what moves is stacked apart from what rests."""

    traces: list[Trace]
    layout: dict[str, Any]
    paced: bool = False  # costly: redraw only as often as the frame rate can spare


class Gesture(Struct, omit_defaults=True):
    """What the pointer does on a chart: the action that it reports to, and any points that it can take hold of."""

    name: str
    drags: bool = False
    x: Any = None
    y: Any = None
    ids: Any = None


class View(Struct):
    name: str
    title: str = ""
    controls: list[Control] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    legend: Text = field(default_factory=Text)  # under the chart
    body: Text = field(default_factory=Text)  # an element in it with `data-input` reports its clicks
    announce: Text = field(default_factory=Text)  # read out by screen readers whenever it changes
    describe: str = ""  # the chart in words
    playhead: bool = False  # x is the epoch: show the playhead, and let a click move it
    gesture: Gesture | None = None
    span: tuple[int, int] | None = None  # the epochs tabulated, where the whole run would be too many
    folded: bool | None = None  # if not None, its title opens and closes it, and this is how it begins
    style: str = ""  # a class in the player's CSS, without its prefix
    topic: str = ""  # when this changes, the view goes back to its top and to `folded`
