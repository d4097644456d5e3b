"""The loss over two of the weights, with the path taken."""

import numpy as np

from playground.arrays import Floats
from playground.data.sketch import bounds
from playground.learning.evaluation import loss_and_accuracy
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note, thinned
from playground.scene.controls import select
from playground.scene.geometry import Frame, lattice
from playground.scene.notation import listed_weights, pin_name
from playground.scene.readout import Text, choose, join, number, say
from playground.scene.study import Study
from playground.scene.theme import PIN_DASHES
from playground.scene.tracks import rows
from playground.scene.view import Gesture, Trace, View

GRID = 41
SAMPLE = 1000
# The frame reaches at least and at most as far from the held weights as moves a typical score by this much.
LEAST_REACH, MOST_REACH = 1.5, 60


def chosen_weights(study: Study) -> tuple[int, int]:
    """The two that the settings name, or the nearest pair that this model has."""
    last = study.run.weights[0].size - 1
    across, up = min(study.settings.across, last), min(study.settings.up, last)
    return across, up if up != across else (across - 1) % (last + 1)


def _best_epoch(study: Study) -> int:
    return int(np.argmin(study.run.objective))


def held_weights(study: Study) -> Floats:
    """Where the other weights are held: at the optimum, or else at the run's lowest loss."""
    return study.run.weights[_best_epoch(study)] if study.fit.weights is None else study.fit.weights


def _frame(study: Study, pair: list[int], paths: list[Floats]) -> Frame:
    """Round the paths, but neither chasing one that runs away nor closing in on one that hardly moves."""
    centre = study.run.model.flat(held_weights(study))[pair]
    basis = study.basis(study.data.X[study.sample(SAMPLE)])
    size, spread = np.abs(basis).mean(axis=0), basis.std(axis=0)
    size[size == 0] = 1
    unit = 1 / np.where(spread > 1e-12 * size, spread, size)
    unit[0] = size @ unit  # the intercept makes up for every slope
    size, unit = np.tile(size, study.columns), np.tile(unit, study.columns)
    near = np.maximum(LEAST_REACH / size[pair], 0.1 * np.abs(centre))
    far = np.maximum(MOST_REACH * unit[pair], 2 * np.abs(centre))
    places = np.vstack(paths)
    places = places[(np.abs(places - centre) <= far).all(axis=1)]
    across, up = bounds(np.vstack([places, centre - near, centre + near]), margin=0.2)
    return study.axes.steady("landscape x", tuple(across)), study.axes.steady("landscape y", tuple(up))


def _pinned_paths(study: Study, pair: list[int]) -> dict[int, Floats]:
    """Of the pinned runs whose weights mean what the live run's do."""
    ours = study.run.features
    return {
        at: pin.model.flat(pin.weights)[:, pair]
        for at, pin in enumerate(study.pinned)
        if pin.features.degree == ours.degree
        and (ours.degree == 1 or pin.features.standardized == ours.standardized)
    }


def _drawable(path: Floats, frame: Frame) -> Floats:
    """Without the places so far off that a line to them would be lost to rounding."""
    low, high = np.transpose(frame)
    return np.where((np.abs(path - low) < 1e6 * (high - low)).all(axis=1, keepdims=True), path, np.nan)


def _path(name: str, path: Floats, colour: str, dash: str = "solid") -> Trace:
    taken = np.union1d(*(thinned(path[:, at], 600)[0] for at in (0, 1)))
    return line(name, path[taken, 0], path[taken, 1], colour, 1.8, dash)


def _now(name: str, path: Floats, colour: str, size: float) -> Trace:
    return dots(name, rows(path[:, 0], glide=True), rows(path[:, 1], glide=True), colour, size)


