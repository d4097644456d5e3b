"""The live controls above the views."""

import numpy as np

from playground.analysis.symptoms import TOLERANCE
from playground.scene.charts import round_up
from playground.scene.controls import Control, control, slider
from playground.scene.notation import indexed, weight_formats
from playground.scene.readout import Text, say
from playground.scene.study import Points, Study
from playground.scene.view import View
from playground.settings.kinds import Number
from playground.settings.settings import SPECS


def sliders(study: Points, names: tuple[str, ...]) -> View:
    controls = [control(study.settings, name) for name in names if name != "weights"]
    for each in controls:
        if each["name"] == "point" and len(ids := study.data.ids):
            each |= {"kind": "number", "range": (int(ids.min()), int(ids.max()), 1)}
        if each["name"] == "lr" and isinstance(study, Study):
            each |= _rate_mark(study)
    return View("sliders", controls=controls)


def _rate_mark(study: Study) -> Control:
    kind, limit = SPECS["lr"].kind, study.fit.rate_limit
    assert isinstance(kind, Number)
    if limit is None or not study.plain_descent or limit > kind.high:
        return {}
    shown = (
        np.format_float_positional(limit, 3, fractional=False, trim="-") if limit > 1e-6 else f"{limit:.2g}"
    )
    return {"mark": kind.position(max(limit, kind.low)), "note": f"cannot settle above {shown}"}


def by_hand(study: Study, trains: bool = True) -> View:
    """A slider for each starting weight of the line, and if it `trains`, that start against the optimum."""
    run, X = study.run, study.data.X[study.drawn(500)]
    start, count = run.weights[0], 1 + X.shape[1]
    basis = run.features.basis(X)[:, 1:count]
    reach = 12 / np.where(np.ptp(basis, axis=0) > 0, basis.std(axis=0), 1)
    reach = np.append(12 + reach @ np.abs(basis.mean(axis=0)), reach)
    controls = []
    for at, format_ in enumerate(weight_formats(study)[:count]):
        top = round_up(max(reach[at], abs(start[at])))
        low, high = study.screen.steady(f"weight {at}", (-top, top))
        step = 10 ** np.floor(np.log10(high / 200))
        text = format(start[at], format_).replace("-", "−")
        label = "Start " * trains + indexed("w", at)
        controls.append(slider(f"weight.{at}", label, low, high, step, start[at], text))
    return View("by-hand", controls=controls, body=_score(study) if trains else Text())


def _score(study: Study) -> Text:
    gap = study.diagnosis.gap[0]
    verdict = "You have matched it." if gap < TOLERANCE else "Can you get there before gradient descent does?"
    return say(
        '<p class="lp-note">Your start has loss <b>{loss:.3f}</b>{penalty}, which is <b>{gap:.3f}</b> above '
        "the best possible. {verdict}</p>",
        loss=study.run.objective[0],
        penalty=" with the penalty" * bool(study.run.recipe.l2),
        gap=gap,
        verdict=verdict,
    )
