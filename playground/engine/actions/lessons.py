"""The buttons of the lesson card and of the Lessons menu."""

import re
from dataclasses import replace

import msgspec
import numpy as np

from playground.engine import homework, lessons
from playground.engine.actions.inputs import Action
from playground.engine.messages import Input
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.export.hand_in import LONGEST_NAME, Answered, HandIn, write_hand_in
from playground.lessons.dials import Progress
from playground.scene.scene import Download


def _open(workspace: Workspace, given: Input) -> None:
    """The value is a lesson's name, and then perhaps a slash and a step. Without one, the course begins."""
    name, _, number = given.value.partition("/")
    if not name:
        sound, faults = workspace.course.catalogue()
        if not sound:
            raise InputError(" ".join(["This course has no lesson that can be opened.", *faults]))
        name = next(iter(sound))
    workspace.state.menu = ""
    homework.follow(workspace)
    lessons.open_step(workspace, name, int(Progress.specs()["step"].kind.read("step", number or "1")))


def _leave(workspace: Workspace, given: Input) -> None:
    homework.follow(workspace)
    lessons.leave(workspace)


def _progress(workspace: Workspace, given: Input) -> None:
    value = Progress.specs()[given.name].kind.read(given.name, given.value)
    if workspace.step:
        workspace.state.progress = replace(workspace.state.progress, **{given.name: value})


def _check(workspace: Workspace, given: Input) -> None:
    lessons.check(workspace)
    homework.commit(workspace)


def _student(workspace: Workspace, given: Input) -> None:
    name = " ".join(given.value.split())
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can be at most {LONGEST_NAME} characters long.")
    workspace.state.student = name


def _hand_in(workspace: Workspace, given: Input) -> None:
    state = workspace.state
    if not state.student:
        raise InputError("Type your name first, so that the file says whose it is.")
    answers = []
    for place, work in sorted(state.work.items()):
        lesson, _, step = place.partition("/")
        answers.append(Answered(lesson, int(step), work.first, work.final))
    content = write_hand_in(HandIn(course=workspace.course.id, name=state.student, answers=answers))
    name = "-".join(["hand-in", *re.findall(r"\w+", state.student[:40].lower())])
    state.download = Download(f"{name}.json", "application/json", np.frombuffer(content, np.uint8))


def _clear_work(workspace: Workspace, given: Input) -> None:
    state = workspace.state
    state.work, state.student, state.menu = {}, "", "lessons"


def _stored(workspace: Workspace, given: Input) -> None:
    """Another tab has changed what lasts in the browser."""
    try:
        homework.take_back(workspace, msgspec.json.decode(given.value, type=dict[str, str]))
    except msgspec.DecodeError:
        raise InputError("Your work in another tab could not be read. Reload this page to see it.") from None


ACTIONS: dict[str, Action] = {
    "lesson": _open,
    "answer": _progress,
    "recap": _progress,
    "check": _check,
    "leave-lesson": _leave,
    "student": _student,
    "hand-in": _hand_in,
    "clear-work": _clear_work,
    "stored": _stored,
}
