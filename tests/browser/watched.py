"""`streamlit` with a window for tests: python -m tests.browser.watched run app.py

It blocks and records every attempt to reach beyond loopback, records every file opened for writing, reports
what visitors hold, and breaks on purpose at BROKEN_SEED.
"""

import gc
import json
import os
import sys
import threading
import urllib.request
import weakref
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.browser.driver import Server, free_port

BROKEN_SEED, SECRET = 666, "a cell of an upload"
LOOPBACK = (None, "localhost", "127.0.0.1", "::1")

outside, written = [], []
engines = weakref.WeakSet()
heavy_runs = weakref.WeakSet()  # the runs at batch 1 that anything still holds


class WatchedServer(Server):
    def __init__(self, env=None, **options):
        self._window = free_port()
        env = {"WINDOW_PORT": str(self._window), "PYTHONDONTWRITEBYTECODE": "1"} | (env or {})
        super().__init__(command=[sys.executable, "-m", __name__, "run", "app.py"], env=env, **options)

    def look(self):
        with urllib.request.urlopen(f"http://127.0.0.1:{self._window}/") as answer:
            return json.load(answer)


def audit(event, arguments):
    if event == "open":
        path, _, flags = arguments
        if flags & (os.O_WRONLY | os.O_RDWR) and not isinstance(path, int) and path != os.devnull:
            written.append(str(path))
        return
    if event in ("socket.connect", "socket.sendto"):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in LOOPBACK:
        outside.append(str(host))
        raise OSError("The test blocks everything but loopback.")


class Window(BaseHTTPRequestHandler):
    def do_GET(self):
        gc.collect()
        visitors = list(engines)
        seen = {
            "outside": outside,
            "written": written,
            "visitors": len(visitors),
            "uploads": sum(bool(visitor.state.upload) for visitor in visitors),
            "training": [each.last for visitor in visitors for each in visitor.runs.unfinished],
            "heavy runs": len(heavy_runs),
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(seen).encode())

    def log_message(self, *arguments):
        pass


def tamper():
    from playground.engine.engine import Engine
    from playground.engine.panels import page
    from playground.learning.training import Training

    handle, header, advance = Engine.handle, page.header, Training.advance

    def noted_handle(engine, request):
        engines.add(engine)
        return handle(engine, request)

    def breaking_header(space, study):
        if space.settings.seed == BROKEN_SEED:
            raise RuntimeError(SECRET)
        return header(space, study)

    def noted_advance(training, *arguments):
        if training.recipe.batch_size == 1:
            heavy_runs.add(training)
        advance(training, *arguments)

    Engine.handle, page.header, Training.advance = noted_handle, breaking_header, noted_advance


if __name__ == "__main__":
    sys.addaudithook(audit)
    from streamlit.web import cli

    tamper()
    window = HTTPServer(("127.0.0.1", int(os.environ["WINDOW_PORT"])), Window)
    threading.Thread(target=window.serve_forever, daemon=True).start()
    cli.main(prog_name="streamlit")
