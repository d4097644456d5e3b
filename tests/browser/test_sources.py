"""Real data sets and uploads, through the real page."""

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx  # noqa: PT013
from sklearn.datasets import load_iris

from tests.browser.screen import address, choose, column, comes_to, eventually, open_tab, upload, view
from tests.browser.textbook import fitted
from tests.sources import FILES, PICKERS, X, Y, csv, terms

# Chooses a source, reads the page, clicks a tab and reads it again.
STEP = """async ([label, content]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const named = (selector, text) => all(selector).find((each) => each.textContent === text);
  const text = (selector) => all(selector).map((each) => each.textContent).join(" ");
  async function read(shown) {
    const limit = performance.now() + 30000;
    while (!shown() && performance.now() < limit) await new Promise((wake) => setTimeout(wake));
    await new Promise(requestAnimationFrame); // in which it is drawn
    const pickers = all("[data-view=pickers] select:not([aria-label^=Each])")
      .map((each) => [each.ariaLabel, each.selectedOptions[0].text]);
    const ticked = all("[data-view=features] [aria-checked=true]");
    ticked.forEach((each, at) => pickers.push([`Feature x${"₁₂"[at]}`, each.ariaLabel]));
    const faults = text("[data-view=notices], [data-view$=-failed], .lp-fault, .lp-offline");
    return { shown: shown(), pickers: Object.fromEntries(pickers), faults, terms: text("[data-view=coefficients] th") };
  }
  if (content) {
    if (!all("[data-view=sources] input, [data-view=file] input").length) {
      named("button", "Your own file").click();
      await read(() => all("[data-view=file] input").length > 0);
    }
    const [[input], transfer] = [all("[data-view=sources] input, [data-view=file] input"), new DataTransfer()];
    transfer.items.add(new File([content], `${label}.csv`));
    Object.assign(input, { files: transfer.files }).dispatchEvent(new Event("change"));
  } else named("[data-view=sources] button", label).click();
  const about = content ? "[data-view=file]" : "[data-view=sources] [aria-pressed=true]";
  const chosen = () => text(about).includes(label) && !text(".lp-file").includes("Reading");
  const first = await read(chosen);
  const tab = named("[role=tab]", first.terms ? "One step" : "Coefficients");
  tab.click();
  const selected = () => named("[role=tab]", tab.textContent).ariaSelected === "true";
  return [first, await read(() => chosen() && selected())];
}"""


@pytest.mark.streamlit
def test_the_pickers_on_screen_follow_a_tour_of_every_source(visit):
    """tests/engine/test_any_order.py takes them in every order."""
    page = visit("n=40&epochs=10&lr=0.5&tab=step", reduced_motion="reduce")
    for label in (*list(PICKERS)[1:], "Clouds"):
        readings = page.evaluate(STEP, [label, FILES.get(label, b"").decode()])
        table = "".join(reading.pop("terms") for reading in readings)
        assert readings == [{"shown": True, "pickers": PICKERS[label], "faults": ""}] * 2, label
        assert [term for term in terms(label) if term not in table] == []


def shows_fit(page, X, y):
    eventually(lambda: column(view(page, "coefficients"), "Estimate"), approx(fitted(X, y), rel=1e-4))


def test_the_pickers_choose_the_columns_and_classes_of_real_data(visit):
    page, iris = visit("source=iris&tab=coefficients&test=0", reduced_motion="reduce"), load_iris()
    shows_fit(page, iris.data[:, 2:], iris.target == 2)
    for name in ("sepal length (cm)", "petal length (cm)"):
        page.get_by_role("checkbox", name=name).click()
    shows_fit(page, iris.data[:, [3, 0]], iris.target == 2)
    page.get_by_role("checkbox", name="petal width (cm)").click()
    shows_fit(page, iris.data[:, :1], iris.target == 2)
    choose(page, "Against", "versicolor")
    shows_fit(page, iris.data[50:, :1], iris.target[50:] == 2)


@pytest.mark.streamlit
def test_a_bad_file_leaves_the_data_and_a_files_names_stay_text_and_stay_private(visit, server):
    page = visit("tab=coefficients", reduced_motion="reduce")
    upload(page, FILES["reordered"])
    shows_fit(page, X[:, ::-1], Y)
    for content, cause in (
        (b"\x00\x01\x02\xff" * 50, "plain text"),
        (csv("ab", X[:9, 0], [1] * 9), "one class"),
    ):
        upload(page, content)
        expect(view(page, "file").get_by_role("alert")).to_contain_text(cause)
        shows_fit(page, X[:, ::-1], Y)

    names = ["<img src=x id=made>", "$x^2$ **b** Confidential", "[a](#made) %{x}"]
    classes = np.array(["<a href=#made>n</a>", "`y` :smile: {x}"])
    upload(page, csv(names, ["", *X[1:, 0]], ["", *X[1:, 1]], classes[Y]), "<b id=made>private.csv")
    expect(view(page, "file")).to_contain_text("39 of the 40 rows of <b id=made>private.csv")
    expect(view(page, "notes")).to_contain_text("Dropped 1 of 40 rows")
    for name in names[:2]:
        expect(view(page, "coefficients")).to_contain_text(name)
        expect(view(page, "boundary").locator("svg text").filter(has_text=name)).to_have_count(1)
    expect(view(page, "boundary")).to_contain_text(classes[0])
    made = page.locator('#made, [href="#made"]')
    for label, name in (("One point", "point"), ("Scores", "scores"), ("Table", "table")):
        open_tab(page, label)
        expect(view(page, name)).to_contain_text(classes[Y[1]][:15])  # a long name may be shortened
        assert made.count() == 0

    comes_to(page, "tab", "table")
    assert address(page)["source"] == "upload"
    other = visit(page.url.partition("?")[2] + "&focus=boundary&epoch=0")
    expect(view(other, "notices")).to_contain_text("The uploaded file is not here")
    for text in (other.content(), page.url, server.log):
        assert "Confidential" not in text
        assert "private.csv" not in text
