"""The live channel: inputs come in over a WebSocket and scenes go out, with no Streamlit rerun between them.

The event loop serves everyone, so whatever takes a visitor's lock runs in a thread.
"""

import asyncio
import contextlib
import logging
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from playground.bench import Bench
from playground.data.sketch import Sketch
from playground.export.experiment import Experiment, read_experiment, write_experiment
from playground.page.actions import act
from playground.page.messages import Input, MalformedError, Request, read_hello, read_request
from playground.page.turns import in_spare_time, urgent
from playground.page.visitor import VISITORS, Visitor
from playground.scene.theme import PALETTES
from playground.scene.wire import Packer
from playground.settings.settings import DEFAULTS

UNKNOWN_VISITOR, REFUSED = 4404, 4400  # close codes, which channel.js knows too
PROGRESS = 0.2  # seconds between scenes while training goes on
GREETING = 30  # seconds that a connection may take to say whose it is
MAX_UNANSWERED = 8  # the player keeps to one

NOT_UNDERSTOOD = "The server did not understand this page. Reload it to go on."
FAILED = (
    "Something went wrong on the server, and the picture is out of date. Change a setting, or press Reset."
)
POINTS_LOST = (
    "Points placed by hand do not travel in a link or survive a reload. "
    "Place some now, or open an experiment file from Export."
)


@dataclass
class Tally:
    """What outlasts a dropped connection."""

    applied: int = 0  # the last input's serial: one sent again, because its answer was lost, is passed over
    reruns: int = 0  # how often the Streamlit part of the page has gone out of date


_tallies: WeakKeyDictionary[Visitor, Tally] = WeakKeyDictionary()


async def live(socket: WebSocket) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            hello = read_hello(await asyncio.wait_for(_receive(socket), GREETING))
            if visitor := VISITORS.get(hello.token):
                await Channel(socket, visitor).serve(hello.keepsake)
            else:
                await _close(socket, UNKNOWN_VISITOR)
        except (MalformedError, TimeoutError):
            await _close(socket, REFUSED, NOT_UNDERSTOOD)


async def _receive(socket: WebSocket) -> str | None:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text")


async def _close(socket: WebSocket, code: int, reason: str = "") -> None:
    if socket.client_state == socket.application_state == WebSocketState.CONNECTED:
        await socket.close(code, reason)


