"""Our weights beside scikit-learn's, and what each means for the odds."""

import numpy as np

from playground.arrays import Floats
from playground.learning.features import scaling
from playground.scene.notation import class_phrase, indexed, term_names
from playground.scene.readout import Text, join, number, say, table
from playground.scene.study import Study
from playground.scene.view import View


def coefficients(study: Study) -> View:
    history, best = study.run.weights, study.fit.weights
    columns = {
        "At the playhead": history.T,
        "Best possible": np.full(history.shape[1], np.nan) if best is None else best,
    }
    remark = ""
    if best is None:
        remark = (
            "No finite fit is best on this data, so it has no odds ratios: "
            "a solver's answer would only show where it stopped."
        )
    elif reference := study.reference:
        columns["scikit-learn"] = study.memo("scikit-learn", study.problem, lambda: reference(study.problem))
        alpha = len(study.data.training_rows[1]) * study.problem.l2
        strength = f"alpha = nλ = {alpha:.4g}, or C = {1 / alpha:.4g}" if alpha else "no penalty"
        remark = f"scikit-learn's LogisticRegression, on the same training points with {strength}."
    straight = study.run.features.degree == 1
    names = ["intercept", *(study.data.feature_names if straight else term_names(study)[1:])]
    lines: list[list[Text | str]] = [
        [
            f"{indexed('w', at)} ({name})",
            *(number(column[at], ".5g") for column in columns.values()),
        ]
        for at, name in enumerate(names)
    ]
    weights = table(["", *columns], lines)
    odds = Text() if best is None else _odds(study, best)
    body = say('{weights}<p class="lp-note">{remark}</p>{odds}', weights=weights, remark=remark, odds=odds)
    return View("coefficients", "Coefficients", body=body)


@np.errstate(over="ignore")  # odds too large to write show as a dash
def _odds(study: Study, best: Floats) -> Text:
    """These describe the data, so they come from the best fit, wherever the run has got to."""
    data = study.data
    if study.run.features.degree > 1:
        return say(
            "<p>A feature is in several terms at this degree, so no one weight is its odds ratio. "
            "Set the Polynomial degree to 1 to read them.</p>"
        )
    positive, two = class_phrase(study, 1), data.X.shape[1] == 2
    sentences = [
        say(
            "Where {zero}, the odds of “{positive}” are e<sup>w₀</sup> = <b>{odds:.4g}</b> to 1.",
            zero="both features are 0" if two else f"{data.feature_names[0]} is 0",
            positive=positive,
            odds=np.exp(best[0]),
        )
    ]
    for at, name in enumerate(data.feature_names, start=1):
        # A step that is small against the feature would give a ratio too near 1 to read.
        spread = scaling(data.X[study.drawn(500)])[1][at - 1]
        unit = 1.0 if 0.05 < spread < 30 else 10.0 ** np.floor(np.log10(spread))
        sentences.append(
            say(
                "Raising {name} by {unit}{others} multiplies the odds of “{positive}” "
                "by e<sup>{times}{w}</sup> = <b>{ratio:.4g}</b>.",
                name=name,
                unit=f"{unit:,g}",
                others=", with the other feature fixed," * two,
                positive=positive,
                times="" if unit == 1 else f"{unit:,g}·",
                w=indexed("w", at),
                ratio=np.exp(unit * best[at]),
            )
        )
    return say(
        "<p>In the best possible fit{penalised}:</p><ul>{items}</ul>",
        penalised=" with this penalty" * bool(study.problem.l2),
        items=join(say("<li>{each}</li>", each=each) for each in sentences),
    )
