"""Each term's odds ratio with its 95% interval, and the run's own on its way there."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note
from playground.scene.controls import control
from playground.scene.effects import Term, effects, reference_class, terms
from playground.scene.notation import class_phrase, shortened
from playground.scene.readout import join
from playground.scene.study import Range, Study
from playground.scene.tracks import rows
from playground.scene.view import View

MOST_ROWS, MOST_ENLARGED = 7, 30
LONGEST_LABEL, LONGEST_ON_PHONE = 28, 20
LADDERS = ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3))  # the ticks in each power of ten, closest first
MOST_TICKS, MOST_ON_PHONE = 7, 5
WIDEST_EVEN = 3  # a ratio between the axis's ends up to which even steps do not crowd at the top


def intervals(study: Study) -> View:
    named, by_class, palette = terms(study)[1:], effects(study), study.palette
    errors = [own.errors for own in by_class if own.errors]
    as_ratios = bool(errors) and study.run.features.degree == 1
    steps = np.tile([term.step if as_ratios else 1.0 for term in named], len(by_class))
    history = np.hstack([own.history[:, 1:] for own in by_class]) * steps
    clearness = np.hstack([each.z[1:] for each in errors]) if errors else history[-1]
    most = MOST_ENLARGED if study.settings.focus == "intervals" else MOST_ROWS
    shown: Ints = np.sort(np.argsort(-np.abs(clearness), kind="stable")[:most])
    history, y = history[:, shown], -np.arange(len(shown), dtype=float)

    up = (y[-1] - 0.6, 0.6)
    still = [line("No effect", [0, 0], list(up), palette.muted, 1, "dot")]
    keys = [key("circle", "ink", "This epoch")]
    best = [own.best[1:] for own in by_class if own.best is not None]
    estimates = (np.hstack(best) * steps)[shown] if best else np.zeros(0)
    if errors:
        ends = (np.vstack([each.intervals[1:] for each in errors]) * steps[:, None])[shown]
        bars = np.column_stack([ends, np.full(len(y), np.nan)]).ravel()
        still.append(line("95% interval", bars, np.repeat(y, 3), palette.good, 3))
        keys.append(key("solid", "good", "Best fit and 95% interval"))
    else:
        ends = np.append(history, estimates)
        keys.append(key("bar", "good", " Best fit, with no interval") if best else note("No one fit is best"))
    if best:
        still.append(dots("Estimate", estimates, y, palette.good, 18, "line-ns", 2))
    keys.append(key("dot", "muted", "No effect"))
    if study.data.classes > 2:
        keys.append(note(f"Against {shortened(class_phrase(study, reference_class(study)))}"))
    if len(shown) < len(steps):
        keys.append(note(f"The {len(shown)} {'clearest' if errors else 'largest'} of {len(steps)}"))

    reach = study.axes.steady("intervals", _reach(ends), grow=True)
    labels = [
        _label(study, named[at % len(named)], by_class[at // len(named)].label, as_ratios) for at in shown
    ]
    most_ticks = MOST_ON_PHONE if study.screen.narrow else MOST_TICKS
    chart = Chart(
        study,
        charts.axis(study, "", reach, **(_ratio_ticks(reach, most_ticks) if as_ratios else {})),
        charts.axis(
            study, "", up, tickvals=y.tolist(), ticktext=[*map(charts.label, labels)], showline=False
        ),
    )
    now = dots("This epoch", rows(history, glide=True), y, palette.ink, 11)
    layers = [chart.with_axes(still), chart.layer([now])]
    for layer in layers:
        room = (1 + 0.5 * max(map(len, labels))) * charts.type_size(study)
        layer.layout["margin"] = layer.layout["margin"] | {"l": room}
    return View(
        "intervals",
        "Odds ratios" if as_ratios else "Weights",
        [control(study.settings, "uncertainty")] * (study.data.classes == 2),
        layers,
        legend=join(keys),
        describe="A row for each term, with a dotted line at no effect. The table of coefficients has the numbers.",
    )


def _label(study: Study, term: Term, label: int, as_ratio: bool) -> str:
    whose = f"{shortened(class_phrase(study, label), 10)} · " * (study.data.classes > 2)
    longest = LONGEST_ON_PHONE if study.screen.narrow else LONGEST_LABEL
    if term.level:
        name = term.full_name if len(term.full_name) <= longest else term.name
        return whose + shortened(name, longest)
    rise = f" + {term.rise}" * as_ratio
    return whose + shortened(term.feature, longest - len(rise)) + rise


def _reach(values: Floats) -> Range:
    """With 0 in sight, which is no effect."""
    finite = values[np.isfinite(values)]
    low, high = finite.min(initial=0), finite.max(initial=0)
    margin = 0.08 * (high - low) or 1.0
    return low - margin, high + margin


def _tick_places(low: float, high: float, most: int) -> Floats:
    """Round ratios, as log-odds, so that halving and doubling are equally far from 1."""
    if high - low < np.log(WIDEST_EVEN):
        first, last = np.exp([low, high])
        gap = (last - first) / (most - 1)
        power = 10 ** np.floor(np.log10(gap))
        gap = next(power * step for step in (1, 2, 5, 10) if power * step >= gap)
        return np.log(gap * np.arange(np.ceil(first / gap), last / gap))
    decade = np.log(10)
    gap = decade * np.ceil((high - low) / decade / (most - 1))
    powers = gap * np.arange(np.floor(low / gap), high / gap)
    ladders = [*(LADDERS if gap == decade else ()), (1,)]
    tries = (np.add.outer(powers, np.log(ladder)).ravel() for ladder in ladders)
    return next(inside for each in tries if len(inside := each[(low <= each) & (each <= high)]) <= most)


def _ratio_ticks(reach: Range, most: int) -> dict[str, list[float] | list[str]]:
    places = _tick_places(*reach, most)
    texts = [
        f"{np.exp(at):.10g}" if abs(at) < 9.3 else f"10<sup>{at / np.log(10):.6g}</sup>".replace("-", "−")
        for at in places
    ]
    return {"tickvals": places.tolist(), "ticktext": texts}
