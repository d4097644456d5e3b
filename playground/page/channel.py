"""The live channel: inputs come in over a WebSocket and scenes go out, with no Streamlit rerun between them."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.bench import Bench
from playground.data.sketch import Sketch
from playground.export.experiment import Experiment, read_experiment, write_experiment
from playground.page.actions import act
from playground.page.turns import in_spare_time, urgent
from playground.page.visitor import VISITORS, Visitor
from playground.player.wire import Packer
from playground.settings import DEFAULTS
from playground.views.theme import PALETTES

UNKNOWN_VISITOR = 4404
PROGRESS = 0.2  # seconds between scenes while training goes on


async def live(socket: WebSocket) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        # The token travels in a message, as addresses end up in logs.
        hello = await socket.receive_json()
        if visitor := VISITORS.get(hello["token"]):
            await Channel(socket, visitor, hello["keepsake"]).serve()
        else:
            await socket.close(UNKNOWN_VISITOR)


class Channel:
    def __init__(self, socket: WebSocket, visitor: Visitor, keepsake: str) -> None:
        self.socket, self.visitor = socket, visitor
        self.packer = Packer()
        self.changed = asyncio.Event()
        self.requests: list[dict[str, Any]] = []
        self.seq = 0
        self.page_version = 0
        self.page_is_stale = False
        self.answering = False
        self.kept = visitor.sketch
        if not visitor.undo and not len(visitor.sketch.placed):
            self._take_back(keepsake)

    def _take_back(self, keepsake: str) -> None:
        """Points placed by hand outlive a restart of the server, because the browser holds a copy."""
        visitor = self.visitor
        if keepsake and isinstance(sketch := read_experiment(keepsake.encode()).own, Sketch):
            visitor.edit(sketch)
            self.page_is_stale = True
        elif visitor.settings.source == "hand":
            visitor.notices.append(
                "Points placed by hand do not travel in a link or survive a reload. "
                "Place some now, or open an experiment file from Export."
            )
            self.page_is_stale = True

    async def serve(self) -> None:
        loop = asyncio.get_running_loop()

        def on_change() -> None:
            # Both hold the visitor's lock, so a change made while answering is in that answer.
            with self.visitor.lock:
                if not self.answering:
                    loop.call_soon_threadsafe(self.changed.set)

        self.requests.append(await self.socket.receive_json())
        self.changed.set()
        self.visitor.on_change = on_change
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            if self.visitor.on_change is on_change:
                # Runs can be trained again if the visitor comes back; until then their memory is free.
                self.visitor.on_change, self.visitor.bench = lambda: None, Bench()

    async def _listen(self) -> None:
        async for request in self.socket.iter_json():
            self.requests.append(request)
            self.changed.set()

    async def _speak(self) -> None:
        while True:
            await self.changed.wait()
            self.changed.clear()
            requests, self.requests = self.requests, []
            with urgent() if requests else contextlib.nullcontext():
                began = time.perf_counter()
                await self.socket.send_bytes(await asyncio.to_thread(self._answer, requests))
            if self.visitor.bench.unfinished:
                # Progress is reported less often where reporting it is costly.
                await self._train_ahead(max(PROGRESS, 5 * (time.perf_counter() - began)))

    async def _train_ahead(self, seconds: float) -> None:
        visitor, end = self.visitor, time.perf_counter() + seconds

        def train(should_pause: Callable[[], bool]) -> None:
            with visitor.lock:
                visitor.bench.advance(lambda: should_pause() or self.changed.is_set())

        while visitor.bench.unfinished and not self.changed.is_set() and time.perf_counter() < end:
            await in_spare_time(train)
        self.page_is_stale |= bool(visitor.settings.lesson and not visitor.bench.unfinished)
        self.changed.set()

    def _answer(self, requests: list[dict[str, Any]]) -> bytes:
        visitor = self.visitor
        with visitor.lock:
            self.answering = True
            try:
                before = visitor.shown_by_page()
                for request in requests:
                    self._apply(request)
                self.page_is_stale |= visitor.shown_by_page() != before
                scene = visitor.scene()
            finally:
                self.answering = False
            if not visitor.screen.dragging:
                self.page_version += self.page_is_stale
                self.page_is_stale = False
                if visitor.sketch is not self.kept:
                    self.kept = visitor.sketch
                    by_hand = Experiment(DEFAULTS.changed(source="hand"), 0, self.kept)
                    scene["keepsake"] = write_experiment(by_hand).decode()
        return self.packer.pack(scene | {"seq": self.seq, "page": self.page_version})

    def _apply(self, request: dict[str, Any]) -> None:
        visitor, screen = self.visitor, self.visitor.screen
        self.seq = request["seq"]
        screen.theme = request["theme"] if request["theme"] in PALETTES else "light"
        screen.epoch = max(0, int(request["epoch"]))
        for each in request["inputs"]:
            try:
                act(visitor, **each)
            except ValueError as fault:
                visitor.notices = [str(fault)]
            screen.dragging = bool(each.get("held"))
        screen.dragging = bool(request["dragging"])
