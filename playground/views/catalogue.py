"""The playground's views by name, and which of them each tab shows."""

from playground.scene.layout import Draw, Layout
from playground.scene.study import Study
from playground.scene.view import View
from playground.settings.settings import DEFAULTS, Settings
from playground.views import coefficients, landscape, point, scores, step
from playground.views.boundary import boundary
from playground.views.case import case_sheet
from playground.views.intervals import intervals
from playground.views.loss import loss
from playground.views.paths import paths
from playground.views.plane import plane
from playground.views.rows import every_row
from playground.views.score_curves import curve
from playground.views.softmax import case as softmax_case
from playground.views.softmax import formula as softmax_formula
from playground.views.softmax import point as softmax_point
from playground.views.softmax import rows as softmax_rows
from playground.views.softmax.regions import regions
from playground.views.softmax.roof import roof
from playground.views.softmax.scores import each_class, matrix
from playground.views.summary import figures, formula
from playground.views.validation import folds, validation
from playground.views.verdict import verdict
from playground.views.weights import weights


def by_model(logistic: Draw, softmax: Draw) -> Draw:
    """For a view whose picture is another with more than two classes. The rest serve any number."""

    def draw(study: Study) -> View:
        return (logistic if study.data.classes == 2 else softmax)(study)

    return draw


VIEWS: dict[str, Draw] = {
    "boundary": by_model(boundary, regions),
    "plane": by_model(plane, roof),
    "rows": by_model(every_row, softmax_rows.every_row),
    "case": by_model(case_sheet, softmax_case.case_sheet),
    "loss": loss,
    "point": by_model(point.arithmetic, softmax_point.arithmetic),
    "point-sigmoid": by_model(point.on_sigmoid, softmax_point.shares),
    "step": step.step,
    "landscape": landscape.landscape,
    "weights": weights,
    "scores": by_model(scores.scores, matrix),
    "roc": by_model(curve, each_class),
    "coefficients": coefficients.coefficients,
    "intervals": intervals,
    "validation": validation,
    "paths": paths,
    "folds": folds,
}
COMPARING = frozenset({"validation", "paths", "folds"})  # these draw `study.comparison`
READOUTS: dict[str, Draw] = {
    "formula": by_model(formula, softmax_formula.formula),
    "figures": figures,
    "verdict": verdict,
}
# What stands beside the boundary in the later tabs.
TAB_VIEWS = {
    "point": ("point", "plane", "point-sigmoid"),
    "step": ("step",),
    "landscape": ("landscape", "weights"),
    "scores": ("scores", "roc"),
    "coefficients": ("coefficients", "intervals"),
    "choose": ("validation", "paths"),
}


def first_views(settings: Settings = DEFAULTS) -> tuple[str, ...]:
    """Those of the first tab. A case of named features takes the loss's room."""
    scores = "rows" if settings.rows else "plane"
    has_sheet = len(settings.case) > (0 if settings.tabular else 2)
    return ("boundary", "case", scores) if has_sheet else ("boundary", scores, "loss")


def playground(settings: Settings = DEFAULTS) -> Layout:
    names = ("boundary", *TAB_VIEWS[settings.tab]) if settings.tab in TAB_VIEWS else first_views(settings)
    return Layout({name: VIEWS[name] for name in names}, ("noise", "lr"), READOUTS)
