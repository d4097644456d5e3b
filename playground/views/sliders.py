"""Controls that need more than their declaration: they depend on the data or on the run."""

import numpy as np
from msgspec.structs import replace

from playground.analysis.symptoms import TOLERANCE
from playground.learning.features import scaling
from playground.scene.charts import round_up
from playground.scene.controls import Control, control
from playground.scene.notation import listed_weights
from playground.scene.readout import Text, say
from playground.scene.study import Points, Study
from playground.settings.kinds import Number
from playground.settings.settings import SPECS

NEAR_LIMIT = 0.3  # the share of the limit from which the rate's slider warns of it
REACH = 12  # how far a weight's slider can move the score of a typical point


def setting_control(study: Points, name: str) -> Control:
    made = control(study.settings, name)
    if name == "point" and len(study.data.ids):
        return replace(made, value=str(study.data.ids[study.picked or 0]))
    return _with_limit(made, study) if name == "lr" and isinstance(study, Study) else made


def _with_limit(slider: Control, study: Study) -> Control:
    kind, limit = SPECS["lr"].kind, study.fit.rate_limit
    assert isinstance(kind, Number)
    if (
        limit is None
        or not study.run.recipe.plain_descent
        or not NEAR_LIMIT * limit < study.settings.lr
        or limit > kind.high
    ):
        return slider
    shown = (
        np.format_float_positional(limit, 3, fractional=False, trim="-") if limit > 1e-6 else f"{limit:.2g}"
    )
    return replace(slider, mark=kind.position(max(limit, kind.low)), note=f"cannot settle above {shown}")


def weight_sliders(study: Study, trains: bool = True) -> list[Control]:
    """A slider for each starting weight."""
    start = study.run.model.flat(study.run.weights[0])
    basis = study.basis(study.data.X[study.sample(500)])[:, 1:]
    reach = REACH / scaling(basis)[1]
    reach = np.tile(np.append(REACH + reach @ np.abs(basis.mean(axis=0)), reach), study.columns)
    sliders = []
    for at, (symbol, term, format_) in enumerate(listed_weights(study)):
        top = round_up(max(reach[at], abs(start[at])))
        low, high = study.axes.steady(f"weight {at}", (-top, top))
        text = format(start[at], format_)
        sliders.append(
            Control(
                "slider",
                f"weight.{at}",
                "Start " * trains + symbol,
                text if float(text) or not start[at] else f"{start[at]:.2g}",
                position=start[at],
                track=(low, high, 10 ** np.floor(np.log10(high / 200))),
                help=f"The weight of {term}." if term else "The intercept.",
            )
        )
    return sliders


def start_against_best(study: Study) -> Text:
    gap = study.diagnosis.gap[0]
    return say(
        '<p class="lp-note">Your start has loss <b>{loss:.3f}</b>{penalty}, which is <b>{gap:.3f}</b> above '
        "the best possible. {verdict}</p>",
        loss=study.run.objective[0],
        penalty=" with the penalty" * study.run.recipe.penalised,
        gap=gap,
        verdict="You have matched it." if gap < TOLERANCE else "Can you get there by hand?",
    )
