"""The charts and readouts of a scene: what a live page and an exported one have in common."""

from collections.abc import Callable, Mapping
from functools import partial

from playground.errors import log_bug
from playground.scene import icons
from playground.scene.controls import button
from playground.scene.layout import Draw, Layout
from playground.scene.readout import say
from playground.scene.scene import Command, Regions, Scene
from playground.scene.study import Points, Study
from playground.scene.view import View
from playground.views.catalogue import VIEWS, first_views
from playground.views.pace import pace
from playground.views.scatter import points_alone

FAILED = "This part could not be drawn, because of a fault of ours. The rest works, and your data is safe."


def remark(name: str, words: str, tone: str = "plain") -> View:
    return View(name, body=say('<p class="lp-verdict lp-{tone}">{words}</p>', tone=tone, words=words))


def guarded(name: str, draw: Callable[[], list[View]]) -> list[View]:
    """A fault in one part of the page leaves the others standing."""
    try:
        return draw()
    except Exception as bug:
        log_bug(bug)
        return [remark(f"{name}-failed", FAILED, "bad")]


def _drawn(study: Points, draws: Mapping[str, Draw]) -> list[View]:
    def one(draw: Draw) -> list[View]:
        return [draw(study)]

    return [view for name, draw in draws.items() for view in guarded(name, partial(one, draw))]


def enlargeable(study: Points, layout: Layout) -> dict[str, Draw]:
    """The views that `focus` can name: those of the first screen, then those of the open tab."""
    return {**{name: VIEWS[name] for name in first_views(study.settings) if layout.tabs}, **layout.views}


def focused(study: Points, layout: Layout) -> str:
    """The view that has the stage to itself, if any. A phone has room for only one picture."""
    if study.settings.focus in enlargeable(study, layout):
        return study.settings.focus
    one_at_a_time = study.screen.narrow and (not layout.tabs or study.settings.tab == "guide")
    first = layout.watch if layout.watch in layout.views else next(iter(layout.views))
    return first if one_at_a_time else ""


def _plots(study: Points, layout: Layout) -> Regions:
    if not isinstance(study, Study):
        lead = guarded("boundary", lambda: [points_alone(study)])
        side = _drawn(study, {name: layout.views[name] for name in layout.untrained})
        if study.screen.narrow:
            return {"lead": [] if side else lead, "side": side}
        return {"lead": lead, "side": side or [remark("waiting", "Nothing to show until there is a run.")]}
    focus = focused(study, layout)
    draws = {focus: enlargeable(study, layout)[focus]} if focus else dict(layout.views)
    if study.screen.narrow and not focus:
        del draws["boundary"]
    views = _drawn(study, draws)
    for view in views:
        if not study.screen.live:
            view.controls, view.gesture = [], None
        elif not study.screen.narrow and len(enlargeable(study, layout)) > 1:
            label, value, icon = (
                ("Put back", "", icons.SHRINK) if focus else ("Enlarge", view.name, icons.ENLARGE)
            )
            view.controls.append(
                button("focus", f"{label}: {view.title}", value, icon=icon, style="icon enlarge")
            )
    leading = 1 if focus or not study.screen.narrow else 0
    return {"lead": views[:leading], "side": views[leading:]}


def stage(study: Points, layout: Layout, command: Command) -> Scene:
    regions, settings = _plots(study, layout), study.settings
    if isinstance(study, Study):
        regions["status"], total, ready = _drawn(study, layout.readouts), study.total, study.ready
        regions["status"][-1:-1] = guarded("pace", lambda: pace(study))
    else:
        regions["status"], total, ready = [remark("verdict", study.obstacle)], 0, 0
    modes = {
        "large": settings.present,
        "narrow": study.screen.narrow,
        "alone": not (regions["lead"] and regions["side"]),
        "saved": not study.screen.live,
    }
    return Scene(
        regions={"controls": [], **regions},
        total=total,
        ready=ready,
        rate=min(max(settings.epochs / 10, 2), 100),
        transport=layout.training,
        command=command,
        palette=vars(study.palette),
        modes=[mode for mode, holds in modes.items() if holds],
    )
