"""The live channel: a WebSocket with an engine of its own, which lasts as long as it does.

The event loop serves everyone, so the engine works in a thread. Only one task calls it, so it needs no lock.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import streamlit as st
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from playground.analysis.reference import scikit_learn_weights
from playground.data.limits import MAX_BYTES
from playground.engine.connection import Connection, MalformedError
from playground.engine.workspace import Abilities
from playground.errors import log_bug
from playground.hosts.streamlit.internals import origin_allowed
from playground.hosts.streamlit.turns import in_spare_time, urgent

REFUSED = 4400  # a close code after which channel.js does not try again
PROGRESS = 0.2  # seconds between scenes while training goes on
GREETING = 120  # seconds for the first message, which may bring an upload back
THREADS = 64  # enough that visitors who read large files cannot take them all

NOT_UNDERSTOOD = "The server did not understand this page. Reload it to go on."
FAILED = "Something went wrong on the server. Save any file that you need again after reloading the page."

_workers = ThreadPoolExecutor(THREADS, "engine")


def abilities() -> Abilities:
    return Abilities(min(MAX_BYTES, st.get_option("server.maxUploadSize") * 2**20), scikit_learn_weights)


async def live(socket: WebSocket) -> None:
    if not origin_allowed(socket.headers.get("Origin"), socket.headers.get("Host")):
        await socket.close(1008)
        return
    await socket.accept()
    try:
        await Channel(socket).serve()
    except WebSocketDisconnect:
        pass
    except (MalformedError, TimeoutError):
        await _refuse(socket, NOT_UNDERSTOOD)
    except Exception as bug:
        log_bug(bug)
        await _refuse(socket, FAILED)


async def _refuse(socket: WebSocket, reason: str) -> None:
    if socket.client_state == socket.application_state == WebSocketState.CONNECTED:
        with contextlib.suppress(WebSocketDisconnect):
            await socket.close(REFUSED, reason)


class Channel:
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.connection = Connection(abilities())

    async def _receive(self) -> bytes:
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if message.get("bytes") is None:
            raise MalformedError
        return message["bytes"]

    async def serve(self) -> None:
        incoming = asyncio.ensure_future(asyncio.wait_for(self._receive(), GREETING))
        try:
            while True:
                message, incoming = await incoming, asyncio.ensure_future(self._receive())
                began = time.perf_counter()
                # Sending is not urgent, or one stalled browser would hold up everyone's training.
                with urgent():
                    answer = await _in_thread(self.connection.answer, message)
                del message
                await self._send(answer)
                await self._work_ahead(incoming, time.perf_counter() - began)
        finally:
            if not incoming.cancel():
                incoming.exception()  # marks it as seen

    async def _send(self, answer: bytes) -> None:
        if self.socket.client_state != WebSocketState.CONNECTED:
            raise WebSocketDisconnect
        await self.socket.send_bytes(answer)

    async def _work_ahead(self, incoming: "asyncio.Future[bytes]", cost: float) -> None:
        """Train and report, until there is no more to do or another request has come."""
        engine = self.connection.engine
        if engine.busy and engine.screen.dragging:
            # The next movement would drop this run, so it goes on only once the finger rests.
            await asyncio.wait([incoming], timeout=PROGRESS)

        def work(should_pause: Callable[[], bool]) -> None:
            engine.tick(interrupted=lambda: should_pause() or incoming.done())

        while engine.busy and not incoming.done():
            # Progress is reported less often where reporting it is costly.
            end = time.perf_counter() + min(max(PROGRESS, 5 * cost), 1)
            while engine.busy and not incoming.done() and time.perf_counter() < end:
                await in_spare_time(work)
            if not incoming.done():
                began = time.perf_counter()
                await self._send(await _in_thread(self.connection.progress))
                cost = time.perf_counter() - began


async def _in_thread(work: Callable[..., bytes], *arguments: bytes) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_workers, work, *arguments)
