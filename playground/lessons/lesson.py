"""A lesson and its steps. Every fault is found on reading, and named in the author's terms."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from msgspec import Struct

from playground.caching import cached
from playground.errors import InputError
from playground.lessons.dials import DECLARED, MAX_CHOICES, MAX_STEPS, Dials
from playground.lessons.expressions import Expression
from playground.lessons.facts import CROSS_VALIDATED
from playground.lessons.prose import Prose
from playground.lessons.toml_file import read_toml, require_known
from playground.lessons.views import TEACHING_VIEWS
from playground.scene.controls import control
from playground.scene.layout import Draw, Layout
from playground.settings.links import migrated
from playground.settings.settings import COURSE_DATA, DEFAULTS, OWN_SOURCES, SPECS, Settings
from playground.views.catalogue import COMPARING, READOUTS, VIEWS, first_views

ALL_VIEWS = VIEWS | TEACHING_VIEWS
NOT_SET_BY_LESSONS = ("present", "focus")  # the student chooses these
MAX_VIEWS = 3


class ChoiceFile(Struct, forbid_unknown_fields=True):
    text: str
    when: str


class StepFile(Struct, forbid_unknown_fields=True, omit_defaults=True):
    title: str
    text: str
    task: str
    hint: str
    explanation: str
    settings: dict[str, Any] = {}
    views: tuple[str, ...] = first_views()
    watch: str = ""
    controls: tuple[str, ...] = ()
    readouts: tuple[str, ...] = ()
    play: bool = False
    check: str | None = None  # an action has a check, a prediction has choices
    choices: tuple[ChoiceFile, ...] | None = None
    reveal: dict[str, Any] | None = None
    reveal_views: tuple[str, ...] | None = None
    solution: dict[str, Any] = {}  # these two are moves for `check` to make; the page never reads them
    wrong: dict[str, Any] = {}


class LessonFile(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A lesson as it is written. docs/lessons.md explains each key."""

    title: str
    steps: tuple[StepFile, ...]
    summary: str = ""
    recap: str = ""
    order: int = 1000
    optional: bool = False
    settings: dict[str, Any] = {}


@dataclass(frozen=True)
class Prediction:
    text: Prose
    when: Expression  # the condition on the run under which this is the right prediction


@dataclass(frozen=True, eq=False)
class Step:
    file: StepFile
    text: Prose
    task: Prose
    hint: Prose
    explanation: Prose
    settings: Settings  # as the step opens
    dials: Dials
    layout: Layout
    check: Expression | None
    choices: tuple[Prediction, ...]
    revealed: tuple[Settings, Dials]  # once the student has committed to an answer
    revealed_layout: Layout

    @property
    def prose(self) -> tuple[Prose, ...]:
        return self.text, self.task, self.hint, self.explanation, *(option.text for option in self.choices)

    @cached
    def compares(self) -> bool:
        """Whether any of its views or facts needs cross-validation."""
        conditions = [self.check] if self.check else [option.when for option in self.choices]
        names = {name for each in conditions for name in each.names}.union(
            *(each.names for each in self.prose)
        )
        shown = not COMPARING.isdisjoint({*self.layout.views, *self.revealed_layout.views})
        return shown or not names.isdisjoint(CROSS_VALIDATED)


@dataclass(frozen=True, eq=False)
class Lesson:
    file: LessonFile

    @cached
    def steps(self) -> tuple[Step, ...]:
        """Built when first wanted: a site holds every lesson, and most visits open one or none."""
        shared, steps = changes_of(self.file.settings), []
        for number, step in enumerate(self.file.steps, 1):
            try:
                steps.append(_step(step, shared))
            except InputError as fault:
                raise InputError(f"Step {number}: {fault}") from None
        return tuple(steps)

    @cached
    def flaws(self) -> list[str]:
        """Formulas that cannot be drawn. They show as they were typed, and the lesson still opens."""
        texts = [(f"Step {at}", prose) for at, step in enumerate(self.steps, 1) for prose in step.prose]
        texts.append(("The recap", Prose(self.file.recap)))
        return [f"{where}: {flaw}" for where, prose in texts for flaw in prose.flaws()]


