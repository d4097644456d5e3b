"""One engine, and each place where its widget is displayed. mount.js is the other end.

Nothing here runs by itself. The browser asks for training a slice at a time, so cells and drags take their
turn between slices, and a closed tab costs nothing.
"""

import hashlib
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from msgspec import structs

from playground.engine.connection import PROGRESS, between_reports, read_request
from playground.engine.engine import Engine
from playground.engine.messages import Request
from playground.engine.runs import Runs
from playground.errors import InputError, log_bug
from playground.export.webpage import inlined_player
from playground.learning.training import Run
from playground.scene.study import Range, Screen, Study
from playground.scene.wire import Packer

SLICE = 0.04  # seconds of training, which is how long a cell or a drag may have to wait
MOST_DISPLAYS = (
    8  # a tab that is reloaded never says goodbye; a display that was dropped too soon connects again
)
FAILED = "Something went wrong in the kernel. Run this cell again to go on."

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Logistic Playground</title>
<style>{css}
body {{ margin: 0; }}
/* A cell is narrower than a window, so the text is as small as Jupyter's own. */
@media (max-width: 1100px) {{ .lp, .lp-sidebar {{ font-size: 13px; }} }}</style>
<script>{plotly}</script>
<script type="importmap">{modules}</script>
<script type="module">import {{ start }} from "player/app.js"; window.start = start;</script>
<body>
</html>
"""


@cache
def page() -> tuple[str, bytes]:
    """The player and plotly.js as one document, after the name under which a browser tab remembers it."""
    content = PAGE.format(**inlined_player()).encode()
    return hashlib.sha256(content).hexdigest(), content


@dataclass
class Display:
    """What differs between two displays of one widget."""

    packer: Packer = field(default_factory=Packer)
    seq: int = 0
    screen: Screen = field(default_factory=Screen)
    ranges: Mapping[str, Range] = field(default_factory=dict)
    pieces: list[bytes] = field(default_factory=list)  # of a request that is still arriving
    due: float = 0  # when to show progress next


class Displays:
    def __init__(self, engine: Engine, send: Callable[[dict[str, Any], list[bytes]], None]) -> None:
        self._engine, self._send = engine, send
        self._displays: dict[str, Display] = {}
        self._lock = threading.RLock()  # JupyterLab can be set to deliver messages beside a running cell

    @contextmanager
    def engine(self) -> Iterator[Engine]:
        with self._lock:
            try:
                yield self._engine
            except KeyboardInterrupt:
                self._engine.runs = Runs()  # a run that is cut off within a step cannot go on
                raise

    def finished_run(self) -> Run:
        while True:
            with self.engine() as engine:
                if not isinstance(study := engine.study(), Study):
                    raise InputError(study.obstacle)
                if study.run.stopped or not engine.busy:
                    return study.run
                engine.tick(PROGRESS)

    def receive(self, message: Mapping[str, Any], buffers: list[Any]) -> None:
        """Every message has one reply."""
        name = message["display"]
        try:
            with self.engine():
                reply, content = self._reply(name, message["kind"], b"".join(buffers))
        except KeyboardInterrupt:
            reply, content = {"closed": ""}, None
        except Exception as bug:
            log_bug(bug)
            reply, content = {"closed": FAILED}, None
        self._send({"display": name, **reply}, [content] if content else [])

    def _reply(self, name: str, kind: str, content: bytes) -> tuple[dict[str, Any], bytes | None]:
        if kind in ("version", "page"):
            return {"page": page()[0]}, page()[1] if kind == "page" else None
        display = Display() if kind == "open" else self._displays.pop(name, None)
        if display is None or kind == "close":
            return {"closed": ""}, None
        self._displays = dict([*self._displays.items(), (name, display)][-MOST_DISPLAYS:])
        if kind == "open":
            return {"opened": True}, None
        if kind == "piece":
            display.pieces.append(content)
            return {}, None
        if kind == "request":
            request, display.pieces = read_request(b"".join([*display.pieces, content])), []
            display.seq = request.seq
            # The engine outlives its displays, so a new one has nothing to tell it.
            return self._show(display, structs.replace(request, hello=None))
        if kind == "train":
            self._engine.tick(SLICE)
            if self._engine.busy and time.perf_counter() < display.due:
                return {"busy": True}, None
        return self._show(display, Request(screen=display.screen))

    def _show(self, display: Display, request: Request) -> tuple[dict[str, Any], bytes]:
        engine, began = self._engine, time.perf_counter()
        engine.screen, engine.ranges = display.screen, display.ranges
        scene = display.packer.pack(engine.handle(request), display.seq)
        display.screen, display.ranges = engine.screen, engine.ranges
        now = time.perf_counter()
        display.due = now + between_reports(now - began)
        dragging = display.screen.dragging
        return {
            "busy": engine.busy,
            "dragging": dragging,
            "changed": bool(request.inputs) and not dragging,
        }, scene
