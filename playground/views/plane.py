"""The score z = XW over the 2-D picture: a floor with the points on it, and a stem from each to the plane."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.model import logit, sigmoid
from playground.scene import charts, space
from playground.scene.charts import key, note
from playground.scene.controls import control
from playground.scene.geometry import lattice
from playground.scene.readout import Text, join
from playground.scene.space import ENDLESS, Places, Profile, faded, pen
from playground.scene.study import Study
from playground.scene.tracks import Track, disagreeing, mix, product, rows
from playground.scene.view import Trace, View
from playground.views.boundary import scores_along
from playground.views.case import case_readout
from playground.views.held import held_note
from playground.views.rows import rows_switch

SAMPLE = 600
LATTICE = 52  # as in the boundary's contours, so the curve is the same one and its numbers are sent once
PUSH = 0.7  # the height of the longest arrow, where the chart's is 2
SATURATED = 8  # beyond this score, σ is within a pixel of 0 or 1


def plane(study: Study) -> View:
    bent, drawn = study.settings.sigmoid, study.sample(SAMPLE)
    if study.pies and not study.slice.others and study.settings.tab != "point":
        drawn = study.pies.leaders
    profile = _bent(study) if bent else _straight(study, drawn)
    shape = "line" if study.one_feature else "plane"
    if not study.straight:
        shape = "curve" if study.one_feature else "surface"
    sheets, crossing = (_side_view(study), []) if study.one_feature else _sheets(study, profile)
    points = _points(study, drawn)
    if study.settings.tab == "point":
        marks = [*_dots(study, drawn, 0.6, 0.4), *crossing, *_arrows(study, points, drawn)]
    else:
        dots = _dots(study, drawn, 0.78, 1)
        marks = [*_stems(study, points, drawn), *dots, *crossing, *_mistakes(study, points, drawn)]
    marks = [*sheets, *marks, *space.axes(study, profile, study.level), *_singled_out(study)]
    # The boundary gives the case's numbers, unless it is out of sight.
    alone = study.screen.narrow or bool(study.settings.focus)
    return View(
        "plane",
        "Probability p = σ(z)" if bent else f"Score {shape} z = XW",
        controls=[*rows_switch(study), control(study.settings, "sigmoid")],
        layers=[space.layer(study, marks, profile, _extent(study))],
        legend=join([_keys(study), *_notes(study, drawn), *[case_readout(study)] * alone]),
        describe=f"The model's score as a {shape} over the points, with a stem from each point to it. "
        "The boundary is where it crosses the floor.",
    )


def _notes(study: Study, drawn: Ints) -> list[Text]:
    shape = "line" if study.one_feature else "sheet"
    notes = [held_note(study, f"Stems end off the {shape} by what the rest adds.")]
    if study.pies:
        notes.append(note("A dot is the commoner class at its place."))
    if study.slice.others or not study.pies:
        notes.append(charts.sample_note(study, drawn))
    return notes


def _keys(study: Study) -> Text:
    if study.settings.tab == "point":
        return note("Arrows: each training point's push, y − p")
    floor = f"p = {study.settings.threshold:g}" if study.settings.sigmoid else f"z = {study.level:.3g}"
    return join(
        [
            key("solid", "ink", f"Boundary, {floor}".replace("-", "−")),
            key("solid" if study.pies else "ring", "bad", "Mistake: its stem goes the wrong way"),
        ]
    )


def watched(study: Study) -> Floats:
    """The weights that the picture makes room for: the later epochs', and a start set by hand.

    Making room for a wild start would flatten the rest of the run, so that is cut off instead.
    """
    last = study.run.last
    epochs = np.linspace(last // 2, last, 9).astype(int)
    return study.run.weights[np.append(epochs, 0) if study.settings.start == "hand" else epochs]


def _over_lattice(study: Study, side: int) -> Floats:
    places = lattice(study.frame, side, side)[2]
    basis, weights = study.slice.surface(study.run.features, watched(study), places)
    return weights @ basis.T


def _of_rows(study: Study, drawn: Ints) -> Floats:
    return watched(study) @ study.basis(study.data.X[drawn]).T


def _extent(study: Study) -> Floats:
    """The lowest and highest score at each corner, the floor included. A surface may reach them anywhere."""
    flat = study.straight and not (study.settings.sigmoid or study.slice.others)
    scores = _over_lattice(study, 2) if flat else np.tile(_over_lattice(study, 9).reshape(-1, 1), 4)
    if study.slice.others:
        scores = np.vstack([scores, np.tile(_of_rows(study, study.sample(SAMPLE)).reshape(-1, 1), 4)])
    return np.column_stack([scores.min(axis=0, initial=study.level), scores.max(axis=0, initial=study.level)])


def in_steps(reach: float) -> float:
    """Rounded up to a power of 1.1, so that an axis holds still while its data moves a little."""
    return float(1.1 ** np.ceil(np.log(reach) / np.log(1.1)))


def on_floor(study: Study, places: Floats, values: Track, floor: float) -> Places:
    return Places(places[:, 0], np.zeros(len(places)) if study.one_feature else places[:, 1], values, floor)


def _straight(study: Study, drawn: Ints) -> Profile:
    """One range for the whole run, so that the plane tilts and the axis does not."""
    wanted, linear = 2.0, study.run.features.degree == 1
    if linear:
        wanted = max(
            1.02 * np.abs(_over_lattice(study, 9 if study.slice.stepped else 2) - study.level).max(), wanted
        )
    # Powers throw the corners and the outermost points far off, and held features throw the points.
    if study.slice.others or not linear:
        wanted = max(
            1.3 * np.quantile(np.abs(_of_rows(study, drawn) - study.level), 0.8, axis=1).max(), wanted
        )
    _, reach = study.axes.steady("z", (0, in_steps(wanted)), grow=True)
    step = charts.round_up(0.6 * reach)
    ticks = [at for at in (study.level, step, -step) if abs(at - study.level) <= reach]
    ends = np.array([-1.0, 1.0])
    return Profile("z", study.level + reach * ends, ends, [(at, at) for at in ticks], open=True)


def _bent(study: Study) -> Profile:
    z = np.linspace(-SATURATED, SATURATED, 129)
    ticks = [(study.level, study.settings.threshold), (ENDLESS, 1.0), (-ENDLESS, 0.0)]
    return Profile("p", z, 2 * sigmoid(z) - 1, ticks, open=False)


def _places(study: Study, places: Floats, X: Floats) -> Places:
    """Their heights are the whole model's."""
    return on_floor(study, places, study.score_track(X), study.level)


