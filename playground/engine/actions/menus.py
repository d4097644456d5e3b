"""Opening the menus, sharing, exporting, and opening an experiment file."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground.data.limits import MAX_BYTES
from playground.engine.actions.data import file_of
from playground.engine.actions.inputs import Action
from playground.engine.messages import Input
from playground.engine.opening import link_of, open_experiment
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.export.coefficients import coefficients_csv
from playground.export.experiment import write_experiment
from playground.export.script import script
from playground.export.tables import history_csv, predictions_csv
from playground.export.webpage import webpage
from playground.scene.scene import Download
from playground.scene.study import Study


class Export(NamedTuple):
    label: str
    mime: str
    build: Callable[[Workspace], str | bytes]
    needs_run: bool = True


def _study(workspace: Workspace) -> Study:
    if not isinstance(study := workspace.study(), Study):
        raise InputError(study.obstacle)
    return study


def _script(workspace: Workspace) -> str:
    study = _study(workspace)
    return script(
        study.data, study.run.recipe, study.run.weights[0], min(workspace.screen.epoch, study.run.last)
    )


EXPORTS = {
    "playground.html": Export(
        "Web page that plays offline (HTML)",
        "text/html",
        lambda workspace: webpage(_study(workspace), workspace.layout),
    ),
    "playground_run.py": Export("Python script", "text/x-python", _script),
    "predictions.csv": Export(
        "Data with predictions (CSV)",
        "text/csv",
        lambda workspace: predictions_csv(_study(workspace), workspace.screen.epoch),
    ),
    "history.csv": Export(
        "History of the run (CSV)", "text/csv", lambda workspace: history_csv(_study(workspace))
    ),
    "coefficients.csv": Export(
        "Table of coefficients (CSV)", "text/csv", lambda workspace: coefficients_csv(_study(workspace))
    ),
    "experiment.json": Export(
        "Experiment file (JSON)",
        "application/json",
        lambda workspace: write_experiment(
            link_of(workspace, whole=True), workspace.screen.epoch, workspace.own(workspace.settings.source)
        ),
        needs_run=False,
    ),
}


def _export(workspace: Workspace, given: Input) -> None:
    if export := EXPORTS.get(given.value):
        content = export.build(workspace)
        raw = content.encode() if isinstance(content, str) else content
        workspace.state.download = Download(given.value, export.mime, np.frombuffer(raw, np.uint8))


def _menu(workspace: Workspace, given: Input) -> None:
    """A menu's button also closes it."""
    workspace.state.menu = "" if given.value == workspace.state.menu else given.value
    if workspace.state.menu == "export":
        workspace.direct(None, play=False)  # what is taken away is this moment


def _share(workspace: Workspace, given: Input) -> None:
    workspace.state.menu, workspace.state.link_copied = "share", given.value == "copied"


def _open(workspace: Workspace, given: Input) -> None:
    try:
        open_experiment(workspace, file_of(given, MAX_BYTES))
    except InputError as fault:
        raise InputError(f"{fault} Nothing was changed.") from None


ACTIONS: dict[str, Action] = {"menu": _menu, "share": _share, "export": _export, "open": _open}
