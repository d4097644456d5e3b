"""Whole messages over a WebSocket. mount.js is the other end.

A long message travels in pieces, and ends with the first that is not full. Sent whole over a slow line, it would
keep the server's pings or their replies waiting, and the server would hang up.
"""

import asyncio

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from playground.data.limits import MAX_BYTES
from playground.engine.connection import LONGEST_HEADER, MalformedError

PIECE = 1 << 19  # bytes
# On reconnecting, a page may bring back the file in use and one that was refused, with a new one.
LONGEST_MESSAGE = 3 * MAX_BYTES + LONGEST_HEADER
PATIENCE = 120  # seconds for a piece that is due


class TooLongError(Exception):
    """A message above LONGEST_MESSAGE."""


class Line:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def receive(self, patience: float | None = None) -> bytes:
        pieces = [await self._piece(patience)]
        while len(pieces[-1]) == PIECE:
            if len(pieces) * PIECE > LONGEST_MESSAGE:
                raise TooLongError
            await self._connected().send_text("")  # asks for more
            pieces.append(await self._piece(PATIENCE))
        return b"".join(pieces)

    async def send(self, message: bytes) -> None:
        for at in range(0, len(message) + 1, PIECE):
            await self._connected().send_bytes(message[at : at + PIECE])

    async def _piece(self, patience: float | None) -> bytes:
        async with asyncio.timeout(patience):
            event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if event.get("bytes") is None:
            raise MalformedError
        return event["bytes"]

    def _connected(self) -> WebSocket:
        if not self._socket.client_state == self._socket.application_state == WebSocketState.CONNECTED:
            raise WebSocketDisconnect
        return self._socket

    async def close(self, code: int, reason: str) -> None:
        await self._connected().close(code, reason)
