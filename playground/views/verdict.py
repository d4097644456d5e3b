"""One sentence that tells the truth about the run at the playhead, and names the control to try."""

import numpy as np

from playground.analysis.diagnosis import TOLERANCE, Verdict
from playground.scene.readout import choose, number, say
from playground.scene.study import Study
from playground.scene.view import View

# Tone, headline, and the rest of the sentence.
WORDING = {
    Verdict.START: ("plain", "At the start", "nothing has been learnt yet."),
    Verdict.IMPROVING: ("plain", "Still improving", "{gap} above the best possible loss.{at_end}"),
    Verdict.SETTLING: ("plain", "Settling", "within {tolerance} of the best possible loss."),
    Verdict.CONVERGED: (
        "good",
        "Converged",
        "at epoch {since}: within {tolerance} of the best possible loss.",
    ),
    Verdict.TOO_SLOW: ("warn", "Too slow", "still {gap} above the best possible loss. {faster}"),
    Verdict.TOO_SLOW_UNSCALED: (
        "warn",
        "Too slow",
        "still {gap} above the best possible loss, because the features are not scaled. Turn on Standardise features.",
    ),
    Verdict.RATE_TOO_HIGH: (
        "bad",
        "Rate too high",
        "the steps overshoot the best fit. Lower the Learning rate{limit}{or_scale}.",
    ),
    Verdict.DIVERGED: (
        "bad",
        "Diverged",
        "after epoch {last}: each step overshot more than the last, until the weights passed 10¹⁰⁰. "
        "Lower the Learning rate or the L2 penalty.",
    ),
    Verdict.BATCH_NOISE: (
        "warn",
        "Mini-batch noise",
        "each batch pulls its own way, so the loss jitters. Raise the Batch size or lower the Learning rate.",
    ),
    Verdict.SEPARABLE: (
        "warn",
        "Separable",
        "{split}, so no fit is best and the weights grow for ever. An L2 penalty would hold them.",
    ),
    Verdict.OVERFITTING: (
        "warn",
        "Overfitting",
        "the test loss has risen while the training loss fell. Lower the Polynomial degree or add an L2 penalty.",
    ),
    Verdict.CURVE_FITS_BETTER: (
        "warn",
        "A curve fits better",
        "the line converged at epoch {since}, but degree 3 lowers the loss by about {gain}. "
        "Raise the Polynomial degree.",
    ),
    Verdict.PERCEPTRON_CORRECTING: (
        "plain",
        "Still correcting",
        "the classes can be split, so the perceptron will stop once it makes no mistakes.",
    ),
    Verdict.PERCEPTRON_STOPPED: (
        "good",
        "Stopped",
        "at epoch {since}: with no mistakes left, nothing moves the weights.",
    ),
    Verdict.PERCEPTRON_NEVER_SETTLES: (
        "warn",
        "Never settles",
        "the classes overlap, so the perceptron always has a mistake to chase. Try the Gradient descent optimizer.",
    ),
}


def _faster(study: Study) -> str:
    rate, limit = study.run.recipe.learning_rate, min(study.fit.rate_limit or 100, 100)
    if rate > limit / 2:
        return "Add Epochs, or try Newton's method."
    # A quarter of the limit leaves room for the steeper slopes on the way down.
    worth_trying = float(f"{limit / 4:.1g}")
    advice = f": try {worth_trying:g}" if study.plain_descent and worth_trying >= 2 * rate else ""
    return f"Raise the Learning rate{advice}."


def verdict(study: Study) -> View:
    diagnosis, run, fit = study.diagnosis, study.run, study.fit
    limit = fit.rate_limit if study.plain_descent else None
    above_limit = limit is not None and limit < run.recipe.learning_rate
    values = {
        "gap": choose(diagnosis.gap < 0.01, [number(diagnosis.gap, format_) for format_ in (".3f", ".4f")]),
        "since": number(diagnosis.since, "d"),
        "last": run.last,
        "tolerance": TOLERANCE,
        "gain": number(study.problem.curve_gain, ".2f"),
        "limit": say(" below {limit:.3g}", limit=limit) if above_limit else "",
        "or_scale": ", or turn on Standardise features" * fit.badly_scaled,
        "faster": _faster(study),
        "split": "a boundary can split the training points"
        + (" perfectly" if fit.separable else ", apart from those on it"),
        "at_end": choose(
            np.arange(run.last + 1) == run.recipe.epochs, [say(""), say(" Add Epochs to go on.")]
        ),
    }
    kinds, which = np.unique(diagnosis.verdicts, return_inverse=True)
    sentences, announced = [], []
    for kind in map(Verdict, kinds):
        tone, headline, rest = WORDING[kind]
        opening = '<p class="lp-verdict lp-{tone}" data-verdict="{kind}"><b>{headline}</b>'
        joint = " " if rest.startswith(("at epoch", "after epoch")) else ": "
        sentences.append(
            say(
                opening + joint + rest + "</p>",
                tone=tone,
                kind=kind.name.lower(),
                headline=headline,
                **values,
            )
        )
        announced.append(say("{headline}.", headline=headline))
    return View("verdict", body=choose(which, sentences), announce=choose(which, announced))
