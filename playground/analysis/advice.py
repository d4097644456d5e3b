"""Advice that has been tried: a change is only recommended once a run with it has done better."""

import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from playground.analysis.curves import curve_degree
from playground.analysis.diagnosis import Verdict
from playground.analysis.problem import Problem
from playground.analysis.symptoms import rate_limit
from playground.analysis.trial import (
    RESTLESS,
    SLOW,
    Trial,
    Trier,
    at_rates,
    cost,
    surely,
)
from playground.analysis.validation import held_out_losses
from playground.arrays import Floats
from playground.caching import cached
from playground.errors import InputError
from playground.learning.training import Recipe, Run
from playground.pausing import Pausing, Resumable

CONTENT = {Verdict.START, Verdict.SETTLING, Verdict.CONVERGED, Verdict.PERCEPTRON_STOPPED}  # no complaint

SAMPLE_ROWS = 4000  # on more rows than this, changes are tried on a sample, and the best on them all
SEARCH_BUDGET = 1.0  # in the seconds of `cost`, for each kind of change
CHECK_BUDGET = 10.0  # for one run on all the rows

EPOCHS = (20, 50, 100, 300, 500, 1000, 2000, 5000, 10_000)
LONG_RUN = 2000  # epochs are raised to this, or fivefold, and no further: another optimizer is better then
PENALTIES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
VISIBLE_PENALTIES = (0.01, 0.1)  # against separation: strong enough to see the weights level off
SAFE_SHARE = 0.25  # of the rate limit, which leaves room for the steeper slopes on the way down
USUAL_RATE = 0.5  # where to look first when there is no limit
GREAT_HELP, SOME_HELP = 0.25, 0.9  # the share of the gap that is left
MOST_OF_THE_GAIN = 0.8  # a lower degree is preferred if it gains this share of what the curve does


class Advice(NamedTuple):
    label: str  # the button's text
    changes: dict[str, Any]  # fields of Recipe


