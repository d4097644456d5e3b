"""The whole page: the stage, and the panels round it."""

from collections.abc import Callable
from functools import partial

from playground.engine.panels.card import card
from playground.engine.panels.header import header, menu, notices
from playground.engine.panels.sidebar import sidebar
from playground.engine.panels.table import has_table, layout_of
from playground.engine.workspace import Workspace
from playground.lessons.dials import Dials
from playground.scene.controls import Control, control, segments
from playground.scene.scene import Key, Scene
from playground.scene.study import Points, Study
from playground.scene.view import View
from playground.settings.settings import TABS
from playground.views.catalogue import first_views
from playground.views.sliders import setting_control, weight_sliders
from playground.views.stage import enlargeable, focused, guarded, stage

# A phone has a tab for each picture, too small for its title. These are the ones whose names will not do.
SHORT_TITLES = {
    "rows": "Every row",
    "case": "? case",
    "point": "One point",
    "point-sigmoid": "Probabilities",
    "step": "Next update",
    "roc": "Curve",
    "validation": "Cross-validation",
    "paths": "Weight paths",
    "stems": "Weights",
    "length": "Length of weights",
    "s-curve": "S-curve",
    "log-odds": "Log-odds",
    "mass": "Mass function",
    "point-mass": "The point's coin",
    "family": "Exponential family",
    **dict.fromkeys(("few-points", "outlier-points"), "Points"),
    **dict.fromkeys(("signed-boundary", "scaled-boundary"), "Boundary"),
    **dict.fromkeys(("signed-loss", "scaled-loss"), "Loss"),
    "scaled-plane": "Plane",
    **dict.fromkeys(("softmax-of-2", "softmax-of-3"), "Softmax"),
    **dict.fromkeys(("shares-of-2", "shares-of-3"), "Shares"),
}


def page(space: Workspace, study: Points) -> Scene:
    state, layout = space.state, layout_of(space)
    scene = stage(study, layout, state.command)
    panels: dict[str, Callable[[Workspace, Points], list[View]]] = {
        "header": header,
        "notices": notices,
        "menu": menu,
        "controls": _controls,
        "tabs": _tabs,
    }
    if state.progress.lesson:
        panels["lesson"] = card
    elif state.menu == "settings" if study.screen.narrow else not state.settings.present:
        panels["sidebar"] = sidebar
    scene.regions |= {name: guarded(name, partial(draw, space, study)) for name, draw in panels.items()}
    # In the order in which a keyboard and a screen reader meet them.
    order = ("header", "menu", "notices", "lesson", "controls", "lead", "status", "tabs", "side", "sidebar")
    scene.regions = {name: scene.regions[name] for name in order if name in scene.regions}
    scene.modes += [f"with-{name}" for name in ("lesson", "sidebar") if name in panels]
    scene.keys = _keys(space, study)
    return scene


def _controls(space: Workspace, study: Points) -> list[View]:
    layout, controls = space.layout, list[Control]()
    for name in layout.controls:
        if name == "weights":
            controls += weight_sliders(study, layout.training) if isinstance(study, Study) else []
        else:
            controls.append(
                control(space.state.dials, name) if name in Dials.specs() else setting_control(study, name)
            )
    return [View("sliders", controls=controls)] if controls else []


def _short_title(name: str) -> str:
    return SHORT_TITLES.get(name, name.replace("-", " ").capitalize())


def _tabs(space: Workspace, study: Points) -> list[View]:
    layout, focus = space.layout, focused(study, layout_of(space))
    tabs = {name: label for name, label in TABS.items() if name != "table" or has_table(space)}
    chosen = study.settings.tab if study.settings.tab in tabs else "guide"
    if not layout.tabs:
        tabs = {name: _short_title(name) for name in layout.views} if study.screen.narrow else {}
    elif study.screen.narrow:
        pictures = {name: _short_title(name) for name in first_views(study.settings)}
        tabs = pictures | {name: label for name, label in tabs.items() if name != "guide"}
    elif focus:
        tabs = {}
    return [View("tabs", controls=[segments("show", "Show", tabs, focus or chosen, style="tabs")])] * (
        len(tabs) > 1
    )


def _keys(space: Workspace, study: Points) -> dict[str, Key]:
    """Esc closes what was opened last. While presenting, a digit enlarges that view and 0 shows them all."""
    settings, keys = space.settings, {}
    if settings.present:
        keys = {
            str(at): Key("focus", name) for at, name in enumerate(("", *enlargeable(study, layout_of(space))))
        }
        keys["Escape"] = Key("present", "0")
    elif settings.focus:
        keys["Escape"] = Key("focus")
    return keys | ({"Escape": Key("menu")} if space.state.menu else {})
