"""A student's answers: recording them, judging them, and keeping them in the browser.

A tick on the page and a mark from `grade` both come from `judge`, so they agree.
"""

import re
from collections.abc import Mapping
from urllib.parse import quote

import msgspec
from msgspec import structs

from playground.engine import lessons
from playground.engine.state import Work
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.export.hand_in import LONGEST_NAME, Answer
from playground.lessons.dials import DECLARED, LessonStudy, Progress
from playground.lessons.facts import Facts
from playground.lessons.lesson import Step, changed
from playground.scene.scene import Kept

# What a control or a gesture sets, beside any setting of its own name.
ALSO_SETS = {
    "pick": ("point",),
    "weights": ("start",),
    "start": ("weights",),
    "start-at": ("start", "weights"),
}


def offered(workspace: Workspace, step: Step) -> frozenset[str]:
    """The settings and dials that a student can change in that step, without editing its address."""

    def find() -> frozenset[str]:
        names, study = set(step.layout.controls), workspace.study(step.settings, step.dials, step)
        if "standardize" in names and step.settings.degree > 1:
            names.add("weights")  # which are then converted
        for draw in {**step.layout.views, **step.revealed_layout.views}.values():
            if isinstance(study, LessonStudy):
                view = draw(study)
                names |= {each.name for each in (*view.controls, view.gesture) if each}
        return frozenset(DECLARED.keys() & names.union(*(ALSO_SETS.get(name, ()) for name in names)))

    return workspace.memo("offered", step, find)


def _answer(workspace: Workspace, step: Step) -> Answer:
    """A prediction's choice, or what an action has changed."""
    state = workspace.state
    if step.choices:
        return {"answer": str(state.progress.answer)}
    now, opening = state.settings.texts() | state.dials.texts(), step.settings.texts() | step.dials.texts()
    return {name: now[name] for name in sorted(offered(workspace, step)) if now[name] != opening[name]}


def judge(workspace: Workspace, step: Step, answer: Answer) -> bool | None:
    """Whether the answer solves the step; None while its runs are still training. A bad value is wrong."""
    try:
        progress = Progress(checked=True, answer=Progress.read(answer)[0].get("answer", 0))
        if step.choices:
            settings, dials = step.revealed
        else:
            names = answer.keys() & offered(workspace, step)
            changes = {name: DECLARED[name].kind.read(name, answer[name]) for name in names}
            settings, dials = changed(step.settings, step.dials, changes)
        study, before = (
            lessons.trained(workspace, settings, dials, step),
            lessons.trained(workspace, step.settings, step.dials, step),
        )
    except InputError:
        return False
    return lessons.solved(step, progress, Facts(study, before)) if study and before else False


def commit(workspace: Workspace) -> None:
    """Check has been pressed. The first time, this is the student's first answer."""
    state, step = workspace.state, workspace.step
    if step and state.progress.checked and state.progress.place not in state.work:
        answer = _answer(workspace, step)
        state.work = {**state.work, state.progress.place: Work(answer, answer)}
    follow(workspace)


def follow(workspace: Workspace) -> None:
    """After Check, the answer is whatever is on screen, until it is right."""
    state, step = workspace.state, workspace.step
    work = state.work.get(state.progress.place)
    if step and work and state.progress.checked and not work.solved and not workspace.screen.dragging:
        answer = _answer(workspace, step)
        if answer != work.final:
            state.work = {**state.work, state.progress.place: Work(work.first, answer)}


def record(workspace: Workspace) -> None:
    """Follow the answer on screen, and judge any that waits, even if the student has moved on from it."""
    follow(workspace)
    for place, work in workspace.state.work.items():
        if work.solved is None:
            name, _, number = place.partition("/")
            try:
                solved = judge(workspace, workspace.course.step(name, int(number)), work.final)
            except InputError:  # its lesson has gone, and may come back
                continue
            workspace.state.work = {**workspace.state.work, place: structs.replace(work, solved=solved)}


def is_solved(workspace: Workspace, lesson: str, number: int) -> bool:
    work = workspace.state.work.get(Progress(lesson, number).place)
    return bool(work and work.solved)


def _prefix(workspace: Workspace) -> str:
    return f"work {quote(workspace.course.id, safe='')} "


def keep(workspace: Workspace) -> dict[str, Kept]:
    """A step an entry, so that two tabs never write over each other's work."""
    state, prefix = workspace.state, _prefix(workspace)
    texts = {place: msgspec.json.encode(work).decode() for place, work in state.work.items()}
    texts |= {"name": state.student} if state.student else {}
    return {prefix + name: Kept(text, lasting=True) for name, text in texts.items()}


def take_back(workspace: Workspace, kept: Mapping[str, str]) -> None:
    """An entry that cannot be read is left where it is."""
    prefix, work = _prefix(workspace), {}
    for name, text in kept.items():
        if place := re.fullmatch(re.escape(prefix) + r"([\w-]{1,80}/[1-9][0-9]?)", name):
            try:
                work[place[1]] = msgspec.json.decode(text, type=Work)
            except msgspec.DecodeError:
                continue
    workspace.state.work, workspace.state.student = work, kept.get(prefix + "name", "")[:LONGEST_NAME]
