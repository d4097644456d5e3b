"""The whole page: the stage, and the panels round it."""

from collections.abc import Callable
from functools import partial

from playground.engine.panels.card import card
from playground.engine.panels.header import header, notices
from playground.engine.panels.menus import menu
from playground.engine.panels.sidebar import sidebar
from playground.engine.panels.table import layout_of
from playground.engine.panels.tabs import tabs
from playground.engine.workspace import Workspace
from playground.lessons.dials import Dials
from playground.scene.controls import Control, control
from playground.scene.scene import Key, Scene
from playground.scene.study import Points, Study
from playground.scene.view import View
from playground.views.sliders import setting_control, weight_sliders
from playground.views.stage import enlargeable, guarded, stage


def page(workspace: Workspace, study: Points) -> Scene:
    state, layout = workspace.state, layout_of(workspace)
    scene = stage(study, layout, state.command)
    panels: dict[str, Callable[[Workspace, Points], list[View]]] = {
        "header": header,
        "notices": notices,
        "menu": menu,
        "controls": _controls,
        "tabs": tabs,
    }
    if state.progress.lesson:
        panels["lesson"] = card
    elif state.menu == "settings" if study.screen.narrow else not state.settings.present:
        panels["sidebar"] = sidebar
    scene.regions |= {name: guarded(name, partial(draw, workspace, study)) for name, draw in panels.items()}
    _drop_repeats(scene, layout.controls)
    # In the order in which a keyboard and a screen reader meet them.
    order = ("header", "menu", "notices", "lesson", "controls", "lead", "status", "tabs", "side", "sidebar")
    scene.regions = {name: scene.regions[name] for name in order if name in scene.regions}
    scene.modes += [f"with-{name}" for name in ("lesson", "sidebar") if name in panels]
    scene.keys = _keys(workspace, study)
    return scene


def _controls(workspace: Workspace, study: Points) -> list[View]:
    layout, controls = workspace.layout, list[Control]()
    for name in layout.controls:
        if name == "weights":
            controls += weight_sliders(study, layout.training) if isinstance(study, Study) else []
        else:
            controls.append(
                control(workspace.state.dials, name)
                if name in Dials.specs()
                else setting_control(study, name)
            )
    return [View("sliders", controls=controls)] if controls else []


def _drop_repeats(scene: Scene, above: tuple[str, ...]) -> None:
    """A control that a lesson offers above the views is not offered again in one of them."""
    for view in scene.regions["lead"] + scene.regions["side"]:
        view.controls = [each for each in view.controls if each.name not in above]


def _keys(workspace: Workspace, study: Points) -> dict[str, Key]:
    """Esc closes what was opened last. While presenting, a digit enlarges that view and 0 shows them all."""
    settings, keys = workspace.settings, {}
    if settings.present:
        keys = {
            str(at): Key("focus", name)
            for at, name in enumerate(("", *enlargeable(study, layout_of(workspace))))
        }
        keys["Escape"] = Key("present", "0")
    elif settings.focus:
        keys["Escape"] = Key("focus")
    return keys | ({"Escape": Key("menu")} if workspace.state.menu else {})
