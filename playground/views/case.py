"""The "?" case in the decision boundary: its mark, its values to type, and x → z → p."""

import numpy as np

from playground.arrays import Floats
from playground.learning.model import sigmoid
from playground.scene import charts, icons
from playground.scene.charts import dots
from playground.scene.controls import Control, button
from playground.scene.notation import indexed
from playground.scene.readout import Text, say
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import Trace
from playground.settings.settings import COORDINATE
from playground.views.uncertainty import case_interval


def _scores(study: Study, case: Floats, weights: Floats) -> Floats:
    return weights @ study.run.features.basis(case[None])[0]


def case_places(study: Study, case: Floats) -> Floats:
    """Where it is drawn, a row an epoch if that changes: with one feature it rides on the S-curve."""
    if not study.one_feature:
        return case[None]
    p = sigmoid(_scores(study, case, study.run.weights))
    return np.column_stack([np.full_like(p, case[0]), p])


def case_marks(study: Study) -> list[Trace]:
    if study.case is None:
        return []
    x, y = (rows(each, glide=True) for each in case_places(study, study.case).T)
    palette, size = study.palette, charts.type_size(study)
    mark = dots("? case", x, y, palette.accent, 1.7 * size)
    mark["marker"]["line"] = {"width": 2, "color": palette.card}
    font = {"color": palette.card, "size": size + 2, "weight": 700}
    return [mark | {"mode": "markers+text", "text": "?", "textfont": font}]


def case_controls(study: Study) -> list[Control]:
    if study.case is None:
        return [button("add-case", "Add a ? case", style="quiet faint")] * study.offers_case
    fields = [
        Control(
            "field", f"type-case.{at}", f"? {indexed('x', at + 1)}", COORDINATE.write(value), style="short"
        )
        for at, value in enumerate(study.settings.case)
    ]
    return fields + [button("case", "Remove the ? case", icon=icons.CLOSE, style="icon")] * study.offers_case


def case_readout(study: Study) -> Text:
    if (case := study.case) is None:
        return Text()

    def chain(weights: Floats) -> Text:
        z = _scores(study, case, weights)
        return say("z = {z:.2f} → p = <b>{p:.3f}</b>", z=z, p=sigmoid(z))

    values, best = ", ".join(map(COORDINATE.write, study.settings.case)).replace("-", "−"), study.fit.weights
    frame = np.array(study.frame[: len(case)])
    away = np.abs(case - frame.mean(axis=1)) > 0.502 * np.ptp(frame, axis=1)  # a drag to the edge is rounded
    return say(
        '<div class="lp-case"><span><em>?</em> x = {x}{away} → {now}</span> <span>{best}</span></div>',
        x=values if study.one_feature else f"({values})",
        away=", off the picture" * bool(away.any()),
        now=chain(study.run.weights),
        best="There is no best fit"
        if best is None
        else say("Best fit: {chain}{interval}", chain=chain(best[None]), interval=case_interval(study, case)),
    )
