"""The system's WebKitGTK, which has Safari's engine, driven over WebDriver on a virtual screen."""

import json
import os
import signal
import subprocess
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from tests.browser.driver import free_port, listening, until
from tests.browser.webdriver import Tab

NO_WEBKIT = "WebKit's driver or Xvfb is not on PATH (Debian: apt-get install webkit2gtk-driver xvfb)."
LISTEN = """window.errors = [], ["error", "unhandledrejection"].forEach((type) =>
  addEventListener(type, (event) => errors.push(String(event.message ?? event.reason))))"""


@contextmanager
def _running(command, **options):
    """Whatever it starts ends with it."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit_tab(driver, xvfb, home):
    port = free_port()
    with ExitStack() as stack:
        command = [xvfb, "-displayfd", "1", "-screen", "0", "1600x1400x24"]
        display = int(stack.enter_context(_running(command, stdout=subprocess.PIPE)).stdout.readline())
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": f":{display}"}
        stack.enter_context(_running([driver, f"--port={port}"], env=env))
        until(lambda: listening(port))
        yield stack.enter_context(closing(WebKitTab(port)))


class WebKitTab(Tab):
    def __init__(self, port):
        self._port, self._path = port, "/session"
        self._path += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, command, method="POST", **arguments):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=90)) as line:
            line.request(method, self._path + command, json.dumps(arguments) if method == "POST" else None)
            reply = line.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def close(self):
        self.call("", "DELETE")

    def resize(self, width, height):
        """Of the page, without the toolbar."""
        toolbar = self.evaluate("outerHeight - innerHeight")
        self.call("/window/rect", width=width, height=height + toolbar)
        until(lambda: self.evaluate("innerWidth") == width)

    def pasted(self):
        """The clipboard, as a paste into a text box gives it."""
        self.evaluate("(window.box = document.body.appendChild(document.createElement('textarea'))).focus()")
        box = next(iter(self.call("/element/active", "GET").values()))
        self.call(f"/element/{box}/value", text="\ue009v")  # Ctrl+V
        until(lambda: self.evaluate("box.value"))
        return self.evaluate("box.remove(), box.value")

    def goto(self, url):
        self.call("/url", url=url)
        # Classic WebDriver has no log, so errors are heard only from here on.
        self.evaluate(LISTEN)

    @property
    def errors(self):
        return self.evaluate("errors")

    def _text_of(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, source):
        self.call("/actions", actions=[source])
