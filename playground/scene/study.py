"""Everything that a view may draw from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from playground.analysis.advice import AdviceSearch
from playground.analysis.comparison import Comparison
from playground.analysis.diagnosis import Diagnosis
from playground.analysis.problem import Problem
from playground.arrays import Floats, Ints
from playground.caching import Memo, cached
from playground.data.dataset import Dataset
from playground.data.sketch import Sketch, bounds
from playground.learning.features import FeatureMap
from playground.learning.fit import Fit
from playground.learning.model import logit, sigmoid
from playground.learning.training import Run
from playground.scene.piles import Piles
from playground.scene.slice import Slice, drawn_features, snapped, usual_values
from playground.scene.theme import PALETTES, Palette
from playground.scene.tracks import LinkFunction, Track, polynomial, product, rows
from playground.settings.settings import MAX_EPOCHS, Settings

Range = tuple[float, float]
Epochs = slice
EVERY_EPOCH = slice(None)
FAR_OFF = 10  # frames from the origin, beyond which a chart needs all of its digits
WIDEST = 1e20  # of a range, and as narrow: single precision ends at 1e38
LABEL_RANGE = (-0.15, 1.15)  # with one feature, the points stand at 0 and 1


class Screen(Struct, frozen=True):
    """What belongs to the browser, as last reported."""

    theme: Literal["light", "dark"] = "light"
    epoch: Annotated[int, Meta(ge=0, le=MAX_EPOCHS)] = 0
    ahead: Annotated[int, Meta(ge=0)] = 1  # the epochs that it will play before it could ask for more
    ended: bool = False  # playback has reached the end, and may be started again
    dragging: bool = False
    narrow: bool = False  # as on a phone
    live: bool = True  # False in an exported page, where nothing can be asked of Python


@dataclass
class Axes:
    """The ranges of one scene's axes. During a drag they hold still, or only grow, and refit on release."""

    held: Mapping[str, Range] = field(default_factory=dict)
    ranges: dict[str, Range] = field(default_factory=dict)

    def steady(self, axis: str, wanted: Range, grow: bool = False) -> Range:
        if axis in self.held:
            low, high = self.held[axis]
            wanted = (min(low, wanted[0]), max(high, wanted[1])) if grow else (low, high)
        self.ranges[axis] = float(wanted[0]), float(wanted[1])
        return self.ranges[axis]


