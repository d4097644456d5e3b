"""The system's Firefox, driven over WebDriver BiDi. Playwright needs commands that the ESR does not have yet."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.driver import free_port, listening, until
from tests.browser.webdriver import Tab

NO_FIREFOX = "Firefox is not on PATH (Debian: apt-get install firefox-esr)."
QUIET = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.type": 1,
    "network.trr.mode": 5,
}


@contextmanager
def firefox_tab(program, profile):
    # Whatever Firefox still wants from the outside goes to a proxy port of ours on which nothing listens.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        settings, port = dict(QUIET), free_port()
        for proxy in ("network.proxy.http", "network.proxy.ssl"):
            settings[proxy], settings[f"{proxy}_port"] = dead_end.getsockname()
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
        (profile / "user.js").write_text("".join(lines))
        command = [
            program,
            "--headless",
            "--no-remote",
            "--profile",
            profile,
            f"--remote-debugging-port={port}",
        ]
        with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as process:
            try:
                until(lambda: listening(port))
                with connect(
                    f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, open_timeout=60
                ) as line:
                    yield FirefoxTab(line)
            finally:
                process.terminate()


class FirefoxTab(Tab):
    def __init__(self, line):
        self._line, self.errors = line, []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._id = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._id, viewport={"width": 1366, "height": 768})

    def _call(self, method, **params):
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._line.recv(90)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def _text_of(self, expression):
        target = {"context": self._id}
        answer = self._call("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def _perform(self, source):
        self._call("input.performActions", context=self._id, actions=[source])
