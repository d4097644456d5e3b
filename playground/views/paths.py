"""Every weight of the best fit against the penalty."""

import numpy as np

from playground.analysis.selection import Sweep
from playground.arrays import Floats
from playground.scene import charts
from playground.scene.charts import dots, key, line, note
from playground.scene.notation import term_names
from playground.scene.readout import Text, join, say
from playground.scene.study import Range, Study
from playground.scene.view import Trace, View
from playground.views.sweeps import comparison_of, own_slider, places, sweep_view
from playground.views.validation import folds

# The palette's colour and the dash of each term that is named. The others are grey.
STYLES = (("ink", "solid"), ("pin0", "solid"), ("pin2", "longdash"), ("pin1", "dashdot"), ("good", "dot"))
TYPICAL = 0.003  # weaker penalties than this can give weights so large that they would flatten the rest


def paths(study: Study) -> View:
    """Degrees have different terms, so across them there is no path, and the folds take its place."""
    found, palette = comparison_of(study), study.palette
    sweep = found.sweep
    if sweep.varied == "degree":
        view = folds(study)
        view.name = "paths"
        return view
    path, names = _slopes(sweep), term_names(study)[1:]
    chosen = _named_terms(study, path)
    others = np.delete(path, chosen, axis=1)
    traces, keys = [_lines("Others", sweep, others, palette.tint(palette.muted, 0.6), 1)], []
    for term, (colour, dash) in zip(chosen, STYLES, strict=False):
        traces.append(
            _lines(charts.label(names[term]), sweep, path[:, [term]], getattr(palette, colour), 2.2, dash)
        )
        keys.append(key(dash, colour, names[term]))
    if count := others.shape[1]:
        all_useless = study.settings.generated and len(chosen) == len(_useful_terms(study))
        keys.append(key("thin", "muted", f"{count} {'useless' if all_useless else 'more'}"))
    best = study.fit.trained
    own = np.full(1, np.nan) if best is None else best[1:].ravel()
    traces.append(dots("This model", places(sweep, [found.value] * len(own)), own, palette.accent, 8))

    outdated = [_lines("Earlier", old, _slopes(old), palette.muted, 1.5) for old in [found.outdated] if old]
    reach = study.axes.steady("weights' paths", _range(found.outdated or sweep, own))
    up = charts.axis(study, "Weight", reach, nticks=5, zeroline=True, zerolinecolor=palette.rule)
    view = sweep_view(study, up, outdated, traces)
    view.name, view.title = "paths", "Standardised weights" if study.run.features.standardized else "Weights"
    view.controls = [] if study.in_lesson else [own_slider(study)]
    view.legend = join(
        [*keys, _best_fit_key(study, own), *[note("Each class has a line")] * (study.data.classes > 2)]
    )
    view.describe = "Each weight of the best fit but the intercept, as it is trained, against the penalty."
    return view


def _slopes(sweep: Sweep) -> Floats:
    """(values, terms, lines of a term), without the intercept."""
    path = sweep.path
    return path.reshape(*path.shape[:2], -1)[:, 1:]


def _useful_terms(study: Study) -> list[int]:
    """Generated data has two real features, and they come first."""
    return [at for at, term in enumerate(study.run.features.terms[1:]) if max(term) < 2]


def _named_terms(study: Study, path: Floats) -> list[int]:
    """Of generated data the first, so that no line changes colour under a drag. Otherwise the largest."""
    if study.settings.generated:
        return _useful_terms(study)[: len(STYLES)]
    sizes = np.nan_to_num(np.abs(path)).sum(axis=2)
    shares = (sizes / np.maximum(sizes.max(axis=1, keepdims=True), 1e-300)).sum(axis=0)
    return sorted(np.argsort(-shares, kind="stable")[: len(STYLES)].tolist())


def _lines(name: str, sweep: Sweep, path: Floats, colour: str, width: float, dash: str = "solid") -> Trace:
    """Any number of lines as one trace, with a gap after each."""
    each = path.reshape(len(path), -1).T
    x = np.tile(np.append(places(sweep, sweep.values), np.nan), len(each))
    y = np.column_stack([each, np.full(len(each), np.nan)]).ravel()
    return line(name, x.astype(np.float32), y, colour, width, dash)


def _range(sweep: Sweep, own: Floats) -> Range:
    path = np.nan_to_num(_slopes(sweep))
    limit = 1.5 * np.abs(path[np.array(sweep.values) >= TYPICAL]).max() or np.inf
    shown = np.concatenate([[0.0], np.clip(path, -limit, limit).ravel(), np.nan_to_num(own)])
    low, high = -shown.min(), shown.max()
    size = max(low, high, 1e-100) if low or high else 1.0
    return -charts.round_up(max(1.05 * low, size / 8)), charts.round_up(max(1.05 * high, size / 8))


def _best_fit_key(study: Study, own: Floats) -> Text:
    if np.isnan(own).all():
        return note("This model has no best fit.")
    if not (study.problem.l1 or study.settings.vary == "l1"):  # only L1 makes zeros
        return key("circle", "accent", "Best fit here")
    words = say("Best fit: <b>{zeros}</b> of {all} exactly 0", zeros=int((own == 0).sum()), all=len(own))
    return key("circle", "accent", words)
