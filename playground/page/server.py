"""What the server adds to Streamlit: the player's files, the live channel, and start-up."""

import asyncio
import gzip
import hashlib
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from threadpoolctl import threadpool_limits

from playground.data.table import MAX_BYTES
from playground.page.channel import live
from playground.page.visitor import Visitor
from playground.player import FOLDER, PLOTLY_JS

FILES = {path.name: path for path in sorted([*FOLDER.glob("*.js"), *FOLDER.glob("*.css")])} | {
    "plotly.js": PLOTLY_JS
}


@cache
def player_folder() -> str:
    """Named by its content, so browsers may keep the files for ever."""
    return "player/" + hashlib.sha256(b"".join(path.read_bytes() for path in FILES.values())).hexdigest()[:12]


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(FILES[name].read_bytes(), 6)


def _player_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Encoding": "gzip"}
    return Response(
        _zipped(name), headers=headers, media_type="text/css" if name.endswith(".css") else "text/javascript"
    )


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def routes() -> list[BaseRoute]:
    return [
        Route(_base_path() + "/player/{version}/{name}", _player_file),
        WebSocketRoute(_base_path() + "/player/live", live),
    ]


def _warm_up() -> None:
    """Import scikit-learn and run everything once, so that the first visitor does not wait for it."""
    Visitor().scene()
    _zipped("plotly.js")
    # The matrices are small and the visitors many: threads inside BLAS would only fight over the cores.
    threadpool_limits(1)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Starlette would write any upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 2 * MAX_BYTES
    await asyncio.to_thread(_warm_up)
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App
        address = f"http://localhost:{st.get_option('server.port')}{_base_path()}/"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    yield
