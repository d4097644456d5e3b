"""The playground's views by name, and which of them each tab shows."""

from playground.scene.layout import Draw, Layout
from playground.views import coefficients, landscape, point, scores, step
from playground.views.boundary import boundary
from playground.views.intervals import intervals
from playground.views.loss import loss
from playground.views.paths import paths
from playground.views.plane import plane
from playground.views.score_curves import curve
from playground.views.summary import figures, formula
from playground.views.validation import folds, validation
from playground.views.verdict import verdict

VIEWS: dict[str, Draw] = {
    "boundary": boundary,
    "plane": plane,
    "loss": loss,
    "point": point.arithmetic,
    "point-sigmoid": point.on_sigmoid,
    "step": step.step,
    "landscape": landscape.landscape,
    "weights": landscape.weights,
    "scores": scores.scores,
    "roc": curve,
    "coefficients": coefficients.coefficients,
    "intervals": intervals,
    "validation": validation,
    "paths": paths,
    "folds": folds,
}
COMPARING = frozenset({"validation", "paths", "folds"})  # these draw `study.comparison`
READOUTS: dict[str, Draw] = {"formula": formula, "figures": figures, "verdict": verdict}
# What stands beside the boundary.
TAB_VIEWS = {
    "guide": ("plane", "loss"),
    "point": ("point", "plane", "point-sigmoid"),
    "step": ("step",),
    "landscape": ("landscape", "weights"),
    "scores": ("scores", "roc"),
    "coefficients": ("coefficients", "intervals"),
    "choose": ("validation", "paths"),
}
FIRST_VIEWS = ("boundary", *TAB_VIEWS["guide"])


def playground(tab: str = "guide") -> Layout:
    names = ("boundary", *TAB_VIEWS[tab]) if tab in TAB_VIEWS else FIRST_VIEWS
    return Layout({name: VIEWS[name] for name in names}, ("noise", "lr"), READOUTS)
