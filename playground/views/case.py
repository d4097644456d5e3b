"""The "?" case in the decision boundary: its mark, its values to type, and x → z → p."""

import numpy as np

from playground.arrays import Floats
from playground.learning.model import sigmoid
from playground.scene import charts, icons
from playground.scene.charts import dots, overlay
from playground.scene.controls import Control, button
from playground.scene.notation import indexed
from playground.scene.readout import Text, join, say
from playground.scene.study import Study
from playground.scene.view import Trace
from playground.settings.settings import COORDINATE


def case_place(study: Study, case: Floats) -> Floats:
    """With one feature it stands between the two rows of points, as it has no label, and clear of the line's handle."""
    return np.append(case, 0.25) if study.one_feature else case


def case_marks(study: Study) -> list[Trace]:
    if study.case is None:
        return []
    (x, y), palette, size = case_place(study, study.case), study.palette, charts.type_size(study)
    mark = dots("? case", [x], [y], palette.accent, 1.7 * size)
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


@np.errstate(over="ignore", invalid="ignore")  # a typed value may be too large for its powers
def case_card(study: Study) -> Text:
    if study.case is None:
        return Text()
    basis, best = study.run.features.basis(study.case[None])[0], study.fit.weights

    def chain(name: str, z: Floats) -> Text:
        return say(
            "<i>{name}</i><span>→ z = {z:.2f}</span><span>→ p = <b>{p:.3f}</b></span>",
            name=name,
            z=z,
            p=sigmoid(z),
        )

    low, high = np.transpose(study.frame)
    shares = (case_place(study, study.case) - low) / (high - low)
    values = ", ".join(
        f"{indexed('x', at + 1)} = {COORDINATE.write(value)}".replace("= -", "= −")
        for at, value in enumerate(study.settings.case)
    )
    away = ", off the picture" * bool((np.abs(shares - 0.5) > 0.5).any())
    lines = [
        say("<em><b>?</b> {values}{away}</em>", values=values, away=away),
        chain("Now", study.run.weights @ basis),
    ]
    if best is not None:
        lines.append(chain("Best fit", np.atleast_1d(best @ basis)))
    covered = bool(shares[0] < 0.75 and shares[1] < 0.4)  # then it moves up, under any note on a point
    return overlay(
        join(lines, " "), "case" + covered * (" lp-high" + " lp-second" * (study.picked is not None))
    )
