"""One sentence that tells the truth about the run at the playhead, and names the control to try."""

import numpy as np

from playground.learning.diagnosis import TOLERANCE, Verdict
from playground.views.readout import choose, number, say
from playground.views.study import Study
from playground.views.view import View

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
        "the steps overshoot. Lower the Learning rate{limit}{or_scale}.",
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


def verdict(study: Study) -> View:
    diagnosis, run, fit = study.diagnosis, study.run, study.fit
    has_limit = (
        run.recipe.optimizer == "gd"
        and fit.rate_limit is not None
        and fit.rate_limit < run.recipe.learning_rate
    )
    near_limit = fit.rate_limit is not None and run.recipe.learning_rate > min(fit.rate_limit, 100) / 2
    values = {
        "gap": number(diagnosis.gap, ".3f"),
        "since": number(diagnosis.since, "d"),
        "last": run.last,
        "tolerance": TOLERANCE,
        "gain": number(study.problem.curve_gain, ".2f"),
        "limit": say(" below {limit:.3g}", limit=fit.rate_limit) if has_limit else "",
        "or_scale": ", or turn on Standardise features" * fit.badly_scaled,
        "faster": "Add Epochs, or try Newton's method." if near_limit else "Raise the Learning rate.",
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
