"""The playhead, and what is drawn at it."""

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx  # noqa: PT013
from sklearn.metrics import log_loss

from playground import generate
from tests.browser.driver import HEAVIEST
from tests.browser.screen import (
    LINE,
    at_epoch,
    button,
    comes_to,
    drawn,
    drawn_whole,
    epoch_of,
    eventually,
    hold,
    numbers,
    passes,
    picker,
    points,
    seek,
    shows_weights,
    slider,
    type_value,
    view,
)
from tests.browser.textbook import (
    PLAIN,
    distance_from_line,
    fitted,
    plain_data,
    plain_weights,
    sigma,
    with_ones,
)

PIXEL = 0.04  # in the units of the data
# Notes each new text of the element in `window[name]`, except while the picture waits for training.
RECORD = """(box, name) => new MutationObserver(() => {
  if (!document.querySelector(".lp-transport .lp-note").textContent) (window[name] ??= []).push(box.textContent);
}).observe(box, { childList: true, subtree: true, characterData: true })"""


@pytest.mark.streamlit
def test_it_plays_on_opening_to_convergence_without_asking_the_server(visit):
    page = visit("tab=step", scripts=[LINE])
    passes(page, 3)
    seek(page, 0)
    drawn_whole(page)
    at_epoch(page, "verdict", 0).get_by_role("status").evaluate(RECORD, "said")
    assert (sent := page.evaluate("line.sent")) > 0
    picker(page, "Speed").select_option("4")
    button(page, "Play").click()
    expect(at_epoch(page, "verdict", 300)).to_contain_text("Converged at epoch")
    expect(button(page, "Play")).to_be_visible()
    # A screen reader hears of the verdict only when its kind changes.
    assert page.evaluate("said") == ["Still improving.", "Settling.", "Converged."]
    seek(page, 17)
    at_epoch(page, "boundary", 17)
    assert page.evaluate("line.sent") == sent


def test_with_reduced_motion_it_waits_and_what_is_drawn_is_what_numpy_computes(visit):
    page, data = visit(f"{PLAIN}&tab=step", reduced_motion="reduce"), plain_data()
    expect(button(page, "Play")).to_be_visible()
    expect(at_epoch(page, "boundary", 0)).to_contain_text("No line")
    assert not len(drawn(page, "boundary", "Boundary"))
    for epoch in (3, 50):
        seek(page, epoch)
        expect(at_epoch(page, "boundary", epoch)).not_to_contain_text("No line")
        shows_weights(page, epoch, weights := plain_weights(epoch))
        z, train = with_ones(data.X) @ weights, ~data.test
        right = (z >= 0) == data.y
        assert distance_from_line(drawn(page, "boundary", "Boundary"), weights).max() < PIXEL
        assert drawn(page, "boundary", "Misclassified") == approx(data.X[~right], abs=PIXEL)
        assert drawn(page, "boundary", "Class 1 (test)") == approx(
            data.X[data.test & (data.y == 1)], abs=PIXEL
        )
        loss, *accuracies = numbers(view(page, "figures").text_content())
        assert loss == approx(log_loss(data.y[train], sigma(z[train])), abs=5.1e-4)
        assert accuracies == approx([100 * right[train].mean(), 100 * right[data.test].mean()], abs=0.051)

    scores = (with_ones(drawn(page, "boundary", "Shading")) @ weights).reshape(8, -1)
    nearest = np.take_along_axis(scores, np.abs(scores).argmin(axis=1)[:, None], axis=1).ravel()
    assert nearest == approx([-0.3, -0.9, -1.5, -2.1, 0.3, 0.9, 1.5, 2.1], abs=0.03)
    assert np.all(np.sign(scores) == np.sign(nearest)[:, None])

    type_value(page, "Learning rate", 0.1)  # which would otherwise play the ended run again
    shows_weights(page, 50, plain_weights(50, rate=0.1))
    for name, epoch in (("Step back", 49), ("Restart", 0), ("Step forward", 1)):
        button(page, name).click()
        at_epoch(page, "boundary", epoch)


