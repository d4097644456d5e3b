"""A published site behind a plain file server, for the browser tests and the benchmark."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

SUB_PATH = "~lecturer/week 3"
LIVE = "main[data-live]"  # once the engine has answered


class Files(SimpleHTTPRequestHandler):
    """As old a host as any: it compresses nothing, and knows neither WebAssembly nor .mjs."""

    def guess_type(self, path):
        known = str(path).endswith((".html", ".js", ".svg"))
        return super().guess_type(path) if known else "application/octet-stream"

    def do_GET(self):
        self.server.asked.append(self.path)
        name = self.path.rpartition("/")[2]
        if name in self.server.held:
            self.server.held[name].wait()
        if name in self.server.missing:
            return self.send_error(404)
        super().do_GET()

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(root):
    """Serves the site in root/SUB_PATH. Files named in `missing` are refused, and those in `held` wait for an event."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=root)) as server:
        server.socket.listen(128)
        server.handle_error = lambda *arguments: None  # a page may close in the middle of a download
        server.asked, server.missing, server.held = [], set(), {}
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{SUB_PATH.replace(' ', '%20')}/"
        try:
            yield SimpleNamespace(
                url=url, root=root, log="", asked=server.asked, missing=server.missing, held=server.held
            )
        finally:
            server.shutdown()
