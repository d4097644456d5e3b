"""The best fit's weights as a statistics package lays them out: by name, and a set for each class but a reference."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.data.dataset import Dataset
from playground.scene.notation import class_phrase, term_names
from playground.scene.study import Study


class Term(NamedTuple):
    feature: str
    level: str = ""  # of a category, as is the reference level that it is set against
    reference: str = ""
    step: float = 1.0  # of a number: a round rise that is large enough to matter

    @property
    def name(self) -> str:
        return f"{self.feature}: {self.level}" if self.level else self.feature

    @property
    def full_name(self) -> str:
        return f"{self.name} against {self.reference}" if self.level else self.name

    @property
    def rise(self) -> str:
        return f"{self.step:,.0f}" if 1 <= self.step < 1e12 else f"{self.step:g}"


class Errors(NamedTuple):
    """What rests on the standard errors, with a row a term."""

    standard: Floats
    z: Floats
    p: Floats
    intervals: Floats


class Effects(NamedTuple):
    """One class's log-odds against the reference class, with a column a term."""

    label: int
    outcome: str  # whose odds they are, for a sentence
    history: Floats  # a row an epoch
    best: Floats | None  # None where no one set of weights is best
    errors: Errors | None


def terms(study: Study) -> list[Term]:
    """One for each weight. Powers and products go by their symbols, as in the formula."""
    if study.run.features.degree > 1:
        named = [Term(symbol) for symbol in term_names(study)[1:]]
    else:
        named = study.memo("terms", study.data, lambda: _columns(study.data))
    return [Term("intercept"), *named]


def _columns(data: Dataset) -> list[Term]:
    named = []
    for feature in data.features:
        if levels := feature.levels:
            base = levels[feature.reference]
            named += [Term(feature.name, levels[at], base) for at in feature.coded_levels]
        else:
            named.append(Term(feature.name, step=_step(data.X[:, feature.start])))
    return named


def _step(values: Floats) -> float:
    """1 where that will do. A step that is small against the feature would give a ratio too near 1 to read."""
    spread = values.std()
    if spread < 10 and (spread >= 0.3 or not spread or not (values % 1).any()):
        return 1.0
    return float(10.0 ** np.floor(np.log10(spread)))


def reference_class(study: Study) -> int:
    """Of two classes it is always class 0, as in the formula."""
    classes = study.data.classes
    return study.settings.against if classes > max(study.settings.against, 2) else 0


def effects(study: Study) -> list[Effects]:
    fit, classes = study.fit, study.data.classes
    base = reference_class(study)
    table, others = fit.against(base), [label for label in range(classes) if label != base]
    # Among redundant columns the solver's weights are one choice of many.
    best = fit.weights if fit.obstacle is None or fit.obstacle.cause == "penalty" else None

    def of(label: int) -> Effects:
        def own(weights: Floats) -> Floats:
            return weights if classes == 2 else weights[..., label] - weights[..., base]

        outcome = f"“{class_phrase(study, label)}”"
        if classes > 2:
            outcome += f" against “{class_phrase(study, base)}”"
        parts = (table.standard_errors, table.z, table.p_values, table.intervals) if table else ()
        errors = Errors(*(part[:, others.index(label)] for part in parts)) if parts else None
        return Effects(label, outcome, own(study.run.weights), None if best is None else own(best), errors)

    return [of(label) for label in others]
