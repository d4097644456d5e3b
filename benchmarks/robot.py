"""A visitor without a browser: a real Streamlit session and a live channel, spoken to as the page does."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 20  # seconds, after which a missing answer is an error


def scene_in(message: bytes) -> dict[str, Any]:
    """Without its arrays."""
    return orjson.loads(message[4 : 4 + int.from_bytes(message[:4], "little")])["scene"]


class Robot:
    def __init__(self, url: str, query: str = "") -> None:
        self.url, self.query = url.replace("http", "ws", 1), query
        self.scene: dict[str, Any] = {}
        self.errors: list[str] = []
        self.token = ""
        self._widgets: dict[str, Any] = {}  # by label
        self._script_runs = self._seq = 0
        self._news = asyncio.Event()
        self._open = contextlib.AsyncExitStack()

    async def open_page(self) -> None:
        self._page = await self._connect("_stcore/stream", self._on_page, subprotocols=["streamlit"])
        await self._rerun()

    async def arrive(self) -> None:
        await self.open_page()
        self._live = await self._connect("player/live", self._on_scene)
        await self._live.send(orjson.dumps({"token": self.token, "keepsake": ""}).decode())
        await self._ask()

    async def leave(self) -> None:
        await self._open.aclose()

    async def slide(self, name: str, position: float) -> None:
        """Move a live slider, and wait for the retrained scene."""
        await self._ask({"name": name, "value": position, "serial": self._seq + 1})

    async def press(self, label: str) -> None:
        """Press a sidebar button, and wait for both the rerun and the retrained scene."""
        link = self.scene["link"]
        await self._rerun(id=self._widgets[label].id, trigger_value=True)
        await self._until(lambda: self.scene["link"] != link)

    async def _ask(self, *inputs: dict[str, Any]) -> None:
        self._seq += 1
        request = {"seq": self._seq, "inputs": inputs, "theme": "light", "epoch": 90, "dragging": False}
        await self._live.send(orjson.dumps(request).decode())
        await self._until(lambda: self.scene.get("seq") == self._seq)

    async def _rerun(self, **widget: Any) -> None:
        message, before = BackMsg(), self._script_runs
        message.rerun_script.query_string = self.scene.get("link", self.query)
        if widget:
            message.rerun_script.widget_states.widgets.add(**widget)
        await self._page.send(message.SerializeToString())
        await self._until(lambda: self._script_runs > before)

    async def _until(self, holds: Callable[[], bool]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not holds():
                self._news.clear()
                await self._news.wait()

    async def _connect(self, path: str, hear: Callable[[bytes], None], **options: Any) -> Any:
        opening = connect(self.url + path, max_size=None, proxy=None, ping_interval=None, **options)
        socket = await self._open.enter_async_context(opening)

        async def listen() -> None:
            with contextlib.suppress(ConnectionClosed):
                async for message in socket:
                    hear(message)
                    self._news.set()
            self.errors.append(f"{path} was closed by the server")

        self._open.callback(asyncio.create_task(listen()).cancel)
        return socket

    def _on_scene(self, message: bytes) -> None:
        scene = scene_in(message)
        if "fault" in scene:
            self.errors.append(scene["fault"])
        else:
            self.scene = scene

    def _on_page(self, raw: bytes) -> None:
        message = ForwardMsg.FromString(raw)
        element = message.delta.new_element
        self._script_runs += message.WhichOneof("type") == "script_finished"
        match element.WhichOneof("type"):
            case "bidi_component":
                self.token = orjson.loads(element.bidi_component.json)["token"]
            case "button":
                self._widgets[element.button.label] = element.button
            case "exception":
                self.errors.append("the script raised an exception")
