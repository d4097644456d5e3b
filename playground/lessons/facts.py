"""What a lesson can quote and check: named numbers, read from a run. docs/lessons.md lists them."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from playground.analysis import metrics, rules
from playground.analysis.diagnosis import Verdict
from playground.analysis.problem import Problem
from playground.learning import bernoulli
from playground.learning.model import logit, sigmoid
from playground.learning.softmax import softmax
from playground.lessons.dials import Dials, LessonStudy
from playground.lessons.variants import (
    BANDS,
    dialled_scores,
    drawn_labels,
    first_feature,
    log_probabilities,
    scaled,
    signed,
    with_outlier,
)
from playground.settings.kinds import Flag, Number
from playground.settings.settings import MAX_PINS, Settings
from playground.settings.spec import Declared
from playground.views.step import next_update

Fact = Callable[[LessonStudy], Any]  # None where the run has no such number
SCOPES = ("before", *(f"pin{at + 1}" for at in range(MAX_PINS)))


def _final_scores(study: LessonStudy) -> tuple[Any, Any]:
    return study.design() @ study.run.trained[-1], study.data.training_rows[1]


def _confusion(study: LessonStudy) -> metrics.Confusion:
    return metrics.confusion(*_final_scores(study), study.level)


def _auc(study: LessonStudy) -> float:
    z, y = _final_scores(study)
    return metrics.roc(z[None], y)[2][0]


def _settled_at(study: LessonStudy) -> float:
    since = study.diagnosis.since[-1]
    return since if since >= 0 else np.inf


def _last_move(study: LessonStudy) -> int:
    moved = np.flatnonzero(np.diff(study.run.trained, axis=0).any(axis=1))
    return int(moved.max(initial=-1)) + 1


def _largest_term(study: LessonStudy) -> int:
    return 1 + int(np.abs(study.run.trained[-1, 1:]).argmax())


def _best_length(study: LessonStudy) -> float | None:
    best = study.fit.trained
    return None if best is None else metrics.lengths(best[None])[0]


def _share(classes: int, label: int) -> Fact:
    return lambda study: softmax(dialled_scores(study, classes))[label]


def _own_p(study: LessonStudy) -> float:
    row = study.picked or 0
    return float(study.probabilities(study.data.X[[row]])[0, 0, study.data.y[row]])


def _meeting_p(study: LessonStudy) -> float | None:
    """The highest probability at the place where three planes over two features meet."""
    W = study.run.weights[-1]
    if W.shape != (3, 3) or study.data.X.shape[1] != 2:
        return None
    leads = (W[:, 1:] - W[:, :1]).T
    place = np.linalg.lstsq(leads[:, 1:], -leads[:, 0])[0]
    return float(study.probabilities(place[None])[-1].max())


def _line(study: LessonStudy) -> rules.Rule:
    return rules.straight_rule(*with_outlier(study))


def _curve(study: LessonStudy) -> rules.Rule:
    return rules.curved_rule(*with_outlier(study))


def _band_shares(study: LessonStudy) -> Any:
    return metrics.ratio(*rules.band_counts(*first_feature(study), BANDS))


def _part(whole: Callable[[LessonStudy], Any], name: str) -> Fact:
    return lambda study: getattr(whole(study), name)


def _weight(epoch: int, at: int) -> Fact:
    return lambda study: study.run.weights[epoch, at] if at < study.run.weights.shape[1] else None


def _of_fit(name: str, at: int, *end: int) -> Fact:
    def fact(study: LessonStudy) -> Any:
        values = getattr(study.fit, name) if study.data.classes == 2 else None
        return None if values is None or at >= len(values) else values[(at, *end)]

    return fact


def _case_value(at: int) -> Fact:
    return lambda study: study.settings.case[at] if at < len(study.settings.case) else None


def _case_p(study: LessonStudy) -> Any:
    if study.case is None or study.fit.weights is None or study.data.classes > 2:
        return None
    return study.fit.predict(study.case[None])[0]


def _case_end(end: int) -> Fact:
    def fact(study: LessonStudy) -> Any:
        if study.case is None or study.data.classes > 2:
            return None
        ends = study.fit.predict_interval(study.case[None])
        return None if ends is None else ends[0, end]

    return fact


def _first_step(part: str, at: int) -> Fact:
    def fact(study: LessonStudy) -> float | None:
        y = study.data.training_rows[1].astype(float)
        values = getattr(next_update(study, study.design(), y, 0), part)
        return values[at] if values.ndim == 1 and at < len(values) else None

    return fact


def _verdict_is(verdict: Verdict) -> Fact:
    return lambda study: study.diagnosis.verdicts[-1] == verdict


def _tried(which: str, name: str) -> Fact:
    def fact(study: LessonStudy) -> float | None:
        tried = getattr(study.comparison, which) if study.comparison and study.comparison.done else None
        return getattr(tried, name) if tried else None

    return fact


def _useless_kept(study: LessonStudy) -> int:
    real = study.data.X.shape[1] - study.settings.useless * study.settings.generated
    useless = [max(term, default=0) >= real for term in study.run.features.terms]
    return int(np.count_nonzero(study.run.trained[-1, useless]))


AT_ONCE: dict[str, Fact] = {
    # The data
    "points": lambda s: len(s.data.training_rows[1]),
    "ones": lambda s: s.data.training_rows[1].sum(),
    "near_mean": lambda s: np.mean(np.abs(s.data.y - s.data.y.mean()) <= 0.25),
    "terms": lambda s: s.run.weights.shape[1],
    "spread1": lambda s: s.data.X[:, 0].std(),
    "spread2": lambda s: None if s.one_feature else s.data.X[:, 1].std(),
    # The start
    **{f"w{at}": _weight(0, at) for at in range(3)},
    **{f"gradient{at}": _first_step("slope", at) for at in range(3)},
    **{f"next_w{at}": _first_step("new", at) for at in range(3)},
    "start_loss": lambda s: s.run.loss[0],
    "start_accuracy": lambda s: s.run.accuracy[0],
    "likelihood": lambda s: bernoulli.likelihood(log_probabilities(s)),
    "log_likelihood": lambda s: log_probabilities(s).sum(),
    "point_y": lambda s: s.data.y[s.picked or 0],
    "point_z": lambda s: s.point_score(s.picked or 0)[0],
    "point_p": lambda s: sigmoid(s.point_score(s.picked or 0))[0],
    "point_push": lambda s: s.point_push(s.picked or 0)[0],
    "own_p": _own_p,
    # The best fit
    "best_loss": lambda s: s.fit.objective,
    "best_length": _best_length,
    "rate_limit": lambda s: s.fit.rate_limit,
    **{f"best_w{at}": _of_fit("weights", at) for at in range(3)},
    **{f"error{at}": _of_fit("standard_errors", at) for at in range(3)},
    **{f"p_value{at}": _of_fit("p_values", at) for at in range(3)},
    **{f"low{at}": _of_fit("intervals", at, 0) for at in range(3)},
    **{f"high{at}": _of_fit("intervals", at, 1) for at in range(3)},
    # The "?" case, under the best fit
    **{f"case{at + 1}": _case_value(at) for at in range(2)},
    "case_p": _case_p,
    "case_low": _case_end(0),
    "case_high": _case_end(1),
    # What the dials vary
    "cut_wrong": lambda s: len(rules.cut_at(s.dials.hours).wrong(*first_feature(s))),
    "cut_loss": lambda s: rules.cut_at(s.dials.hours, s.dials.k).loss(*first_feature(s)),
    "fewest_wrong": lambda s: rules.fewest_wrong(*first_feature(s)),
    "fitted_p": lambda s: sigmoid(rules.curved_rule(*first_feature(s)).score(np.array(s.dials.hours))),
    "mixed_bands": lambda s: np.sum(_band_shares(s) % 1 > 0),
    "band_rise": lambda s: _band_shares(s)[-1] - _band_shares(s)[0],
    "line_cut": _part(_line, "cut"),
    "curve_cut": _part(_curve, "cut"),
    "line_wrong": lambda s: len(_line(s).wrong(*with_outlier(s))),
    "curve_wrong": lambda s: len(_curve(s).wrong(*with_outlier(s))),
    "line_lowest": lambda s: _line(s).score(with_outlier(s)[0]).min(),
    "line_highest": lambda s: _line(s).score(with_outlier(s)[0]).max(),
    "share_of_two": _share(2, 1),
    **{f"share{label}": _share(3, label) for label in range(3)},
    "mean_drawn": lambda s: drawn_labels(s).mean(),
    "scaled_loss": lambda s: scaled(s).run.loss[0],
    "scaled_accuracy": lambda s: scaled(s).run.accuracy[0],
}
# These are missing until training has ended.
AT_THE_END: dict[str, Fact] = {
    **{f"last_w{at}": _weight(-1, at) for at in range(3)},
    "first_loss": lambda s: s.run.loss[min(1, s.run.last)],
    "loss": lambda s: s.run.loss[-1],
    "test_loss": lambda s: None if s.run.test_loss is None else s.run.test_loss[-1],
    "test_accuracy": lambda s: None if s.run.test_accuracy is None else s.run.test_accuracy[-1],
    "gap": lambda s: s.diagnosis.gap[-1],
    "late_gap": lambda s: s.diagnosis.gap[-10:].max(),
    "rises": lambda s: np.sum(np.diff(s.run.objective) > 1e-9),
    "settled_at": _settled_at,
    "last_move": _last_move,
    "length": lambda s: metrics.lengths(s.run.trained)[-1],
    "zeros": lambda s: np.sum(s.run.trained[-1, 1:] == 0),
    "useless_kept": _useless_kept,
    "largest_term": _largest_term,
    "largest_weight": lambda s: s.run.weights[-1, _largest_term(s)],
    **{verdict.name.lower(): _verdict_is(verdict) for verdict in Verdict if verdict != Verdict.START},
    "accuracy": lambda s: np.mean(s.calls(s.data.training_rows[0], np.s_[-1:]) == s.data.training_rows[1]),
    "meeting_p": _meeting_p,
    **{name: _part(_confusion, name) for name in (*metrics.Confusion._fields, "precision", "recall")},
    "auc": _auc,
    "signed_loss": lambda s: signed(s).run.loss[-1],
    "signed_accuracy": lambda s: signed(s).run.accuracy[-1],
}
# These are of best fits, and are missing until cross-validation has ended.
CROSS_VALIDATED: dict[str, Fact] = {
    "fit_loss": _tried("current", "training_loss"),
    "cv_loss": _tried("current", "held_out_loss"),
    "cv_spread": _tried("current", "spread"),
    "lowest_cv_loss": _tried("lowest", "held_out_loss"),
    "lowest_cv_spread": _tried("lowest", "spread"),
    "lowest_cv_at": _tried("lowest", "value"),
}
MEASURED = AT_ONCE | AT_THE_END | CROSS_VALIDATED
# These speak of one score or of class 1, and are missing among more classes.
OF_TWO_CLASSES = re.compile(
    r"ones|near_mean|(last_)?w\d|(log_)?likelihood|point_(z|p|push)|(cut|line|curve|scaled|signed)_.*|fewest_wrong"
    r"|fitted_p|mixed_bands|band_rise|largest_.*|precision|recall|caught|missed|false_alarms|cleared|auc"
)


def _numeric(group: type[Declared], of: Callable[[LessonStudy], Declared]) -> dict[str, Fact]:
    return {
        name: _part(of, name) for name, spec in group.specs().items() if isinstance(spec.kind, Number | Flag)
    }


FACTS = MEASURED | _numeric(Settings, lambda s: s.settings) | _numeric(Dials, lambda s: s.dials)
FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "abs": np.abs,
    "log": np.log,
    "exp": np.exp,
    "sigmoid": sigmoid,
    "logit": logit,
    "odds": bernoulli.odds,
    "slope": bernoulli.sigmoid_slope,
}


class Facts:
    """Looks up `loss`, `before.loss` or `pin1.loss`. A number that does not exist is NaN."""

    def __init__(self, study: LessonStudy | None, before: LessonStudy | None) -> None:
        self._study, self._before = study, before
        self.ready = all(
            each
            and all(run.stopped for run in (each.run, *each.pinned))
            and (each.comparison is None or each.comparison.done)
            for each in (study, before)
        )

    def __call__(self, name: str) -> float:
        scope, _, fact = name.rpartition(".")
        study = self._scope(scope)
        if study is None or (fact in AT_THE_END and not study.run.stopped):
            return np.nan
        if study.data.classes > 2 and OF_TWO_CLASSES.fullmatch(fact):
            return np.nan
        value = FACTS[fact](study)
        return np.nan if value is None else float(value)

    def _scope(self, scope: str) -> LessonStudy | None:
        study = self._study
        if scope == "before":
            return self._before
        if study is None or not scope:
            return study
        at = SCOPES.index(scope) - 1
        if at >= len(study.pinned):
            return None
        run = study.pinned[at]
        return replace(
            study,
            run=run,
            pinned=(),
            comparison=None,
            settings=study.settings.of_pin(study.settings.pins[at]),
            problem=Problem.of(study.data, run.recipe),
        )