def landscape(study: Study) -> View:
    palette, pair, flat = study.palette, list(chosen_weights(study)), study.run.model.flat
    held, path = flat(held_weights(study)), flat(study.run.weights)[:, pair]
    pinned = _pinned_paths(study, pair)
    frame = _frame(study, pair, [path, *pinned.values()])
    path, pinned = _drawable(path, frame), {at: _drawable(each, frame) for at, each in pinned.items()}
    x, y, heights = study.memo(
        "landscape", (study.problem, frame, *pair, *held), lambda: _heights(study, frame, pair)
    )
    contours = {
        "type": "contour",
        "name": "Loss",
        "x": x,
        "y": y,
        # The square root spaces the contours evenly near the bottom, where the loss is a bowl.
        "z": np.sqrt((heights - heights.min()) / (np.ptp(heights) or 1)),
        "contours": {"start": 0.04, "end": 0.96, "size": 0.065},
        "colorscale": [[0, palette.card], [1, palette.tint(palette.accent, 0.42)]],
        "line": {"color": palette.tint(palette.accent, 0.45), "width": 0.6},
        "showscale": False,
    }
    traces = [
        contours,
        *(_path(pin_name(at), each, palette.of_pin(at), PIN_DASHES[at]) for at, each in pinned.items()),
        _path("Path", path, palette.ink),
        dots("Start", path[:1, 0], path[:1, 1], palette.ink, 10, "circle-open", 2),
    ]
    keys = [key("hollow", "ink", "Start"), key("solid", "ink", "Path from above")]
    if study.fit.weights is not None:
        traces.append(dots("Best possible", held[pair[:1]], held[pair[1:]], palette.good, 13, "x"))
        keys.append(key("cross", "good", "Best possible"))
    keys += [key(PIN_DASHES[at], f"pin{at}", pin_name(at)) for at in pinned]
    keys += [note(f"{pin_name(at)} has other terms.") for at in range(len(study.pinned)) if at not in pinned]
    low, high = np.transpose(frame)
    outside = ~((low <= path) & (path <= high)).all(axis=1)
    keys.append(choose(outside, [Text(), charts.overlay("The weights are off the chart")]))
    now = [_now(f"{pin_name(at)} now", each, palette.of_pin(at), 9) for at, each in pinned.items()]
    now.append(_now("Now", path, palette.ink, 12))

    names = {
        at: f"{each.symbol} ({each.term or 'intercept'})" for at, each in enumerate(listed_weights(study))
    }
    chart = Chart(
        study,
        *(
            charts.axis(study, charts.label(names[at]), range_)
            for at, range_ in zip(pair, frame, strict=True)
        ),
    )
    return View(
        "landscape",
        "Loss landscape",
        controls=[select("across", "Across", names, pair[0]), select("up", "Up", names, pair[1])],
        layers=[chart.with_axes(traces), chart.layer(now, paced=True)],
        legend=join([*keys, note(_caption(study, pair, heights))]),
        describe="Contours of the loss over two weights, and the path that training takes across them.",
        gesture=Gesture("start-at"),
    )


def _heights(study: Study, frame: Frame, pair: list[int]) -> tuple[Floats, Floats, Floats]:
    data, features = study.data, study.run.features
    x, y, places = lattice(frame, GRID, GRID)
    weights = study.with_weights(held_weights(study), pair, places)
    sample = study.sample(SAMPLE)
    sample = sample[~data.test[sample]]
    losses, _ = loss_and_accuracy(weights, study.basis(data.X[sample]), data.y[sample].astype(float))
    if (recipe := study.run.recipe).penalised:
        # The penalty is on the slopes as they are trained, and leaves the intercept alone.
        scales = np.append(1, features.spread) if features.degree == 1 else 1
        model = study.run.model
        losses += model.formulas.penalty(
            model.convert(lambda each: each * scales, weights), recipe.l2, recipe.l1
        )
    return x, y, losses.reshape(GRID, GRID)


def _caption(study: Study, pair: list[int], heights: Floats) -> Text:
    held, listed = study.run.model.flat(held_weights(study)), listed_weights(study)
    others = [at for at in range(len(held)) if at not in pair]
    where = "the best fit" if study.fit.weights is not None else f"epoch {_best_epoch(study)}"
    parts = [say("More colour, more loss (up to {top:.3g}). Click to start there.", top=heights.max())]
    if study.columns > 1 and not study.run.recipe.l1:
        balanced = "A term's weights sum to 0, so other classes make up a change. The rest is as at {where}."
        parts.append(say(balanced, where=where))
    elif len(others) == 1:
        value = number(held[others[0]], listed[others[0]].format)
        parts.append(
            say(
                "{name} is held at {value}, as at {where}.",
                name=listed[others[0]].symbol,
                value=value,
                where=where,
            )
        )
    elif others:
        parts.append(
            say(
                "The other {count} weights are held at their values at {where}.",
                count=len(others),
                where=where,
            )
        )
    if len(study.data.y) > SAMPLE:
        parts.append(say("The contours use a sample of the training points."))
    return join(parts, " ")
