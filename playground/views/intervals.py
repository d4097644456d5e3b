"""Each term's odds ratio with its 95% interval, and the run's own on its way there."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note
from playground.scene.controls import control
from playground.scene.effects import Term, effects, terms
from playground.scene.notation import class_phrase, shortened
from playground.scene.readout import join
from playground.scene.study import Range, Study
from playground.scene.tracks import rows
from playground.scene.view import View

MOST_ROWS, MOST_ENLARGED = 7, 30
LONGEST_LABEL = 28
BASES = (1.01, 1.02, 1.05, 1.1, 1.2, 1.5, 2, 4)  # from one tick to the next; after these, powers of 10
MOST_TICKS = 6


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
    keys = [key("circle", "ink", "At the playhead")]
    if errors:
        ends = (np.vstack([each.intervals[1:] for each in errors]) * steps[:, None])[shown]
        bars = np.column_stack([ends, np.full(len(y), np.nan)]).ravel()
        still += [
            line("95% interval", bars, np.repeat(y, 3), palette.good, 3),
            dots("Estimate", ends.mean(axis=1), y, palette.good, 18, "line-ns", 2),
        ]
        keys.append(key("solid", "good", "Best fit and 95% interval"))
    else:
        ends = history
        keys.append(note("This fit has no intervals"))
    keys.append(key("dot", "muted", "No effect"))
    if len(shown) < len(steps):
        keys.append(note(f"The {len(shown)} {'clearest' if errors else 'largest'} of {len(steps)}"))

    reach = study.axes.steady("intervals", _reach(ends), grow=True)
    labels = [
        _label(study, named[at % len(named)], by_class[at // len(named)].label, as_ratios) for at in shown
    ]
    chart = Chart(
        study,
        charts.axis(study, "", reach, **(_ratio_ticks(reach) if as_ratios else {})),
        charts.axis(
            study, "", up, tickvals=y.tolist(), ticktext=[*map(charts.label, labels)], showline=False
        ),
    )
    now = dots("At the playhead", rows(history, glide=True), y, palette.ink, 11)
    layers = [chart.with_axes(still), chart.layer([now])]
    for layer in layers:
        room = (1 + 0.5 * max(map(len, labels))) * charts.type_size(study)
        layer.layout["margin"] = layer.layout["margin"] | {"l": room}
    return View(
        "intervals",
        "Odds ratios" if as_ratios else "Weights",
        [control(study.settings, "uncertainty")],
        layers,
        legend=join(keys),
        describe="A row for each term, with a dotted line at no effect. The table of coefficients has the numbers.",
    )


def _label(study: Study, term: Term, label: int, as_ratio: bool) -> str:
    whose = f"{shortened(class_phrase(study, label), 10)} · " * (study.data.classes > 2)
    if term.levels:
        name = term.name if len(term.name) <= LONGEST_LABEL else term.name.rpartition(" against ")[0]
        return whose + shortened(name, LONGEST_LABEL)
    rise = f" + {term.rise}" * as_ratio
    return whose + shortened(term.feature, LONGEST_LABEL - len(rise)) + rise


def _reach(values: Floats) -> Range:
    """With 0 in sight, which is no effect."""
    finite = values[np.isfinite(values)]
    low, high = finite.min(initial=0), finite.max(initial=0)
    margin = 0.08 * (high - low) or 1.0
    return low - margin, high + margin


def _ratio_ticks(reach: Range) -> dict[str, list[float] | list[str]]:
    """The axis is in log-odds, so that halving and doubling are equally far from 1."""
    least = (reach[1] - reach[0]) / MOST_TICKS
    decades = np.ceil(least / np.log(10))
    gap = next((np.log(base) for base in BASES if np.log(base) >= least), decades * np.log(10))
    places = gap * np.arange(np.ceil(reach[0] / gap), reach[1] / gap)
    if gap < np.log(2):  # the powers of a small base are not round numbers
        places = np.log(np.unique(np.exp(places).round(2 if gap < np.log(1.1) else 1)))
    texts = [
        f"{np.exp(at):.{3 if at < 6.9 else 5}g}"
        if abs(at) < 9.3
        else f"10<sup>{at / np.log(10):.6g}</sup>".replace("-", "−")
        for at in places
    ]
    return {"tickvals": places.tolist(), "ticktext": texts}
