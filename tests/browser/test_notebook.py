"""The widget in a real JupyterLab. It is slow, so it runs only with `-m jupyter`."""

import json
from importlib.util import find_spec

import numpy as np
import pytest
from playwright.sync_api import expect

from playground import generate
from tests.browser.driver import slider_place
from tests.browser.jupyter import Lab, cell, command, kernel_ready, player, printed, run_cell, select
from tests.browser.screen import (
    at_epoch,
    button,
    drag,
    eventually,
    points,
    shows_weights,
    slider,
    upload_table,
    view,
)

pytestmark = pytest.mark.jupyter
CELLS = (
    "import playground\nfirst = playground.widget(noise=0.5, epoch=5)\nfirst",
    "own = playground.widget(playground.generate(n=60, shape='moons'), epoch=0)\nown",
    "first",
    "slow = playground.widget(n=5000, batch=1, epochs=10000, epoch=0)\nslow",
)


def slide(page, frame, name, share):
    drag(page, slider_place(frame, name, 0.25), slider_place(frame, name, share))


def shows_noise(frame, noise):
    X, y = generate(noise=noise, seed=4).training_rows
    eventually(lambda: points(frame), pytest.approx(np.vstack([X[y == 0], X[y == 1]]), abs=0.01))


def test_a_class_in_one_notebook(browser, need, tmp_path):
    need(find_spec("jupyterlab"), "JupyterLab is not installed: pip install jupyterlab")
    with Lab(tmp_path, CELLS) as lab, browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        page, requests, large, errors = context.new_page(), [], [], []
        page.set_default_timeout(60_000)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on(
            "websocket",
            lambda line: line.on(
                "framereceived", lambda got: len(got) > 1e6 and "importmap" in str(got) and large.append(1)
            ),
        )
        page.goto(f"{lab.url}?token={lab.token}")
        kernel_ready(page)
        select(page, 3)
        command(page, "notebook:run-all-above")

        first = player(page, 0)
        assert 860 < first.evaluate("innerWidth") < 960
        shows_noise(first, 0.5)
        page.screenshot(path=tmp_path / "light.png")

        # A drag reaches Python and the widget's other display, and no other widget.
        slide(page, first, "Noise", 0.75)
        eventually(lambda: printed(page, "first.settings.noise, own.settings.noise"), "(1.5, 1.0)")
        shows_noise(first, 1.5)
        shows_weights(first, 5, json.loads(printed(page, "first.run.weights[5].tolist()")))

        # Jupyter would add a cell for A and B, and delete one for D D.
        for key in ("a", "b", "d", "d", "ArrowRight"):
            page.keyboard.press(key)
        at_epoch(first, "boundary", 6)
        expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(len(CELLS))
        shows_noise(player(page, 2), 1.5)
        own = player(page, 1)
        at_epoch(own, "boundary", 0)
        assert len(points(own)) == 48
        assert len(large) == 1

        # A file that is larger than one message may be.
        upload_table(own, 18_000, remark=600)
        assert printed(page, "own.data.X.shape") == "(18000, 2)"
        button(own, "Remove file").click()

        first = player(page, 0)
        button(first, "Share").click()
        expect(view(first, "share")).to_contain_text("playground.widget(noise=1.5)")
        with page.expect_download() as started:
            button(first, "Experiment file (JSON)").click()
        assert json.loads(started.value.path().read_text())["settings"]["noise"] == "1.5"
        button(first, "Export").click()
        with page.expect_download() as started:
            view(first, "pictures").get_by_role("button", name="Decision boundary").click()
        assert started.value.path().read_bytes().startswith(b"\x89PNG")
        button(first, "Share").click()

        light = first.evaluate("getComputedStyle(document.querySelector('.lp')).color")
        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        expect(first.locator(".lp")).not_to_have_css("color", light, timeout=30_000)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0, timeout=30_000)
        page.screenshot(path=tmp_path / "dark.png")
        view(first, "share").click()
        page.keyboard.press("Escape")
        expect(view(first, "share")).to_have_count(0)

        command(page, "docmanager:save")
        saved = lab.notebook.read_text()
        assert saved.count('"model_name": "AnyModel"') == 2
        assert len(saved) < 40_000

        page.reload()
        kernel_ready(page)
        shows_noise(player(page, 0), 1.5)
        select(page, 0)
        command(page, "notebook:move-cell-down")
        command(page, "notebook:move-cell-up")
        slide(page, player(page, 0), "Noise", 0.5)
        shows_noise(player(page, 0), 1.0)
        run_cell(page, 0)
        shows_noise(player(page, 0), 0.5)

        # Minutes of training go on, while the kernel answers and a drag is heard.
        run_cell(page, 3)
        slow = player(page, 3)
        slider(slow, "Epoch").fill("10000")
        slow.wait_for_function("+document.querySelector('[data-view=boundary]').dataset.epoch > 10")
        slide(page, slow, "Noise", 0.75)
        eventually(lambda: printed(page, "slow.settings.noise"), "1.5")
        assert len(large) == 2

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        button(slow, "Help").click()
        expect(cell(page, 3).get_by_text("waiting for the kernel")).to_be_visible(timeout=30_000)

        assert not [url for url in requests if not url.startswith((lab.origin, "blob:", "data:"))]
        assert not [stack for stack in errors if "blob:" in stack or "data:" in stack]
