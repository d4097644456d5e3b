"""Choosing a model: the training and cross-validated loss against a penalty or the degree, and the five folds.

These are of best fits, so they do not follow the playhead.
"""

import numpy as np

from playground.analysis.comparison import Comparison
from playground.analysis.selection import Sweep
from playground.analysis.validation import FOLDS
from playground.arrays import Floats
from playground.learning.inputs import MAX_DEGREE
from playground.scene import charts
from playground.scene.charts import dots, key, line, note
from playground.scene.controls import control
from playground.scene.readout import Text, join, number, say, table
from playground.scene.study import Range, Study
from playground.scene.view import Trace, View
from playground.views.sweeps import comparison_of, named, own_slider, places, sweep_view

SLIGHT_PENALTY = 0.001
LEAST_STEP = 0.01  # of the loss axis's ends: a smaller difference should not look large
FAR_ABOVE = 1.5  # times a coin's loss: any more would flatten the part of the curve that matters


def validation(study: Study) -> View:
    found, palette = comparison_of(study), study.palette
    sweep, current, lowest = found.sweep, found.current, found.lowest
    bottom, top = study.axes.steady("held-out loss", _loss_range(study, found))
    old = _curves(study, found.outdated, top) if found.outdated else []

    marks = [
        dots(
            "This model",
            places(sweep, [found.value]),
            _capped([current.held_out_loss], top),
            palette.accent,
            13,
        )
    ]
    if lowest and not _unjudged(study, sweep):
        at = places(sweep, [lowest.value])
        marks.append(dots("Lowest", at, [lowest.held_out_loss], palette.good, 22, "circle-open", 2))
    view = sweep_view(
        study,
        charts.axis(study, "Loss", (bottom, top), showgrid=True, nticks=5),
        old,
        _curves(study, sweep, top) + marks,
    )
    view.name, view.title = "validation", "Cross-validation"
    view.controls = [] if study.in_lesson else [control(study.settings, "vary")]
    view.legend = _legend(study, found)
    view.describe = (
        f"The loss of each best fit on its training points, and on points held out in {FOLDS} folds. "
        "The numbers of this model and of the lowest follow the chart."
    )
    return view


def _loss_range(study: Study, found: Comparison) -> Range:
    """For a table it is close round the curves, once they are known: models often differ by a few hundredths."""
    sweep, coin = found.outdated or found.sweep, float(np.log(study.data.classes))
    highs = np.fmax(sweep.held_out_loss + sweep.spread, sweep.training_loss)
    known = highs[np.isfinite(highs)]
    if not (sweep.done and len(known)):
        return 0, charts.round_up(1.05 * coin)
    high = max(min(known.max(), max(FAR_ABOVE * coin, 1.5 * known.min())), 0.01)
    if not study.settings.tabular:  # the axis holds still under a drag, which can take the loss down to 0
        return 0, charts.round_up(1.05 * high)
    lows = np.append(
        np.fmin(sweep.held_out_loss - sweep.spread, sweep.training_loss), found.current.training_loss
    )
    low = lows[np.isfinite(lows)].min(initial=high)
    step = charts.round_up(max((high - low) / 4, LEAST_STEP))
    return max(step * np.floor(low / step - 0.25), 0), step * np.ceil(high / step + 0.1)


def _capped(losses: Floats | list[float], top: float) -> Floats:
    """A finite loss leaves the chart by its top. An infinite one is not drawn."""
    return np.where(np.isfinite(losses), np.minimum(losses, 1000 * top), np.nan)


def _curves(study: Study, sweep: Sweep, top: float) -> list[Trace]:
    x, palette = places(sweep, sweep.values), study.palette
    held_out = _capped(sweep.held_out_loss, top)
    known = np.flatnonzero(np.isfinite(held_out))
    # A patch for each unbroken stretch, with a gap after it.
    outline = [np.full((2, 1), np.nan)]
    for part in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1):
        low, high = (sweep.held_out_loss[part] + side * sweep.spread[part] for side in (-1, 1))
        heights = np.clip(np.append(low, high[::-1]), 0, 1000 * top)
        outline += [np.array([np.append(x[part], x[part[::-1]]), heights]), outline[0]]
    band_x, band_y = np.hstack(outline)
    return [
        line("Spread", band_x, band_y, palette.test, 0, fill="toself", fillcolor=palette.test)
        | {"opacity": 0.2},
        line("Training", x, sweep.training_loss.copy(), palette.ink, 1.8),
        dots("Training values", x, sweep.training_loss.copy(), palette.ink, 6),
        line("Cross-validated", x, held_out, palette.test, 2.2),
        dots("Cross-validated values", x, held_out, palette.test, 7),
    ]


