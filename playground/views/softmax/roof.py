"""A plane of scores for each class. The highest wins, so the boundaries are the creases of their roof."""

import numpy as np
from msgspec.structs import replace

from playground.arrays import Floats, Ints
from playground.learning.softmax import softmax
from playground.scene import charts, space
from playground.scene.charts import key, note
from playground.scene.controls import Control, control
from playground.scene.notation import indexed, score_formula
from playground.scene.readout import Text, join, say
from playground.scene.space import Places, Profile, faded, pen
from playground.scene.study import Range, Study
from playground.scene.tracks import Track, log_odds, mix, product, rows
from playground.scene.view import Trace, View
from playground.views import plane as logistic
from playground.views.held import held_note
from playground.views.rows import rows_switch
from playground.views.softmax.case import case_readout
from playground.views.softmax.pieces import Lattice, marked, of_mistakes

CURVED = 25  # nodes along a side
EAVES = 1.0  # how far the floor lies under z = 0, against the roof's height over it
MOST_OUTLINED = 4  # more planes than this would be a tangle under the roof
MOST_WRITTEN = 12  # weights in the legend's formulas


def roof(study: Study) -> View:
    bent, drawn = study.settings.sigmoid, study.sample(logistic.SAMPLE)
    if study.pies and not study.slice.others:
        drawn = study.pies.leaders
    nodes = Lattice.over(study, 2 if study.run.features.degree == 1 and not bent else CURVED)
    tops = _tops(study)
    low, high = (0.0, 1.0) if bent else _reach(study, tops)
    ticks = (0.0, 1.0, 0.5) if bent else (0.0, charts.round_up(0.55 * high))
    profile = Profile(
        "p" if bent else "z",
        np.array([low, high]),
        np.array([-1.0, 1.0]),
        [(at, at) for at in ticks],
        not bent,
    )
    floor, *above = _surfaces(study, nodes, (low, high))
    marks = [
        floor,
        *_points(study, drawn, low),
        *above,
        *space.axes(study, profile, low),
        *_singled_out(study, low),
    ]
    corners = (
        tops[:, [0, 8, -9, -1]].max(axis=0) if study.straight and not (bent or study.one_feature) else high
    )
    extent = np.column_stack([np.full(4, low), np.broadcast_to(corners, 4)])
    shape = ("line", "plane", "curve", "surface")[(not study.one_feature) + 2 * (not study.straight)]
    alone = study.screen.narrow or bool(study.settings.focus)
    notes = [
        held_note(study, "Stems are the whole model's."),
        charts.sample_note(study, drawn) if not study.pies else Text(),
    ]
    return View(
        "plane",
        "Highest p" if bent else f"Score {shape}s",
        controls=[*rows_switch(study), _bend(study)],
        layers=[space.layer(study, marks, profile, extent)],
        legend=join([_keys(study), *notes, *[case_readout(study)] * alone]),
        describe=f"Each class's score as a {shape} over the points. The highest wins, and the boundaries lie under "
        "the creases where two of them meet. A stem goes from each point to its own class's score.",
    )


def _bend(study: Study) -> Control:
    return replace(control(study.settings, "sigmoid"), label="Bend into p")


def _tops(study: Study) -> Floats:
    """The roof's height over a coarse lattice, at the epochs that the picture makes room for."""
    basis, weights = Lattice.over(study, 9).surface(study, study.run.features, logistic.watched(study))
    return study.run.model.scores(weights, basis).max(axis=-1)


def _reach(study: Study, tops: Floats) -> Range:
    """One range for the whole run. The floor has no score of its own, and lies low to keep clear of the roof."""
    # Powers throw the corners far off.
    wanted = (
        1.02 * tops.max() if study.run.features.degree == 1 else 1.3 * np.quantile(tops, 0.6, axis=1).max()
    )
    high = logistic.in_steps(max(wanted, 2.0))
    return study.axes.steady("roof", (-EAVES * high, high), grow=True)


