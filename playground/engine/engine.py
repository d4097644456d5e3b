"""One visitor's application: inputs go in, and scenes come out."""

import operator
import time
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from playground.analysis.trial import cost
from playground.engine import homework, keeping, lessons
from playground.engine.actions import ACTIONS
from playground.engine.columns import savings
from playground.engine.messages import Hello, Input, Request
from playground.engine.opening import link_of
from playground.engine.panels.page import page
from playground.engine.state import State
from playground.engine.workspace import FAILED, Abilities, Workspace
from playground.errors import InputError, log_bug
from playground.learning.training import Training
from playground.lessons.course import BUILT_IN, Course
from playground.scene.scene import Scene
from playground.scene.study import Points, Study
from playground.settings.links import write_query

FIRST_LOOK = 0.02  # seconds of training before the first picture; the rest goes on ahead of the playhead
TO_PLAYHEAD = 0.08  # or up to this long, if that reaches a playhead that is further on
FIRST_EPOCHS = 1000  # ahead of the playhead at most: tabulating more would slow a drag
KEEPS_NOTICES = ("menu", "share", "release", "camera", "stored")


class _Whole(NamedTuple):
    """A scene of which only some epochs were sent, and what it was built from."""

    scene: Scene
    state: State


class Engine(Workspace):
    def __init__(
        self, query: str | None = None, abilities: Abilities | None = None, course: Course = BUILT_IN
    ) -> None:
        """`query` opens a link. Without one, the first request's hello says where to begin."""
        super().__init__(abilities or Abilities(), course)
        self._shown: object = None  # the run of the last scene
        self._whole: _Whole | None = None
        if query is not None:
            self.handle(Request(hello=Hello(query)))

    def handle(self, request: Request) -> Scene:
        whole, self._whole = self._whole, None
        if whole and self._asks_only_for_the_rest(request, whole.state):
            self.screen = request.screen
            return whole.scene
        was_dragging, self.screen = self.screen.dragging, request.screen
        if hello := request.hello:
            homework.take_back(self, hello.kept)
            self._attempt(lambda: keeping.resume(self, hello))
        lessons.recover(self)
        for given in request.inputs:
            self.screen = structs.replace(self.screen, dragging=was_dragging)
            self._apply(given, greeting=bool(hello))
            was_dragging = given.held
        self.screen = structs.replace(self.screen, dragging=request.screen.dragging)
        self.runs.keep_only(self._ask_for_runs)
        self._begin_training()
        self._record()
        study = self.study()
        scene = self._scene(study)
        shown = study.run if isinstance(study, Study) else None
        changing = self.screen.dragging or (request.inputs and shown is not self._shown)
        if changing and isinstance(study, Study):
            # Another change is likely, so only the epochs at hand are sent. The player asks for the rest.
            if not (self.screen.dragging or _follows_playhead(scene)):
                self._whole = _Whole(copy(scene), copy(self.state))
            epoch = min(self.screen.epoch, study.ready)
            scene.span, scene.rough = (max(epoch - 1, 0), epoch + self.screen.ahead), study.near_origin
        self._shown, self.ranges, self.state.download = shown, study.axes.ranges, None
        return scene

    def act(self, name: str, value: object = "", **more: Any) -> Scene:
        """Use a control, as the player would. `value` means the same as its text."""
        given = Input(name, str(value), **more)
        return self.handle(Request(screen=structs.replace(self.screen, dragging=given.held), inputs=[given]))

    @property
    def busy(self) -> bool:
        """Whether `tick` has anything to do."""
        return bool(self.runs.unfinished or self.runs.searching)

    def tick(self, seconds: float = np.inf, interrupted: Callable[[], bool] = lambda: False) -> None:
        """Train on, or try advice, for about that long. A scene shows how far it has got."""
        end = time.perf_counter() + seconds

        def should_pause() -> bool:
            return time.perf_counter() > end or interrupted()

        self._ask_for_runs()
        while self.busy:
            shows = self.runs.shows_progress
            self._advance(lambda: self.runs.advance(should_pause))
            self._ask_for_runs()  # a run that has just ended may call for trials
            if shows or not self.busy:
                self._whole = None
            if should_pause():
                return

    def scene(self) -> Scene:
        """What is on screen now. Building it changes nothing."""
        return self._scene(self.study())

    def _asks_only_for_the_rest(self, request: Request, built_from: State) -> bool:
        now = request.screen
        played_on = structs.replace(self.screen, epoch=now.epoch, ahead=now.ahead, ended=now.ended)
        unchanged = all(map(operator.is_, vars(self.state).values(), vars(built_from).values()))
        return unchanged and now == played_on and not (request.inputs or request.hello)

    def _scene(self, study: Points) -> Scene:
        scene, state = page(self, study), self.state
        scene.link, scene.download = write_query(link_of(self)), state.download
        scene.files = [upload.file.id for upload in (state.upload, state.refused) if upload]
        scene.unsaved = bool(state.upload) or (state.sketch.private and len(state.sketch.placed) > 0)
        scene.keep = None if self.screen.dragging else keeping.keep(self) | homework.keep(self)
        return scene

    def _apply(self, given: Input, greeting: bool) -> None:
        action = ACTIONS.get(given.name.partition(".")[0])
        # What is made while the server is away must not wipe out the news of what was lost.
        if not (greeting or given.name in KEEPS_NOTICES):
            self.state.notices = ()
        if action is None:
            self.notify("This page is from another release. Reload it to go on.")
        else:
            self._attempt(lambda: action(self, given))

    def _attempt(self, change: Callable[[], None]) -> None:
        """A change happens whole or not at all."""
        before = copy(self.state), self.screen
        try:
            change()
            _ = self.data
        except Exception as fault:
            self.state, self.screen = before
            if not isinstance(fault, InputError):
                log_bug(fault)
            self.notify(str(fault) if isinstance(fault, InputError) else FAILED)

    def _ask_for_runs(self) -> None:
        lessons.recover(self)
        savings(self, self.study())
        if step := self.step:
            lessons.facts(self, step)
        self._record()

    def _record(self) -> None:
        if self.state.work:
            self._attempt(lambda: homework.record(self))

    def _begin_training(self) -> None:
        began, epoch = time.perf_counter(), self.screen.epoch
        reach = TO_PLAYHEAD / 2 if self.screen.dragging else TO_PLAYHEAD

        def long_enough(training: Training, goal: int) -> bool:
            allowed = FIRST_LOOK if training.last > goal else TO_PLAYHEAD
            return time.perf_counter() - began > allowed or training.last > epoch + FIRST_EPOCHS

        for training in self.runs.unfinished:
            if training.last == 0:
                # Waiting in vain for a playhead that is out of reach would only make a drag jerky.
                in_reach = cost(replace(training.recipe, epochs=epoch), self.data) <= reach
                self._advance(partial(training.advance, partial(long_enough, training, epoch * in_reach)))

    def _advance(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as bug:
            log_bug(bug)
            self.runs.give_up()
            self.notify("Training stopped early, because of a fault of ours. Try other settings.")


def _follows_playhead(scene: Scene) -> bool:
    """A menu may quote the epoch, and a large view tabulates only those near it."""
    return bool(scene.regions["menu"]) or any(view.span for views in scene.regions.values() for view in views)