def _legend(study: Study, found: Comparison) -> Text:
    current, total = found.current, len(study.data.training_rows[1])
    held_out = say(
        "cross-validated <b>{loss:.3f}</b> ± {spread:.3f}", loss=current.held_out_loss, spread=current.spread
    )
    readings = [
        key("dash", "accent", "Best fit here:"),
        key("solid", "ink", say("training {loss:.3f}", loss=current.training_loss)),
        key("solid", "test", held_out),
    ]
    remarks = [_outcome(study, found)]
    if found.sweep.varied == "degree" and found.sweep.values[-1] < MAX_DEGREE:
        remarks.append(note("A higher degree would make too many terms."))
    if 0 < (used := found.sweep.rows) < total:
        remarks.append(note(f"From a sample of {used:,} of the {total:,} training points."))
    return join([*readings, *(say('<span class="lp-line">{each}</span>', each=each) for each in remarks)])


def _unjudged(study: Study, sweep: Sweep) -> float | None:
    """The first degree that splits a fold's points. It may be the best, so no other is called the lowest."""
    problem, gaps = study.problem, np.flatnonzero(np.isinf(sweep.held_out_loss))
    curable = sweep.varied == "degree" and not (problem.l2 or problem.l1)
    return sweep.values[gaps[0]] if curable and len(gaps) else None


def _button(name: str, value: float, label: str) -> Text:
    button = ' <button class="lp-inline" data-input="{name}" value="{value}">{label}</button>'
    return say(button, name=name, value=f"{value:g}", label=label)


def _outcome(study: Study, found: Comparison) -> Text:
    sweep, lowest = found.sweep, found.lowest
    if not sweep.done:
        tried = int((~np.isnan(sweep.held_out_loss)).sum())
        doing = "Working" if study.screen.live else "Saved while working"
        return note(f"{doing}: {tried} of {len(sweep.values)} models tried.")
    offered = study.screen.live and not study.in_lesson
    if degree := _unjudged(study, sweep):
        remedy = _button("l2", SLIGHT_PENALTY, "Add a slight penalty")
        words = note(f"From degree {degree:g}, a fold has no best fit.")
        return join([words, remedy]) if offered and not control(study.settings, "l2").disabled else words
    if lowest is None:
        few = sweep.rows < FOLDS
        return note(
            f"It takes {FOLDS} training points." if few else "No model here has a best fit on every fold."
        )
    words = say(
        "Lowest <b>{loss:.3f}</b>, at {where}", loss=lowest.held_out_loss, where=named(sweep, lowest.value)
    )
    adoptable = offered and lowest.value != found.value and not own_slider(study).disabled
    use = _button(sweep.varied, lowest.value, "Use it") if adoptable else Text()
    gaps = (
        note(" · In a gap, a fold has no best fit.") if not np.isfinite(sweep.held_out_loss).all() else Text()
    )
    return join([key("ring", "good", words), use, gaps])


def folds(study: Study) -> View:
    """How the cross-validated loss of the model in use comes about."""
    found = comparison_of(study)
    current = found.current
    cells = [
        say('<span class="lp-held">{loss}</span>', loss=number(loss, ".3f"))
        if fit == part
        else say("<span>fit</span>")
        for fit, loss in enumerate(current.fold_losses)
        for part in range(FOLDS)
    ]
    grid = table(
        ["", *(f"Fold {part + 1}" for part in range(FOLDS))],
        [[f"Round {fit + 1}", *cells[fit * FOLDS : (fit + 1) * FOLDS]] for fit in range(FOLDS)],
    )
    outcome = say(
        "Their mean is <b>{mean:.3f}</b>, with a standard error of {spread:.3f}.",
        mean=current.held_out_loss,
        spread=current.spread,
    )
    if found.own.done and not np.isfinite(current.held_out_loss):
        outcome = say("A dash is a round with no best fit, as when its points can be split.")
    body = say(
        '<div class="lp-folds">{grid}</div><p class="lp-note">Each round fits four folds of the training points, '
        "and takes its loss on the fifth. {outcome}</p>",
        grid=grid,
        outcome=outcome,
    )
    controls = [] if study.in_lesson else [own_slider(study)]
    return View("folds", "The five folds", controls, body=body)
