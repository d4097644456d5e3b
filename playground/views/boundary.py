"""The decision boundary between two classes, and the probability shading."""

from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.features import FeatureMap
from playground.learning.model import sigmoid
from playground.scene.charts import line, note, overlay
from playground.scene.geometry import along_axis, lines_of, pairs
from playground.scene.notation import class_phrase
from playground.scene.readout import Text, choose, join, say
from playground.scene.study import Study
from playground.scene.tracks import Track, disagreeing, grid, product, rows
from playground.scene.view import Trace, View
from playground.views.case import case_readout
from playground.views.decision import BANDS, banded, decision_view, edges, run_keys, tints
from playground.views.handles import Wording, line_handles
from playground.views.pies import observed_shares
from playground.views.uncertainty import band_key, band_traces

TRAIL = 5


def boundary(study: Study) -> View:
    shares, share_keys = observed_shares(study)
    return decision_view(
        study,
        shading=_shading(study),
        moving=_trail(study) + edges(study, _edge) + ([s_curve(study)] if study.one_feature else []),
        of_mistakes=_of_mistakes,
        keys=[*share_keys, _model_keys(study)],
        case=case_readout(study),
        wording=_wording,
        handles=line_handles(study, study.run.weights, study.level),
        band=band_traces(study),
        with_points=shares,
    )


def _field(study: Study, weights: Floats, features: FeatureMap) -> dict[str, Any]:
    """The scores over the whole frame, for a contour."""
    x = along_axis(study, 0, 240 if study.one_feature else 52)
    y = np.array(study.frame[1]) if study.one_feature else along_axis(study, 1, 52)
    scores = study.surface_track(features, weights, pairs(x, y))
    return {"type": "contour", "x": x, "y": y, "z": grid(scores, len(x)), "showscale": False}


def _edge(
    study: Study, name: str, weights: Floats, features: FeatureMap, colour: str, width: float, dash: str
) -> Trace:
    """Where the score crosses the threshold's level: a line, or else a contour."""
    if features.degree == 1 and not study.slice.stepped:
        x, y = lines_of(study, weights).ends(study.level)
        return line(name, rows(x, glide=True), rows(y, glide=True), colour, width, dash)
    return _field(study, weights, features) | {
        "name": name,
        "contours": {"start": study.level, "end": study.level, "size": 1, "coloring": "none"},
        "line": {"color": colour, "width": width, "dash": dash, "smoothing": int(not study.slice.stepped)},
    }


def _shading(study: Study) -> list[Trace]:
    run, sides = study.run, [tints(study, label) for label in (0, 1)]
    if not study.straight:
        colours = [*sides[0][::-1], study.palette.card, *sides[1]]
        return [_field(study, run.weights, run.features) | banded(study, -BANDS[-1], colours)]
    corners = lines_of(study, run.weights).beyond(np.outer((-1, 1), BANDS).ravel())
    if study.near_origin:  # these are most of a whole run's numbers, and they only need to find their pixel
        corners = corners[0].astype(np.float32), corners[1].astype(np.float32)
    area = {"type": "scatter", "mode": "none", "name": "Shading", "fill": "toself"}
    return [
        area | {"x": rows(x, glide=True), "y": rows(y, glide=True), "fillcolor": colour}
        for x, y, colour in zip(*corners, sides[0] + sides[1], strict=True)
    ]


def _trail(study: Study) -> list[Trace]:
    if not study.straight:
        return []
    x, y = lines_of(study, study.run.weights).ends(study.level)
    stride = min(4, max(1, study.run.recipe.epochs // 30))
    return [
        line(
            "Trail",
            rows(x, lag=age * stride, glide=True),
            rows(y, lag=age * stride, glide=True),
            study.palette.ink,
            1.2,
        )
        | {"opacity": 0.36 * (1 - age / (TRAIL + 1))}
        for age in range(1, TRAIL + 1)
    ]


def scores_along(study: Study, bent: bool) -> tuple[Floats, Track]:
    """With one feature: places across the frame, and z or σ(z) at each."""
    x = along_axis(study, 0, 240)
    return x, study.slice_track(x[:, None], "sigmoid" if bent else "identity", glide=True)


def s_curve(study: Study) -> Trace:
    return line("S-curve", *scores_along(study, bent=True), study.palette.ink, 3)


def _of_mistakes(study: Study, drawn: Ints, values: Floats) -> Track:
    return disagreeing(values, study.score_track(study.data.X[drawn]), study.level, study.data.y[drawn])


def _wording(study: Study, drawn: Ints) -> Wording:
    def probability(z: Track) -> Text:
        return say("p = <b>{p:.3f}</b>", p=product([1], z, "sigmoid"))

    return Wording(
        lambda z: say("{p} for {name}", p=probability(z), name=class_phrase(study, 1)),
        lambda z: say("z = {z:.2f}, {p}", z=z, p=probability(z)),
    )


def _model_keys(study: Study) -> Text:
    keys = [*run_keys(study), band_key(study)]
    if study.settings.threshold != 0.5:
        keys.append(note(f"Threshold {study.settings.threshold:g}"))
    if study.straight:
        lines = lines_of(study, study.run.weights)
        same = "p is the same all over this picture" if study.slice.others else "every point has the same p"
        remarks = [Text(), overlay("The line is off screen"), overlay(f"No line: {same}")]
        keys.append(choose(np.select([lines.flat, ~lines.in_sight(study.level)], [2, 1]), remarks))
    if study.picked is not None and study.settings.tab != "point":
        z = study.point_score(study.picked)
        summary = "Point {id}: z = {z:.2f}, p = {p:.3f}"
        keys.append(overlay(say(summary, id=study.data.ids[study.picked], z=z, p=sigmoid(z)), "corner"))
    return join(keys)