class Channel:
    def __init__(self, socket: WebSocket, visitor: Visitor) -> None:
        self.socket, self.visitor = socket, visitor
        self.loop = asyncio.get_running_loop()
        self.first_meeting = visitor not in _tallies
        self.tally = _tallies.setdefault(visitor, Tally())
        self.packer = Packer()
        self.changed = asyncio.Event()
        self.requests: list[Request] = []
        self.seq = 0
        self.page_is_stale = False
        self.answering = False
        self.training = False  # whether the last scene left epochs still to come
        self.failed = False  # whether there is a fault that the visitor has not been told of
        self.kept: Sketch | None = None  # the points of which the browser has a copy

    async def serve(self, keepsake: str) -> None:
        self.requests.append(read_request(await _receive(self.socket)))
        self.changed.set()
        await asyncio.to_thread(self._attach, keepsake)
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await asyncio.to_thread(self._detach)

    def _attach(self, keepsake: str) -> None:
        visitor = self.visitor
        with visitor.lock:
            if not visitor.undo and not len(visitor.sketch.placed):
                self.kept = visitor.sketch  # untouched, so there is nothing to keep
                if self.first_meeting:
                    self._take_back(keepsake)
            visitor.on_change = self._on_change

    def _detach(self) -> None:
        """Runs can be trained again if the visitor comes back; until then their memory is free."""
        with self.visitor.lock:
            if self.visitor.on_change == self._on_change:
                self.visitor.on_change, self.visitor.bench = lambda: None, Bench()

    def _take_back(self, keepsake: str) -> None:
        """Points placed by hand outlive a restart of the server, because the browser holds a copy."""
        try:
            sketch = read_experiment(keepsake.encode()).own
        except ValueError:
            sketch = None
        if isinstance(sketch, Sketch):
            self.visitor.edit(sketch)
            self.page_is_stale = True
        elif self.visitor.settings.source == "hand":
            self.visitor.notices.append(POINTS_LOST)
            self.page_is_stale = True

    def _on_change(self) -> None:
        # Answering holds the lock too, so a change made while answering is in that answer.
        with self.visitor.lock:
            if not self.answering:
                self.loop.call_soon_threadsafe(self.changed.set)

    async def _listen(self) -> None:
        while len(self.requests) < MAX_UNANSWERED:
            request = read_request(await _receive(self.socket))
            self.requests.append(request)
            self.changed.set()
        raise MalformedError

    async def _speak(self) -> None:
        while True:
            awaited = self.changed.is_set()
            self.changed.clear()
            requests, self.requests = self.requests, []
            began = time.perf_counter()
            # Sending is not urgent, or one stalled browser would hold up everyone's training.
            with urgent() if awaited else contextlib.nullcontext():
                answer = await asyncio.to_thread(self._answer, requests)
            if self.socket.client_state != WebSocketState.CONNECTED:
                return
            await self.socket.send_bytes(answer)
            if self.training:
                # Progress is reported less often where reporting it is costly.
                await self._train_ahead(max(PROGRESS, 5 * (time.perf_counter() - began)))
            else:
                await self.changed.wait()

    async def _train_ahead(self, seconds: float) -> None:
        if self.visitor.screen.dragging:
            # The next movement would drop this run, so it goes on only once the finger rests.
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), PROGRESS)
        end = time.perf_counter() + seconds
        while self.training and not self.changed.is_set() and time.perf_counter() < end:
            await in_spare_time(self._train)

    def _train(self, should_pause: Callable[[], bool]) -> None:
        visitor = self.visitor
        # One thread trains for everyone, so it does not wait long for one of them.
        if not visitor.lock.acquire(timeout=0.005):
            return
        try:
            visitor.bench.advance(lambda: should_pause() or self.changed.is_set())
        except Exception as fault:
            self._fail(fault)
        finally:
            self.training = bool(visitor.bench.unfinished)
            self.page_is_stale |= bool(visitor.settings.lesson) and not self.training
            visitor.lock.release()

    def _answer(self, requests: list[Request]) -> bytes:
        with self.visitor.lock:
            self.answering = True
            try:
                self._apply(requests)
                if not self.failed:
                    return self._packed(self._scene())
            except Exception as fault:
                self._fail(fault)
            finally:
                self.answering = False
            self.failed = False
            return self._packed({"fault": FAILED})

    def _fail(self, fault: Exception) -> None:
        """Drop the runs, which may be half made. Nothing is tried again until something changes."""
        # Without the error's own message, which could quote an upload.
        frames = "".join(traceback.format_tb(fault.__traceback__))
        logging.getLogger(__name__).error("Traceback of a %s:\n%s", type(fault).__name__, frames)
        self.failed, self.training, self.visitor.bench = True, False, Bench()

    def _apply(self, requests: list[Request]) -> None:
        visitor, screen = self.visitor, self.visitor.screen
        before, notices = visitor.shown_by_page(), visitor.notices
        for request in requests:
            self.seq, screen.epoch = request.seq, request.epoch
            screen.theme = request.theme if request.theme in PALETTES else "light"
            for each in request.inputs:
                if each.serial > self.tally.applied:
                    self._act(each)
            screen.dragging = request.dragging
        if self.first_meeting:
            # Changes made while the server was away must not wipe out the news of what was lost.
            visitor.notices, self.first_meeting = list(dict.fromkeys(notices + visitor.notices)), False
        self.page_is_stale |= visitor.shown_by_page() != before

    def _act(self, given: Input) -> None:
        self.tally.applied = given.serial
        try:
            act(self.visitor, given.name, given.value, given.held)
        except ValueError as fault:
            self.visitor.notices = [str(fault)]
        except Exception as fault:
            self._fail(fault)
        self.visitor.screen.dragging = given.held

    def _scene(self) -> dict[str, Any]:
        visitor = self.visitor
        scene = visitor.scene()
        self.training = bool(visitor.bench.unfinished)
        if visitor.sketch is not self.kept and not visitor.screen.dragging:
            self.kept = visitor.sketch
            by_hand = Experiment(DEFAULTS.changed(source="hand"), 0, self.kept)
            scene["keepsake"] = write_experiment(by_hand).decode()
        return scene

    def _packed(self, scene: dict[str, Any]) -> bytes:
        if self.page_is_stale and not self.visitor.screen.dragging:
            self.tally.reruns += 1
            self.page_is_stale = False
        return self.packer.pack(scene | {"seq": self.seq, "page": self.tally.reruns})
