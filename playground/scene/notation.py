"""How terms, weights and runs are written."""

from collections import Counter

import numpy as np

from playground.learning.features import scaling
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.training import Recipe
from playground.scene.charts import label
from playground.scene.readout import Text, join, number, say
from playground.scene.study import Points, Study

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
POWERS = ("", "", "²", "³", "⁴", "⁵", "⁶")


def indexed(letter: str, index: int) -> str:
    return letter + str(index).translate(SUBSCRIPTS)


def axis_title(study: Points, column: int) -> str:
    name, symbol = study.data.feature_names[column], indexed("x", column + 1)
    return symbol if name == symbol else f"{symbol}: {label(name)}"


def term_names(study: Study, trained: bool = False) -> list[str]:
    """1, x₁, x₂, … for the shown weights or the trained ones. A standardised x is called u."""
    features = study.run.features
    letter = "u" if features.standardized and (trained or features.degree > 1) else "x"
    return [
        "".join(indexed(letter, column + 1) + POWERS[power] for column, power in Counter(term).items()) or "1"
        for term in features.terms
    ]


def value_format(study: Points, digits: int = 6) -> str:
    """Enough digits for a feature's value: years or timestamps spend their first few on what they all share."""
    centre, spread = scaling(study.data.X[study.drawn(500)])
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
            x=indexed("x", at),
            centre=number(-centre, "+" + format_),
            spread=number(spread, f".{digits}g"),
        )
        for at, (centre, spread) in enumerate(zip(features.centre, features.spread, strict=True), start=1)
    )
    return say("Training sees {each}.", each=join(each, " and "))


def class_phrase(study: Points, label: int) -> str:
    """A class in a sentence. A file's “1” or “Yes” means little without the name of its column."""
    name, column = study.data.class_names[label], study.data.label_name
    stands_alone = name[:1].isalpha() and name.lower() not in (
        "yes",
        "no",
        "y",
        "n",
        "true",
        "false",
        "t",
        "f",
    )
    return name if stands_alone else f"{shortened(column)} = {name}"


def weight_formats(study: Study, decimals: int = 2) -> list[str]:
    """Enough decimals for each shown weight: a feature in thousands has a weight in thousandths."""
    rows = study.data.X[study.drawn(500)]
    sizes = np.abs(study.run.features.basis(rows)).mean(axis=0)
    extra = np.floor(np.log10(np.maximum(sizes, 1) * 2)).astype(int)
    return [f".{decimals + more}f" if more <= 5 else f".{decimals + 1}g" for more in extra]


def score_formula(study: Study, most: int = 6, decimals: int = 2) -> Text:
    """w₀ + w₁·x₁ + w₂·x₂ with live numbers."""
    names, formats, weights = term_names(study), weight_formats(study, decimals), study.run.weights
    most = most if len(names) <= most else most - 2
    terms = [number(weights[:, 0], formats[0])]
    for at, name in list(enumerate(names))[1:most]:
        terms.append(say("{weight}·{name}", weight=number(weights[:, at], "+" + formats[at]), name=name))
    if len(names) > most:
        terms.append(say("+ {count} more terms", count=len(names) - most))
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
