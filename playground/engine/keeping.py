"""What the browser keeps, so that a reload, Back or a new server loses nothing.

Whatever comes of an upload is private: the browser holds it in memory only, and so a reload does lose it.
"""

from typing import Any

import msgspec
from msgspec import Struct

from playground.data.sketch import Sketch
from playground.engine import opening, uploading
from playground.engine.messages import Hello
from playground.engine.state import SetAside, Upload
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.export.experiment import read_experiment, write_experiment
from playground.scene.scene import Command, Kept
from playground.settings.links import VERSION, read_query, write_link, write_query

INTERRUPTED = "The page was reloaded before your file had arrived. Upload it again."
COPY_LOST = "The points that were copied from your file are not here, as a file is never stored."


class Position(Struct):
    """A set of settings, and who chose which."""

    query: str
    given: frozenset[str]
    tuned: frozenset[str]
    epoch: int | None = None


class Bookmark(Struct):
    now: Position
    set_aside: Position | None
    private: list[str]  # what else was kept, in memory only


class Reading(Struct):
    """How the upload is made from its file. Without a choice, the file is an experiment."""

    file: int
    overrules: dict[str, str]
    choice: dict[str, Any] | None


def _text(value: Struct) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()


def keep(workspace: Workspace) -> dict[str, Kept]:
    state, kept = workspace.state, {}
    if len(state.sketch.placed) or state.undo:
        points = workspace.memo(
            "kept",
            state.sketch,
            lambda: write_experiment({"v": str(VERSION), "source": "hand"}, 0, state.sketch),
        )
        kept["points"] = Kept(points.decode(), state.sketch.private)
    if upload := state.upload:
        choice = vars(upload.choice) if upload.choice else None
        kept["upload"] = Kept(_text(Reading(upload.file.id, dict(upload.overrules), choice)), private=True)
    private = [name for name, each in kept.items() if each.private]
    shared, whole = (_text(_place(workspace, private, whole)) for whole in (False, True))
    if whole != shared:
        kept["whole place"] = Kept(whole, private=True)
    return kept | {"place": Kept(shared)}


def _place(workspace: Workspace, private: list[str], whole: bool) -> Bookmark:
    state, aside = workspace.state, None
    if before := state.set_aside:
        query = write_query(
            write_link(before.settings if whole else opening.shareable(workspace, before.settings))
        )
        aside = Position(query, before.given, before.tuned, before.epoch)
    return Bookmark(
        Position(write_query(opening.link_of(workspace, whole)), state.given, state.tuned), aside, private
    )


def resume(workspace: Workspace, hello: Hello) -> None:
    """Take back what was kept. An address other than the one that was left is then followed as a link."""
    screen = workspace.screen
    try:
        place = _take_back(workspace, hello) if "place" in hello.kept else None
    except (InputError, msgspec.DecodeError):  # as after going back to an older release
        place = None
        workspace.notify("What this tab had kept could not be read, so it starts afresh.")
    if hello.query is None:  # the playhead is where it was
        workspace.screen, workspace.state.command = screen, Command(0, None, False)
    elif not (place and _same(hello.query, place.now.query)):
        opening.follow_link(workspace, read_query(hello.query))
    if hello.interrupted:
        workspace.notify(INTERRUPTED)


def _same(address: str, query: str) -> bool:
    parameters = read_query(address)
    return {name: text for name, text in parameters.items() if not name.startswith("embed")} == read_query(
        query
    )


def _take_back(workspace: Workspace, hello: Hello) -> Bookmark:
    state, place = (
        workspace.state,
        msgspec.json.decode(hello.kept.get("whole place", hello.kept["place"]), type=Bookmark),
    )
    if "points" in hello.kept and isinstance(
        own := read_experiment(hello.kept["points"].encode()).own, Sketch
    ):
        state.sketch = own.as_private() if "points" in place.private else own
    if "upload" in hello.kept:
        state.upload = _upload(msgspec.json.decode(hello.kept["upload"], type=Reading), hello)
    if place.set_aside:
        _go_to(workspace, place.set_aside)
        state.set_aside = SetAside(state.settings, state.given, state.tuned, place.set_aside.epoch)
    _go_to(workspace, place.now)
    state.notices = tuple(each for each in state.notices if each != opening.NO_POINTS)
    if "upload" in place.private and not state.upload:
        workspace.notify(opening.UPLOAD_LOST)
    if "points" in place.private and "points" not in hello.kept:
        workspace.notify(COPY_LOST)
    return place


def _go_to(workspace: Workspace, position: Position) -> None:
    opening.follow_link(workspace, read_query(position.query))
    workspace.state.given, workspace.state.tuned = position.given, position.tuned


def _upload(reading: Reading, hello: Hello) -> Upload | None:
    file = next((each for each in hello.files if each.id == reading.file), None)
    if file is None:
        return None
    if reading.choice is None:
        own = read_experiment(file.content).own
        return None if own is None or isinstance(own, Sketch) else Upload(file, data=own)
    from playground.data.table import Choice

    upload = uploading.read(file, reading.overrules, msgspec.convert(reading.choice, Choice))
    return upload if upload.data else None