class AdviceSearch(Resumable):
    """The search for advice on a finished run, a little at a time like `Training`.

    `start_for(recipe)` gives the start in the units of a run trained by `recipe`.
    """

    def __init__(self, problem: Problem, run: Run, start_for: Callable[[Recipe], Floats]) -> None:
        self._problem, self._run, self._start_for = problem, run, start_for
        self.diagnosis = diagnosis = problem.diagnose(run)
        self._verdict, self._gap = Verdict(diagnosis.verdicts[-1]), diagnosis.gap[-1]
        self.advice: Advice | None = None
        self.complaint = self._verdict not in CONTENT
        super().__init__(self._search())
        self.done = not self.complaint

    def advance(self, should_pause: Callable[[], bool] = lambda: False) -> None:
        """Search until done or `should_pause()`, which is asked after every few steps."""
        if not self.done:
            self._trier.should_pause = should_pause
            super().advance(should_pause)

    @cached
    def _trier(self) -> Trier:
        return Trier(self._problem.data.training_sample(SAMPLE_ROWS), self._start_for)

    def _search(self) -> Pausing[None]:
        remedy = {
            Verdict.SEPARABLE: self._penalise,
            Verdict.OVERFITTING: self._simplify,
            Verdict.CURVE_FITS_BETTER: self._curve,
        }.get(self._verdict, self._train_better)
        if recipe := (yield from remedy()):
            self.advice = describe(self._run.recipe, recipe)

    def _train_better(self) -> Pausing[Recipe | None]:
        """The first change that cures the run; or else one that helps greatly; or else another optimizer."""
        recipe = self._run.recipe
        if self._verdict != Verdict.PERCEPTRON_NEVER_SETTLES:
            for recipes in self._adjustments():
                if cure := (yield from self._cure(recipes)):
                    return cure
        if recipe.method.hard_threshold:  # its loss means little, so only a cure will do
            self._trier.tried.clear()
            if cure := (yield from self._cure(self._rates(replace(recipe, optimizer=Recipe.optimizer)))):
                return cure
        if helpful := (yield from self._closest(GREAT_HELP * self._gap)):
            return helpful
        cure = yield from self._cure(surely(recipe))
        return cure or (yield from self._closest(SOME_HELP * self._gap))

    def _adjustments(self) -> Iterator[list[Recipe]]:
        """Each kind of change that keeps the optimizer, the most instructive first."""
        recipe, rate = self._run.recipe, self._run.recipe.learning_rate
        # The button must not contradict the sentence beside it.
        low, high = rate if self._verdict in SLOW else 0, rate if self._verdict in RESTLESS else math.inf
        yield [each for each in self._rates(recipe, low, high) if each != recipe]
        if not recipe.standardize:
            yield self._rates(replace(recipe, standardize=True))
        if recipe.batch_size:
            yield self._rates(replace(recipe, batch_size=None))
        if self._verdict not in RESTLESS:
            most = max(LONG_RUN, 5 * recipe.epochs)
            yield [replace(recipe, epochs=epochs) for epochs in EPOCHS if recipe.epochs < epochs <= most]

    def _curve(self) -> Pausing[Recipe | None]:
        """The lowest degree that bends enough, at a rate that suits it."""
        recipe, highest = self._run.recipe, curve_degree(self._problem.fit)
        for degree in range(recipe.degree + 1, highest + 1):
            curved = replace(recipe, degree=degree)
            try:
                gain = self._best_loss(recipe) - self._best_loss(curved)
            except InputError:
                curved, gain = replace(curved, standardize=True), self._problem.curve_gain
            if degree == highest or gain >= MOST_OF_THE_GAIN * self._problem.curve_gain:
                break
        for each in dict.fromkeys([curved, replace(curved, standardize=True)]):
            if cure := (yield from self._cure([each, *self._rates(each)])):
                return cure
        return (yield from self._closest(GREAT_HELP * gain)) or (yield from self._cure(surely(curved)))

    def _best_loss(self, recipe: Recipe) -> float:
        return self._trier.problem(replace(recipe, l2=0.0, l1=0.0)).fit.loss

    def _penalise(self) -> Pausing[Recipe | None]:
        """Any penalty gives a finite optimum. Prefer one that the run reaches."""
        return (yield from self._reach([replace(self._run.recipe, l2=l2) for l2 in VISIBLE_PENALTIES]))

    def _simplify(self) -> Pausing[Recipe | None]:
        """The lower degree or the higher penalty that does best on folds of the training rows."""
        recipe = self._run.recipe
        lower = [replace(recipe, degree=degree) for degree in range(1, recipe.degree)]
        penalised = [replace(recipe, l2=l2) for l2 in PENALTIES if l2 > recipe.l2]
        if recipe.l1 or self._problem.data.X.shape[1] > 2:  # of many features, some may be worth dropping
            penalised += [replace(recipe, l1=l1) for l1 in PENALTIES if l1 > recipe.l1]
        rows, held_out = self._problem.rows(SAMPLE_ROWS), {}
        for each in (recipe, *lower, *penalised):
            held_out[each] = (yield from held_out_losses(rows, *each.posed)).sum()
        best = min(held_out, key=held_out.__getitem__)
        return None if best == recipe else (yield from self._reach([best]))

    def _reach(self, models: list[Recipe]) -> Pausing[Recipe | None]:
        """One of these other models, with as little else changed as lets the run reach its optimum."""
        at_other_rates = [each for model in models for each in self._rates(model)]
        for recipes in (models, at_other_rates, surely(models[0])):
            if trial := (yield from self._trier.first(recipes, lambda trial: trial.arrived, SEARCH_BUDGET)):
                return trial.recipe
        return None

    def _rates(self, recipe: Recipe, low: float = 0, high: float = math.inf) -> list[Recipe]:
        """The recipe at each rate that could settle, the likeliest first."""
        inertia = recipe.method.inertia
        try:
            limit = rate_limit(inertia, self._trier.problem(recipe).fit)
        except InputError:
            return []
        steps = len(self._trier.data.y) / (recipe.batch_size or len(self._trier.data.y))
        likeliest = SAFE_SHARE * limit * (1 - (inertia or 0)) if limit < math.inf else USUAL_RATE
        return at_rates(recipe, likeliest / steps, low, min(high, limit))

    def _cure(self, recipes: list[Recipe]) -> Pausing[Recipe | None]:
        """The first that arrives at a lower loss, and without swinging about on the way if any does so."""
        before = len(self._trier.tried)

        def cures(trial: Trial) -> bool:
            return trial.arrived and (self._sampled or trial.loss < self._run.loss[-1])

        smooth = yield from self._trier.first(
            recipes, lambda trial: cures(trial) and trial.smooth, SEARCH_BUDGET
        )
        return (yield from self._confirm(smooth or next(filter(cures, self._trier.tried[before:]), None)))

    def _closest(self, most_gap: float) -> Pausing[Recipe | None]:
        """The trial so far that ended nearest to its optimum, if within `most_gap`. More epochs must cure."""
        helpful = [
            trial
            for trial in self._trier.tried
            if trial.gap < most_gap
            and trial.verdict not in RESTLESS
            and trial.recipe.epochs == self._run.recipe.epochs
            and (self._sampled or trial.loss < self._run.loss[-1])
        ]
        return (yield from self._confirm(min(helpful, key=lambda trial: trial.gap, default=None)))

    @property
    def _sampled(self) -> bool:
        return len(self._trier.data.y) < len(self._problem.data.training_rows[1])

    def _confirm(self, trial: Trial | None) -> Pausing[Recipe | None]:
        """What helped on a sample must also lower the loss on all the rows."""
        if trial is None or not self._sampled:
            return trial.recipe if trial else None
        if cost(trial.recipe, self._problem.data) > CHECK_BUDGET:
            return None
        try:
            run = (yield from self._trier.train(trial.recipe, self._problem.data)).run
        except InputError:
            return None
        return trial.recipe if run.loss[-1] < self._run.loss[-1] else None


def describe(old: Recipe, new: Recipe) -> Advice:
    """The button that turns `old` into `new`."""
    changes = {name: value for name, value in asdict(new).items() if value != getattr(old, name)}
    rate, epochs = f"rate {new.learning_rate:g}", f"{new.epochs:,} epochs"
    # How each change is said when it leads the label, and when it follows another.
    phrases = {
        "degree": (f"Try degree {new.degree}", ""),
        "l2": (f"Try L2 penalty {new.l2:g}", ""),
        "l1": (f"Try L1 penalty {new.l1:g}", f"with L1 penalty {new.l1:g}"),
        "standardize": ("Standardise", "standardised"),
        "optimizer": (f"Switch to {new.method.label}", f"by {new.method.label}"),
        "batch_size": ("Use the full batch", "at full batch"),
        "learning_rate": (f"Try {rate}", f"at {rate}"),
        "epochs": (f"Go on to {epochs}", f"for {epochs}"),
    }
    changes = {name: value for name, value in changes.items() if name not in new.method.ignores}
    first, *rest = (phrases[name] for name in phrases if name in changes)
    # A setting that the old optimizer ignored may hold any value, so it is set to the one that was tried.
    woken = {name: getattr(new, name) for name in old.method.ignores if name not in new.method.ignores}
    return Advice(", ".join([first[0], *(phrase[1] for phrase in rest)]), changes | woken)
