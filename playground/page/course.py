"""A visitor's way through the lessons: in, from step to step, and out again to what they had.

Where they stand is all in their settings, so a link or an experiment file reopens it.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace

from playground.caching import Memo
from playground.data.sketch import Sketch
from playground.export.experiment import Experiment
from playground.lessons.facts import Facts
from playground.lessons.lesson import Step
from playground.lessons.library import find_step
from playground.page.visitor import Upload, Visitor
from playground.scene.study import Study
from playground.settings.links import read_link
from playground.settings.settings import Settings

PATIENCE = 0.5  # seconds that the text waits for a run; the page is drawn again when a longer one ends


@dataclass(frozen=True)
class Belongings:
    settings: Settings
    sketch: Sketch
    undo: list[Sketch]
    upload: Upload | None
    epoch: int | None  # None if they came straight to the lesson, and had no playhead yet


class Course:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self._kept: Belongings | None = None
        self._memo = Memo()

    @property
    def step(self) -> Step:
        return find_step(self.visitor.settings.lesson, self.visitor.settings.step)

    def open(self, name: str, number: int = 1) -> None:
        """Set the playground up for a step. Raises ValueError, and changes nothing, if there is none."""
        step, visitor = find_step(name, number), self.visitor
        with visitor.lock:
            self._keep()
            opening = replace(step.settings, lesson=name, step=number, present=visitor.settings.present)
            visitor.change(**vars(opening))
            visitor.direct(0, play=step.layout.training)

    def _keep(self) -> None:
        visitor = self.visitor
        self._kept = self._kept or Belongings(
            visitor.settings, visitor.sketch, list(visitor.undo), visitor.upload, visitor.screen.epoch
        )

    def leave(self) -> None:
        visitor, kept, self._kept = self.visitor, self._kept, None
        if kept is None:
            return
        with visitor.lock:
            visitor.sketch, visitor.undo, visitor.upload = kept.sketch, kept.undo, kept.upload
            visitor.change(**vars(replace(kept.settings, present=visitor.settings.present)))
            visitor.direct(kept.epoch or 0, play=kept.epoch is None)

    def follow_link(self, parameters: Mapping[str, str]) -> None:
        """The step that the link names is set up first, and whatever else it holds goes on top."""
        values, notices = read_link(parameters).values, []
        if values.get("lesson"):
            try:
                self.open(values["lesson"], values.get("step", 1))
                self._kept = self._kept and replace(self._kept, epoch=None)
            except ValueError as fault:
                notices.append(str(fault))
                parameters = {key: text for key, text in parameters.items() if key not in ("lesson", "step")}
        self.visitor.follow_link(parameters)
        self.visitor.notices += notices

    def restore(self, experiment: Experiment) -> None:
        """Raises ValueError, and changes nothing, if the experiment is of a step that is not here."""
        settings, visitor = experiment.settings, self.visitor
        with visitor.lock:
            if settings.lesson:
                find_step(settings.lesson, settings.step)
                self._keep()
            inside = bool(visitor.settings.lesson)
            try:
                visitor.restore(experiment)
            except ValueError:
                self._kept = self._kept if inside else None
                raise
            if not settings.lesson:
                self._kept = None

    def recover(self) -> None:
        """Leave, and say why, if the open lesson's file has gone or been spoilt since it was opened."""
        if self.visitor.settings.lesson:
            try:
                _ = self.step
            except ValueError as fault:
                self.leave()
                self.visitor.notices.append(str(fault))

    def check(self) -> None:
        """Commit to an answer. A prediction's reveal then plays out."""
        step, visitor = self.step, self.visitor
        with visitor.lock:
            if step.choices and not visitor.settings.answer:
                return
            visitor.change(checked=True, **step.reveal)
            if step.choices:
                visitor.direct(0, play=step.layout.training)

    def facts(self) -> Facts:
        """A prediction is about the run that Check reveals, so exploring afterwards cannot make it wrong."""
        step = self.step
        if step.choices and self.visitor.settings.checked:
            study = self._set_up("revealed", step.settings.changed(**step.reveal))
        else:
            study = _finished(self.visitor, PATIENCE)
        return Facts(study, lambda: self._set_up("before", step.settings))

    def _set_up(self, name: str, settings: Settings) -> Study | None:
        def untouched() -> Study | None:
            visitor = Visitor()
            visitor.change(**vars(settings))
            return _finished(visitor, float("inf"))

        return self._memo(name, settings, untouched)

    def solved(self, facts: Facts) -> bool | None:
        """Whether the run bears the student out; None until they have pressed Check and training has ended."""
        step, settings = self.step, self.visitor.settings
        if not settings.checked or not facts.ready:
            return None
        if step.check:
            return step.check.holds(facts)
        return 1 <= settings.answer <= len(step.choices) and step.choices[settings.answer - 1].when.holds(
            facts
        )


def _finished(visitor: Visitor, seconds: float) -> Study | None:
    end = time.perf_counter() + seconds
    with visitor.lock:
        study = visitor.study()
        if visitor.bench.unfinished:
            visitor.bench.advance(lambda: time.perf_counter() > end)
            visitor.on_change()
            study = visitor.study()
        return study if isinstance(study, Study) and not visitor.bench.unfinished else None
