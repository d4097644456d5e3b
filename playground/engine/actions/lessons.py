"""The lesson card's buttons."""

from playground.engine import course
from playground.engine.actions.settings import Action
from playground.engine.messages import Input
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.lessons.dials import Progress


def _open(space: Workspace, given: Input) -> None:
    """The value is a lesson's name, and then perhaps a slash and a step. Without one, the course begins."""
    name, _, number = given.value.partition("/")
    if not name:
        lessons, faults = space.course.catalogue()
        if not lessons:
            raise InputError(" ".join(["This course has no lesson that can be opened.", *faults]))
        name = next(iter(lessons))
    space.state.menu = ""
    course.open_step(space, name, int(Progress.specs()["step"].kind.read("step", number or "1")))


def _answer(space: Workspace, given: Input) -> None:
    state = space.state
    state.progress = state.progress.changed(
        answer=Progress.specs()["answer"].kind.read("answer", given.value)
    )


ACTIONS: dict[str, Action] = {
    "lesson": _open,
    "answer": _answer,
    "check": lambda space, given: course.check(space),
    "leave-lesson": lambda space, given: course.leave(space),
}
