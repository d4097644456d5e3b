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
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from streamlit import net_util
from streamlit.web.server.server_util import get_display_address, get_url
from threadpoolctl import threadpool_limits

from playground.page.channel import live
from playground.page.memory import keep_tidy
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
    return Response(FILES[name].read_bytes(), headers=headers, media_type=kind)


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
    MultiPartParser.spool_max_size = sys.maxsize
    # To judge a WebSocket from a foreign page, Streamlit would ask an outside service for this machine's address.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    await asyncio.to_thread(_warm_up)
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App
        address = get_url(get_display_address(st.get_option("server.address") or "localhost")) + "/"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    tidying = asyncio.create_task(keep_tidy())
    try:
        yield
    finally:
        tidying.cancel()
