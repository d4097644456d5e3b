"""The loss at every epoch, on the training rows and the test rows."""

from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.learning.training import Run
from playground.scene import charts
from playground.scene.charts import Chart, key, line, thinned
from playground.scene.controls import control
from playground.scene.notation import difference, pin_name
from playground.scene.readout import Text, choose, join, say
from playground.scene.study import Range, Study
from playground.scene.theme import PIN_DASHES
from playground.scene.tracks import rows, written
from playground.scene.view import Trace, View

SMALLEST = 1e-9  # the foot of the log scale
FAR_ABOVE = 100  # times the live run's highest loss: a pinned run beyond this would flatten it
EARLY = 10  # times its first loss: as much of a runaway as the axis makes room for
# The close-up begins at the first of these shares of the run that leaves it room.
CLOSE_FROM = (0.2, 0.35, 0.5)
CLOSE_FOOT, CLOSE_TOP = 0.3, 0.99  # shares of the plot's height
NUMBER_WIDTH, NUMBER_HEIGHT = 0.12, 0.16  # of a number in the close-up, as shares of the plot


def loss(study: Study) -> View:
    run, palette, floor = study.run, study.palette, study.fit.objective
    train = "Train + penalty" if run.recipe.penalised else "Train"
    curves = [line(train, *thinned(run.objective), palette.ink, 2.2)]
    keys = [key("solid", "ink", _reading(study, train, run))]
    tests = []
    if run.test_loss is not None:
        tests.append(line("Test", *thinned(run.test_loss), palette.test, 1.6))
        keys.append(key("thin", "test", say("Test {value:.3f}", value=run.test_loss)))
    if study.fit.weights is not None:
        curves.insert(0, line("Best possible", [0, study.total], [floor, floor], palette.good, 1.5, "dash"))
        keys.append(key("dash", "good", say("Best possible {value:.3f}", value=floor)))
    for at, pin in enumerate(study.pinned):
        curves.insert(0, line(pin_name(at), *thinned(pin.objective), palette.of_pin(at), 2, PIN_DASHES[at]))
        name = (
            f"{pin_name(at)}, {difference(pin.recipe, run.recipe)}{' (with penalty)' * pin.recipe.penalised}:"
        )
        keys.append(key(PIN_DASHES[at], f"pin{at}", _reading(study, name, pin)))
    picked = []
    if (row := study.picked) is not None and study.settings.tab == "point":
        own = study.point_loss(row)
        keys.append(key("dot", "accent", say("Point {id}: {value:.3f}", id=study.data.ids[row], value=own)))
        picked.append(line("Picked point", *thinned(own), palette.accent, 1.4, "dot"))

    upward = _loss_axis(study, np.concatenate([curve["y"] for curve in tests + curves]))
    inset = [] if study.settings.log else _close_up(study, curves, tests, upward["range"][1])
    return View(
        "loss",
        "Loss",
        controls=[control(study.settings, "log")],
        layers=[Chart(study, epoch_axis(study), upward).with_axes(inset + tests + curves + picked)],
        legend=join(keys),
        describe="The loss against the epoch. The numbers at the playhead follow the chart.",
        playhead=True,
        style="strip",
    )


def epoch_axis(study: Study) -> dict[str, object]:
    """Its name is part of its first tick, which saves a line."""
    whole_ticks = {"dtick": 1} if study.total <= 6 else {}
    named = {
        "tickprefix": "Epoch ",
        "showtickprefix": "first",
        "tickangle": 0,
        "nticks": 6,
    }
    return charts.axis(study, "", (0, max(study.total, 1)), **named | whole_ticks)


def _runs_away(study: Study, run: Run) -> bool:
    return bool(run.stopped == "diverged" or run.objective.max() / FAR_ABOVE > _reach(study.run))


def _reach(run: Run) -> float:
    return float(EARLY * run.objective[0] if run.stopped == "diverged" else run.objective.max())


def _reading(study: Study, name: str, run: Run) -> Text:
    """A run's loss at the playhead, and why its curve leaves the plot if it does."""
    now = say("{name} {value:.3f}", name=name, value=run.objective)
    if not _runs_away(study, run):
        return now
    over = [now, say("{now}, off the chart", now=now)]
    over.append(say("{name} diverged at epoch {last}", name=name, last=run.last))
    state = (run.objective > _top(study)).astype(int)
    if run.stopped == "diverged":
        state[-1] = 2
    return choose(state, over)


