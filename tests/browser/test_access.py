import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.screen import at_epoch, button, comes_to, drawn_whole, open_tab, unfold, view

# Only what is wanted is sent back.
CHECK = """async () => {
  const { passes, violations } = await axe.run(".lp", { resultTypes: ["violations"] });
  return { passes: passes.length, violations };
}"""


def serious_faults(page):
    drawn_whole(page)
    found = page.evaluate(CHECK)
    assert found["passes"]
    serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
    return [
        (each["id"], node["html"], node["failureSummary"]) for each in serious for node in each["nodes"][:2]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    page = visit("n=40&tab=point&start=hand&lr=100&epoch=250", color_scheme=scheme, reduced_motion="reduce")
    page.evaluate(Axe().axe_script)
    unfold(page, "More data settings")
    faults = serious_faults(page)
    for label, name in (("Scores", "scores"), ("Landscape", "landscape"), ("One step", "step")):
        open_tab(page, label)
        at_epoch(page, name, 250)
        if name == "step":
            button(page, "Lessons").click()
            view(page, "lessons").wait_for()
        faults += serious_faults(page)
    page.get_by_role("button", name="Sigmoid and logit").click()
    comes_to(page, "lesson", "sigmoid")
    assert not faults + serious_faults(page)


def test_the_keyboard_reaches_every_control(visit):
    page = visit("n=40&tab=scores&batch=5&epoch=20")
    page.evaluate("addEventListener('focusin', (event) => event.target.dataset.reached = 1)")
    controls = page.locator(".lp :is(input, button, select, [tabindex='0']):visible:not(:disabled)")
    assert controls.count() > 40
    for _ in range(controls.count() + 10):
        page.keyboard.press("Tab")
    assert not controls.evaluate_all(
        "(all) => all.filter((each) => !each.dataset.reached).map((each) => each.outerHTML)"
    )
