"""The Lessons menu, and its pages for handing in and for clearing progress."""

from collections.abc import Callable

from playground.engine.homework import is_solved
from playground.engine.workspace import Workspace
from playground.lessons.lesson import Lesson
from playground.scene.controls import Control, button
from playground.scene.readout import Text, join, say
from playground.scene.study import Points
from playground.scene.view import View
from playground.views.stage import remark

ENTRY = (
    '<button class="lp-entry" data-input="lesson" value="{place}">'
    "<b>{at}. {title}{ticks}</b><span>{optional}{summary}</span></button>"
)


def solved_steps(workspace: Workspace, name: str, lesson: Lesson) -> list[bool]:
    return [is_solved(workspace, name, at + 1) for at in range(len(lesson.steps))]


def tick(solved: bool, words: str = "") -> Text:
    return say('<em class="lp-tick">✓ {words}</em>', words=words or "Solved") if solved else Text()


def _entry(workspace: Workspace, at: int, name: str, lesson: Lesson) -> Text:
    """It opens the first step that is not solved."""
    solved = solved_steps(workspace, name, lesson)
    return say(
        ENTRY,
        place=f"{name}/{1 if all(solved) else solved.index(False) + 1}",
        at=at,
        title=lesson.file.title,
        ticks=tick(any(solved), "Done" if all(solved) else f"{sum(solved)} of {len(solved)}"),
        optional="Optional depth. " * lesson.file.optional,
        summary=lesson.file.summary,
    )


def _lessons(workspace: Workspace, study: Points) -> list[View]:
    lessons, state = workspace.course.catalogue()[0], workspace.state
    entries = (_entry(workspace, at, *named) for at, named in enumerate(lessons.items(), 1))
    controls = [
        button("menu", "Hand in", "hand-in"),
        button("menu", "Clear progress", "clear-work", style="quiet"),
    ]
    return [
        *(remark(f"fault-{at}", fault, "bad") for at, fault in enumerate(workspace.course.faults())),
        View(
            "lessons",
            workspace.course.title,
            controls if state.work or state.student else [],
            body=join(entries),
            style="course",
        ),
    ]


def _hand_in(workspace: Workspace, study: Points) -> list[View]:
    lessons = workspace.course.catalogue()[0]
    solved = [each for named in lessons.items() for each in solved_steps(workspace, *named)]
    body = say(
        "<p>You have solved <b>{solved} of {steps}</b> steps. The file holds your name, and your first and final "
        "answer to each step that you have checked.</p>"
        '<p class="lp-note">Give the file to your teacher yourself. It shows work done, not who did it.</p>',
        solved=sum(solved),
        steps=len(solved),
    )
    controls = [
        Control("field", "student", "Your name", workspace.state.student),
        button("hand-in", "Save the file", style="primary"),
    ]
    return [View("hand-in-about", "Hand in", body=body), View("hand-in", controls=controls, style="signing")]


def _clear_work(workspace: Workspace, study: Points) -> list[View]:
    body = say(
        "<p>Your name, your ticks and your answers in this course will be forgotten. "
        "That cannot be undone, so hand in first if you need to.</p>"
    )
    controls = [button("menu", "Keep them", "lessons"), button("clear-work", "Clear them", once=True)]
    return [View("clear-about", "Clear your progress?", body=body), View("clear-work", controls=controls)]


LESSON_MENUS: dict[str, Callable[[Workspace, Points], list[View]]] = {
    "lessons": _lessons,
    "hand-in": _hand_in,
    "clear-work": _clear_work,
}
