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
    box = page.get_by_role("slider", name=name, exact=True).bounding_box()
    return box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2


def until(holds, seconds=60):
    """Wait for something outside the page to come true."""
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)


def upload_table(page, rows):
    """Choose "Your own file", upload a table of about 40 bytes a row, and wait until it is drawn."""
    lines = (f"{at % 97 / 97:.15f},{at % 89 / 89 + at % 2 / 2:.15f},{at % 2}" for at in range(rows))
    content = "\n".join(["Hours,Sleep,Pass", *lines]).encode()
    page.get_by_role("combobox", name="Data").click()
    page.get_by_role("option", name="Your own file").click()
    page.locator("[data-testid=stSidebar] input[type=file]").set_input_files(
        {"name": "exams.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.locator("[data-view=boundary]").get_by_text("Hours").first.wait_for()
    return len(content)


def plays_on(page, view="boundary"):
    """Wait until a view has drawn two more epochs."""
    box = page.locator(f"[data-view={view}][data-epoch]")
    for _ in range(2):
        epoch = box.get_attribute("data-epoch")
        page.wait_for_selector(f"[data-view={view}][data-epoch]:not([data-epoch='{epoch}'])")


def formula_at(page, epoch):
    """The model as the page writes it, once `epoch` is on screen."""
    return page.locator(f"[data-view=formula][data-epoch='{epoch}']").inner_text()
