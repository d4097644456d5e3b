import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.drawing import rests_at


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "query", ["tab=point&start=hand", "tab=scores", "tab=step&lr=100", "tab=landscape&present=1&lr=0.01"]
)
def test_axe_finds_nothing_serious_in_the_player(visit, query, scheme):
    page = visit(f"{query}&epoch=250", size=(1366, 1100), color_scheme=scheme)
    rests_at(page, 250)
    found = Axe().run(page, context=".lp", options={}).response
    assert found["passes"]
    serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
    assert not [(each["id"], each["nodes"][0]["html"]) for each in serious]


def test_the_verdict_is_announced_only_when_its_kind_changes(visit):
    page = visit("epoch=0")
    spoken = page.locator('[data-view="verdict"] [role="status"]')
    spoken.evaluate(
        """(box) => new MutationObserver(() => (window.said ??= []).push(box.textContent))
                      .observe(box, { childList: true, subtree: true, characterData: true })"""
    )
    page.get_by_label("Speed").select_option("2")
    page.get_by_role("button", name="Play", exact=True).click()
    rests_at(page, 300)
    assert page.evaluate("said") == ["Still improving.", "Settling.", "Converged."]


def test_the_keyboard_reaches_every_live_control(visit):
    page = visit("tab=scores&epoch=20")
    expect(page.get_by_role("slider", name="Threshold")).to_be_visible()
    page.evaluate("addEventListener('focusin', (event) => event.target.dataset.reached = 1)")
    for _ in range(70):
        page.keyboard.press("Tab")
    controls = page.locator(".lp :is(input, button, select):visible")
    assert controls.count() > 10
    assert (
        controls.evaluate_all(
            "(all) => all.filter((each) => !each.dataset.reached).map((each) => each.outerHTML)"
        )
        == []
    )

    page.get_by_role("slider", name="Noise").press("ArrowRight")
    page.wait_for_url("**/*noise=1.01&*")
    rests_at(page, 20)
