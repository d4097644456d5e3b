"""How terms, weights and runs are written."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Mask
from playground.data.dataset import SUBSCRIPTS
from playground.data.feature import Feature
from playground.learning.features import scaling
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.training import Recipe
from playground.scene.charts import label
from playground.scene.readout import Text, choose, join, number, say
from playground.scene.study import Points, Study

FORMULA_LETTERS = 60  # about as many as fit on its line
POWERS = ("", "", "²", "³", "⁴", "⁵", "⁶")
ANSWERS = ("yes", "no", "y", "n", "true", "false", "t", "f")


def indexed(letter: str, index: int) -> str:
    return letter + str(index).translate(SUBSCRIPTS)


def symbol(study: Points, feature: Feature) -> str:
    """x₁ or x₂ for a number, where the axes can tell what that stands for. Otherwise the feature's name."""
    if feature.levels or len(study.data.features) > 2 or study.data.X.shape[1] > 2:
        return shortened(feature.name)
    return indexed("x", feature.start + 1)


def axis_title(study: Points, axis: int) -> str:
    feature = study.slice.features[axis]
    letter = symbol(study, feature)
    return label(feature.name if letter == shortened(feature.name) else f"{letter}: {feature.name[:40]}")


def level_ticks(feature: Feature) -> list[tuple[int, str]]:
    """Where each of a category's levels stands on an axis, and its name."""
    return [(at, shortened(name, 12)) for at, name in enumerate(feature.levels)]


def column_symbols(study: Points) -> list[str]:
    """For each column of X. A level's is [Sex = male], which is 1 where that is true and 0 elsewhere."""
    return [
        name
        for feature in study.data.features
        for name in [
            f"[{shortened(feature.name, 16)} = {shortened(feature.levels[at], 16)}]"
            for at in feature.coded_levels
        ]
        or [symbol(study, feature)]
    ]


def term_names(study: Study, trained: bool = False) -> list[str]:
    """1, x₁, x₂, … for the shown weights or the trained ones. A standardised x is called u.

    They may hold a user's own text.
    """
    features, names = study.run.features, column_symbols(study)
    if features.standardized and (trained or features.degree > 1):
        names = [indexed("u", at + 1) for at in range(len(names))]
    times = "·" * any(len(name) > 3 for name in names)
    return [
        times.join(names[column] + POWERS[power] for column, power in Counter(term).items()) or "1"
        for term in features.terms
    ]


def value_text(feature: Feature, value: float) -> str:
    """A level's name, or a number as it would be typed."""
    return feature.levels[int(value)] if feature.levels else f"{value:.15g}"


def value_format(study: Points, digits: int = 6) -> str:
    """Enough digits for a feature's value: years or timestamps spend their first few on what they all share."""
    centre, spread = scaling(study.data.X[study.sample(500)])
    shared = int(np.log10(max(1, *np.abs(centre) / spread)))
    return f".{min(digits + shared, 16)}g"


def standardising(study: Study, digits: int = 6) -> Text:
    """The sentence that defines u, or nothing if the features are trained as they are."""
    features, format_ = study.run.features, value_format(study, digits)
    if not features.standardized:
        return Text()
    each = (
        say(
            "{u} = ({x} {centre}) / {spread}",
            u=indexed("u", at),
            x=name,
            centre=number(-centre, "+" + format_),
            spread=number(spread, f".{digits}g"),
        )
        for at, (name, centre, spread) in enumerate(
            zip(column_symbols(study), features.centre, features.spread, strict=True), start=1
        )
    )
    return say("Training sees {each}.", each=join(each, " and " if len(features.centre) == 2 else ", "))


def class_phrase(study: Points, label: int) -> str:
    """A class in a sentence. A file's “1” or “Yes” means little without the name of its column."""
    name, column = study.data.class_names[label], study.data.label_name
    stands_alone = all(each[:1].isalpha() and each.lower() not in ANSWERS for each in study.data.class_names)
    return name if stands_alone else f"{shortened(column)} = {name}"


class Weight(NamedTuple):
    symbol: str
    term: str  # empty for an intercept
    format: str


def listed_weights(study: Study, trained: bool = False) -> list[Weight]:
    """In the order of `Model.flat`."""
    owners = [f" of {shortened(class_phrase(study, label), 12)}" for label in range(study.columns)]
    terms = list(zip(["", *term_names(study, trained)[1:]], weight_formats(study), strict=True))
    return [
        Weight(indexed("w", at) + owner * (len(owners) > 1), *each)
        for owner in owners
        for at, each in enumerate(terms)
    ]


def weight_formats(study: Study, decimals: int = 2) -> list[str]:
    """Enough decimals for each shown weight: a feature in thousands has a weight in thousandths."""
    sizes = np.abs(study.basis(study.data.X[study.sample(500)])).mean(axis=0)
    extra = np.floor(np.log10(np.maximum(sizes, 1) * 2)).astype(int)
    return [f".{decimals + more}f" if more <= 5 else f".{decimals + 1}g" for more in extra]


def fading(study: Study, term: Text, zero: Mask) -> Text:
    """`term`, faint at the epochs at which an L1 penalty has removed it."""
    faint = say('<span class="lp-zero">{term}</span>', term=term)
    return choose(zero.astype(np.uint8), [term, faint]) if study.run.recipe.l1 else term


def score_formula(study: Study, weights: Floats, most: int = 6, decimals: int = 2) -> Text:
    """w₀ + w₁·x₁ + w₂·x₂ with live numbers, from one score's weights at every epoch."""
    names, formats = term_names(study), weight_formats(study, decimals)
    # Where features go by their names, fewer terms fit.
    letters = [len(name) + 6 + int(format_[1:-1]) for name, format_ in zip(names, formats, strict=True)]
    fitting = (np.cumsum(letters) <= FORMULA_LETTERS) | (max(map(len, column_symbols(study))) <= 3)
    most = most if len(names) <= most and fitting.all() else max(2, min(most - 2, int(fitting.sum()) - 1))
    terms = [number(weights[:, 0], formats[0])]
    for at, name in list(enumerate(names))[1:most]:
        term = say("{weight}·{name}", weight=number(weights[:, at], "+" + formats[at]), name=name)
        terms.append(fading(study, term, weights[:, at] == 0))
    if len(names) > most:
        rest = say("+ {count} more term{s}", count=len(names) - most, s="s" * (len(names) > most + 1))
        terms.append(fading(study, rest, np.count_nonzero(weights[:, most:], axis=1) == 0))
    return join(terms, " ")


def describe_recipe(recipe: Recipe) -> dict[str, str]:
    optimizer, penalties = OPTIMIZERS[recipe.optimizer], {"L2": recipe.l2, "L1": recipe.l1}
    return {
        "optimizer": optimizer.label,
        "rate": "" if "learning_rate" in optimizer.ignores else f"rate {recipe.learning_rate:g}",
        "batch": f"batch {recipe.batch_size}" if recipe.batch_size else "full batch",
        "penalty": " + ".join(f"{name} {size:g}" for name, size in penalties.items() if size) or "no penalty",
        "degree": f"degree {recipe.degree}",
        "standardize": "standardised" if recipe.standardize else "not standardised",
    }


def pin_name(at: int) -> str:
    return f"Pinned {at + 1}"


def shortened(name: str, most: int = 24) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"


def difference(pinned: Recipe, live: Recipe) -> str:
    """Just what sets a pinned run apart."""
    ours = describe_recipe(live)
    differing = [text for name, text in describe_recipe(pinned).items() if text and text != ours[name]]
    return ", ".join(differing) or "same as the live run"
