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


def change_setting(space: Workspace, given: Input) -> None:
    """A run that had ended plays again on release."""
    space.change(**{given.name: value_of(given)})
    if DECLARED[given.name].scope is not LOOKING and space.screen.ended and not given.held:
        space.direct(0, play=True)


def _epochs(space: Workspace, given: Input) -> None:
    """More epochs go on from where the run had ended."""
    before, epochs = space.settings.epochs, value_of(given)
    space.change(epochs=epochs)
    if space.screen.ended and epochs > before:
        space.direct(before, play=True)


def _listed(space: Workspace, weights: Floats) -> tuple[float, ...]:
    return tuple(model_for(space.data.classes).flat(weights).tolist())


def _start(space: Workspace, given: Input) -> None:
    """Setting the weights by hand begins from the start that is on screen."""
    start, study = value_of(given), space.study()
    if start == "hand" and not space.settings.weights and isinstance(study, Study):
        space.change(weights=_listed(space, study.run.weights[0]))
    space.change(start=start)
    space.direct(0, play=start != "hand")


def _standardize(space: Workspace, given: Input) -> None:
    """Weights above degree 1 are in the units of training, so they are converted to keep their meaning."""
    settings, data = space.settings, space.data
    degree = degree_of(settings.weights, data) or 1
    if degree > 1 and len(data.y):
        recipe = replace(settings.recipe, degree=degree, standardize=value_of(given))
        space.change(weights=_listed(space, start_weights(replace(settings, start="hand"), data, recipe)))
    change_setting(space, given)


def _weight(space: Workspace, given: Input) -> None:
    at = given.name.partition(".")[2]
    if isinstance(study := space.study(), Study) and at.isdecimal() and int(at) < study.run.weights[0].size:
        value = ANY_WEIGHT.read("A weight", given.value) if given.position is None else given.position
        [start] = study.with_weights(study.run.weights[0], [int(at)], np.array([[value]]))
        space.change(start="hand", weights=_listed(space, start))
        space.direct(0, play=False)


def _start_at(space: Workspace, given: Input) -> None:
    if isinstance(study := space.study(), Study):
        place, pair = place_of(given), list(chosen_weights(study))
        [start] = study.with_weights(held_weights(study), pair, np.array([[place.x, place.y]]))
        space.change(start="hand", weights=_listed(space, start))
        space.direct(0, play=True)


def _axis(space: Workspace, given: Input) -> None:
    """Choosing the weight that is on the landscape's other axis swaps the two."""
    if isinstance(study := space.study(), Study):
        across, up = chosen_weights(study)
        axes = {"across": across, "up": up} | {given.name: value_of(given)}
        space.change(**axes if axes["across"] != axes["up"] else {"across": up, "up": across})


def _advice(space: Workspace, given: Input) -> None:
    study = space.study()
    if not (isinstance(study, Study) and study.trials and study.trials.done and study.trials.advice):
        return
    changes = {
        name: value for name, value in as_settings(study.trials.advice.changes).items() if name in SPECS
    }
    if "standardize" in changes:
        _standardize(space, Input("standardize", str(changes["standardize"])))
    space.change(**changes)
    space.direct(min(space.screen.epoch, study.run.last) if changes.keys() == {"epochs"} else 0, play=True)


def _example(space: Workspace, given: Input) -> None:
    """An example keeps the open tab and the pinned runs, so that it can be compared. Reset keeps nothing."""
    state, before = space.state, space.settings
    state.settings, state.given, state.tuned = DEFAULTS, frozenset(), frozenset()
    state.refused, state.menu, state.put_back = None, "", ()
    if example := EXAMPLES.get(given.value):
        space.change(tab=before.tab, pins=before.pins, **example.changes)
    space.direct(0, play=True)


def _course_data(space: Workspace, given: Input) -> None:
    space.state.refused = None
    use_data(space, source=COURSE_DATA, data=value_of(given))


def _pin(space: Workspace, given: Input) -> None:
    space.change(pins=tuple(dict.fromkeys((*space.settings.pins, space.settings.pin)))[:MAX_PINS])


def _unpin(space: Workspace, given: Input) -> None:
    gone = PinKind().read("pins", given.value)
    space.change(pins=tuple(pin for pin in space.settings.pins if pin != gone))


def _show(space: Workspace, given: Input) -> None:
    """A tab, or on a phone a single picture."""
    if given.value in TABS and not space.step:
        space.change(tab=given.value, focus="")
    else:
        space.change(focus=given.value, **{} if space.step else {"tab": "guide"})


def _rows(space: Workspace, given: Input) -> None:
    """It takes the plane's place, even where that is enlarged."""
    space.change(rows=value_of(given))
    if space.settings.focus in ("plane", "rows"):
        space.change(focus="rows" if space.settings.rows else "plane")


def _present(space: Workspace, given: Input) -> None:
    space.change(present=value_of(given), focus="")
    space.state.menu = ""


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
    "dismiss": lambda space, given: None,  # any input clears the notices
    "release": lambda space, given: None,  # only ends a drag
}
