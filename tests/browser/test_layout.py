"""Cause and effect share the screen, with any tab or lesson step open, at the sizes that people use."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screen import (
    at_epoch,
    button,
    download,
    drawn_whole,
    eventually,
    open_tab,
    seek,
    upload,
    view,
)

LAPTOP, PROJECTOR, PHONE = (1366, 650), (1024, 768), (390, 750)
TABS = {
    "One point": "point",
    "One step": "step",
    "Landscape": "landscape",
    "Scores": "scores",
    "Coefficients": "coefficients",
    "Choose": "validation",
    "Table": "table",
}
ALWAYS = [
    ".lp-play",
    *(f'input[type=range][aria-label="{name}"]' for name in ("Epoch", "Noise", "Learning rate")),
    "[data-view=verdict]",
]
LONG_NAMES = "\n".join(
    [
        "Average weekly hours of independent study in the spring,Grade point average before the final,Outcome",
        *(
            f"{at % 17},{2 + at % 7 / 4},{'Passed with' if at % 17 + at % 5 > 9 else 'Failed with'}"
            " nothing more to be said by the board"
            for at in range(60)
        ),
    ]
).encode()

# Everything that is wrong with the screen, in words.
FAULTS = """(wanted) => {
  const faults = [], all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetWidth);
  const name = (each) => each.closest("[data-view]")?.dataset.view;
  const inSight = (each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const shows = (x, y) => each.contains(document.elementFromPoint(x, y));
    return left >= 0 && right <= innerWidth && [top + 3, bottom - 3].every((y) => shows((left + right) / 2, y));
  };
  for (const selector of wanted) if (!all(selector).some(inSight)) faults.push(`${selector} is out of sight`);
  const long = (each) => each.scrollHeight > each.clientHeight + 1;
  const cut = (each) => long(each) || each.scrollWidth > each.clientWidth + 1;
  if ([document.documentElement, ...all("[data-testid=stMain], .lp-page")].some(cut)) faults.push("the page scrolls");
  for (const chart of all(".lp-chart")) if (chart.offsetHeight < 130) faults.push(`${name(chart)} is squeezed`);
  for (const table of all(".lp-scroll:not(.lp-sheet *)").filter(cut)) faults.push(`a table of ${name(table)} is cut`);
  for (const body of all(".lp-body").filter(long))
    if (getComputedStyle(body).overflowY === "auto" && body.tabIndex < 0) faults.push(`no key scrolls ${name(body)}`);
  const loss = document.querySelector(".lp-page:not(.lp-with-lesson) [data-view=loss] .js-plotly-plot");
  if (loss?._fullLayout.yaxis._length < 140) faults.push("the loss plot is low");
  return faults;
}"""


def sound(page, *wanted):
    eventually(lambda: page.evaluate(FAULTS, wanted), [])


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    expect(page.locator(".lp-narrow")).to_have_count(int(size == PHONE))


def walk_tabs(page, size):
    resize(page, size)
    beside = [] if size == PHONE else ["[data-view=boundary]"]
    first = {"Boundary": "boundary", "Loss": "loss"} if size == PHONE else {"Plane": "loss"}
    for tab, name in (TABS | first).items():
        open_tab(page, tab)
        sound(page, *ALWAYS, *beside, f"[data-view={name}][data-epoch] h2")


def test_every_tab_keeps_the_controls_the_boundary_and_the_verdict_in_view(visit, pytestconfig):
    page = visit("epoch=60", size=LAPTOP)
    sound(page, *ALWAYS, "[data-view=plane]", "[data-view=loss]", "[data-view=reset]")
    open_tab(page, "One point")
    sound(page, "[data-view=point] table", "[data-view=plane]")
    if pytestconfig.getoption("site"):
        button(page, "Place points").click()
    else:
        upload(page, LONG_NAMES)
    button(page, "Pause").click()
    for size in (PROJECTOR, LAPTOP):
        walk_tabs(page, size)

    button(page, "Enlarge: Loss").click()
    eventually(lambda: view(page, "loss").bounding_box()["width"] > 1000, True)
    sound(page, *ALWAYS, "[data-view=loss]")
    button(page, "Put back: Loss").click()

    button(page, "Present").click()
    for size in (LAPTOP, PROJECTOR):
        walk_tabs(page, size)
    seek(page, 5)
    view(page, "verdict").click(position={"x": 2, "y": 2})
    page.keyboard.press("PageDown")
    at_epoch(page, "boundary", 6)
    button(page, "Leave (Esc)").click()
    walk_tabs(page, PHONE)


@pytest.mark.parametrize(("lesson", "changed"), [("learning-rate", "loss"), ("plane", "plane")])
def test_a_lesson_keeps_its_task_its_control_and_what_that_changes_in_view(visit, lesson, changed):
    page = visit(f"lesson={lesson}&step=2&epoch=0", size=PHONE)
    task = ["[data-view=lesson-task]", "[data-view=lesson-buttons]"]
    sound(page, *task, "[data-view=sliders]", f"[data-view={changed}]")
    for step in (3, 4):
        button(page, "Next").click()
        expect(view(page, "lesson-head")).to_contain_text(f"{step} of")
        for size in (LAPTOP, PROJECTOR, PHONE):
            resize(page, size)
            sound(page, *task, ".lp-lead > .lp-view")


def test_pictures_and_web_pages_suit_their_use_whatever_the_window(visit, tmp_path):
    page = visit("epoch=60", size=PHONE)
    button(page, "Export").click()
    assert Image.open(download(page, "Decision boundary", tmp_path)).size == (1920, 1080)
    page.goto(download(page, "Web page", tmp_path).as_uri())
    drawn_whole(page)
    button(page, "Pause").click()
    for name in ("boundary", "plane", "loss"):
        view(page, name).evaluate("(box) => box.scrollIntoView({ block: 'center' })")
        assert view(page, name).bounding_box()["width"] > 350
        for part in (view(page, name), button(page, "Play"), view(page, "verdict")):
            expect(part).to_be_in_viewport(ratio=0.99)
