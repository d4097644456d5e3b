"""Changing settings, and what the playhead then does."""

from dataclasses import replace

import numpy as np

from playground.arrays import Floats
from playground.engine.actions.data import use_data
from playground.engine.actions.inputs import Action, place_of, value_of
from playground.engine.messages import Input
from playground.engine.start import degree_of, start_weights
from playground.engine.workspace import Workspace
from playground.learning.models import model_for
from playground.lessons.dials import DECLARED
from playground.scene.study import Study
from playground.settings.examples import EXAMPLES
from playground.settings.settings import (
    ANY_WEIGHT,
    COURSE_DATA,
    DEFAULTS,
    LOOKING,
    MAX_PINS,
    SPECS,
    TABS,
    PinKind,
    as_settings,
)
from playground.views.landscape import chosen_weights, held_weights


def change_setting(workspace: Workspace, given: Input) -> None:
    """A run that had ended plays again on release."""
    workspace.change(**{given.name: value_of(given)})
    if DECLARED[given.name].scope is not LOOKING and workspace.screen.ended and not given.held:
        workspace.direct(0, play=True)


def _epochs(workspace: Workspace, given: Input) -> None:
    """More epochs go on from where the run had ended."""
    before, epochs = workspace.settings.epochs, value_of(given)
    workspace.change(epochs=epochs)
    if workspace.screen.ended and epochs > before:
        workspace.direct(before, play=True)


def _listed(workspace: Workspace, weights: Floats) -> tuple[float, ...]:
    return tuple(model_for(workspace.data.classes).flat(weights).tolist())


def _start(workspace: Workspace, given: Input) -> None:
    """Setting the weights by hand begins from the start that is on screen."""
    start, study = value_of(given), workspace.study()
    if start == "hand" and not workspace.settings.weights and isinstance(study, Study):
        workspace.change(weights=_listed(workspace, study.run.weights[0]))
    workspace.change(start=start)
    workspace.direct(0, play=start != "hand")


def _standardize(workspace: Workspace, given: Input) -> None:
    """Weights above degree 1 are in the units of training, so they are converted to keep their meaning."""
    settings, data = workspace.settings, workspace.data
    degree = degree_of(settings.weights, data) or 1
    if degree > 1 and len(data.y):
        recipe = replace(settings.recipe, degree=degree, standardize=value_of(given))
        workspace.change(
            weights=_listed(workspace, start_weights(replace(settings, start="hand"), data, recipe))
        )
    change_setting(workspace, given)


def _weight(workspace: Workspace, given: Input) -> None:
    at = given.name.partition(".")[2]
    if (
        isinstance(study := workspace.study(), Study)
        and at.isdecimal()
        and int(at) < study.run.weights[0].size
    ):
        value = ANY_WEIGHT.read("A weight", given.value) if given.position is None else given.position
        [start] = study.with_weights(study.run.weights[0], [int(at)], np.array([[value]]))
        workspace.change(start="hand", weights=_listed(workspace, start))
        workspace.direct(0, play=False)


def _start_at(workspace: Workspace, given: Input) -> None:
    if isinstance(study := workspace.study(), Study):
        place, pair = place_of(given), list(chosen_weights(study))
        [start] = study.with_weights(held_weights(study), pair, np.array([[place.x, place.y]]))
        workspace.change(start="hand", weights=_listed(workspace, start))
        workspace.direct(0, play=True)


def _axis(workspace: Workspace, given: Input) -> None:
    """Choosing the weight that is on the landscape's other axis swaps the two."""
    if isinstance(study := workspace.study(), Study):
        across, up = chosen_weights(study)
        axes = {"across": across, "up": up} | {given.name: value_of(given)}
        workspace.change(**axes if axes["across"] != axes["up"] else {"across": up, "up": across})


def _advice(workspace: Workspace, given: Input) -> None:
    study = workspace.study()
    if not (isinstance(study, Study) and study.trials and study.trials.done and study.trials.advice):
        return
    changes = {
        name: value for name, value in as_settings(study.trials.advice.changes).items() if name in SPECS
    }
    if "standardize" in changes:
        _standardize(workspace, Input("standardize", str(changes["standardize"])))
    workspace.change(**changes)
    workspace.direct(
        min(workspace.screen.epoch, study.run.last) if changes.keys() == {"epochs"} else 0, play=True
    )


def _example(workspace: Workspace, given: Input) -> None:
    """An example keeps the open tab and the pinned runs, so that it can be compared. Reset keeps nothing."""
    state, before = workspace.state, workspace.settings
    state.settings, state.given, state.tuned = DEFAULTS, frozenset(), frozenset()
    state.refused, state.menu, state.put_back = None, "", ()
    if example := EXAMPLES.get(given.value):
        workspace.change(tab=before.tab, pins=before.pins, **example.changes)
    workspace.direct(0, play=True)


def _course_data(workspace: Workspace, given: Input) -> None:
    workspace.state.refused = None
    use_data(workspace, source=COURSE_DATA, data=value_of(given))


def _pin(workspace: Workspace, given: Input) -> None:
    workspace.change(pins=tuple(dict.fromkeys((*workspace.settings.pins, workspace.settings.pin)))[:MAX_PINS])


def _unpin(workspace: Workspace, given: Input) -> None:
    gone = PinKind().read("pins", given.value)
    workspace.change(pins=tuple(pin for pin in workspace.settings.pins if pin != gone))


def _show(workspace: Workspace, given: Input) -> None:
    """A tab, or on a phone a single picture."""
    if given.value in TABS and not workspace.step:
        workspace.change(tab=given.value, focus="")
    else:
        workspace.change(focus=given.value, **{} if workspace.step else {"tab": "guide"})


def _rows(workspace: Workspace, given: Input) -> None:
    """It takes the plane's place, even where that is enlarged."""
    workspace.change(rows=value_of(given))
    if workspace.settings.focus in ("plane", "rows"):
        workspace.change(focus="rows" if workspace.settings.rows else "plane")


def _present(workspace: Workspace, given: Input) -> None:
    workspace.change(present=value_of(given), focus="")
    workspace.state.menu = ""


ACTIONS: dict[str, Action] = {
    **dict.fromkeys(DECLARED, change_setting),
    "epochs": _epochs,
    "start": _start,
    "standardize": _standardize,
    "weight": _weight,
    "start-at": _start_at,
    "across": _axis,
    "up": _axis,
    "advice": _advice,
    "example": _example,
    "data": _course_data,
    "pin": _pin,
    "unpin": _unpin,
    "show": _show,
    "rows": _rows,
    "present": _present,
    "dismiss": lambda workspace, given: None,  # any input clears the notices
    "release": lambda workspace, given: None,  # only ends a drag
}
