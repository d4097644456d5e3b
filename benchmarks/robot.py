"""A visitor without a browser: a real Streamlit session and a live channel, spoken to as the page does."""

import asyncio
import contextlib
import json
from collections.abc import Callable
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from playground.hosts.streamlit.line import PIECE
from playground.scene.wire import frame, unframe

REST = 0.25  # seconds after a brief scene, at which app.js asks for the whole one
SCREEN = {"theme": "light", "epoch": 90, "ahead": 22}  # three seconds into the default run, and playing


def scene_in(message: bytes) -> dict[str, Any]:
    """Its link, its progress and the request that it answers; not what it draws."""
    return json.loads(bytes(unframe(message)[0]))["scene"]


class Robot:
    def __init__(self, url: str, query: str = "", patience: float = 20) -> None:
        """An answer that takes more than `patience` seconds is an error."""
        self.url, self.query, self.patience = url.replace("http", "ws", 1), query, patience
        self.scene: dict[str, Any] = {}
        self.message = b""  # the last to arrive
        self.errors: list[str] = []
        self._script_runs = self._seq = 0
        self._pieces: list[bytes] = []
        self._news, self._in_flight, self._room = asyncio.Event(), asyncio.Lock(), asyncio.Semaphore(2)
        self._filling: asyncio.Task[None] | None = None
        self._open = contextlib.AsyncExitStack()

    async def arrive(self) -> None:
        page = await self._connect("_stcore/stream", self._on_page, subprotocols=["streamlit"])
        rerun = BackMsg()
        rerun.rerun_script.query_string = self.query
        await page.send(rerun.SerializeToString())
        await self.until(lambda: self._script_runs > 0)
        self._live = await self._connect("player/live", self._on_piece)
        await self._ask(hello={"query": self.query})

    async def leave(self) -> None:
        self._stop_filling()
        await self._open.aclose()

    async def slide(self, name: str, position: float) -> None:
        """Click on a slider's track, and wait for the retrained scene."""
        await self._ask(inputs=[{"name": name, "position": position}])

    async def use(self, name: str, value: object = "") -> None:
        """Press a button or type a value, and wait for the answer."""
        await self._ask(inputs=[{"name": name, "value": str(value)}])

    async def upload(self, content: bytes, name: str = "data.csv") -> None:
        file = {"id": self._seq, "name": name, "size": len(content), "sent": len(content)}
        await self._ask(content, inputs=[{"name": "upload", "file": file}])

    async def until(self, holds: Callable[[], bool]) -> None:
        async with asyncio.timeout(self.patience):
            while not holds():
                self._news.clear()
                await self._news.wait()

    async def _ask(self, *attached: bytes, **request: Any) -> None:
        async with self._in_flight:
            self._seq += 1
            message = frame({"seq": self._seq, "screen": SCREEN, **request}, list(attached))
            for at in range(0, len(message) + 1, PIECE):
                if len(piece := message[at : at + PIECE]) == PIECE:
                    await asyncio.wait_for(self._room.acquire(), self.patience)
                await self._live.send(piece)
            await self.until(lambda: self.scene.get("seq") == self._seq)

    async def _fill(self) -> None:
        await asyncio.sleep(REST)
        if not self._in_flight.locked():
            self._filling = None  # past stopping
            with contextlib.suppress(ConnectionClosed, TimeoutError):  # the next change would meet it too
                await self._ask()

    def _stop_filling(self) -> None:
        if self._filling:
            self._filling.cancel()

    async def _connect(self, path: str, hear: Callable[[Any], None], **options: Any) -> Any:
        opening = connect(
            self.url + path,
            max_size=None,
            proxy=None,
            ping_interval=None,
            open_timeout=self.patience,
            **options,
        )
        socket = await self._open.enter_async_context(opening)

        async def listen() -> None:
            with contextlib.suppress(ConnectionClosed):
                async for message in socket:
                    hear(message)
                    self._news.set()
            self.errors.append(f"{path} was closed by the server")

        self._open.callback(asyncio.create_task(listen()).cancel)
        return socket

    def _on_piece(self, piece: bytes | str) -> None:
        if isinstance(piece, str):
            self._room.release()
            return
        self._pieces.append(piece)
        if len(piece) < PIECE:
            self.message, self._pieces = b"".join(self._pieces), []
            self.scene = scene_in(self.message)
            self._stop_filling()
            if self.scene["span"]:
                self._filling = asyncio.create_task(self._fill())

    def _on_page(self, raw: bytes) -> None:
        message = ForwardMsg.FromString(raw)
        self._script_runs += message.WhichOneof("type") == "script_finished"
        if message.delta.new_element.WhichOneof("type") == "exception":
            self.errors.append("the script raised an exception")
