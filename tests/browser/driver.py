"""A real server and a real browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
NO_CHROMIUM = (
    "Chromium is not on PATH. Install it (Debian: apt-get install chromium; macOS: brew install chromium)."
)
HEAVIEST = "n=5000&batch=1&epochs=10000"


def chromium_path():
    return next(filter(None, map(shutil.which, CHROMIUMS)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """`streamlit run` on a free loopback port. It can be stopped and started again on the same one."""

    def __init__(self, script=ROOT / "app.py", base="", flags=(), env=None, command=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base + '/' if base else ''}"
        command = command or [sys.executable, "-m", "streamlit", "run", str(script)]
        self._command = [
            *command,
            f"--server.port={self.port}",
            "--server.headless=true",
            f"--server.baseUrlPath={base}",
            *flags,
        ]
        self._env = os.environ | (env or {})
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            self._command, cwd=ROOT, env=self._env, stdout=self._log, stderr=self._log
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                urllib.request.urlopen(self.url + "_stcore/health", timeout=30).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
        self._log.close()


def slider_place(page, name, share):
    """The screen position `share` of the way along a live slider."""
    slider = page.get_by_role("slider", name=name, exact=True)
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    return box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2


def until(holds, seconds=60):
    """Wait for something outside the page to come true."""
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
