"""From settings to data and runs, reusing whatever a change leaves as it was."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import numpy as np

from playground.analysis.problem import Problem
from playground.arrays import Floats
from playground.caching import Memo
from playground.data.bundled import load_bundled
from playground.data.dataset import Dataset
from playground.data.generated import generate
from playground.data.sketch import Sketch
from playground.errors import InputError
from playground.learning.features import FeatureMap
from playground.learning.starts import STARTS
from playground.learning.training import Recipe, Training
from playground.settings.settings import OWN_SOURCES, Pin, Settings


def recipe_for(settings: Settings, pin: Pin) -> Recipe:
    return Recipe(
        pin.lr,
        settings.epochs,
        pin.batch or None,
        pin.standardize,
        pin.l2,
        pin.degree,
        pin.optimizer,
        settings.seed,
    )


@dataclass
class Bench:
    """One visitor's data and runs. A run that the settings no longer ask for is dropped."""

    memo: Memo = field(default_factory=Memo)
    trainings: list[Training] = field(default_factory=list)  # the live run, then the pinned ones
    _kept: dict[Hashable, Training] = field(default_factory=dict)

    def data(self, settings: Settings, own: Dataset | Sketch | None) -> Dataset:
        s = settings
        if own is not None and s.source in OWN_SOURCES:
            return self.memo("data", (own, s.test), lambda: own.hold_out(s.test))
        if not s.generated:
            chosen = s.source, s.columns, s.classes
            return self.memo("data", (chosen, s.test), lambda: load_bundled(*chosen).hold_out(s.test))
        names = "n", "noise", "flip", "seed", "separation", "balance", "informative", "clusters", "test"
        options = {name: getattr(s, name) for name in names}
        return self.memo("data", (s.source, *options.values()), lambda: generate(shape=s.source, **options))

    def set_up(self, settings: Settings, data: Dataset) -> Problem:
        """Make the runs ready to train. Raises InputError, and keeps no run, if the data cannot be trained on."""
        before, self.trainings, self._kept = self._kept, [], {}
        X, y = data.training_rows
        if not 0 < y.sum() < len(y):
            raise InputError("Training starts once there is a point of each class.")
        recipes = [recipe_for(settings, pin).as_applied(len(y)) for pin in (settings.pin, *settings.pins)]
        keys: list[Hashable] = [(data, recipe, self._start_key(settings)) for recipe in recipes]
        kept = {key: before[key] for key in keys if key in before}
        for key, recipe in zip(keys, recipes, strict=True):
            if key not in kept:
                kept[key] = Training(X, y, recipe, start_weights(settings, data, recipe), data.test_rows)
        posed = data, settings.standardize, recipes[0].l2, settings.degree
        problem = self.memo("problem", posed, lambda: Problem(*posed))
        _ = problem.fit  # every scene needs it, and it too can refuse the data
        self.trainings, self._kept = [kept[key] for key in keys], kept
        return problem

    @staticmethod
    def _start_key(settings: Settings) -> Hashable:
        by_hand = settings.weights, settings.degree, settings.standardize
        return by_hand if settings.start == "hand" else settings.start

    @property
    def unfinished(self) -> list[Training]:
        return [training for training in self.trainings if not training.stopped]

    def advance(self, should_pause: Callable[[], bool]) -> None:
        """Train the runs that are furthest behind first, until all end or `should_pause()`."""
        for training in sorted(self.unfinished, key=lambda training: training.last):
            training.advance(should_pause)
            if should_pause():
                return


def start_weights(settings: Settings, data: Dataset, recipe: Recipe) -> Floats:
    """The page's one start, in the units of a run trained by `recipe`."""
    X, y = data.training_rows
    features = FeatureMap.learn(X, recipe.standardize, recipe.degree)
    live = FeatureMap.learn(X, settings.standardize, settings.degree)
    if settings.start != "hand" or len(settings.weights) != len(live.terms):
        line = STARTS.get(settings.start, STARTS["tilted"])(X, y, settings.seed)
        return line if recipe.degree == 1 else features.from_line(line)
    weights = np.array(settings.weights)
    if settings.degree == 1:
        return weights if recipe.degree == 1 else features.from_line(weights)
    if (recipe.degree, recipe.standardize) == (settings.degree, settings.standardize):
        return weights
    # A pinned run with other terms starts from the nearest scores that those terms can give.
    return features.shown(np.linalg.lstsq(features.design(X), live.basis(X) @ weights)[0])
