"""Opening a link or an experiment file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from playground.analysis.problem import count_weights
from playground.data.dataset import Dataset
from playground.data.limits import ON_PAGE
from playground.data.sketch import Sketch
from playground.engine import lessons
from playground.engine.messages import File
from playground.engine.sketching import edit
from playground.engine.start import degree_of
from playground.engine.state import Upload
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.export.experiment import read_experiment
from playground.lessons.dials import Dials, Progress
from playground.settings.links import OMITTED, Link, read_link, write_link
from playground.settings.settings import DEFAULTS, IN_DATA_UNITS, Settings

UPLOAD_LOST = (
    "The uploaded file is not here. It is never stored, so a link or a reload cannot bring it back. "
    "Upload it again, or open an experiment file."
)
NO_POINTS = "Points placed by hand do not travel in a link. Place some now, or open an experiment file."


def shareable(workspace: Workspace, settings: Settings) -> Settings:
    """Without the values that would tell of an upload, or of points copied from one."""
    private = settings.source == "upload" or (settings.source == "hand" and workspace.state.sketch.private)
    if not private:
        return settings
    blank: dict[str, Any] = dict.fromkeys(IN_DATA_UNITS, ())
    return replace(settings, **blank)


def link_of(workspace: Workspace, whole: bool = False) -> dict[str, str]:
    """Only what holds the data too may be `whole`."""
    settings = workspace.settings if whole else shareable(workspace, workspace.settings)
    return write_link(settings, workspace.state.progress, workspace.state.dials)


def follow_link(workspace: Workspace, parameters: Mapping[str, str]) -> None:
    """A bad value takes its default, with a notice."""
    link = read_link(parameters)
    follow(workspace, link)
    if link.faults:
        workspace.notify(
            f"Part of this link was not understood, and defaults stand in for it. {' '.join(link.faults)}"
        )
    if workspace.settings.source == "hand" and not len(workspace.state.sketch.placed):
        workspace.notify(NO_POINTS)


def follow(workspace: Workspace, link: Link) -> None:
    """The step that the link names is set up first, and whatever else it holds goes on top."""
    state, texts = workspace.state, (OMITTED if link.whole else {}) | link.texts
    values = {}
    for group in (Settings, Dials, Progress):
        values[group], faults = group.read(texts)
        link.faults += faults
    settings, dials, progress = DEFAULTS, Dials(), Progress(**values[Progress])
    try:
        step = workspace.course.step(progress.lesson, progress.step) if progress.lesson else None
    except InputError as fault:
        step = None
        workspace.notify(str(fault))
    if step:
        lessons.set_aside(workspace, None)
        settings, dials = (settings, dials) if link.whole else (step.settings, step.dials)
    else:
        progress, state.set_aside = Progress(), None
    changes = values[Settings]
    if changes.get("source") == "upload" and not state.upload:
        changes = {
            name: value
            for name, value in changes.items()
            if name not in ("source", "test", "drawn", *IN_DATA_UNITS)
        }
        workspace.notify(UPLOAD_LOST)
    try:
        state.settings = settings.changed(**changes)
    except InputError as fault:
        link.faults.append(str(fault))
        state.settings = settings.changed(**changes | {"columns": (), "classes": ()})
    if lack := workspace.abilities.lacks_seed(state.settings):
        workspace.notify(f"{lack} This is seed {DEFAULTS.seed} instead, so the points and numbers differ.")
        state.settings = replace(state.settings, seed=DEFAULTS.seed)
    state.dials, state.progress = dials.changed(**values[Dials]), progress
    state.given, state.tuned = frozenset(changes.keys() & link.texts), frozenset()
    _check_weights(workspace, link)
    workspace.direct(link.epoch or 0, play=link.epoch is None)


def _check_weights(workspace: Workspace, link: Link) -> None:
    weights, data = workspace.settings.weights, workspace.data
    if weights and degree_of(weights, data) is None:
        wanted = f"{count_weights(data, 1)} for {'a line' if data.classes == 2 else 'a line a class'} here"
        link.faults.append(f"weights must give one for each term, which is {wanted}, not {len(weights)}.")
        workspace.state.settings = replace(workspace.settings, weights=(), start=DEFAULTS.start)


def open_experiment(workspace: Workspace, file: File) -> None:
    experiment = read_experiment(file.content)
    data = experiment.own.points if isinstance(experiment.own, Sketch) else experiment.own
    if data and data.classes > ON_PAGE.classes:
        raise InputError(f"This experiment has more than the {ON_PAGE.classes} classes that the page draws.")
    if lesson := experiment.link.texts.get("lesson"):
        progress, _ = Progress.read(experiment.link.texts)
        workspace.course.step(lesson, progress.get("step", 1))
    if isinstance(experiment.own, Dataset):
        workspace.state.upload = Upload(file, data=experiment.own)
    if isinstance(experiment.own, Sketch):
        edit(workspace, experiment.own)
    workspace.state.refused = None
    follow(workspace, experiment.link)
    if experiment.link.faults:
        raise InputError(f"This experiment file is damaged: {' '.join(experiment.link.faults)}")
