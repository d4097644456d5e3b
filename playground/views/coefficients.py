"""The table of coefficients, and a sentence for each of its terms."""

import numpy as np

from playground.analysis.reasons import why_no_inference
from playground.arrays import Floats
from playground.scene.controls import control, select
from playground.scene.effects import Effects, Term, effects, reference_class, terms
from playground.scene.notation import class_phrase, indexed, shortened, standardising
from playground.scene.readout import Text, join, number, say, table
from playground.scene.study import Study
from playground.scene.view import View
from playground.wording import listed

MORE_DIGITS = ".7g"
SMALLEST_P = 1e-300  # near where a float gives out
MOST_LISTED = 4  # features in the intercept's sentence


def coefficients(study: Study) -> View:
    named, by_class = terms(study), effects(study)
    tables = [*(_table(study, named, each) for each in by_class), _references(study)]
    if reason := why_no_inference(study.problem):
        parts = [say("<p><b>No standard errors or odds ratios.</b> {reason}</p>", reason=reason), *tables]
    else:
        parts = [*tables, _deviances(study), _in_words(study, named, by_class), _glossary(study)]
    names = {at: shortened(class_phrase(study, at)) for at in range(study.data.classes)}
    controls = [select("against", "Against", names, reference_class(study))] * (len(names) > 2)
    controls.append(control(study.settings, "digits"))
    return View("coefficients", "Coefficients", controls, body=join(parts), style="estimates")


def _table(study: Study, named: list[Term], own: Effects) -> Text:
    def cells(values: Floats, format_: str) -> list[Text]:
        return [number(value, MORE_DIGITS if study.settings.digits else format_) for value in values]

    columns = {"This epoch": cells(own.history.T, ".4g")}
    if own.best is not None:
        columns["Estimate"] = cells(own.best, ".5g")
    if own.best is not None and (errors := own.errors):
        columns["Standard error"] = cells(errors.standard, ".5g")
        columns["z value"] = cells(errors.z, ".2f")
        columns["p-value"] = [
            cell if p >= SMALLEST_P else say("&lt; {least:.1g}", least=SMALLEST_P)
            for p, cell in zip(errors.p, cells(errors.p, ".2g"), strict=True)
        ]
        if study.run.features.degree == 1:
            ratios = [
                _ratio(weight, ends, study.settings.digits)
                for weight, ends in zip(own.best, errors.intervals, strict=True)
            ]
            columns["Odds ratio"] = [ratio for ratio, _ in ratios]
            columns["95% interval"] = [ends for _, ends in ratios]
        else:
            ends = zip(*(cells(end, ".3g") for end in errors.intervals.T), strict=True)
            columns["95% interval"] = [_range(*each) for each in ends]
    names = [term.name for term in named]
    if not study.settings.tabular or study.run.features.degree > 1:  # a term is a bare symbol, such as x₁
        names = [f"{indexed('w', at)} ({name})" for at, name in enumerate(names)]
    return join([_heading(study, own), table(["", *columns], zip(names, *columns.values(), strict=True))])


def _heading(study: Study, own: Effects) -> Text:
    return say("<p><b>{outcome}</b></p>", outcome=own.outcome) if study.data.classes > 2 else Text()


def _references(study: Study) -> Text:
    categories = study.data.categories
    if not categories:
        return Text()
    levels = listed((f"{each.name} = {each.levels[each.reference]}" for each in categories), len(categories))
    return say('<p class="lp-note">Each level is set against its reference: {levels}.</p>', levels=levels)


def _range(low: Text, high: Text) -> Text:
    return say('<span class="lp-range">{low} to {high}</span>', low=low, high=high)


def _ratio(weight: float, ends: Floats, more_digits: bool = False) -> tuple[Text, Text]:
    """An odds ratio and its interval, with digits enough to tell them from 1 and from one another."""
    digits = int(np.clip(2 - np.floor(np.log10(ends[1] - ends[0])), 3, 12)) + 4 * more_digits
    if np.abs(ends).min() < 0.005 * 10.0 ** (3 - digits):  # an end would be rounded to 1
        digits += 1
    ratio, low, high = (_exp(each, digits) for each in (weight, *ends))
    return ratio, _range(low, high)