def test_a_vertical_line_is_drawn_and_one_off_screen_is_explained(visit):
    page = visit("start=hand&weights=3,2,0&epoch=0&tab=step")
    ends = drawn(page, "boundary", "Boundary")
    assert ends[:, 0] == approx([-1.5, -1.5], abs=PIXEL)
    assert np.ptp(ends[:, 1]) > 10
    type_value(page, "Start w₀", 40)
    expect(view(page, "boundary")).to_contain_text("The line is off screen")
    eventually(lambda: len(drawn(page, "boundary", "Boundary")), 0)


def test_an_ended_run_goes_on_with_more_epochs_and_replays_after_any_other_change(visit):
    page = visit(f"{PLAIN}&tab=step&epoch=50")
    page.locator(".lp-count").evaluate(RECORD, "counts")

    def epochs_shown():
        return [numbers(text)[0] for text in page.evaluate("window.counts?.splice(0) ?? []")]

    picker(page, "Speed").select_option("16")
    type_value(page, "Epochs", 100)
    shows_weights(page, 100, plain_weights(100))
    shown = epochs_shown()
    assert shown == sorted(shown)
    assert 50 <= shown[0] < 100

    seek(page, 80)
    type_value(page, "Epochs", 40)
    at_epoch(page, "boundary", 40)
    epochs_shown()
    button(page, "Play").click()
    page.wait_for_function("counts.length > 1 && counts.at(-1) === '40 / 40'")
    assert epochs_shown()[0] < 10

    hold(page, "Learning rate", 0.2)
    shows_weights(page, 40, plain_weights(40, rate=0.01))
    assert set(epochs_shown()) <= {40}
    page.mouse.up()
    comes_to(page, "lr", "0.01")
    page.wait_for_function("counts.length > 1 && counts.at(-1) === '40 / 40'")
    assert epochs_shown()[0] < 10


def test_presenting_enlarges_a_view_and_a_click_in_the_loss_chart_moves_the_playhead(visit):
    page = visit(f"{PLAIN}&tab=scores&epoch=5")
    button(page, "Present").click()
    expect(view(page, "sources")).to_have_count(0)
    for key, name in (("5", "roc"), ("3", "loss")):
        page.keyboard.press(key)
        assert at_epoch(page, name, 5).bounding_box()["width"] > 1200
        expect(view(page, "boundary")).to_have_count(0)
    area = view(page, "loss").locator(".lp-playhead").bounding_box()
    page.mouse.click(area["x"] + area["width"] * 0.6, area["y"] + 10)
    at_epoch(page, "loss", 30)
    page.keyboard.press("PageDown")
    page.keyboard.press("Escape")
    expect(view(page, "sources")).to_be_visible()
    at_epoch(page, "boundary", 31)


@pytest.mark.streamlit
def test_heavy_training_plays_while_it_goes_on_and_is_dropped_when_no_longer_wanted(visit, watched):
    page = visit(f"{HEAVIEST}&tab=step", url=watched.url)
    passes(page, 2)
    expect(page.locator(".lp-transport")).to_contain_text("/ 10000trained to")
    button(page, "Pause").click()
    assert epoch_of(page) < max(watched.look()["training"]) + 1
    assert watched.look()["heavy runs"] == 1
    # Left alone, the run would go on for minutes.
    type_value(page, "Batch size", "full")
    eventually(lambda: watched.look()["heavy runs"], 0)
    type_value(page, "Batch size", 1)
    eventually(lambda: watched.look()["heavy runs"], 1)
    page.close()
    eventually(lambda: [watched.look()[name] for name in ("heavy runs", "training")], [0, []])


def test_the_close_up_s_numbers_and_the_points_follow_a_drag(visit):
    page = visit("epoch=60")
    hold(page, "Noise", 0.56)

    def scale():
        return [numbers(text) for text in view(page, "loss").locator(".textpoint text").all_text_contents()][
            :2
        ]

    noise = float(slider(page, "Noise").input_value())
    X, y = generate(noise=noise, seed=4).training_rows
    best = log_loss(y, sigma(with_ones(X) @ fitted(X, y)))
    eventually(lambda: points(page), approx(np.vstack([X[y == 0], X[y == 1]]), abs=PIXEL))
    # The close-up begins at epoch 60, so its top is the loss that the page gives there.
    now = numbers(view(page, "figures").text_content())[0]
    assert scale() == [approx([best], abs=6e-4), approx([now], abs=1.1e-3)]
    page.mouse.up()
