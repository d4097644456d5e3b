"""Which views are on screen, and the scene that the player receives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playground.lessons.views import TEACHING_VIEWS
from playground.scene.controls import button, select
from playground.scene.readout import say
from playground.scene.study import Points, Study
from playground.scene.view import View
from playground.settings.settings import OWN_SOURCES
from playground.views import coefficients, landscape, point, scores, step
from playground.views.boundary import boundary, canvas
from playground.views.loss import loss
from playground.views.plane import plane
from playground.views.sliders import by_hand, sliders
from playground.views.summary import figures, formula
from playground.views.verdict import verdict

VIEWS: dict[str, Callable[[Study], View]] = {
    "boundary": boundary,
    "plane": plane,
    "loss": loss,
    "point": point.arithmetic,
    "point-sigmoid": point.on_sigmoid,
    "step": step.step,
    "landscape": landscape.landscape,
    "weights": landscape.weights,
    "scores": scores.scores,
    "roc": scores.roc,
    "coefficients": coefficients.coefficients,
    **TEACHING_VIEWS,
}
READOUTS: dict[str, Callable[[Study], View]] = {"formula": formula, "figures": figures, "verdict": verdict}
TAB_VIEWS = {
    "point": ("point", "point-sigmoid"),
    "step": ("step",),
    "landscape": ("landscape", "weights"),
    "scores": ("scores", "roc"),
    "coefficients": ("coefficients",),
}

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
    "orbit": "Turn by touch",
    "link": "Link",
    "copied": "Link copied",
    "noWebGL": "The 3-D view needs WebGL, which this browser is not providing. The other views work without it.",
    "offline": "The server is out of reach. Playback goes on, and changes will apply when it is back.",
}

Panel = dict[str, list[View]]  # groups of views, each laid out by the CSS class of its name


@dataclass(frozen=True)
class Layout:
    """What the main panel holds. A lesson step chooses its own."""

    views: tuple[str, ...] = ("boundary", "plane", "loss")
    controls: tuple[str, ...] = ("noise", "lr")
    training: bool = True  # whether to show the transport
    readouts: tuple[str, ...] = tuple(READOUTS)
    tabs: bool = True


@dataclass(frozen=True)
class Command:
    """The playhead belongs to the browser, which obeys each numbered command once."""

    number: int
    epoch: int | None  # None leaves it where it is
    play: bool
    only_at_end: bool = False


def scene(study: Points, layout: Layout, command: Command) -> dict[str, Any]:
    total, ready = (study.total, study.ready) if isinstance(study, Study) else (0, 0)
    panels = {"main": _main(study, layout)}
    if layout.tabs and study.settings.tab in TAB_VIEWS and not study.settings.present:
        panels["tab"] = {"side-by-side": _tab(study)}
    return {
        "total": total,
        "ready": ready,
        "rate": min(max(study.settings.epochs / 10, 2), 100),  # epochs a second
        "unsaved": study.screen.live and study.settings.source in OWN_SOURCES and len(study.data.y) > 0,
        "transport": layout.training,
        "palette": vars(study.palette),
        "large": study.settings.present,
        "keys": _keys(_presentable(study, layout)) if study.settings.present and study.screen.live else {},
        "panels": panels,
        "words": WORDS,
        "command": command,
    }


def _waiting(study: Points, name: str) -> View:
    return View(name, body=say('<p class="lp-verdict">{hint}</p>', hint=study.obstacle))


def _tab(study: Points) -> list[View]:
    if not isinstance(study, Study):  # left out of the scene, the tab would keep the last run's numbers
        return [_waiting(study, "waiting")]
    return [VIEWS[name](study) for name in TAB_VIEWS[study.settings.tab]]


def _main(study: Points, layout: Layout) -> Panel:
    settings = study.settings
    controls = [sliders(study, layout.controls)] if set(layout.controls) - {"weights"} else []
    if not isinstance(study, Study):
        empty = [
            View(name, title)
            for name, title in (("plane-blank", "Score plane z = XW"), ("loss-blank", "Loss"))
        ]
        return {
            "controls": controls,
            "plots": [canvas(study), *empty],
            "status": [_waiting(study, "verdict")],
        }
    if "weights" in layout.controls or (settings.start == "hand" and layout.tabs):
        controls.append(by_hand(study, trains=layout.training))
    presenting = settings.present and study.screen.live
    plots = [VIEWS[name](study) for name in (_presentable(study, layout) if presenting else layout.views)]
    status = [READOUTS[name](study) for name in layout.readouts]
    if presenting:
        titles = {"": "All"} | {view.name: view.title for view in plots}
        focus = settings.focus if settings.focus in titles else ""
        plots = [view for view in plots if view.name in ((focus,) if focus else layout.views)]
        status.append(
            View(
                "presenter", controls=[select("focus", "Show", titles, focus), button("leave", "Leave (Esc)")]
            )
        )
    if not study.screen.live:
        controls = []
        for view in plots:
            view.controls, view.gesture = [], None
    return {"controls": controls, "plots": plots, "status": status}


def _presentable(study: Points, layout: Layout) -> tuple[str, ...]:
    """The views that can be enlarged: those on screen, then those of the tab that was open."""
    return layout.views + TAB_VIEWS.get(study.settings.tab, ()) * layout.tabs


def _keys(views: tuple[str, ...]) -> dict[str, dict[str, str]]:
    """While presenting: a digit enlarges that view, 0 shows them all and Esc leaves."""
    keys = {str(at): {"name": "focus", "value": name} for at, name in enumerate(("", *views))}
    return keys | {"Escape": {"name": "leave"}}