def _points(study: Study, drawn: Ints) -> Places:
    return _places(study, study.slice.places[drawn], study.data.X[drawn])


def _levels(study: Study, profile: Profile, label: int, bands: int) -> Floats:
    """From the floor outwards on a class's side: where the sheet's colour deepens, and where it may bend."""
    if profile.open:
        return np.linspace(study.level, profile.values[label], bands + 1)
    # Closer together towards 0 and 1, where σ curves most.
    shares = 1 - np.linspace(1, 0, bands, endpoint=False) ** 2.2
    p = study.settings.threshold + shares * (label - study.settings.threshold)
    return np.array([*map(logit, p), ENDLESS if label else -ENDLESS])


def _sheets(study: Study, profile: Profile) -> tuple[list[Trace], list[Trace]]:
    """From the bottom up: what sinks, the floor and what rises. Then the boundary, to go over the points."""
    palette, level, flat = study.palette, study.level, study.straight
    side, bands = (2, 20) if flat else (LATTICE, 6)
    scores = study.slice_track(lattice(study.frame, side, side)[2])

    def half(label: int) -> Trace:
        colour, order = palette.of_class(label), 1 if label else -1
        fills = [faded(colour, depth) for depth in np.linspace(0.12, 0.46, bands)]
        levels = _levels(study, profile, label, bands)
        contours = None if flat else pen(faded(colour, 0.45), 1)
        return space.sheet("Score", scores, levels[::order], fills[::order], pen(colour, 1), contours)

    # Washed with the card's colour, so that what lies under it looks further away.
    veils = [faded(palette.tint(palette.of_class(label), 0.09), 0.7) for label in (0, 1)]
    floor = space.sheet(
        "Floor", scores, [-ENDLESS, level, ENDLESS], veils, pen(palette.muted, 1.2), flat_at=level
    )
    crossing = space.sheet("Boundary", scores, [level, ENDLESS], [], contours=pen(palette.ink, 3.4))
    return [half(0), floor, half(1)], [crossing]


