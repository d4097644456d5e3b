"""Controls under a real mouse, keyboard and finger."""

import numpy as np
import pytest
from playwright.sync_api import expect

from playground.scene.controls import control
from playground.settings.settings import DEFAULTS, SPECS
from tests.browser.driver import slider_place
from tests.browser.screen import (
    LINE,
    PHONE,
    address,
    at_epoch,
    button,
    changing,
    choose,
    comes_to,
    epoch_of,
    eventually,
    hold,
    passes,
    picker,
    points,
    shows_weights,
    slider,
    swipe,
    type_value,
    typed,
    unfold,
    view,
)
from tests.browser.textbook import PLAIN, plain_data, plain_weights

GROUPS = dict.fromkeys(spec.group for spec in SPECS.values() if spec.group not in ("", "Data", "Training"))
RANGE = "(box) => [...box.querySelector('.js-plotly-plot').layout.yaxis.range]"


def name_of(page, label):
    return page.locator(".lp-helps", has_text=label).first


def test_noise_retrains_while_held_and_the_axes_and_address_follow_on_release(visit):
    page = visit(f"{PLAIN}&tab=step&epoch=20")
    frame, entries = view(page, "boundary").evaluate(RANGE), page.evaluate("history.length")
    hold(page, "Noise", 1)
    shows_weights(page, 20, plain_weights(20, noise=2))
    X, y = plain_data(2).training_rows
    eventually(lambda: points(page), pytest.approx(X[np.argsort(y, kind="stable")], abs=0.04))
    assert (view(page, "boundary").evaluate(RANGE), address(page)["noise"]) == (frame, "1.5")
    page.mouse.up()
    comes_to(page, "noise", "2")
    eventually(lambda: view(page, "boundary").evaluate(RANGE) != frame, True)
    at_epoch(page, "boundary", 20)
    assert page.evaluate("history.length") == entries


def test_every_slider_acts_at_the_playhead_while_it_is_held(visit):
    page = visit("n=60&tab=step&epoch=8")
    for group in GROUPS:
        unfold(page, group)
    names = [name for name, spec in SPECS.items() if spec.group and control(DEFAULTS, name).kind == "slider"]
    assert {"n", "separation", "balance", "flip", "test", "epochs", "batch", "degree", "l2"} <= set(names)
    for name in ("noise", "lr", *names):
        label = SPECS[name].label
        result = page.locator(".lp-count") if name == "epochs" else view(page, "step").locator("table").first
        before, link = result.text_content(), address(page)
        hold(page, label, 0.4 if name == "n" else 0.7, start=0.35)
        expect(result).not_to_have_text(before)
        at_epoch(page, "step", 8)
        assert address(page) == link, name
        with changing(page, name):
            page.mouse.up()
        assert float(typed(page, label).input_value()) == float(address(page)[name])
        if name == "useless":  # at a high degree they would pass the limit on terms
            type_value(page, label, "0")
            comes_to(page, "useless", None)


def test_a_value_can_be_typed_taken_back_or_refused_and_the_keyboard_shows_help(visit):
    page = visit(f"{PLAIN}&tab=step&epoch=20")
    type_value(page, "Noise", "0.37")
    shows_weights(page, 20, plain_weights(20, noise=0.37))
    expect(slider(page, "Noise")).to_have_value("0.37")
    typed(page, "Noise").press_sequentially("1 2")  # neither a space nor an arrow is the player's here
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Escape")
    expect(typed(page, "Noise")).to_have_value("0.37")

    type_value(page, "Noise", "loud")
    expect(view(page, "notices")).to_contain_text("Noise")
    expect(typed(page, "Noise")).to_have_value("0.37")
    typed(page, "Learning rate").fill("0.123")
    page.keyboard.press("Shift+Tab")
    shows_weights(page, 20, plain_weights(20, rate=0.123, noise=0.37))
    expect(page.get_by_role("tooltip")).to_have_text(SPECS["lr"].help)
    expect(slider(page, "Learning rate")).to_have_accessible_description(SPECS["lr"].help)

    unfold(page, "More training settings")
    choose(page, "Optimizer", "Newton's method")
    expect(slider(page, "Learning rate")).to_be_disabled()
    expect(typed(page, "Learning rate")).to_be_disabled()
    expect(view(page, "sliders")).to_contain_text("Newton's method does not use it")


