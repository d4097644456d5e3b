"""Where there is no address, a call of `playground.widget` takes the place of a link."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from playground.data.dataset import Dataset
from playground.data.limits import MAX_ROWS, ON_PAGE
from playground.engine.actions.data import use_data
from playground.engine.messages import File
from playground.engine.opening import follow
from playground.engine.state import Upload
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.lessons.dials import DECLARED, Dials, Progress
from playground.settings.kinds import Several
from playground.settings.links import EPOCH, Link
from playground.settings.settings import DEFAULTS, as_settings
from playground.wording import unknown

KINDS = {name: spec.kind for name, spec in (DECLARED | Progress.specs()).items()} | {"epoch": EPOCH}
OTHER_ROWS = "The test rows here are not those of your Dataset: the playground chooses its own."


def open_call(workspace: Workspace, data: Dataset | None, settings: Mapping[str, Any]) -> None:
    """As a link is followed, except that a fault raises InputError."""
    texts = {name: _text(name, value) for name, value in settings.items()}
    if data is not None:
        _check(data)
        if chosen := sorted(texts.keys() & {"source", "lesson"}):
            raise InputError(f"Give either a Dataset or {chosen[0]}, not both.")
        workspace.state.upload = Upload(File(0, "your Dataset", 0), data=data)
        texts = {"source": "upload", "test": str(_test_share(data))} | texts
    elif texts.get("source") == "upload":
        raise InputError("To use your own data, give a Dataset first, as in widget(load_table(...)).")
    link = Link(
        texts, whole=False, epoch=int(EPOCH.read("epoch", texts["epoch"])) if "epoch" in texts else None
    )
    follow(workspace, link)
    if faults := (*link.faults, *workspace.state.notices):
        raise InputError(" ".join(faults))
    if data is not None:
        if obstacle := workspace.study().obstacle:
            raise InputError(obstacle)
        use_data(workspace)
        workspace.direct(link.epoch or 0, play=link.epoch is None)
        if "test" not in settings and not np.array_equal(workspace.data.test, data.test):
            workspace.notify(OTHER_ROWS)


def write_call(workspace: Workspace) -> str:
    state, step = workspace.state, workspace.step
    now = state.progress.texts() | state.settings.texts() | state.dials.texts()
    usual = Progress().texts() | (step.settings if step else DEFAULTS).texts()
    usual |= (step.dials if step else Dials()).texts()
    arguments = (f"{name}={_literal(text)}" for name, text in now.items() if text != usual[name])
    return f"playground.widget({', '.join(arguments)})"


def _literal(text: str) -> str:
    return text if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?(e-?\d+)?", text) else f'"{text}"'


def _text(name: str, value: Any) -> str:
    """A value is given as Python would hold it, or as a link would write it."""
    if name not in KINDS:
        (meant,) = as_settings({"source" if name == "shape" else name: value})
        raise InputError(unknown("setting", name, KINDS, meant))
    if isinstance(KINDS[name], Several) and isinstance(value, int | float):
        value = (value,)
    try:
        return value if isinstance(value, str) else str(KINDS[name].write(value))
    except (TypeError, ValueError, LookupError):
        raise InputError(f"{name} cannot be {value!r:.60}. Give it as a link would.") from None


def _check(data: Dataset) -> None:
    if not isinstance(data, Dataset):
        raise InputError(
            f"widget takes a Dataset from generate or load_table, not a {type(data).__name__}. "
            "Settings go by name, as in widget(noise=0.5)."
        )
    for count, most, what in (
        (data.classes, ON_PAGE.classes, "classes"),
        (len(data.y), MAX_ROWS, "rows"),
    ):
        if count > most:
            raise InputError(f"The playground draws at most {most:,} {what}, and this data has {count:,}.")
    if too_large := ON_PAGE.exceeded(len(data.y), data.features):
        raise InputError(too_large)


def _test_share(data: Dataset) -> float:
    """The roundest share that holds out the same rows, or else as many."""
    share = min(float(data.test.mean()), 0.9) if data.test.any() else 0.0
    shares = (round(share, digits) for digits in (1, 2, 3))
    return next((each for each in shares if np.array_equal(data.hold_out(each).test, data.test)), share)
