from playwright.sync_api import expect

from tests.browser.driver import slider_place


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_dragging_the_outlier_solves_its_step_and_the_address_reopens_it(visit):
    page = visit("lesson=straight-line&step=3")
    press(page, "Check")
    expect(page.get_by_text("Not yet.")).to_be_visible()
    page.locator('[data-view="least-squares"] .scatterlayer .trace').last.locator(".point").hover(force=True)
    page.mouse.down()
    page.mouse.move(1300, 300, steps=4)
    page.mouse.up()
    expect(page.get_by_text("The cut slid")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport()
    again = visit(page.evaluate("location.search")[1:])
    expect(again.get_by_text("The cut slid")).to_have_text(page.get_by_text("The cut slid").inner_text())


def test_a_lesson_opens_from_the_menu_and_leaving_restores_the_playground(visit):
    page = visit("noise=0.37&epoch=5")
    page.get_by_role("slider", name="Epoch", exact=True).fill("42")
    assert page.locator(".katex").count() == 0
    press(page, "Lessons")
    press(page, "Sigmoid and logit")
    expect(page.locator('[data-view="steepness"][data-epoch]')).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.mouse.click(*slider_place(page, "Steepness k", 0.31))
    page.wait_for_url("**k=3.1*")
    press(page, "Check")
    expect(page.get_by_text("Right.")).to_be_visible()
    press(page, "Leave lesson")
    expect(page.locator('[data-view="boundary"]')).to_have_attribute("data-epoch", "42")
    expect(page.get_by_role("slider", name="Noise", exact=True)).to_have_value("0.37")


def test_an_unknown_lesson_gives_a_notice(visit):
    expect(visit("lesson=nope").get_by_text("There is no lesson called")).to_be_visible()
