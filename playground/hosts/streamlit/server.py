"""What the server adds to Streamlit: the player's files, the live channel, and start-up."""

import asyncio
import gzip
import hashlib
import re
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from playground.assets import LIVE_MODULES, plotly_js, styles
from playground.data.table import read_table
from playground.engine.engine import Engine
from playground.hosts.streamlit import memory
from playground.hosts.streamlit.channel import live, served_course
from playground.hosts.streamlit.internals import page_address, stay_offline
from playground.hosts.streamlit.scheduler import SWITCH_INTERVAL

FILES = {path.name: path.read_bytes() for path in LIVE_MODULES} | {
    "player.css": styles().encode(),
    "plotly.js": plotly_js().encode(),
}


@cache
def player_folder() -> str:
    """Named by its content, so browsers may keep the files for ever."""
    return "player/" + hashlib.sha256(b"".join(FILES.values())).hexdigest()[:12]


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(FILES[name], 6)


def _player_file(request: Request) -> Response:
    version, name = request.path_params["version"], request.path_params["name"]
    if name not in FILES or f"player/{version}" != player_folder():
        return Response(status_code=404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    accepted = request.headers.get("Accept-Encoding", "").lower().replace(" ", "")
    if re.search(r"gzip;q=0(\.0*)?(,|$)", accepted):
        headers["Content-Encoding"] = "identity"  # or Starlette, which overlooks the refusal, would zip it
    elif "gzip" in accepted:
        return Response(_zipped(name), headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)
    return Response(FILES[name], headers=headers, media_type=kind)


def _index(request: Request) -> Response:
    """Streamlit would take "index.html" for the name of a page that it lacks."""
    return RedirectResponse(f"./?{request.url.query}")


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def routes() -> list[BaseRoute]:
    return [
        Route(_base_path() + "/index.html", _index),
        Route(_base_path() + "/player/{version}/{name}", _player_file),
        WebSocketRoute(_base_path() + "/player/live", live),
    ]


def preloading(app: ASGIApp) -> ASGIApp:
    """Names the player's files with the page, so that a browser fetches them while Streamlit is still starting."""
    kinds = {"plotly.js": "preload; as=script", "player.css": "preload; as=style"}
    links = ", ".join(f"<{player_folder()}/{name}>; rel={kinds.get(name, 'modulepreload')}" for name in FILES)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Link", links)
            await send(message)

        await app(scope, receive, with_links if scope.get("path") == _base_path() + "/" else send)

    return serve


def _warm_up() -> None:
    """Import scikit-learn and the reader, and run everything once, so that the first visitor does not wait for it."""
    Engine("", course=served_course())
    read_table(b"x,y\n1,0\n2,1\n", "")
    _zipped("plotly.js")
    # The matrices are small and the visitors many: threads inside BLAS would only fight over the cores.
    threadpool_limits(1)
    sys.setswitchinterval(SWITCH_INTERVAL)
    memory.prepare()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    stay_offline()
    await asyncio.to_thread(_warm_up)
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App
        address = page_address(st.get_option("server.address") or "localhost")
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    tidying = asyncio.create_task(memory.keep_tidy())
    try:
        yield
    finally:
        tidying.cancel()
