"""A real JupyterLab on a free loopback port, with its settings and its notebook in one folder."""

import json
import os
import secrets
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.driver import ROOT, free_port, listening, until

SETTINGS = {
    "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


class Lab:
    def __init__(self, folder, cells):
        self.folder, self.notebook = folder, folder / "class.ipynb"
        blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        content = {
            "cells": [blank | {"id": f"cell-{at}", "source": source} for at, source in enumerate(cells)],
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        }
        self.notebook.write_text(json.dumps(content | {"nbformat": 4, "nbformat_minor": 5}))
        for name, values in SETTINGS.items():
            path = folder / "settings" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(values))

    def __enter__(self):
        port, self.token = free_port(), secrets.token_hex()
        self.origin = f"http://127.0.0.1:{port}"
        self.url = f"{self.origin}/lab/tree/{self.notebook.name}"
        homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR")
        env = {name: str(self.folder / f".{name}") for name in homes} | {
            "JUPYTERLAB_SETTINGS_DIR": str(self.folder / "settings"),
            "JUPYTER_TOKEN": self.token,
            "PYTHONPATH": str(ROOT),
        }
        flags = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={port}",
            "--expose-app-in-browser",
        ]
        flags += ["--LabApp.extension_manager=readonly", "--ServerApp.log_level=WARN"]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *flags], cwd=self.folder, env=os.environ | env
        )
        until(lambda: listening(port) or self._process.poll() is not None)
        return self

    def __exit__(self, *error):
        self._process.terminate()  # which also stops its kernels
        self._process.wait()


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, given]) => void await jupyterapp.commands.execute(name, given)", [name, arguments]
    )


def kernel_ready(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )


def cell(page, at):
    return page.locator(".jp-Notebook .jp-Cell").nth(at)


def select(page, at):
    page.evaluate("(at) => void (jupyterapp.shell.currentWidget.content.activeCellIndex = at)", at)


def run_cell(page, at):
    select(page, at)
    command(page, "notebook:run-cell")


def printed(page, expression):
    """What the notebook's kernel makes of an expression."""
    reply = page.evaluate(
        """async (value) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            return (await kernel.requestExecute({ code: "", user_expressions: { value } }).done).content;
        }""",
        expression,
    )["user_expressions"]["value"]
    assert reply["status"] == "ok", reply
    return reply["data"]["text/plain"]


def player(page, at):
    """The frame in that cell, in sight and drawn."""
    cell(page, at).scroll_into_view_if_needed()
    element = cell(page, at).locator("iframe")
    element.evaluate("(frame) => frame.scrollIntoView({ block: 'center' })")
    expect(element.content_frame.locator("[data-view=boundary][data-epoch]")).to_be_visible(timeout=60_000)
    return element.element_handle().content_frame()
