from urllib.parse import parse_qs, urlparse

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.drawing import by_the_book, distance_from_line, drawn, epoch_of, passes, rests_at
from tests.browser.driver import slider_place

RANGES = """() => ["xaxis", "yaxis"].flatMap(
  (axis) => document.querySelector("[data-view=boundary] .js-plotly-plot").layout[axis].range)"""
EYE = """() => Object.values(
  document.querySelector('[data-view=plane] .js-plotly-plot')._fullLayout.scene._scene.getCamera().eye)"""


def hold(page, slider, share):
    page.mouse.move(*slider_place(page, slider, 0.5))
    page.mouse.down()
    page.mouse.move(*slider_place(page, slider, share), steps=6)
    return float(page.get_by_role("slider", name=slider, exact=True).input_value())


def shows_loss(page, loss):
    expect(page.locator('[data-view="figures"] b').first).to_have_text(f"{loss:.3f}")


def test_noise_retrains_while_held_and_the_axes_refit_on_release(visit):
    page = visit("epoch=120")
    ranges, entries = page.evaluate(RANGES), page.evaluate("history.length")
    noise = hold(page, "Noise", 0.9)
    data, weights, loss = by_the_book(120, noise=noise)
    shows_loss(page, loss)
    assert distance_from_line(drawn(page, "Boundary"), weights).max() < 0.03
    assert drawn(page, "Class 0") == pytest.approx(data.X[~data.test & (data.y == 0)], abs=0.03)
    assert (page.evaluate(RANGES), epoch_of(page)) == (ranges, 120)

    page.mouse.up()
    page.wait_for_function(f"({RANGES})()[3] > {data.X[:, 1].max()}")
    page.wait_for_url(lambda url: float(parse_qs(urlparse(url).query)["noise"][0]) == noise)
    assert (epoch_of(page), page.evaluate("history.length")) == (120, entries)
    page.reload()
    expect(page.get_by_role("slider", name="Noise")).to_have_value(str(noise))


def test_the_rate_acts_while_held_and_an_ended_run_replays_on_release(visit):
    page = visit("epoch=300")
    rate = float(f"{10 ** hold(page, 'Learning rate', 0.2):.2g}")
    assert rate == 0.01
    shows_loss(page, by_the_book(300, rate)[2])
    expect(page.locator('[data-view="verdict"] p')).to_contain_text("Too slow")
    assert epoch_of(page) == 300
    page.mouse.up()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.wait_for_function("document.querySelector('[data-view=boundary]').dataset.epoch < 200")


def test_orbiting_works_while_playing_and_the_camera_survives_changes(visit):
    page = visit("epochs=2000")
    passes(page, 3, "plane")
    before = page.evaluate(EYE)
    box = page.locator('[data-view="plane"] .lp-chart').bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 120)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 140, steps=8)
    passes(page, epoch_of(page, "plane") + 20, "plane")
    page.mouse.move(box["x"] + 300, box["y"] - 25, steps=4)  # released outside the plot
    page.mouse.up()
    passes(page, epoch_of(page, "plane") + 40, "plane")
    turned = page.evaluate(EYE)
    assert np.linalg.norm(np.subtract(turned, before)) > 0.5

    hold(page, "Noise", 0.9)
    page.mouse.up()
    page.get_by_label("Bend into σ(z)").check()
    expect(page.locator('[data-view="plane"] h2')).to_have_text("Probability p = σ(z)")
    page.get_by_role("button", name="Textbook").click()
    rests_at(page, 10)
    assert page.evaluate(EYE) == pytest.approx(turned, abs=0.01)


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for at, (x, y) in enumerate(np.linspace(start, end, 12).tolist()):
        kind = "touchMove" if at else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def test_a_finger_drags_a_slider(visit):
    page = visit("epoch=50", **PHONE)
    swipe(page, slider_place(page, "Noise", 0.5), slider_place(page, "Noise", 1))
    page.wait_for_url("**/*noise=2&*")
    shows_loss(page, by_the_book(50, noise=2)[2])


@pytest.mark.parametrize("view", ["boundary", "plane", "loss"])
def test_no_plot_traps_scrolling(visit, view):
    page = visit("epoch=50", **PHONE)
    assert page.evaluate(
        "[...document.querySelectorAll('.lp-view')].every((v) => v.getBoundingClientRect().right <= 390)"
    )
    chart = page.locator(f'[data-view="{view}"] .lp-chart')
    chart.evaluate("(chart) => chart.scrollIntoView({ block: 'end' })")
    box = chart.bounding_box()
    swipe(page, (200, box["y"] + 150), (200, box["y"] - 50))
    page.wait_for_function(
        "([chart, y]) => chart.getBoundingClientRect().y < y - 80", arg=[chart.element_handle(), box["y"]]
    )
    assert epoch_of(page) == 50


def test_the_wheel_scrolls_past_the_plane(visit):
    page = visit("epoch=50")
    before = page.evaluate(EYE)
    page.locator('[data-view="plane"] .lp-chart').hover()
    page.mouse.wheel(0, 300)
    expect(page.get_by_role("tab", name="Scores")).to_be_in_viewport()
    assert page.evaluate(EYE) == pytest.approx(before)