@dataclass(kw_only=True)
class Points:
    """The data and how it is looked at: enough to draw, even before there is anything to train on."""

    settings: Settings
    data: Dataset
    screen: Screen = field(default_factory=Screen)
    axes: Axes = field(default_factory=Axes)
    memo: Memo = field(default_factory=Memo)
    sketch: Sketch | None = None  # set while the points can be edited
    can_undo: bool = False
    # What the visitor may do by hand. A lesson allows only what its step is about.
    moves_line: bool = False
    moves_points: bool = False
    offers_case: bool = False
    in_lesson: bool = False
    obstacle: str = ""  # why there is no run, if there is none

    @property
    def palette(self) -> Palette:
        return PALETTES[self.screen.theme]

    @cached
    def slice(self) -> Slice:
        """It passes through the "?" case, so that the picture is true of it."""
        data = self.data
        drawn = drawn_features(data, () if self.sketch else self.settings.drawn)
        held = self._values(self.settings.held) if self.case is None else self.case
        if held is None and len(drawn) < len(data.features):
            held = self.memo("usual", data, lambda: usual_values(data))
        return Slice(data, drawn, np.zeros(len(drawn)) if held is None else held)

    @property
    def one_feature(self) -> bool:
        """Whether only one is drawn."""
        return len(self.slice.drawn) == 1

    @property
    def extents(self) -> Floats:
        """The lowest and highest value of each feature."""
        return self.memo("extents", self.data, lambda: bounds(self.data.values, margin=0))

    @cached
    def frame(self) -> tuple[Range, Range]:
        """The ranges across and up in which the points are drawn."""
        wanted = self.sketch.canvas if self.sketch else self.memo("frame", self._looked_at, self._room)
        across = self.axes.steady("x1", tuple(wanted[0]))
        return across, LABEL_RANGE if self.one_feature else self.axes.steady("x2", tuple(wanted[1]))

    def _room(self) -> Floats:
        room = bounds(self.slice.places, margin=0.08 if self.pies is None else 0.16)
        for axis, feature in enumerate(self.slice.features):
            if feature.levels:
                room[axis] = -0.5, len(feature.levels) - 0.5
        return room

    @property
    def _looked_at(self) -> tuple[Dataset, tuple[int, ...]]:
        return self.data, self.slice.drawn

    @property
    def piles(self) -> Piles:
        y, classes = self.data.y, len(self.data.class_names)
        return self.memo("piles", self._looked_at, lambda: Piles.of(self.slice.places, y, classes))

    @property
    def pies(self) -> Piles | None:
        """The piles, if they are drawn in place of the rows."""
        return self.piles if not self.sketch and self.piles.are_few else None

    @cached
    def places(self) -> Floats:
        """Where each point is drawn in the frame. With one feature its height is its label, or its pie's share."""
        if not self.one_feature:
            return self.slice.places
        pies = self.pies
        heights = pies.shares[pies.of_row] if pies else self.data.y / (self.data.classes - 1)
        return np.column_stack([self.slice.places, heights])

    @cached
    def case(self) -> Floats | None:
        """Each feature's value in the "?" case: one that has no label, and takes no part in training."""
        return self._values(self.settings.case)

    def _values(self, given: tuple[float, ...]) -> Floats | None:
        features = self.data.features
        return snapped(features, np.array(given)) if len(given) == len(features) else None

    def sample(self, most: int) -> Ints:
        return self.memo(f"sample {most}", self.data, lambda: self.data.sample(most))

    @cached
    def picked(self) -> int | None:
        """The position of the point under study: the one whose id is nearest to the setting."""
        if not len(self.data.y) or (not self.settings.point and self.settings.tab != "point"):
            return None
        if not self.settings.point:
            return int(np.argmin(self.data.test))
        return int(np.argmin(np.abs(self.data.unique_ids - self.settings.point)))