def _exp(power: float, digits: int) -> Text:
    """A feature such as the year gives an intercept whose odds no float can hold."""
    if abs(power) < 700:
        value = np.exp(power)
        decimals = digits - 1 - int(np.floor(np.log10(value)))  # unlike "g", they keep a last 0
        return number(value, f".{decimals}f" if value >= 1e-4 and decimals >= 0 else f".{digits}g")
    return say("e<sup>{power:.5g}</sup>", power=power)


def _deviances(study: Study) -> Text:
    fit, format_ = study.fit, MORE_DIGITS if study.settings.digits else ".2f"
    return say(
        '<p><span class="lp-figure">Deviance <b>{deviance}</b></span> '
        '<span class="lp-figure">Null deviance <b>{null}</b></span> '
        '<span class="lp-figure">AIC <b>{aic}</b></span> '
        '<span class="lp-figure">on {count} {points}</span></p>',
        deviance=number(fit.deviance, format_),
        null=number(fit.null_deviance, format_),
        aic=number(fit.aic or np.nan, format_),
        count=f"{fit.counts.sum():,}",
        points="training points" if study.data.test.any() else "points",
    )


def _in_words(study: Study, named: list[Term], by_class: list[Effects]) -> Text:
    """These describe the data, so they come from the best fit, wherever the run has got to."""
    if study.run.features.degree > 1:
        return say(
            "<p>A feature is in several terms at this degree, so no one weight is its odds ratio. "
            "Set the Polynomial degree to 1 to read them. {defined}</p>",
            defined=standardising(study, 4),
        )
    others = len(study.data.features) - 1
    return say(
        "<p>In the best fit{held}:</p><ul>{items}</ul>",
        held=f", with the other feature{'s' * (others > 1)} held equal" * bool(others),
        items=join(
            say("<li>{each}</li>", each=each) for own in by_class for each in _sentences(study, named, own)
        ),
    )


def _sentences(study: Study, named: list[Term], own: Effects) -> list[Text]:
    assert own.best is not None
    assert own.errors
    sentences = []
    for term, weight, ends in list(zip(named, own.best, own.errors.intervals, strict=True))[1:]:
        ratio, interval = _ratio(term.step * weight, term.step * ends)
        change = f"Raising {term.feature} by {term.rise}"
        if term.level:
            change = f"Changing {term.feature} from {term.reference} to {term.level}"
        sentences.append(
            say(
                "{change} multiplies the odds of {outcome} by <b>{ratio}</b> ({interval}).{doubt}",
                change=change,
                outcome=own.outcome,
                ratio=ratio,
                interval=interval,
                doubt=" This data cannot tell whether they rise or fall." * bool(ends[0] <= 0 <= ends[1]),
            )
        )
    odds, interval = _ratio(own.best[0], own.errors.intervals[0])
    baseline = "Where {origin}, the odds of {outcome} are <b>{odds}</b> to 1 ({interval})."
    return [
        *sentences,
        say(baseline, origin=_origin(study), outcome=own.outcome, odds=odds, interval=interval),
    ]


def _origin(study: Study) -> str:
    """The case that the intercept describes."""
    features = study.data.features
    if len(features) <= MOST_LISTED:
        return listed(
            f"{each.name} is {each.levels[each.reference] if each.levels else 0}" for each in features
        )
    kinds = ("every number is 0", "every category is at its reference level")
    return listed(kinds[kind] for kind in sorted({bool(each.levels) for each in features}))


def _glossary(study: Study) -> Text:
    return say(
        '<p class="lp-note">The estimate is the best fit’s weight, and its standard error is how much it would vary '
        "from sample to sample. The z value is the one divided by the other. The p-value is the chance of a z value "
        "so far from 0 if the true weight were 0. {ratio}</p>",
        ratio=say(
            "The table’s odds ratio is e<sup>w</sup>, for a rise of 1; the intercept’s is the odds themselves. "
            "Brackets hold 95% intervals."
        )
        if study.run.features.degree == 1
        else "",
    )
