"""The sidebar: the data, how to train, and examples. A setting stands under the group that it declares."""

from playground.data.limits import MAX_BYTES
from playground.engine.panels.sources import sources
from playground.engine.workspace import Workspace
from playground.scene import icons
from playground.scene.controls import Control, button, control
from playground.scene.notation import describe_recipe, pin_name
from playground.scene.readout import Text, say
from playground.scene.study import Points, Study
from playground.scene.view import View
from playground.settings.examples import EXAMPLES
from playground.settings.settings import (
    DEFAULTS,
    MAX_PINS,
    MORE_DATA,
    MORE_TRAINING,
    SPECS,
    PinKind,
    Settings,
)
from playground.views.sliders import start_against_best, weight_sliders

ALWAYS_OPEN = ("Data", "Training")
GROUPS = {
    group: [name for name, spec in SPECS.items() if spec.group == group]
    for group in dict.fromkeys(spec.group for spec in SPECS.values() if spec.group)
}


def sidebar(workspace: Workspace, study: Points) -> list[View]:
    settings = workspace.settings
    groups = {group: _group(settings, group) for group in GROUPS}
    if settings.generated:
        groups["Data"].controls.append(button("resample", "New sample", style="wide"))
    groups["Training"].body = _tuned(workspace)
    if settings.start == "hand" and isinstance(study, Study):
        groups[MORE_TRAINING].controls += weight_sliders(study)
        groups[MORE_TRAINING].body = start_against_best(study)
    examples = [button("example", name, name, style="half") for name in EXAMPLES]
    files = [
        Control("file", "open", "Open experiment", accept=".json", most_bytes=MAX_BYTES, style="quiet"),
        button("example", "Reset", style="quiet"),
    ]
    tiles, *columns = sources(workspace, study)
    # Useless features bring pickers, which above their slider would move it under the finger.
    above, below = ([], columns) if settings.generated and not workspace.state.refused else (columns, [])
    return [
        tiles,
        *above,
        *(groups.pop(group) for group in ALWAYS_OPEN),
        View("examples", "Try an example", examples),
        groups.pop(MORE_DATA),
        *below,
        *groups.values(),
        _pins(workspace, study),
        View("reset", controls=files),
    ]


def _group(settings: Settings, group: str) -> View:
    names = [name for name in GROUPS[group] if SPECS[name].applies(settings)]
    view = View(group.lower().replace(" ", "-"), controls=[control(settings, name) for name in names])
    if group not in ALWAYS_OPEN:
        # What a link has changed should not be hidden from whoever opens it.
        untouched = all(getattr(settings, name) == getattr(DEFAULTS, name) for name in names)
        view.title, view.folded = group, untouched or group == MORE_DATA
    return view


def _tuned(workspace: Workspace) -> Text:
    chosen = [
        f"{SPECS[name].label.lower()} {_shown(workspace.settings, name)}"
        for name in SPECS
        if name in workspace.state.tuned
    ]
    note = '<p class="lp-note">Chosen for this data, to begin with: {chosen}.</p>'
    return say(note, chosen=", ".join(chosen)) if chosen and workspace.settings.source != "hand" else Text()


def _shown(settings: Settings, name: str) -> str:
    made = control(settings, name)
    return next((option.label for option in made.options if option.value == made.value), made.value)


def _pins(workspace: Workspace, study: Points) -> View:
    settings, rows = workspace.settings, len(study.data.training_rows[1])
    full = len(settings.pins) >= MAX_PINS or settings.pin in settings.pins
    controls = [button("pin", "Pin this run", style="wide", disabled=full)]
    for at, pin in enumerate(settings.pins):
        words = ", ".join(
            filter(None, describe_recipe(settings.of_pin(pin).recipe.as_applied(rows)).values())
        )
        controls.append(
            button(
                "unpin",
                f"Unpin {at + 1}",
                PinKind().write(pin),
                icon=icons.CLOSE,
                style=f"quiet wide pin{at}",
                note=f"{pin_name(at)}: {words}",
                once=True,
            )
        )
    body = say(
        '<p class="lp-note">Pin this run, then change how it trains. '
        "Pinned runs share the data, the start and the epochs.</p>"
    )
    return View(
        "pins", "Compare runs", controls, body=body, folded=not settings.pins, topic=str(bool(settings.pins))
    )
