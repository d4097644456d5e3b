"""How sure the best fit is of p: a band in the decision boundary, and an interval for the "?" case."""

import numpy as np

from playground.arrays import Floats
from playground.learning.inference import Z_95, interval
from playground.learning.model import sigmoid
from playground.scene.charts import key, note
from playground.scene.geometry import along_axis, pairs
from playground.scene.readout import Text, say
from playground.scene.study import Study
from playground.scene.tracks import grid, rows
from playground.scene.view import Trace

OPACITY = 0.25
# Short enough for a legend. Coefficients gives the whole reason.
CAUSES = {
    "penalty": "it does not hold under a penalty",
    "empty class": "a class has no training point",
    "separation": "no finite fit is best",
    "constant": "a column never varies",
    "redundant": "some columns are redundant",
}


def band_traces(study: Study) -> list[Trace]:
    """With one feature, p's 95% interval. With two, the places at which it includes the threshold."""
    if not study.settings.uncertainty:
        return []
    x, y = (along_axis(study, *each) for each in enumerate((120, 1) if study.one_feature else (52, 52)))
    if not (found := study.fit.log_odds(study.slice.rows_at(pairs(x, y)))):
        return []
    z, error = (each[:, 1] for each in found)
    red, green, blue = bytes.fromhex(study.palette.good[1:])
    look = {
        "name": "Uncertainty",
        "fillcolor": f"rgba({red},{green},{blue},{OPACITY})",
        "line": {"width": 0, "smoothing": 0},
    }
    if study.one_feature:
        low, high = sigmoid(interval(z, error)).T
        outline = {"x": np.append(x, x[::-1]), "y": np.append(low, high[::-1])}
        return [look | outline | {"type": "scatter", "mode": "none", "fill": "toself"}]
    # Signed, so that a band narrower than the lattice is still found between its nodes.
    errors_away = ((z - study.level) / error).astype(np.float32)
    within = {"type": "constraint", "operation": "][", "value": [-Z_95, Z_95]}
    field = {"type": "contour", "x": x, "y": y, "z": grid(rows(errors_away[None]), len(x))}
    return [look | field | {"contours": within}]


def band_key(study: Study) -> Text:
    if not study.settings.uncertainty:
        return Text()
    if obstacle := study.fit.obstacle:
        return note(f"No band: {CAUSES[obstacle.cause]}")
    if study.one_feature:
        return key("band", "good", "95% interval of the best fit’s p")
    return key("band", "good", f"The best fit’s 95% interval for p includes {study.settings.threshold:g}")


def case_interval(study: Study, case: Floats) -> Text:
    """For a row of X. It follows the best fit's p in a sentence."""
    if (ends := study.fit.predict_interval(case[None])) is None:
        return Text()
    return say(" (95%: {low:.3f} to {high:.3f})", low=ends[0, 0], high=ends[0, 1])
