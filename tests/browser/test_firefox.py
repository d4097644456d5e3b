"""A smoke test in the system's Firefox."""

import shutil

from tests.browser.driver import formula_at, until
from tests.browser.firefox import firefox_tab

NO_FIREFOX = "Firefox is not on PATH (Debian: apt-get install firefox-esr)."
NOISE, EPOCH = (f"document.querySelector('input[aria-label={name}]')" for name in ("Noise", "Epoch"))
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


def test_it_plays_and_follows_a_drag_without_errors(need, visit, server, tmp_path):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), NO_FIREFOX)
    with firefox_tab(program, tmp_path) as tab:

        def epoch():
            return int(tab.evaluate("document.querySelector('[data-view=boundary]')?.dataset.epoch") or 0)

        def along_noise(share):
            box = tab.evaluate(f"{NOISE}.getBoundingClientRect()")
            x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
            return {"type": "pointerMove", "x": round(x), "y": round(y)}

        tab.goto(server.url)
        until(lambda: epoch() > 10)

        tab.evaluate(f"{EPOCH}.value = 60, {EPOCH}.dispatchEvent(new Event('input', {{bubbles: true}}))")
        until(lambda: epoch() == 60)
        tab.mouse(along_noise(0.5), DOWN, *map(along_noise, (0.6, 0.7, 0.8)))
        held = tab.evaluate(f"{NOISE}.value")
        assert float(held) > 1.4
        in_chromium = formula_at(visit(f"noise={held}&epoch=60"), 60).split()
        until(
            lambda: (
                tab.evaluate("document.querySelector('[data-view=formula]').innerText").split() == in_chromium
            )
        )
        tab.mouse(UP)
        until(lambda: f"noise={held}&" in tab.evaluate("location.search"))
        (tmp_path / "page.png").write_bytes(tab.screenshot())
        assert not tab.errors
