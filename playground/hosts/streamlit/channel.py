"""The live channel: a WebSocket with an engine of its own, which lasts as long as it does.

The event loop serves everyone, so the engine works in a thread. Only one task calls it, so it needs no lock.
"""

import asyncio
import contextlib
import math
import os
import time
from collections.abc import Callable
from functools import cache, partial

import streamlit as st
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.courses.folder import SERVED, open_course
from playground.data.limits import MAX_BYTES
from playground.engine.connection import PROGRESS, Connection, MalformedError, between_reports
from playground.engine.workspace import Abilities
from playground.errors import log_bug
from playground.hosts.streamlit import scheduler
from playground.hosts.streamlit.internals import origin_allowed
from playground.hosts.streamlit.line import PATIENCE, Line, TooLongError
from playground.lessons.course import BUILT_IN, Course

REFUSED = 4400  # a close code after which channel.js does not try again

NOT_UNDERSTOOD = "The server did not understand this page. Reload it to go on."
TOO_LONG = "Too many large files were sent at once. Reload the page, and upload one at a time."
FAILED = "Something went wrong on the server. Reload the page to go on, and upload any file again."


def abilities() -> Abilities:
    return Abilities(min(MAX_BYTES, st.get_option("server.maxUploadSize") * 2**20))


@cache
def served_course() -> Course:
    return open_course(folder) if (folder := os.environ.get(SERVED)) else BUILT_IN


async def live(socket: WebSocket) -> None:
    if not origin_allowed(socket.headers.get("Origin"), socket.headers.get("Host")):
        await socket.close(1008)
        return
    await socket.accept()
    line = Line(socket)
    with contextlib.suppress(WebSocketDisconnect):
        try:
            await Channel(line).serve()
        except WebSocketDisconnect:
            pass
        except TimeoutError:
            await line.close(1001, "")  # the line has stalled, so the player may try again
        except MalformedError:
            await line.close(REFUSED, NOT_UNDERSTOOD)
        except TooLongError:
            await line.close(REFUSED, TOO_LONG)
        except Exception as bug:
            log_bug(bug)
            await line.close(REFUSED, FAILED)


class Channel:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._connection = Connection(abilities(), served_course())
        self._incoming = asyncio.ensure_future(line.receive(PATIENCE))

    async def serve(self) -> None:
        try:
            while True:
                await self._work_ahead(await self._answer_next())
        finally:
            if not self._incoming.cancel() and not self._incoming.cancelled():
                self._incoming.exception()  # marks it as seen

    @property
    def _bytes_held(self) -> int:
        state = self._connection.engine.state
        return max((len(each.file.content) for each in (state.upload, state.refused) if each), default=0)

    async def _answer_next(self) -> float:
        """Answer a request, unless the visitor leaves first. Gives the seconds that it took."""
        message = await self._incoming
        self._incoming = asyncio.ensure_future(self._line.receive())
        began, work = time.perf_counter(), partial(self._connection.answer, message)
        answer = asyncio.ensure_future(scheduler.answer(work, len(message), self._bytes_held))
        try:
            await asyncio.wait([answer, self._incoming], return_when=asyncio.FIRST_COMPLETED)
            if self._incoming.done():
                self._incoming.result()  # raises if the line has closed
            await self._line.send(await answer)
        finally:
            answer.cancel()
        return time.perf_counter() - began

    async def _work_ahead(self, cost: float) -> None:
        """Train and report, until there is no more to do or another request has come."""
        engine, incoming = self._connection.engine, self._incoming
        if engine.busy and engine.screen.dragging:
            # The next movement would drop this run, so it goes on only once the finger rests.
            await asyncio.wait([incoming], timeout=PROGRESS)

        def train(should_pause: Callable[[], bool]) -> None:
            engine.tick(interrupted=lambda: should_pause() or incoming.done())

        def report(_: object) -> tuple[bytes, float]:
            began = time.perf_counter()
            return self._connection.progress(), time.perf_counter() - began

        while engine.busy and not incoming.done():
            end = time.perf_counter() + (between_reports(cost) if engine.runs.shows_progress else math.inf)
            while engine.busy and not incoming.done() and time.perf_counter() < end:
                await scheduler.unless(incoming, train, self._bytes_held)
            if reported := await scheduler.unless(incoming, report, self._bytes_held):
                scene, cost = reported
                await self._line.send(scene)