def test_the_keys_are_the_players_after_the_mouse_and_the_controls_own_after_tab(visit):
    page = visit("n=60&epochs=2000&tab=scores&epoch=10", reduced_motion="reduce")
    unfold(page, "More training settings")
    switch = page.get_by_role("checkbox", name="Standardise features")

    def pick_adam():
        picker(page, "Optimizer").click()
        page.wait_for_selector("select:open")
        page.keyboard.type("Adam\n")

    for use, name in (
        (switch.click, "standardize"),
        (pick_adam, "optimizer"),
        (lambda: page.mouse.click(*slider_place(page, "Noise", 0.25)), "noise"),
        (button(page, "New sample").click, "seed"),
        (page.get_by_role("tab", name="One step").click, "tab"),
    ):
        with changing(page, name):
            use()
        link, epoch = address(page), int(slider(page, "Epoch").input_value())
        # Each kind of key comes first somewhere, while the control still has the focus.
        keys = ["Space", "Space"] if name in ("standardize", "seed") else []
        for key in keys:
            label = "Pause" if button(page, "Play").count() else "Play"
            page.keyboard.press(key)
            expect(button(page, label)).to_be_visible()
            epoch = int(slider(page, "Epoch").input_value())
        page.keyboard.press("Shift+ArrowRight")
        page.keyboard.press("ArrowLeft")
        at_epoch(page, "boundary", epoch + 9)
        assert address(page) == link

    epoch = epoch_of(page)
    for target, key, name, value in (
        (slider(page, "Noise"), "ArrowRight", "noise", "0.51"),
        (switch, "Space", "standardize", None),
        (picker(page, "Start"), "ArrowRight", "start", "zeros"),
    ):
        at_epoch(page, "boundary", epoch)
        target.focus()
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Tab")
        page.keyboard.press(key)
        comes_to(page, name, value)
        expect(target).to_be_focused()

    # A key that is held down repeats, which must not flicker between playing and paused.
    view(page, "formula").click()
    for _ in range(2):
        page.keyboard.down("Space")
    page.keyboard.up("Space")
    passes(page, 20)


def test_a_double_click_unpins_one_run_and_presses_nothing_that_takes_its_place(visit):
    page = visit("v=2&n=60&tab=step&epoch=5&pins=lr:0.1~lr:0.2~lr:0.3")
    unpin = page.get_by_role("button", name="Unpin 1")
    for left in ("lr:0.2~lr:0.3", "lr:0.3", None):
        button(page, "Reset").scroll_into_view_if_needed()
        unpin.click(position={"x": 30, "y": 8})
        comes_to(page, "pins", left)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        type_value(page, "Noise", noise := str(len(left or "") / 100))
        comes_to(page, "noise", noise.removesuffix(".0"))
        assert (address(page).get("pins"), address(page)["n"]) == (left, "60")


def test_a_finger_drags_and_taps_a_slider_scrolls_over_one_and_reads_help(visit):
    page = visit(f"{PLAIN}&tab=step&epoch=20", **PHONE)
    swipe(page, slider_place(page, "Noise", 0.75), slider_place(page, "Noise", 0))
    shows_weights(page, 20, plain_weights(20, noise=0))
    page.touchscreen.tap(*slider_place(page, "Noise", 1))
    comes_to(page, "noise", "2")
    page.touchscreen.tap(*slider_place(page, "Epoch", 0))
    at_epoch(page, "step", 0)
    name_of(page, "Noise").tap()
    expect(page.get_by_role("tooltip")).to_have_text(SPECS["noise"].help)

    button(page, "Settings").tap()
    link = address(page)
    switch = name_of(page, "Standardise features")
    switch.tap()
    expect(page.get_by_role("tooltip")).to_have_text(SPECS["standardize"].help)
    for label in ("Points", "Epochs"):
        x, y = slider_place(page, label, 0.9)
        position = slider(page, label).input_value()
        swipe(page, (x, y), (x + 8, y - 90))
        eventually(lambda label=label, y=y: slider(page, label).bounding_box()["y"] < y - 40, True)
        assert slider(page, label).input_value() == position
    # Once a later change has been answered, any change that those touches made would have been too.
    type_value(page, "Batch size", 7)
    eventually(lambda: address(page), link | {"batch": "7"})


@pytest.mark.streamlit
def test_late_replies_never_move_the_thumb_back_and_the_last_value_wins(visit):
    page = visit(f"{PLAIN}&tab=step&epoch=20", scripts=[LINE + "line.delay = 200;"])
    page.mouse.move(*slider_place(page, "Noise", 0.1))
    page.mouse.down()
    slider(page, "Noise").evaluate(
        "(it) => { window.seen = []; (function look() { seen.push(+it.value); requestAnimationFrame(look); })(); }"
    )
    for stretch in np.linspace(0.15, 0.9, 12).reshape(4, 3):
        # Each stretch waits for a reply, which by then is about a place that the thumb has left.
        replies = page.evaluate("line.replies")
        for share in stretch:
            page.mouse.move(*slider_place(page, "Noise", share))
        if stretch[-1] < 0.85:
            page.wait_for_function(f"line.replies > {replies}")
    page.mouse.up()
    comes_to(page, "noise", last := slider(page, "Noise").input_value())
    shows_weights(page, 20, plain_weights(20, noise=float(last)))
    seen = page.evaluate("seen")
    assert seen == sorted(seen)
    assert seen[0] < 0.3 < 1.7 < seen[-1] == float(last)


@pytest.mark.streamlit
def test_a_drag_over_a_long_line_does_not_wait_for_each_answer(visit):
    page = visit(f"{PLAIN}&tab=step&epoch=20", scripts=[LINE + "line.delay = 100;"])
    page.wait_for_function("!line.owed")
    sent = page.evaluate("(line.hold = true), line.sent")
    hold(page, "Noise", 0.3, start=0.1)
    page.wait_for_function(f"line.sent > {sent} + 1")
    page.mouse.up()
    page.evaluate("line.cut()")  # all that was on its way is sent again
    comes_to(page, "noise", slider(page, "Noise").input_value())
