"""A smoke test in the system's Firefox."""

import shutil

import pytest

from tests.browser.driver import until
from tests.browser.firefox import firefox_tab
from tests.browser.screen import eventually, numbers
from tests.browser.textbook import PLAIN, plain_weights

NO_FIREFOX = "Firefox is not on PATH (Debian: apt-get install firefox-esr)."
NOISE, EPOCH = (f"document.querySelector('input[aria-label={name}]')" for name in ("Noise", "Epoch"))
FORMULA = "document.querySelector('[data-view=formula]')"
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


def test_it_plays_and_follows_a_drag_without_errors(need, host, tmp_path):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), NO_FIREFOX)
    with firefox_tab(program, tmp_path) as tab:

        def epoch():
            return int(tab.evaluate("document.querySelector('[data-view=boundary]')?.dataset.epoch") or 0)

        def along_noise(share):
            box = tab.evaluate(f"{NOISE}.getBoundingClientRect()")
            x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
            return {"type": "pointerMove", "x": round(x), "y": round(y)}

        tab.goto(f"{host.url}?{PLAIN}")
        until(lambda: epoch() > 2)

        tab.evaluate(f"{EPOCH}.value = 30, {EPOCH}.dispatchEvent(new Event('input', {{bubbles: true}}))")
        until(lambda: epoch() == 30)
        tab.mouse(along_noise(0.5), DOWN, *map(along_noise, (0.4, 0.3, 0.2)))
        held = tab.evaluate(f"{NOISE}.value")
        assert float(held) < 0.6
        weights = pytest.approx(plain_weights(30, noise=float(held)), abs=0.0051)
        eventually(lambda: numbers(tab.evaluate(f"{FORMULA}.textContent")), weights)
        tab.mouse(UP)
        until(lambda: f"noise={held}&" in tab.evaluate("location.search"))
        assert not tab.errors