def _side_view(study: Study) -> list[Trace]:
    palette, level = study.palette, study.level
    fills = [faded(palette.of_class(label), 0.16) for label in (0, 1)]
    ground = product(np.ones(2), rows([level]))
    return [
        space.curve("Floor", np.array(study.frame[0]), ground, level, fills, pen(palette.muted, 1)),
        space.curve("Score", *scores_along(study, bent=False), level, fills, pen(palette.ink, 2)),
    ]


def _dots(study: Study, drawn: Ints, scale: float, opacity: float) -> list[Trace]:
    drawn = study.pies.leaders if study.pies else drawn
    return floor_dots(study, _points(study, drawn), drawn, scale, opacity)


def floor_dots(study: Study, points: Places, drawn: Ints, scale: float, opacity: float) -> list[Trace]:
    marks = []
    for members, like in charts.point_groups(study, drawn):
        like["marker"]["size"] *= scale
        like["marker"]["color"] = faded(like["marker"]["color"], opacity)
        marks.append(points.dots(like, np.flatnonzero(np.isin(drawn, members))))
    return marks


def _stems(study: Study, points: Places, drawn: Ints) -> list[Trace]:
    opacity, width = (0.8, 1.6) if len(drawn) <= 100 else (0.55, 1.2)
    return [
        points.stems(
            f"Stems {label}",
            np.flatnonzero(study.data.y[drawn] == label),
            faded(study.palette.of_class(label), opacity),
            width,
            tip=2.6 * width,
        )
        for label in (0, 1)
    ]


def ring(study: Study, drawn: Ints) -> Trace:
    size = 1.5 * charts.dot_size(study, len(drawn))
    return charts.dots("Misclassified", [], [], study.palette.bad, size, "circle-open", 1.3)


def _mistakes(study: Study, points: Places, drawn: Ints) -> list[Trace]:
    wrong = disagreeing(np.arange(len(drawn)), points.values, study.level, study.data.y[drawn])
    marks = [
        points.stems("Wrong way", wrong, study.palette.bad, 1.7, tip=4),
        points.dots(ring(study, drawn), wrong),
    ]
    return [space.crowded(mark, 25) for mark in marks[: 1 if study.pies else 2]]


def _arrows(study: Study, points: Places, drawn: Ints) -> list[Trace]:
    """At each training point, as long as its push y − p."""
    y = study.data.y[drawn]
    p = study.score_track(study.data.X[drawn], "sigmoid")
    rises = mix(PUSH * y, (np.full(len(y), -PUSH), p))
    return [
        points.arrows(
            "Push",
            np.flatnonzero((y == label) & ~study.data.test[drawn]),
            rises,
            study.palette.of_class(label),
        )
        for label in (0, 1)
    ]


def picked_marks(study: Study, place: Places) -> list[Trace]:
    return [
        place.stems("Picked stem", None, study.palette.accent, 3, tip=8),
        place.dots(charts.halo(study, [], [])),
    ]


def case_badge(study: Study, place: Places) -> list[Trace]:
    badge = charts.dots("Case", [], [], study.palette.accent, 22)
    return [place.stems("Case stem", None, study.palette.accent, 2.5, tip=9), place.dots(badge, text="?")]


def _singled_out(study: Study) -> list[Trace]:
    marks = [] if study.picked is None else picked_marks(study, _points(study, np.array([study.picked])))
    if study.case is not None:
        marks += case_badge(
            study, _places(study, study.case[None, study.slice.drawn], study.data.encode(study.case))
        )
    return marks
