"""One sentence that tells the truth about the run at the playhead, and a button with advice that has been tried."""

import numpy as np

from playground.analysis.diagnosis import Verdict
from playground.analysis.symptoms import TOLERANCE
from playground.arrays import Floats, Mask
from playground.scene.readout import Text, choose, number, say
from playground.scene.study import Study
from playground.scene.view import View

# Tone, headline, and the rest of the sentence. With its button, each must fit two lines of 70 characters.
WORDING = {
    Verdict.START: ("plain", "At the start", ": nothing has been learnt yet."),
    Verdict.IMPROVING: ("plain", "Still improving", ": {distance}."),
    Verdict.SETTLING: ("plain", "Settling", ": within {tolerance} of the best possible loss."),
    Verdict.CONVERGED: (
        "good",
        "Converged",
        " at epoch {since}: within {tolerance} of the best possible loss.",
    ),
    Verdict.TOO_SLOW: ("warn", "Too slow", ": {distance}."),
    Verdict.TOO_SLOW_UNSCALED: ("warn", "Too slow", " on unscaled features: {distance}."),
    Verdict.RATE_TOO_HIGH: ("bad", "Rate too high", "{unscaled}: {above}the steps overshoot."),
    Verdict.DIVERGED: (
        "bad",
        "Diverged",
        " after epoch {last}: the steps overshot until the weights passed 10¹⁰⁰.",
    ),
    Verdict.BATCH_NOISE: ("warn", "Mini-batch noise", ": each batch pulls its own way, so the loss jitters."),
    Verdict.SEPARABLE: ("warn", "Separable", ": {split}, so there is no best fit."),
    Verdict.OVERFITTING: ("warn", "Overfitting", ": the test loss has risen while the training loss fell."),
    Verdict.CURVE_FITS_BETTER: (
        "warn",
        "A curve fits better",
        ": degree {degree} has converged, but a higher one can cut the loss by about {gain}.",
    ),
    Verdict.PERCEPTRON_CORRECTING: (
        "plain",
        "Still correcting",
        ": the training points can be split, so the perceptron will stop in the end.",
    ),
    Verdict.PERCEPTRON_STOPPED: (
        "good",
        "Stopped",
        " at epoch {since}: with no training mistakes left{own_threshold}, nothing moves the weights.",
    ),
    Verdict.PERCEPTRON_NEVER_SETTLES: (
        "warn",
        "Never settles",
        ": no {shape} splits the training points, so a mistake is always left.",
    ),
}


def verdict(study: Study) -> View:
    # A sentence for each verdict that occurs, with and without the advice.
    keys, which = np.unique(2 * study.diagnosis.verdicts + _advised(study), return_inverse=True)
    values, sentences, announced = _values(study), [], []
    for key in keys:
        kind = Verdict(key // 2)
        tone, headline, rest = WORDING[kind]
        sentences.append(
            say(
                '<p class="lp-verdict lp-{tone}" data-verdict="{kind}"><b>{headline}</b>{rest}{advice}</p>',
                tone=tone,
                kind=kind.name.lower(),
                headline=headline,
                rest=say(rest, **values),
                advice=_advice(study) if key % 2 else "",
            )
        )
        announced.append(say("{headline}.", headline=headline))
    return View("verdict", body=choose(which, sentences), announce=choose(which, announced))


def _advised(study: Study) -> Mask:
    """The epochs at which the advice belongs: those with the complaint that the run ends on."""
    verdicts = study.diagnosis.verdicts
    last = verdicts[-1]
    if not (study.trials and study.trials.done and study.trials.complaint):
        return np.zeros(len(verdicts), dtype=bool)
    if last in (Verdict.IMPROVING, Verdict.PERCEPTRON_CORRECTING):  # no fault, until the epochs run out
        return np.arange(len(verdicts)) == study.run.last
    return (verdicts == last) | ((last == Verdict.DIVERGED) & (verdicts == Verdict.RATE_TOO_HIGH))


def _advice(study: Study) -> Text:
    advice = study.trials.advice if study.trials else None
    if advice is None:
        return say(" No change that was tried helps.")
    button = ' <button data-advice data-input="advice">{label}</button>'
    return say(button if study.screen.live else "", label=advice.label)


def _values(study: Study) -> dict[str, Text | str | float]:
    diagnosis, run, fit = study.diagnosis, study.run, study.fit
    limit = fit.rate_limit if run.recipe.plain_descent else None
    above_limit = limit is not None and limit < run.recipe.learning_rate
    several = study.data.classes > 2
    ties = "" if fit.separable else " in part" if several else " but for ties"
    if fit.trained is None:
        distance = say(
            "the loss is {loss}, on data that is separable{ties}", loss=_amount(run.loss), ties=ties
        )
    else:
        distance = say("{gap} above the best possible loss", gap=_amount(diagnosis.gap))
    shape = "straight" if run.recipe.degree == 1 else f"degree-{run.recipe.degree}"
    return {
        "distance": distance,
        "since": number(diagnosis.since, "d"),
        "last": run.last,
        "degree": run.recipe.degree,
        "tolerance": TOLERANCE,
        "gain": number(study.problem.curve_gain, ".2f")
        if Verdict.CURVE_FITS_BETTER in diagnosis.verdicts
        else "",
        "above": say("above {limit:.3g}, ", limit=limit) if above_limit else "",
        "unscaled": " for unscaled features" * fit.badly_scaled,
        "split": f"the training points can be split{ties}",
        "shape": f"set of {shape} boundaries" if several else f"{shape} boundary",
        "own_threshold": " at its own threshold of 0.5" * (study.level != 0),
    }


def _amount(values: Floats) -> Text:
    """Three decimals, unless that would print a small number as zero."""
    return choose(values < 0.01, [number(values, ".3f"), number(values, ".2g")])
