"""The lesson card. Its numbers follow the picture beside it."""

from dataclasses import replace

from playground.engine import lessons
from playground.engine.homework import is_solved
from playground.engine.panels.lessons import solved_steps, tick
from playground.engine.workspace import Workspace
from playground.lessons.facts import Facts
from playground.lessons.lesson import Lesson, Step
from playground.lessons.prose import Prose
from playground.scene.controls import Control, button
from playground.scene.readout import Text, join, say
from playground.scene.study import Points
from playground.scene.view import View

# Settings that change how the picture is laid out, and no number in it.
FRAMING = ("present", "focus", "camera", "log", "digits", "sigmoid", "across", "up")


def card(workspace: Workspace, study: Points) -> list[View]:
    step, progress = workspace.step, workspace.state.progress
    assert step
    lesson = workspace.course.lesson(progress.lesson)
    if progress.recap:
        return _recap(workspace, lesson)
    shown, judged = lessons.facts(workspace, step)
    solved, topic = lessons.solved(step, progress, judged), progress.place
    task = say(
        '<div class="lp-task"><p><b>{kind}.</b> {task} {tick}</p>{choices}</div>',
        tick=tick(
            is_solved(workspace, progress.lesson, progress.step) and not progress.checked, "Solved before"
        ),
        kind="Predict" if step.choices else "Try it",
        task=step.task.inline(shown),
        choices=_choices(step, progress.answer, judged),
    )
    views = [
        _head(f"{lesson.file.title} · {progress.step} of {len(lesson.steps)}"),
        View("lesson-text", step.file.title, body=step.text.blocks(shown), topic=topic),
        View("lesson-task", body=task),
    ]
    if progress.checked:
        views.append(
            View(
                "lesson-outcome",
                body=_outcome(workspace, step, solved, judged),
                announce=_headline(step, solved),
            )
        )
    else:
        views.append(View("lesson-hint", "Hint", body=step.hint.blocks(shown), folded=True, topic=topic))
    return [
        *views,
        View("lesson-buttons", controls=_buttons(workspace, step, len(lesson.steps), bool(solved))),
    ]


def _head(title: str) -> View:
    return View("lesson-head", title, [button("leave-lesson", "Leave lesson", style="quiet")])


def _recap(workspace: Workspace, lesson: Lesson) -> list[View]:
    name, file = workspace.state.progress.lesson, lesson.file
    solved, names = solved_steps(workspace, name, lesson), list(workspace.course.catalogue()[0])
    recap = (
        Prose(file.recap).blocks(Facts(None, None)) if file.recap else say("<p>{text}</p>", text=file.summary)
    )
    link = '<button class="lp-inline" data-input="lesson" value="{name}/{at}">{at}</button>'
    left = [say(link, name=name, at=at) for at, done in enumerate(solved, 1) if not done]
    count = (
        say("<p>Steps still to solve: {left}</p>", left=join(left, ", "))
        if left
        else tick(True, "Every step solved")
    )
    later = names[names.index(name) + 1 :]
    controls = [
        button("recap", "Back", 0, once=True),
        button("menu", "Hand in", "hand-in", style="quiet" if later else "primary", once=True),
        *(button("lesson", "Next lesson", each, style="primary", once=True) for each in later[:1]),
    ]
    return [
        _head(file.title),
        View("lesson-text", "What it showed", body=recap, topic=name),
        View("lesson-task", body=count),
        View("lesson-buttons", controls=controls),
    ]


def _choices(step: Step, answer: int, facts: Facts) -> Text:
    choice = (
        '<button class="lp-choice" role="radio" aria-checked="{chosen}" data-input="answer" value="{at}">'
        "<span>{text}</span></button>"
    )
    choices = [
        say(choice, chosen=str(at == answer).lower(), at=at, text=option.text.inline(facts))
        for at, option in enumerate(step.choices, 1)
    ]
    return (
        say('<div role="radiogroup" aria-label="Your prediction">{choices}</div>', choices=join(choices))
        if choices
        else Text()
    )


def _headline(step: Step, solved: bool | None) -> Text:
    if solved is None:
        return say("Working it out.")
    return say("Right." if solved else "Not quite." if step.choices else "Not yet.")


def _as_revealed(workspace: Workspace, step: Step) -> bool:
    settings, dials = step.revealed
    framed = replace(settings, **{name: getattr(workspace.settings, name) for name in FRAMING})
    return (framed, dials) == (workspace.settings, workspace.state.dials)


def _outcome(workspace: Workspace, step: Step, solved: bool | None, judged: Facts) -> Text:
    if solved is None:
        words = Text()
    elif step.choices and not _as_revealed(workspace, step):
        # The explanation is of the picture that Check revealed, and would be untrue of this one.
        words = say(
            'You have changed the picture since. <button class="lp-inline" data-input="check">Show it again</button>'
        )
    else:
        words = (step.explanation if solved else step.hint).inline(judged)
    tone = "plain" if solved is None else "good" if solved else "warn"
    return say(
        '<p class="lp-outcome lp-{tone}"><b>{headline}</b> {words}</p>',
        tone=tone,
        headline=_headline(step, solved),
        words=words,
    )


def _buttons(workspace: Workspace, step: Step, steps: int, solved: bool) -> list[Control]:
    progress = workspace.state.progress
    name, number, onward = progress.lesson, progress.step, "primary" * solved
    if number < steps:
        following = button("lesson", "Next", f"{name}/{number + 1}", style=onward, once=True)
    else:
        following = button("recap", "Finish", 1, style=onward, once=True)
    unanswered = bool(step.choices) and not progress.answer
    return [
        button("lesson", "Back", f"{name}/{number - 1}", disabled=number == 1),
        button("lesson", "Start over", f"{name}/{number}", style="quiet"),
        button(
            "check",
            "Check",
            style="primary",
            disabled=unanswered or (progress.checked and progress.place in workspace.state.work),
        ),
        following,
    ]