def read_lesson(text: str) -> Lesson:
    file = read_toml(text, LessonFile, {"steps": StepFile, "choices": ChoiceFile})
    if not 1 <= len(file.steps) <= MAX_STEPS:
        raise InputError(f"It needs from 1 to {MAX_STEPS} steps.")
    if Prose(file.recap).names:
        raise InputError("A recap stands beside no run, so it cannot quote a fact.")
    lesson = Lesson(file)
    _ = lesson.steps  # which finds their faults
    return lesson


def _step(file: StepFile, shared: dict[str, Any]) -> Step:
    if (file.check is None) == (file.choices is None):
        raise InputError("It needs either a check, for an action, or choices, for a prediction.")
    if file.choices is not None and not 2 <= len(file.choices) <= MAX_CHOICES:
        raise InputError(f"A prediction needs from 2 to {MAX_CHOICES} choices.")
    if file.check is not None and file.reveal is not None:
        raise InputError("Only a prediction can have a reveal: it would undo the student's action.")
    settings, dials = changed(DEFAULTS, Dials(), shared | changes_of(file.settings))
    layout = _layout(file, settings, dials)
    return Step(
        file=file,
        text=Prose(file.text),
        task=Prose(file.task),
        hint=Prose(file.hint),
        explanation=Prose(file.explanation),
        settings=settings,
        dials=dials,
        layout=layout,
        check=None if file.check is None else Expression(file.check),
        choices=tuple(Prediction(Prose(each.text), Expression(each.when)) for each in file.choices or ()),
        revealed=changed(settings, dials, changes_of(file.reveal or {})),
        revealed_layout=layout if file.reveal_views is None else _revealed(layout, file.reveal_views),
    )


def changed(settings: Settings, dials: Dials, changes: dict[str, Any]) -> tuple[Settings, Dials]:
    if changes.get("source") in OWN_SOURCES:
        raise InputError(
            "A lesson uses generated or bundled data, or that of its course, so that a link can reopen it."
        )
    turned = {name: changes.pop(name) for name in changes.keys() & Dials.specs()}
    return settings.changed(**changes), dials.changed(**turned)


def as_typed(name: str, value: Any) -> str:
    """A value is written as in a link, or as TOML's own numbers, booleans and lists."""
    between = getattr(DECLARED[name].kind, "between", ",") if name in DECLARED else ","
    return migrated({name: between.join(map(str, value if isinstance(value, list) else [value]))})[name]


def changes_of(table: dict[str, Any]) -> dict[str, Any]:
    changes = {"source": COURSE_DATA} if "data" in table else {}
    for name, value in table.items():
        require_known("setting", name, DECLARED)
        if name in NOT_SET_BY_LESSONS:
            raise InputError(f"A lesson cannot set {name}.")
        changes[name] = DECLARED[name].kind.read(name, as_typed(name, value))
    return changes


def _names(what: str, names: tuple[str, ...], known: Iterable[str]) -> tuple[str, ...]:
    for name in names:
        require_known(what, name, known)
    if len(set(names)) < len(names):
        raise InputError(f"A {what} is listed twice.")
    return names


def _views(names: tuple[str, ...]) -> dict[str, Draw]:
    if not 1 <= len(names) <= MAX_VIEWS:
        raise InputError(f"A step shows from 1 to {MAX_VIEWS} views.")
    return {name: ALL_VIEWS[name] for name in _names("view", names, ALL_VIEWS)}


def _layout(file: StepFile, settings: Settings, dials: Dials) -> Layout:
    controls = _names("control", file.controls, DECLARED.keys() - {*NOT_SET_BY_LESSONS, "source"})
    for name in set(controls) - {"weights"}:
        control(settings if name in SPECS else dials, name)
    if file.watch:
        require_known("view of this step", file.watch, file.views)
    return Layout(
        views=_views(file.views),
        controls=controls,
        training=file.play,
        readouts={name: READOUTS[name] for name in _names("readout", file.readouts, READOUTS)},
        tabs=False,
        watch=file.watch,
    )


def _revealed(layout: Layout, names: tuple[str, ...]) -> Layout:
    """A phone turns to the view that is new."""
    new = (name for name in names if name not in layout.views)
    return replace(layout, views=_views(names), watch=next(new, layout.watch))
