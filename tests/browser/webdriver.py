"""A tab of a browser that Playwright cannot drive. firefox.py and webkit.py each say how to reach theirs."""

import json
from abc import ABC, abstractmethod

import pytest

from tests.browser.driver import until
from tests.browser.screen import eventually, numbers
from tests.browser.textbook import PLAIN, plain_weights

NOISE, EPOCH = (f"input[aria-label={name}]" for name in ("Noise", "Epoch"))
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


def element(selector):
    """An expression for the first element that a CSS selector finds."""
    return f"document.querySelector({json.dumps(selector)})"


def move_to(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y)}


class Tab(ABC):
    @abstractmethod
    def goto(self, url): ...

    @abstractmethod
    def _text_of(self, expression): ...

    @abstractmethod
    def _perform(self, source): ...

    def evaluate(self, expression):
        return json.loads(self._text_of(f"JSON.stringify(({expression}) ?? null)"))

    def mouse(self, *actions):
        self._perform({"type": "pointer", "id": "mouse", "actions": actions})

    def type(self, text):
        presses = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keyboard", "actions": presses})

    def over(self, selector, across=0.5, down=0.5):
        """A movement of the mouse, to those shares of an element's width and height, once it is there."""
        until(lambda: self.evaluate(f"Boolean({element(selector)})"))
        box = self.evaluate(f"{element(selector)}.getBoundingClientRect()")
        return move_to(box["x"] + across * box["width"], box["y"] + down * box["height"])

    def click(self, selector):
        self.mouse(self.over(selector), DOWN, UP)

    def text(self, selector):
        return self.evaluate(f"{element(selector)}?.textContent") or ""

    def epoch(self, view="boundary"):
        """The one that a view has drawn, or −1 before its first."""
        return int(self.evaluate(f"{element(f'[data-view={view}]')}?.dataset.epoch") or -1)


def plays_and_follows_a_drag(tab, url):
    """What every browser must do on the first screen."""
    tab.goto(f"{url}?{PLAIN}")
    until(lambda: tab.epoch() > 2)

    scrubber = element(EPOCH)
    tab.evaluate(f"{scrubber}.value = 30, {scrubber}.dispatchEvent(new Event('input', {{bubbles: true}}))")
    until(lambda: tab.epoch() == 30)
    tab.mouse(tab.over(NOISE), DOWN, *(tab.over(NOISE, share) for share in (0.4, 0.3, 0.2)))
    held = tab.evaluate(f"{element(NOISE)}.value")
    assert float(held) < 0.6
    weights = pytest.approx(plain_weights(30, noise=float(held)), abs=0.0051)
    eventually(lambda: numbers(tab.text("[data-view=formula]")), weights)
    tab.mouse(UP)
    until(lambda: f"noise={held}&" in tab.evaluate("location.search"))
    assert not tab.errors