@dataclass(kw_only=True)
class Study(Points):
    problem: Problem
    run: Run
    pinned: tuple[Run, ...] = ()
    trials: AdviceSearch | None = None  # None while training goes on
    comparison: Comparison | None = None  # only while a view or a lesson needs it

    @property
    def fit(self) -> Fit:
        return self.problem.fit

    @cached
    def diagnosis(self) -> Diagnosis:
        return self.trials.diagnosis if self.trials else self.problem.diagnose(self.run)

    @property
    def level(self) -> float:
        """The score from which a point is called class 1. Among more than two classes there is no threshold."""
        return logit(self.settings.threshold) if self.data.classes == 2 else 0.0

    @property
    def columns(self) -> int:
        """Of W: the scores that a row has."""
        return int(self.run.weights[0, 0].size)

    @property
    def total(self) -> int:
        """The last epoch that any of the runs reaches, or will."""
        return max(run.last if run.stopped else run.recipe.epochs for run in (self.run, *self.pinned))

    @property
    def ready(self) -> int:
        """The last epoch that can be shown so far."""
        return min((run.last for run in (self.run, *self.pinned) if not run.stopped), default=self.total)

    @property
    def straight(self) -> bool:
        """Whether the boundary that is drawn is a line."""
        return self.run.features.degree == 1 and not self.slice.stepped

    @cached
    def near_origin(self) -> bool:
        """Whether single precision is enough to draw with."""
        features, held = self.run.features, [self.extents[at] for at in self.slice.others]
        near = all(
            abs(low) < FAR_OFF * (high - low) and 1 / WIDEST < high - low < WIDEST
            for low, high in [*self.frame, *held]
        )
        return near and (features.degree == 1 or features.standardized)

    def basis(self, X: Floats) -> Floats:
        """The terms that `run.weights` multiply, for rows like those of X."""
        return self.run.features.basis(X)

    def design(self, test: bool = False) -> Floats:
        """The terms that `run.trained` multiply, for all the training rows or all the test rows."""
        features, (X, _) = self.run.features, self.data.test_rows if test else self.data.training_rows
        return self.memo(f"design {test}", (self.data, features), lambda: features.design(X))

    def scores(self, X: Floats, epochs: Epochs = EVERY_EPOCH) -> Floats:
        """The whole model's z: a row an epoch, and a column for each row of X."""
        return self.run.model.z(self.run.trained[epochs], self.run.features.design(X))

    def calls(self, X: Floats, epochs: Epochs = EVERY_EPOCH) -> Ints:
        return self.run.model.calls(self.run.trained[epochs], self.run.features.design(X), self.level)

    def probabilities(self, X: Floats) -> Floats:
        """(epochs, rows, classes)"""
        return self.run.model.probabilities(self.run.trained, self.run.features.design(X))

    def score_track(self, X: Floats, link: LinkFunction = "identity") -> Track:
        """The same for the player to look up, where a table would be too big."""
        if self.run.features.degree > 1:
            return self._curve_track(self.run.features, X, rows(self.run.weights), link)
        return product(self.basis(X), rows(self.run.weights), link, self.columns)

    def _curve_track(self, features: FeatureMap, X: Floats, weights: Track, link: LinkFunction) -> Track:
        """A curve's basis is large and moves with the data, so the rows are sent in its place."""
        return polynomial(X, features.centre, features.spread, features.terms, weights, self.columns, link)

    def slice_track(self, places: Floats, link: LinkFunction = "identity", glide: bool = False) -> Track:
        """z at places in the picture, with the other features held."""
        return self.surface_track(self.run.features, self.run.weights, places, link, glide)

    def surface_track(
        self,
        features: FeatureMap,
        weights: Floats,
        places: Floats,
        link: LinkFunction = "identity",
        glide: bool = True,
    ) -> Track:
        """The same for any weights."""
        if features.degree > 1:
            return self._curve_track(features, self.slice.rows_at(places), rows(weights, glide=glide), link)
        basis, folded = self.slice.surface(features, weights.swapaxes(1, -1), places)
        return product(basis, rows(folded.swapaxes(1, -1), glide=glide), link, self.columns)

    def point_score(self, row: int) -> Floats:
        """One point's z at every epoch."""
        return self.scores(self.data.X[[row]])[:, 0]

    def point_loss(self, row: int) -> Floats:
        design = self.run.features.design(self.data.X[[row]])
        return self.run.model.losses(self.run.trained, design, self.data.y[[row]])[:, 0]

    def point_push(self, row: int) -> Floats:
        """y − p, or for the perceptron y minus its call."""
        z = self.point_score(row)
        return self.data.y[row] - ((z >= 0) * 1.0 if self.run.recipe.method.hard_threshold else sigmoid(z))

    def with_weights(self, held: Floats, positions: list[int], values: Floats) -> Floats:
        """A W for each row of `values`: `held`, with those at some positions of its flat list.

        Where a term's weights are shown summing to 0, the other classes make up the difference.
        """
        model = self.run.model
        listed = np.tile(model.flat(held), (len(values), 1))
        listed[:, positions] = values
        weights, is_free = model.unflat(listed), np.ones(held.size)
        is_free[positions] = 0
        excess = weights - self.run.recipe.objective(model).reported(weights)
        free = model.unflat(is_free).reshape(len(held), -1)
        shares = free / np.maximum(free.mean(axis=1, keepdims=True), 1e-9)
        return weights - excess * shares.reshape(held.shape)

    def window(self, cost: int) -> tuple[Epochs, tuple[int, int] | None]:
        """The epochs to tabulate, at `cost` numbers each, and the view's span if they are not the whole run."""
        count = max(1, (20_000 if self.screen.dragging else 150_000) // max(cost, 1))
        if count > self.run.last or not self.screen.live:
            return slice(0, self.run.last + 1), None
        first = max(0, min(self.screen.epoch - count // 8, self.run.last + 1 - count))
        last = first + count - 1
        return slice(first, last + 1), (first, last if last < self.run.last else self.total)
