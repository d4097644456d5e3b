"""Thousands of markers, which are stamped on a canvas."""

import numpy as np
from scipy.spatial import KDTree

from playground import generate
from tests.browser.screen import comes_to, eventually, pixel, points, type_value, view

SOLID = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const { left, top } = canvas.getBoundingClientRect();
  const found = [];
  for (let at = 0; at < data.length / 4; at++) {
    const [x, y] = [at % canvas.width, Math.floor(at / canvas.width)];
    if (data[4 * at + 3] > 100) found.push([left + x + 0.5, top + y + 0.5]);
  }
  return found;
}"""


def stamps_match(page, X):
    """Whether there is ink at every point, and none away from them."""
    origin = np.array(pixel(page, "boundary", 0, 0))
    wanted = origin + X * (pixel(page, "boundary", 1, 1) - origin)
    ink = np.array(view(page, "boundary").locator(".lp-crowd").last.evaluate(SOLID))
    return bool(KDTree(ink).query(wanted)[0].max() < 2 and KDTree(wanted).query(ink)[0].max() < 4.5)


def test_every_point_is_stamped_and_follows_a_change(visit):
    page = visit("n=5000&epoch=20&tab=step")
    assert stamps_match(page, generate(5000, seed=4).X)
    type_value(page, "Noise", 0.3)
    comes_to(page, "noise", "0.3")
    eventually(lambda: stamps_match(page, generate(5000, 0.3, seed=4).X), True)
    type_value(page, "Points", 50)
    eventually(lambda: len(points(page)), 40)
    assert not view(page, "boundary").locator(".lp-crowd").count()
