"""Each class's region, shaded by its probability, and the boundaries between them."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.features import FeatureMap
from playground.scene import charts
from playground.scene.charts import line, note, overlay
from playground.scene.geometry import along_axis
from playground.scene.readout import Text, choose, join, say
from playground.scene.study import Study
from playground.scene.tracks import Track, creases, grid, highest, log_odds, of_point
from playground.scene.view import Trace, View
from playground.views.decision import BANDS, banded, decision_view, edges, run_keys, tints
from playground.views.handles import Wording
from playground.views.softmax.case import case_readout
from playground.views.softmax.pieces import Lattice, class_names, of_mistakes

# Nodes along a side: for curved boundaries, and for the shading between straight ones.
CURVED, SMOOTH = 52, 25


def regions(study: Study) -> View:
    return decision_view(
        study,
        shading=_shading(study),
        moving=edges(study, _creases) + (_curves(study) if study.one_feature else []),
        of_mistakes=of_mistakes,
        keys=[_keys(study)],
        case=case_readout(study),
        wording=_wording,
    )


def _creases(
    study: Study, name: str, weights: Floats, features: FeatureMap, colour: str, width: float, dash: str
) -> Trace:
    """Where the two highest scores are equal. Planes need only the frame's corners for that to be exact."""
    nodes = Lattice.over(study, 2 if features.degree == 1 else CURVED)
    trace = line(name, *creases(*nodes, nodes.scores(study, features, weights)), colour, width, dash)
    trace["line"]["simplify"] = False
    return trace


def _shading(study: Study) -> list[Trace]:
    """It deepens at the same probabilities as with two classes. All are above a half, so no two shades overlap."""
    nodes = Lattice.over(study, SMOOTH if study.run.features.degree == 1 else CURVED)
    scores = nodes.scores(study, study.run.features, study.run.weights)
    return [
        {
            "type": "contour",
            "x": nodes.x,
            "y": nodes.y,
            "z": grid(log_odds(scores, study.columns, label), len(nodes.x)),
        }
        | banded(study, BANDS[0], [charts.CLEAR, *tints(study, label)])
        for label in range(study.columns)
    ]


def _curves(study: Study) -> list[Trace]:
    """With one feature: each class's probability along it."""
    x = along_axis(study, 0, 240)
    scores = Lattice(x, np.zeros(1)).scores(study, study.run.features, study.run.weights)
    return [
        line(
            f"p of class {label}",
            x,
            log_odds(scores, study.columns, label, "sigmoid"),
            study.palette.of_class(label),
            3,
        )
        for label in range(study.columns)
    ]


def _keys(study: Study) -> Text:
    keys, settings = run_keys(study), study.settings
    if settings.threshold != 0.5:
        keys.append(note("No threshold: the likeliest class is the call."))
    if settings.uncertainty:
        keys.append(note("No band: it is drawn for two classes only."))
    if study.run.features.degree == 1:
        basis, weights = Lattice.over(study, 2).surface(study, study.run.features, study.run.weights)
        calls = study.run.model.calls(weights, basis)
        remarks = [
            overlay(f"No boundary in sight: all of it is called {name}") for name in class_names(study)
        ]
        keys.append(choose(np.where(np.ptp(calls, axis=1), 0, 1 + calls[:, 0]), [Text(), *remarks]))
    if (row := study.picked) is not None and settings.tab != "point":
        label = study.data.y[row]
        p = study.probabilities(study.data.X[[row]])[:, 0, label]
        summary = "Point {id}: p = {p:.3f} for {name}"
        keys.append(
            overlay(say(summary, id=study.data.ids[row], p=p, name=class_names(study)[label]), "corner")
        )
    return join(keys)


def _wording(study: Study, drawn: Ints) -> Wording:
    def chances(z: Track) -> list[Text]:
        return [
            say("p = <b>{p:.3f}</b> for {name}", p=log_odds(z, study.columns, label, "sigmoid"), name=name)
            for label, name in enumerate(class_names(study, 24))
        ]

    def of_place(z: Track) -> Text:
        fixed = say('<small class="lp-spare">Only a line between two classes can be dragged</small>')
        return join(
            [choose(highest(z, study.columns), chances(z)), *[fixed] * (study.moves_line and study.straight)]
        )

    def of_row(z: Track) -> Text:
        called = choose(
            highest(z, study.columns), [say("called {name}", name=name) for name in class_names(study, 24)]
        )
        return join([choose(of_point(study.data.y[drawn].astype(np.uint8)), chances(z)), called], "<br>")

    return Wording(of_place, of_row)
