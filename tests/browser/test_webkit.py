"""Safari's engine, at the size of an iPad. It runs only with `-m webkit`, and on a published site with `--site` too."""

import shutil

import pytest

from tests.browser.driver import until
from tests.browser.screen import eventually, numbers
from tests.browser.textbook import PLAIN, plain_weights
from tests.browser.webdriver import NOISE, element, plays_and_follows_a_drag
from tests.browser.webkit import NO_WEBKIT, webkit_tab

pytestmark = pytest.mark.webkit

ENTER = "\ue007"
# WebKitGTK has no touch screen. A slider itself ignores these events, as on iOS it ignores a finger beside its thumb.
SWIPE = """(slider, ...shares) => {
  const { left, top, width } = slider.getBoundingClientRect();
  const [first, ...later] = shares.map((share) => ({ clientX: left + 8 + share * (width - 16), clientY: top }));
  const touch = (type, finger) => Object.assign(new Event(type, { bubbles: true }), { targetTouches: [finger] });
  slider.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", ...first }));
  for (const finger of later) slider.dispatchEvent(touch("touchmove", finger));
  slider.dispatchEvent(touch("touchend"));
}"""


@pytest.fixture(scope="module")
def tab(need, tmp_path_factory):
    driver, xvfb = (need(shutil.which(name), NO_WEBKIT) for name in ("WebKitWebDriver", "Xvfb"))
    with webkit_tab(driver, xvfb, tmp_path_factory.mktemp("webkit")) as opened:
        opened.resize(1180, 740)
        yield opened


def test_it_plays_and_follows_a_drag_without_errors(tab, host):
    plays_and_follows_a_drag(tab, host.url)


def test_a_finger_a_typed_value_share_and_a_lesson(tab, host):
    """In one visit, as a published site takes seconds to open."""
    tab.goto(f"{host.url}?{PLAIN}&epoch=20")
    until(lambda: tab.epoch() == 20)
    for shares, noise in (((0.2, 0.3, 0.5), 1), ((0.25,), 0.5)):  # a drag from beside the thumb, and a tap
        tab.evaluate(f"({SWIPE})({element(NOISE)}, ...{list(shares)})")
        weights = pytest.approx(plain_weights(20, noise=noise), abs=0.0051)
        eventually(lambda: numbers(tab.text("[data-view=formula]")), weights)

    # Typing replaces the value. The click on Share is what ends it, so the link is not yet known.
    tab.click("input[aria-label$='for Learning rate']")
    tab.type("2")
    tab.click("button[title=Share]")
    eventually(lambda: tab.text("[data-view=share] b"), "Link copied.")
    assert {"lr=2", "noise=0.5", "epoch=20"} <= set(tab.pasted().split("&"))

    tab.click("button[title=Lessons]")
    tab.click("[value='sigmoid/1']")
    tab.click("input[aria-label$='for Steepness k']")
    over, under = (tab.over(f"mfrac > :{part}-child")["y"] for part in ("first", "last"))
    assert over < under
    tab.type("3" + ENTER)
    tab.click(".lp-primary:enabled")
    until(lambda: "0.953" in tab.text(".lp-outcome.lp-good"))  # σ(3)
    assert not tab.errors
