"""From settings to data and runs, reusing whatever a change leaves as it was."""

import inspect
from collections.abc import Callable, Hashable
from dataclasses import fields, replace
from typing import Any, TypeVar, cast
from weakref import WeakSet

import numpy as np

from playground.analysis.advice import AdviceSearch
from playground.analysis.comparison import Comparison
from playground.analysis.problem import Problem, terms_of, training_on
from playground.analysis.selection import Sweep, Varied, usual_values
from playground.analysis.unused import Savings
from playground.data.bundled import load_bundled
from playground.data.dataset import Dataset
from playground.data.generated import generate
from playground.data.limits import ON_PAGE
from playground.data.moves import moved
from playground.data.sketch import Sketch
from playground.engine.start import start_key, start_weights
from playground.errors import InputError
from playground.learning.training import Training
from playground.settings.settings import DATA, SPECS, Settings

T = TypeVar("T")
Search = AdviceSearch | Sweep | Savings
# The setting called classes chooses among a bundled table's, and is not the generator's count.
GENERATOR_TAKES = inspect.signature(generate).parameters.keys() - {"classes"}


def _most_terms(data: Dataset) -> int:
    return min(ON_PAGE.terms, ON_PAGE.cells // len(data.y))


def _check_terms(data: Dataset, degree: int, remedy: str) -> None:
    terms, most = terms_of(data, degree), _most_terms(data)
    if terms > most:
        raise InputError(
            f"At degree {degree} these features make {terms:,} terms, and the limit for this data is {most}. "
            f"{remedy}, or tick fewer features."
        )


class Runs:
    """A cache of one visitor's data and runs."""

    def __init__(self) -> None:
        self._wanted: dict[Hashable, Any] = {}
        self._earlier: dict[Hashable, Any] = {}
        self._failed: WeakSet[Training | Search] = WeakSet()

    def _kept(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._wanted:
            self._wanted[key] = self._earlier.pop(key) if key in self._earlier else make()
        return self._wanted[key]

    def keep_only(self, ask: Callable[[], object]) -> None:
        """Drop all that `ask` does not ask for."""
        self._earlier, self._wanted = self._wanted, {}
        try:
            ask()
        finally:
            self._earlier = {}

    def data(self, settings: Settings, own: Dataset | Sketch | None) -> Dataset:
        if own is not None:
            return self._kept((own, settings.test), lambda: own.hold_out(settings.test))
        if settings.moved:
            unmoved = self.data(replace(settings, moved=()), None)
            return self._kept((unmoved, settings.moved), lambda: moved(unmoved, settings.moved))
        if not settings.generated:
            chosen = settings.source, settings.columns, settings.classes
            return self._kept((chosen, settings.test), lambda: load_bundled(*chosen).hold_out(settings.test))
        options = {name: value for name, value in settings.of_scope(DATA).items() if name in GENERATOR_TAKES}
        options["classes"] = settings.class_count if SPECS["class_count"].applies(settings) else 2
        return self._kept(
            (settings.source, *options.values()), lambda: generate(shape=settings.source, **options)
        )

    def problem(self, settings: Settings, data: Dataset) -> Problem:
        y = data.training_rows[1]
        if not np.bincount(y, minlength=data.classes).all():
            raise InputError("Training starts once there is a point of each class.")
        _check_terms(data, settings.degree, "Lower the Polynomial degree")
        for pin in settings.pins:
            _check_terms(data, settings.of_pin(pin).degree, "Unpin the run of that degree")
        recipe = settings.recipe.as_applied(len(y))
        return self._kept((data, *recipe.posed), lambda: Problem.of(data, recipe))

    def trainings(self, settings: Settings, data: Dataset) -> list[Training]:
        """The live run, then the pinned ones."""
        y = data.training_rows[1]

        def training(own: Settings) -> Training:
            recipe = own.recipe.as_applied(len(y))
            return self._kept(
                (data, recipe, start_key(settings)),
                lambda: training_on(data, recipe, start_weights(settings, data, recipe)),
            )

        return [training(each) for each in (settings, *map(settings.of_pin, settings.pins))]

    def trials(self, settings: Settings, problem: Problem, training: Training) -> AdviceSearch | None:
        if not training.stopped:
            return None
        return self._kept(
            training,
            lambda: AdviceSearch(
                problem, training.run, lambda recipe: start_weights(settings, problem.data, recipe)
            ),
        )

    def comparison(self, settings: Settings, problem: Problem, live: bool) -> Comparison:
        """A drag of the varied setting leaves the sweep as it is. Only the `live` one remembers the one before."""
        varied = cast(Varied, settings.vary)
        value = getattr(problem, varied)
        others = tuple(getattr(problem, each.name) for each in fields(problem) if each.name != varied)

        def sweep(values: tuple[float, ...]) -> Sweep:
            return self._kept((Sweep, varied, values, others), lambda: Sweep(problem, varied, values))

        values, data = usual_values(problem, varied), problem.data
        if varied == "degree":  # only those that the page would train
            values = tuple(each for each in values if terms_of(data, int(each)) <= _most_terms(data))
        whole = sweep(values)
        own = whole if value in whole.values else sweep((value,))
        latest = self._kept((Comparison, varied), list[Sweep]) if live else []
        if whole.done:
            latest[:] = [whole]
        return Comparison(value, whole, own, latest[0] if latest and not whole.done else None)

    def savings(self, problem: Problem, unused: Hashable, make: Callable[[], Savings]) -> Savings:
        return self._kept((Savings, problem, unused), make)

    @property
    def unfinished(self) -> list[Training]:
        return [each for each in self._all(Training) if not each.stopped and each not in self._failed]

    @property
    def searching(self) -> list[Search]:
        """The model in use is cross-validated first, and advice is tried before a long sweep."""
        sweeps = self._all(Sweep)
        work: list[Search] = [
            *(each for each in sweeps if len(each.values) == 1),
            *self._all(AdviceSearch),
            *self._all(Savings),
            *(each for each in sweeps if len(each.values) > 1),
        ]
        return [each for each in work if not each.done and each not in self._failed]

    @property
    def shows_progress(self) -> bool:
        """Whether a scene would show how far the work has got. A search for advice shows nothing until it ends."""
        return bool(self.unfinished) or not all(isinstance(each, AdviceSearch) for each in self.searching)

    def _all(self, kind: type[T]) -> list[T]:
        return [each for each in self._wanted.values() if isinstance(each, kind)]

    def give_up(self) -> None:
        """Leave what is under way as it is, so that a fault is not met again and again."""
        self._failed.update([*self.unfinished, *self.searching])

    def advance(self, should_pause: Callable[[], bool]) -> None:
        """Train the runs that are furthest behind first, and then search."""
        work: list[Training | Search] = [
            *sorted(self.unfinished, key=lambda each: each.last),
            *self.searching,
        ]
        for each in work:
            each.advance(should_pause)
            if should_pause():
                return
