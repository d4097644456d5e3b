"""What a view hands to the player."""

from typing import Any

from msgspec import Struct, field

from playground.scene.controls import Control
from playground.scene.readout import Text
from playground.scene.tracks import Track

Trace = dict[str, Any]  # a Plotly trace, in which any array attribute may be a Track


class Layer(Struct):
    """One Plotly figure. Plotly redraws a figure whole, so what moves is stacked apart from what rests."""

    traces: list[Trace]
    layout: dict[str, Any]
    paced: bool = False  # costly: redraw only as often as the frame rate can spare


class Handle(Struct, omit_defaults=True):
    """Something besides a point that can be dragged. It reports the place that it is dragged to."""

    name: str  # of the action
    at: Track  # x and y; or x, y, x and y of the ends of a stretch that can be taken anywhere
    label: str = ""  # for the keyboard, which reaches all but a stretch
    hint: str = ""  # for the pointer
    style: str = ""  # classes in the player's CSS, without their prefix; with none, it is not seen
    # Numbers to report as its value, from the epoch at which it is taken. The run pauses.
    carries: list[Track] = []
    id: int | None = None  # the point that it stands for, which the pointer finds as it does any other


class Gesture(Struct, omit_defaults=True):
    """What the pointer does on a chart: the action that it reports to, and any points that it can take hold of."""

    name: str
    drags: bool = False
    x: Any = None
    y: Any = None
    ids: Any = None
    handles: list[Handle] = []  # the first in reach is taken before any point, and a stretch after them
    hover: tuple[Text, Text] | None = None  # said of a place, and of a point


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
