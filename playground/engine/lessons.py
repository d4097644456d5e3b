"""The way through the lessons: in, from step to step, and out again to what was there before."""

from dataclasses import replace

from playground.engine.state import SetAside
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.lessons.dials import Dials, LessonStudy, Progress
from playground.lessons.facts import Facts
from playground.lessons.lesson import Step
from playground.settings.settings import SPECS, Settings


def open_step(workspace: Workspace, name: str, number: int = 1) -> None:
    step, state = workspace.course.step(name, number), workspace.state
    set_aside(workspace, workspace.screen.epoch)
    state.settings, state.dials = replace(step.settings, present=state.settings.present), step.dials
    state.given, state.tuned, state.progress = frozenset(SPECS), frozenset(), Progress(name, number)
    workspace.direct(0, play=True)


def set_aside(workspace: Workspace, epoch: int | None) -> None:
    state = workspace.state
    state.set_aside = state.set_aside or SetAside(state.settings, state.given, state.tuned, epoch)


def leave(workspace: Workspace) -> None:
    state, kept = workspace.state, workspace.state.set_aside
    if kept is not None:
        state.settings = replace(kept.settings, present=state.settings.present)
        state.given, state.tuned = kept.given, kept.tuned
        state.dials, state.progress, state.set_aside = Dials(), Progress(), None
        workspace.direct(kept.epoch or 0, play=kept.epoch is None)


def recover(workspace: Workspace) -> None:
    """Leave, and say why, if the open lesson's file has gone or been spoilt since it was opened."""
    try:
        _ = workspace.step
    except InputError as fault:
        leave(workspace)
        workspace.notify(str(fault))


def check(workspace: Workspace) -> None:
    """Commit to an answer. A prediction's reveal then plays out."""
    step, state = workspace.step, workspace.state
    if step is None or (step.choices and not state.progress.answer):
        return
    state.progress = replace(state.progress, checked=True)
    if step.choices:
        state.settings, state.dials = (
            replace(step.revealed[0], present=state.settings.present),
            step.revealed[1],
        )
        workspace.direct(0, play=True)


def trained(
    workspace: Workspace,
    settings: Settings | None = None,
    dials: Dials | None = None,
    step: Step | None = None,
) -> LessonStudy | None:
    study = workspace.study(settings, dials, step)
    return study if isinstance(study, LessonStudy) else None


def facts(workspace: Workspace, step: Step) -> tuple[Facts, Facts]:
    """Those of the picture on screen, and those that the student is judged by.

    A prediction is about the run that Check reveals, so exploring afterwards cannot make it wrong.
    """
    before = trained(workspace, step.settings, step.dials)
    shown = Facts(trained(workspace), before)
    if step.choices and workspace.state.progress.checked:
        return shown, Facts(trained(workspace, *step.revealed), before)
    return shown, shown


def solved(step: Step, progress: Progress, judged: Facts) -> bool | None:
    """Whether the run bears the student out; None until they have pressed Check and training has ended."""
    if not progress.checked or not judged.ready:
        return None
    if step.check:
        return step.check.holds(judged)
    return 1 <= progress.answer <= len(step.choices) and step.choices[progress.answer - 1].when.holds(judged)