def _top(study: Study) -> float:
    run = study.run
    heights = [_reach(run), *(pin.objective.max() for pin in study.pinned if not _runs_away(study, pin))]
    if run.test_loss is not None and run.stopped != "diverged":
        heights.append(run.test_loss.max())
    return charts.round_up(max(*heights, 0.01))


def _range(study: Study, values: Floats) -> Range:
    top = _top(study)
    if not study.settings.log:
        return study.axes.steady("loss", (0, top), grow=True)
    foot = 1 / charts.round_up(1.1 / max(values.min(), SMALLEST))
    return study.axes.steady("log loss", (np.log10(foot), np.log10(top * 1.1)), grow=True)


def _loss_axis(study: Study, values: Floats) -> dict[str, Any]:
    upward = charts.axis(study, "", _range(study, values), showgrid=True, nticks=6)
    if study.settings.log:
        span = upward["range"][1] - upward["range"][0]
        upward |= {"type": "log", "dtick": -(-span // 4)}
        if span <= 2:
            powers = np.arange(np.floor(upward["range"][0]), upward["range"][1])
            ticks = np.outer(10**powers, (1, 3) if span > 0.8 else (1, 1.5, 2, 3, 4, 6, 8)).ravel().tolist()
            upward |= {"tickvals": ticks, "ticktext": [f"{tick:g}" for tick in ticks]}
    return upward


def _close_up(study: Study, curves: list[Trace], others: list[Trace], top: float) -> list[Trace]:
    """The late part of `curves` again, stretched upward into the room that a plunge leaves above it.

    It is drawn on the plot's own axes, so the playhead crosses it and a drag changes only data.
    """

    def has_room(share: float) -> bool:
        return all(
            _after(curve, share * study.total)[1].max() < 0.8 * CLOSE_FOOT * top for curve in curves + others
        )

    first, last = np.ceil(next(filter(has_room, CLOSE_FROM), 1) * study.total), study.total
    if study.run.last <= first or any(run.stopped == "diverged" for run in (study.run, *study.pinned)):
        return []
    tails = [_after(curve, first) for curve in curves]
    low, high = min(y.min() for _, y in tails), max(y.max() for _, y in tails)
    if high - low <= 0.02 * high:
        return []
    foot, head = top * (CLOSE_FOOT + 0.05), top * (CLOSE_TOP - 0.135)
    palette = study.palette
    box = top * np.array([CLOSE_FOOT, CLOSE_FOOT, CLOSE_TOP, CLOSE_TOP, CLOSE_FOOT])
    frame = line("Close-up", [first, last, last, first, first], box, palette.tint(palette.muted, 0.45), 1)
    font = {"size": charts.type_size(study) - 1, "color": palette.ink}
    words = {"type": "scatter", "mode": "text", "textfont": font}
    stretched = [(x, np.interp(y, (low, high), (foot, head))) for x, y in tails]
    # The lower number stands at whichever end the curves cross it less.
    reach = NUMBER_WIDTH * last
    left, right = (
        _crossings(stretched, (begin, begin + reach), (foot + 0.025 * top, foot + NUMBER_HEIGHT * top))
        for begin in (first, last - reach)
    )
    end, position = (last, "top left") if right < left else (first, "top right")
    return [
        frame | {"fill": "toself", "fillcolor": palette.page},
        *(
            curve | {"name": f"{curve['name']}, close up", "x": x, "y": y}
            for curve, (x, y) in zip(curves, stretched, strict=True)
        ),
        words
        | {"name": "Close-up scale", "x": np.array([end, first], dtype=float), "y": np.array([foot, head])}
        | {"text": written(rows([[low, high]]), ".3g", "\u00a0"), "textposition": [position, "top right"]},
        words
        | {"name": "Close-up title", "x": np.array([last * 1.0]), "y": np.array([head])}
        | {"text": "Close-up\u00a0\u00a0", "textposition": "top left"},
    ]


def _crossings(curves: list[tuple[Floats, Floats]], across: Range, up: Range) -> int:
    heights = np.array([np.interp(np.linspace(*across), x, y) for x, y in curves])
    return int(((up[0] < heights) & (heights < up[1])).sum())


def _after(curve: Trace, epoch: float) -> tuple[Floats, Floats]:
    x, y = curve["x"], curve["y"]
    return np.append(epoch, x[x > epoch]), np.append(np.interp(epoch, x, y), y[x > epoch])
