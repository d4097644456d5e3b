"""The state, the one way to change its settings, and the runs that it asks for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from playground.caching import Memo
from playground.data.dataset import Dataset
from playground.data.limits import MAX_BYTES
from playground.data.moves import Move
from playground.data.sketch import Sketch
from playground.engine.runs import Runs
from playground.engine.state import State, Upload
from playground.errors import InputError, log_bug
from playground.lessons.course import Course
from playground.lessons.dials import Dials, LessonStudy
from playground.lessons.lesson import Step
from playground.scene.layout import Layout
from playground.scene.scene import Command
from playground.scene.study import Axes, Points, Range, Screen
from playground.settings.settings import COURSE_DATA, OWN_SOURCES, Settings
from playground.views.catalogue import COMPARING, playground

FAILED = "That did not work, because of a fault of ours. Nothing was changed, and your data is safe."


@dataclass(frozen=True)
class Abilities:
    """What a host can do beyond running the engine."""

    upload_bytes: int = MAX_BYTES  # the largest table that it reads; 0 if it reads none
    seeds: frozenset[int] | None = None  # the only ones for which it has clouds; None if it can draw any
    links: bool = True  # whether the playground has an address that others could open

    def lacks_seed(self, settings: Settings) -> str:
        """Why it cannot make that data, if it cannot."""
        if self.seeds is None or settings.seed in self.seeds or settings.source != "classification":
            return ""
        gap = min(set(range(len(self.seeds) + 1)) - self.seeds)
        return f"This site has no sample for seed {settings.seed}. It has seeds 0 to {gap - 1}."


class Workspace:
    def __init__(self, abilities: Abilities, course: Course) -> None:
        self.course = course
        self.abilities = abilities
        self.state = State()
        self.screen = Screen()
        self.runs = Runs()
        self.memo = Memo()
        self.ranges: Mapping[str, Range] = {}  # of the axes, as last sent

    @property
    def settings(self) -> Settings:
        return self.state.settings

    @property
    def step(self) -> Step | None:
        progress = self.state.progress
        return self.course.step(progress.lesson, progress.step) if progress.lesson else None

    @property
    def layout(self) -> Layout:
        if step := self.step:
            return step.revealed_layout if self.state.progress.checked else step.layout
        return playground(self.settings)

    @property
    def shown_file(self) -> Upload | None:
        """The file that the sidebar is about: one that could not be used yet, or else the one in use."""
        state = self.state
        return state.refused or (state.upload if state.settings.source == "upload" else None)

    @property
    def put_back(self) -> tuple[Move, ...]:
        """The moves that Undo can make again."""
        return self.state.put_back[-1].moves_on(self.settings) if self.state.put_back else ()

    def own(self, source: str) -> Dataset | Sketch | None:
        if source == "upload" and self.state.upload:
            return self.state.upload.data
        return self.state.sketch if source == "hand" else None

    @property
    def data(self) -> Dataset:
        return self.data_of(self.settings)

    def data_of(self, settings: Settings) -> Dataset:
        if lack := self.abilities.lacks_seed(settings):
            raise InputError(lack)
        of_course = settings.source == COURSE_DATA
        return self.runs.data(
            settings, self.course.table(settings.data) if of_course else self.own(settings.source)
        )

    def change(self, **changes: Any) -> None:
        """Set settings or dials, as the user's own choice. A bad value raises InputError and changes nothing."""
        state = self.state
        dials = state.dials.changed(**{name: changes.pop(name) for name in changes.keys() & Dials.specs()})
        settings = state.settings.changed(**changes)
        if settings.source == "upload" and not state.upload:
            raise InputError("No file has been uploaded.")
        state.settings, state.dials = settings, dials
        state.given, state.tuned = state.given | set(changes), state.tuned - set(changes)

    def direct(self, epoch: int | None, play: bool) -> None:
        """Move the playhead. Where there is no transport to stop it, nothing plays."""
        if not self.layout.training:
            epoch, play = 0, False
        self.state.command = Command(self.state.command.number + 1, epoch, play)
        if epoch is not None:
            self.screen = structs.replace(self.screen, epoch=epoch, ended=False)

    def notify(self, notice: str) -> None:
        self.state.notices = tuple(dict.fromkeys((*self.state.notices, notice)))

    def study(
        self, settings: Settings | None = None, dials: Dials | None = None, step: Step | None = None
    ) -> Points:
        """What there is to draw, as far as it has been trained; of the visitor's own settings and step by default."""
        live, settings = settings is None, settings or self.settings
        step = step or self.step
        points = Points(
            settings=settings,
            data=self.data_of(settings),
            screen=self.screen,
            axes=Axes(self.ranges if self.screen.dragging else {}),
            memo=self.memo,
            sketch=self.state.sketch if settings.source == "hand" else None,
            can_undo=bool(self.state.undo if settings.source == "hand" else self.put_back),
            moves_line=step is None or "weights" in step.layout.controls,
            moves_points=step is None and settings.source not in (*OWN_SOURCES, COURSE_DATA),
            offers_case=step is None,
            in_lesson=step is not None,
        )
        try:
            problem = self.runs.problem(settings, points.data)
            _ = problem.fit  # which can refuse the data too
            trainings = self.runs.trainings(settings, points.data)
            advised = live and "verdict" in self.layout.readouts
            trials = self.runs.trials(settings, problem, trainings[0]) if advised else None
            compares = step.compares if step else not COMPARING.isdisjoint(self.layout.views)
            comparison = self.runs.comparison(settings, problem, live) if compares else None
        except InputError as obstacle:
            return replace(points, obstacle=str(obstacle))
        except Exception as bug:
            log_bug(bug)
            return replace(
                points, obstacle="Training failed, because of a fault of ours. Try other settings."
            )
        run, *pinned = (training.run for training in trainings)
        return LessonStudy(
            **vars(points),
            problem=problem,
            run=run,
            pinned=tuple(pinned),
            trials=trials,
            comparison=comparison,
            dials=dials or self.state.dials,
        )