def _surfaces(study: Study, nodes: Lattice, within: Range) -> list[Trace]:
    """The floor, then what each plane is where it loses, and then the roof."""
    palette, run, bent = study.palette, study.run, study.settings.sigmoid
    colours = [palette.of_class(label) for label in range(study.columns)]
    scores, side_on = nodes.scores(study, run.features, run.weights), study.one_feature
    veils, rim = [faded(palette.tint(colour, 0.14), 0.8) for colour in colours], pen(palette.muted, 1.2)
    marks = [
        space.roof(
            "Floor", nodes, scores, veils, [rim] * len(colours), pen(palette.ink, 3), flat_at=within[0]
        )
    ]
    if side_on or (study.straight and not bent and study.columns <= MOST_OUTLINED):
        basis, weights = nodes.surface(study, run.features, run.weights)
        for label, colour in enumerate(colours):
            own = (
                log_odds(scores, study.columns, label, "sigmoid")
                if bent
                else product(basis, rows(weights[..., label]))
            )
            outline = pen(faded(colour, 0.9 if side_on else 0.4), 1)
            marks.append(space.roof(f"Score {label}", nodes, own, [charts.CLEAR], [outline], within=within))
    values = log_odds(scores, study.columns, link="sigmoid") if bent else scores
    fills, outlines = (
        [faded(each, 0.26) for each in colours],
        [pen(each, 4 if side_on else 1.5) for each in colours],
    )
    mesh = 0.7 * (len(nodes.y) == CURVED)
    return [
        *marks,
        space.roof("Roof", nodes, values, fills, outlines, pen(palette.ink, 2), within, mesh=mesh),
    ]


def _heights(study: Study, X: Floats, label: int) -> Track:
    if study.settings.sigmoid:
        return log_odds(study.score_track(X), study.columns, label, "sigmoid")
    return product(study.basis(X), rows(study.run.weights[..., label]))


def _of_class(study: Study, members: Ints, label: int, floor: float) -> Places:
    return logistic.on_floor(
        study, study.slice.places[members], _heights(study, study.data.X[members], label), floor
    )


def _points(study: Study, drawn: Ints, floor: float) -> list[Trace]:
    """Dots on the floor, each with a stem to its own class's score, or in One point an arrow from there."""
    data, pushing, marks = study.data, study.settings.tab == "point", []
    opacity, width = (0.7, 1.5) if len(drawn) <= 100 else (0.22, 1.1)
    for label in range(study.columns):
        members = drawn[(data.y[drawn] == label) & ~(data.test[drawn] & pushing)]
        if not len(members):
            continue
        own, colour = _of_class(study, members, label, floor), study.palette.of_class(label)
        if pushing:
            p, full = (
                log_odds(study.score_track(data.X[members]), study.columns, label, "sigmoid"),
                np.full(len(members), logistic.PUSH),
            )
            marks.append(own.arrows("Push", None, mix(full, (-full, p)), colour))
        else:
            marks.append(own.stems(f"Stems {label}", None, faded(colour, opacity), width, tip=2.6 * width))
    floored = logistic.on_floor(study, study.slice.places[drawn], rows([floor]), floor)
    marks += logistic.floor_dots(study, floored, drawn, *((0.6, 0.4) if pushing else (0.78, 1)))
    if not (pushing or study.pies):
        wrong = of_mistakes(study, drawn, np.arange(len(drawn)))
        marks.append(space.crowded(floored.dots(logistic.ring(study, drawn), wrong), 25))
    return marks


def _singled_out(study: Study, floor: float) -> list[Trace]:
    marks = []
    if (row := study.picked) is not None:
        marks += logistic.picked_marks(
            study, _of_class(study, np.array([row]), int(study.data.y[row]), floor)
        )
    if study.case is not None:
        z = study.run.model.scores(study.run.weights, study.basis(study.data.encode(study.case)))[:, 0]
        top = (softmax(z) if study.settings.sigmoid else z).max(axis=1)
        case = logistic.on_floor(study, study.case[None, study.slice.drawn], rows(top), floor)
        marks += logistic.case_badge(study, case)
    return marks


def _keys(study: Study) -> Text:
    if study.settings.tab == "point":
        return note("Arrows: each point's push on its own class, 1 − p")
    keys = [key("solid", "ink", "The highest wins, so boundaries lie under the creases")]
    if (
        study.run.weights[0].size <= MOST_WRITTEN
        and study.run.features.degree == 1
        and not study.screen.narrow
    ):
        scores = (
            marked(
                label,
                say(
                    "{z} = {sum}",
                    z=indexed("z", label),
                    sum=score_formula(study, study.run.weights[..., label]),
                ),
            )
            for label in range(study.columns)
        )
        keys.append(say('<span class="lp-scores">{each}</span>', each=join(scores)))
    return join(keys)
