"""A lecturer's course, from `teach` to `grade`, in a real browser."""

import sys

import pytest
from playwright.sync_api import expect

from playground.courses.folder import open_course
from playground.courses.grading import grade, read_files
from tests.browser.driver import ROOT, Server
from tests.browser.screen import button, download, drag, drawn_whole, pixel

GARDEN = ROOT / "examples/garden-course"


@pytest.mark.streamlit
def test_work_is_shared_by_tabs_outlasts_them_and_is_handed_in(visit, tmp_path):
    with Server(command=[sys.executable, "-m", "playground.command", "teach", str(GARDEN)]) as server:
        page = visit("epoch=0", url=server.url)
        other = page.context.new_page()
        other.goto(f"{server.url}?lesson=pass-or-fail&step=2")
        drawn_whole(other)
        button(page, "Start here").click()
        expect(page.locator('[data-view="pass-mark"][data-epoch]')).to_be_visible()
        drag(page, *(pixel(page, "pass-mark", hours, 0.3) for hours in (1.6, 4.7)), release=False)
        expect(page.get_by_text("4.7 hours")).to_be_visible()  # with the button still down
        page.mouse.up()
        button(page, "Check").click()
        expect(page.locator(".lp-outcome.lp-good")).to_be_visible()

        other.get_by_role("radio", name="It climbs").click()
        button(other, "Check").click()
        button(other, "Lessons").click()
        expect(other.get_by_text("✓ 2 of 6")).to_be_visible()
        other.close()

        later = page.context.new_page()
        page.close()
        later.goto(f"{server.url}?lesson=pass-or-fail")
        drawn_whole(later)
        button(later, "Lessons").click()
        button(later, "Hand in").click()
        later.get_by_label("Your name").press_sequentially("Student 1")
        download(later, "Save the file", tmp_path)
        course = open_course(GARDEN)
        files, _ = read_files(course, [tmp_path / "hand-in-student-1.json"])
        assert b',2,2,2,9,"","first try","first try",""' in grade(course, files)

        for label in ("Lessons", "Clear progress", "Clear them"):
            button(later, label).click()
        later.wait_for_function("!Object.keys(localStorage).some((name) => name.includes('gardeners'))")
        assert "Traceback" not in server.log
