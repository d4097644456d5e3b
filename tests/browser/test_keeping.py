"""What outlasts a reload, Back, a lost message and a restart, and what is said of the rest."""

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx  # noqa: PT013

from playground.engine.keeping import INTERRUPTED
from playground.engine.opening import UPLOAD_LOST
from playground.scene.scene import WORDS
from tests.browser.screen import (
    LINE,
    address,
    at_epoch,
    button,
    comes_to,
    drawn_whole,
    eventually,
    open_lesson,
    pixel,
    plays_on,
    points,
    seek,
    shows_weights,
    slider,
    type_value,
    upload,
    upload_table,
    view,
)
from tests.browser.textbook import descended

BY_HAND = "source=hand&start=zeros&tab=step&epoch=0"
PLACES = np.array([(-2, -3), (2, 0), (-3, 2), (2, 2), (-2, -1)])
STORED = "JSON.stringify([{ ...sessionStorage }, { ...localStorage }, document.cookie, history.state])"


def place(page, places, label=None):
    if label is not None:
        (tool := button(page, f"Add class {label}")).click()
        expect(tool).to_have_attribute("aria-pressed", "true")
    for each in places:
        count = len(points(page))
        page.mouse.click(*pixel(page, "boundary", *each))
        eventually(lambda: len(points(page)), count + 1)


def has_points(page, places):
    eventually(lambda: points(page), approx(places, abs=0.1))


def prompts(asked):
    return {"dialog": lambda dialog: (asked.append(dialog.type), dialog.accept())}


def test_points_settings_and_what_a_lesson_set_aside_outlast_a_reload_and_back(visit):
    page = visit(BY_HAND, reduced_motion="reduce", on=prompts(asked := []))
    place(page, PLACES[:3], 0)
    place(page, PLACES[3:], 1)
    type_value(page, "Learning rate", 0.25)
    comes_to(page, "lr", "0.25")
    seek(page, 42)
    before = at_epoch(page, "formula", 42).text_content()
    open_lesson(page)
    page.reload()
    button(page, "Leave lesson").click()
    has_points(page, PLACES)
    expect(at_epoch(page, "formula", 42)).to_have_text(before)
    comes_to(page, "lesson", None)

    page.goto("about:blank")
    page.go_back()
    drawn_whole(page)
    has_points(page, PLACES)
    assert (address(page)["lr"], view(page, "notices").count(), asked) == ("0.25", 0, [])


def test_where_the_browser_stores_nothing_the_page_works_and_asks_before_points_are_lost(visit):
    full = "Storage.prototype.setItem = function (name) { if (name.startsWith('playground')) throw new Error(); }"
    page = visit(BY_HAND, scripts=[full], on=prompts(asked := []))
    place(page, PLACES[:1], 0)
    page.reload()
    assert asked == ["beforeunload"]


@pytest.mark.streamlit
def test_an_upload_is_never_stored_leaving_asks_first_and_its_loss_is_said(visit):
    page = visit("n=40&tab=step", scripts=[LINE], reduced_motion="reduce", on=prompts(asked := []))
    upload_table(page, 50)
    button(page, "Place points").click()  # which begins from a copy of the file's rows
    comes_to(page, "source", "hand")
    button(page, "Your own file").click()
    open_lesson(page)
    stored = page.evaluate(STORED)
    assert "lesson=sigmoid" in stored
    assert not [each for each in ("exams", "Hours", f"{1 / 97:.5f}"[:-1]) if each in stored]
    page.reload()
    expect(view(page, "notices")).to_contain_text(UPLOAD_LOST)
    assert asked == ["beforeunload"]

    button(page, "Leave lesson").click()
    expect(view(page, "notices")).to_have_count(0)
    page.evaluate("line.mute = true")
    upload(page, b"a,b\n1,0\n2,1\n")
    eventually(lambda: "sending" in page.evaluate(STORED), True)
    page.reload()
    expect(view(page, "notices")).to_have_text(f"Dismiss{INTERRUPTED}")
    assert asked == ["beforeunload"] * 2
    assert "sending" not in page.evaluate(STORED)  # or it would be said again


@pytest.mark.streamlit
def test_a_point_whose_answer_is_lost_is_placed_once(visit):
    page = visit(BY_HAND, scripts=[LINE])
    place(page, PLACES[:1], 0)
    page.evaluate("line.loseNext = true")
    place(page, PLACES[1:3])
    has_points(page, PLACES[:3])
    assert not page.evaluate("line.loseNext")


@pytest.mark.streamlit
def test_playback_an_upload_points_and_a_lesson_outlast_a_restart(visit, server):
    X, y = PLACES * 1.0, np.array([0, 1, 0, 1, 1])

    def restart(meanwhile):
        server.stop()
        try:
            page.get_by_text(WORDS["offline"]).wait_for()
            meanwhile()
        finally:
            server.start()
        page.get_by_text(WORDS["offline"]).wait_for(state="detached")

    def carry_on():
        button(page, "Play").click()
        plays_on(page)
        seek(page, 30)
        slider(page, "Learning rate").fill("-1")

    page = visit(f"{BY_HAND}&lr=0.5&epochs=200&optimizer=gd", reduced_motion="reduce")
    place(page, PLACES[:3], 0)
    rows = (f"{a},{b},{label}" for (a, b), label in zip(X, y, strict=True))
    upload(page, "\n".join(["a,b,label", *rows]).encode())
    comes_to(page, "source", "upload")
    seek(page, 100)
    shows_weights(page, 100, descended(X, y, 100))
    restart(carry_on)
    shows_weights(page, 30, descended(X, y, 30, rate=0.1))

    open_lesson(page)
    restart(button(page, "Leave lesson").click)
    shows_weights(page, 30, descended(X, y, 30, rate=0.1))
    expect(view(page, "notices")).to_have_count(0)
    button(page, "Place points").click()
    has_points(page, PLACES[:3])
