"""The plane, read from the calls that paint its canvas."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.screen import (
    PHONE,
    at_epoch,
    button,
    centre,
    comes_to,
    download,
    drag,
    drawn,
    eventually,
    plays_on,
    points,
    swipe,
    view,
)
from tests.scenes import finished

WEIGHTS = np.array([0.5, -0.4, 1.2])
BY_HAND = "n=40&test=0&epoch=0&start=hand&weights=0.5,-0.4,1.2"
# Each stem is a rectangle: across, its foot, and its length up the screen.
RECORD = """
window.paintings = [];
const pen = CanvasRenderingContext2D.prototype, { clearRect, fillRect } = pen;
const ours = ({ canvas }) => canvas.matches?.(".lp-space");
pen.clearRect = function (...box) { if (ours(this)) paintings.push([]); clearRect.apply(this, box); };
pen.fillRect = function (x, y, w, h) {
  if (ours(this)) paintings.at(-1).push([x + w / 2, y, -h]);
  fillRect.call(this, x, y, w, h);
};
"""
# However late a frame comes, it seems to have taken 50 ms.
FRAME_CLOCK = """() => {
  let now = performance.now();
  performance.now = () => now;
  (function tick() { (now += 50), requestAnimationFrame(tick); })();
}"""
INK = """(canvas) => {
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height), found = [];
  for (let at = 0; at < data.length / 4; at++) {
    if (String(data.subarray(4 * at, 4 * at + 4)) === "28,39,51,255")
      found.push([at % width + 0.5, Math.floor(at / width) + 0.5]);
  }
  return found;
}"""


def stems(page):
    return np.array(page.evaluate("paintings.at(-1)"))


def feet(page):
    return stems(page)[:40, :2]


def middle(page):
    return centre(view(page, "plane").locator("canvas"))


def turn(page, across, down, release=True):
    drag(page, start := middle(page), start + np.array([across, down]), release)


def test_stems_are_as_long_as_z_and_then_bend_to_p_and_mistakes_are_marked(visit):
    page = visit(BY_HAND, scripts=[RECORD])
    X = points(page)
    y = np.arange(40) >= len(drawn(page, "boundary", "Class 0"))
    design = np.column_stack([np.ones(40), X])
    z = design @ WEIGHTS

    def misfit(heights):
        """In perspective, height over length on screen is the distance, which is linear in the place."""
        lengths = stems(page)[:40, 2]
        distance = np.linalg.lstsq(design * lengths[:, None], heights)[0]
        assert (design @ distance > 0).all()
        return np.abs(heights / (design @ distance) - lengths).max()

    assert misfit(z) < 0.1
    wrong = (z >= 0) != y
    assert wrong.any()
    assert sorted(stems(page)[40:, 2]) == pytest.approx(sorted(stems(page)[:40][wrong, 2]))

    page.evaluate("paintings.splice(0, paintings.length - 1)")
    page.evaluate(FRAME_CLOCK)
    view(page, "plane").get_by_label("Bend into σ(z)").click()
    eventually(lambda: bool(misfit(1 / (1 + np.exp(-z)) - 0.5) < 0.1), True)
    assert len({painting[0][2] for painting in page.evaluate("paintings")}) > 2


def test_the_bold_line_of_a_surface_is_the_whole_curve_where_z_crosses_the_threshold(visit):
    query = "source=circles&degree=2&n=40&test=0&threshold=0.3&epoch=300&camera=0,90"
    page, run = visit(query, scripts=[RECORD]), finished(query).study().run
    ink = view(page, "plane").locator("canvas").evaluate(INK)
    to_data = np.linalg.lstsq(np.column_stack([np.ones(40), feet(page)]), points(page))[0]

    def called(pixels):
        X = to_data[0] + pixels @ to_data[1:]
        return run.features.design(X) @ run.trained[300] > np.log(0.3 / 0.7)

    calls = np.array([called(np.add(ink, by)) for by in [(-3, 0), (3, 0), (0, -3), (0, 3)]])
    assert (calls.any(axis=0) & ~calls.all(axis=0)).all()
    around = np.arctan2(*(ink - np.mean(ink, axis=0)).T)
    assert np.histogram(around, 12, (-np.pi, np.pi))[0].all()


def test_it_turns_while_playing_keeps_its_angle_and_is_reset(visit):
    page = visit("n=40&test=0&epochs=3000&epoch=0", scripts=[RECORD])
    button(page, "Play").click()
    plays_on(page, "plane")
    home = feet(page)
    turn(page, 100, 25, release=False)
    plays_on(page, "plane")
    held = feet(page)
    assert np.abs(held - home).max() > 10
    page.mouse.up()
    comes_to(page, "camera", "-24,40")
    plays_on(page, "plane")
    assert feet(page) == pytest.approx(held)

    button(page, "Reset view").click()
    comes_to(page, "camera", None)
    eventually(lambda: feet(page), pytest.approx(home))
    expect(button(page, "Reset view")).to_be_hidden()


def test_the_keyboard_turns_it_and_leaves_the_playhead(visit):
    page = visit("n=40&epoch=5")
    page.keyboard.press("Tab")
    view(page, "plane").locator("canvas").focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.keyboard.press(key)
    comes_to(page, "camera", "36,35")
    at_epoch(page, "plane", 5)
    page.keyboard.press("Home")
    comes_to(page, "camera", None)


def test_a_finger_turns_it_sideways_and_scrolls_upright(visit):
    page = visit("n=40&epoch=5&focus=plane", **PHONE)
    x, y = middle(page)
    swipe(page, (x, y), (x + 100, y))
    comes_to(page, "camera", "-24,30")
    swipe(page, (x, y), (x, y - 80))
    swipe(page, middle(page), np.add(middle(page), (-50, 0)))
    comes_to(page, "camera", "-4,30")


def test_from_above_the_floor_is_the_flat_picture_and_an_exported_page_keeps_the_angle_and_turns(
    visit, tmp_path
):
    live = visit(BY_HAND + "&camera=0,90", scripts=[RECORD])
    X = points(live)
    assert np.corrcoef(X[:, 0], feet(live)[:, 0])[0, 1] == pytest.approx(1, abs=1e-5)
    assert np.corrcoef(X[:, 1], feet(live)[:, 1])[0, 1] == pytest.approx(-1, abs=1e-5)
    button(live, "Export").click()
    page = visit(url=download(live, "HTML", tmp_path).as_uri(), scripts=[RECORD])
    assert np.corrcoef(X[:, 0], feet(page)[:, 0])[0, 1] == pytest.approx(1, abs=1e-5)
    turn(page, -225, 0)  # a quarter turn
    eventually(lambda: np.corrcoef(X[:, 1], feet(page)[:, 0])[0, 1], pytest.approx(1, abs=1e-5))
