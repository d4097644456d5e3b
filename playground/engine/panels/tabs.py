"""The row of tabs. On a phone, each picture of the first screen or of a lesson has its own."""

from collections.abc import Iterable

from playground.engine.panels.table import has_table, layout_of
from playground.engine.workspace import Workspace
from playground.scene.controls import segments
from playground.scene.study import Points
from playground.scene.view import View
from playground.settings.settings import TABS
from playground.views.catalogue import first_views
from playground.views.stage import focused

# A phone's tab is too small for a title. These are the views whose names will not do instead.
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


def tabs(workspace: Workspace, study: Points) -> list[View]:
    layout, focus = workspace.layout, focused(study, layout_of(workspace))
    labels = {name: label for name, label in TABS.items() if name != "table" or has_table(workspace)}
    chosen = study.settings.tab if study.settings.tab in labels else "guide"
    if not layout.tabs:
        labels = _short_titles(layout.views) if study.screen.narrow else {}
    elif study.screen.narrow:
        del labels["guide"]
        labels = _short_titles(first_views(study.settings)) | labels
    elif focus:
        labels = {}
    if len(labels) < 2:
        return []
    return [View("tabs", controls=[segments("show", "Show", labels, focus or chosen, style="tabs")])]


def _short_titles(names: Iterable[str]) -> dict[str, str]:
    return {name: SHORT_TITLES.get(name, name.replace("-", " ").capitalize()) for name in names}
