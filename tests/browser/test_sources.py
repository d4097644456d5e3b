"""Real data sets, points placed by hand and uploads, through the real page."""

import io

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect
from pytest import approx  # noqa: PT013
from sklearn.datasets import load_iris

from tests.browser.screen import (
    TALL,
    at_epoch,
    choose,
    column,
    eventually,
    fitted,
    pixel,
    traces,
    upload,
    view,
)

RANDOM = np.random.default_rng(1)
X = RANDOM.normal([50, 3], [10, 1], (80, 2)).round(2)
Y = (RANDOM.random(80) < 1 / (1 + np.exp(-(X - [50, 3]) @ [0.1, 1]))).astype(int)


def csv(heads, *columns, between=","):
    return "\n".join(between.join(map(str, row)) for row in [heads, *zip(*columns, strict=True)]).encode()


EXAMS = csv(["id", "Score", "Hours", "Passed"], range(1, 81), *X.T, np.array(["no", "yes"])[Y])


@pytest.fixture
def page(visit):
    return visit("tab=coefficients&n=40&epochs=10&epoch=10", size=TALL)


def shows_fit(page, X, y):
    eventually(lambda: column(view(page, "coefficients"), "Best possible"), approx(fitted(X, y), rel=1e-4))


def points(page, label):
    return np.transpose(traces(page, "boundary", f"Class {label}")[0]).tolist()


def sidebar(page):
    return page.get_by_test_id("stSidebar")


def test_real_data_with_a_choice_of_columns_and_classes(visit):
    page, iris = visit("tab=coefficients&test=0&epochs=10&epoch=10", size=TALL), load_iris()
    choose(page, "Data", "Iris flowers (real)")
    shows_fit(page, iris.data[:, 2:], iris.target == 2)
    expect(page.get_by_role("slider", name="Noise")).to_be_disabled()
    expect(view(page, "sliders")).to_contain_text("Generated data only")
    choose(page, "Feature x₁", "sepal length (cm)")
    shows_fit(page, iris.data[:, [0, 3]], iris.target == 2)
    choose(page, "Feature x₂", "None: one feature")
    shows_fit(page, iris.data[:, :1], iris.target == 2)
    choose(page, "Against", "versicolor")
    shows_fit(page, iris.data[50:, :1], iris.target[50:] == 2)
    assert traces(page, "boundary", "S-curve")


def test_points_are_added_dragged_removed_and_undone(page):
    choose(page, "Data", "Place points by hand")
    eventually(lambda: len(points(page, 0) + points(page, 1)), 40)
    page.get_by_role("button", name="Start from empty").click()
    expect(view(page, "boundary")).to_contain_text("Click to add a point")
    places = {1: [(2, 2), (-2, -1), (3, -1)], 0: [(-2, -3), (2, 0), (-3, 2)]}
    for label, own in places.items():
        page.get_by_role("button", name=f"Add class {label}").click()
        for count, place in enumerate(own, start=1):
            page.mouse.click(*pixel(page, "boundary", *place))
            eventually(lambda label=label: len(points(page, label)), count)
        assert np.array(points(page, label)) == approx(np.array(own), abs=0.1)
    at_epoch(page, "boundary", 10)  # it plays as soon as there is a point of each class

    def on_screen():
        return np.array(points(page, 0) + points(page, 1)), np.repeat([0, 1], [len(points(page, 0)), 3])

    before = on_screen()
    shows_fit(page, *before)
    page.mouse.move(*pixel(page, "boundary", 2, 0))
    page.mouse.down()
    page.mouse.move(*pixel(page, "boundary", 4, 3), steps=4)
    eventually(lambda: points(page, 0)[1], approx([4, 3], abs=0.1))
    shows_fit(page, *on_screen())  # with the button still down
    page.mouse.up()
    page.get_by_role("button", name="Undo").click()
    shows_fit(page, *before)

    page.get_by_role("button", name="Remove").click()
    page.mouse.click(*pixel(page, "boundary", -3, 2))
    eventually(lambda: len(points(page, 0)), 2)
    page.get_by_role("button", name="Start from “Two clouds”").click()
    eventually(lambda: len(points(page, 0) + points(page, 1)), 40)


def test_with_one_feature_the_height_of_a_click_is_its_class(page):
    choose(page, "Data", "Place points by hand")
    page.get_by_role("button", name="Empty, with one feature").click()
    expect(view(page, "boundary")).to_contain_text("p, and the label y")
    for label, place in enumerate([(-2, 0.3), (2, 0.7)]):
        page.mouse.click(*pixel(page, "boundary", *place))
        eventually(
            lambda label=label: np.ravel(points(page, label)).tolist(), approx([place[0], label], abs=0.1)
        )
    expect(view(page, "coefficients")).to_contain_text("No finite fit")


def test_the_table_edits_points_by_keyboard(page):
    choose(page, "Data", "Place points by hand")
    page.locator("summary", has_text="Edit the points as a table").press("Enter")
    grid = page.get_by_test_id("data-grid-canvas")
    grid.focus()
    for typed in ("7.25", "-6.5"):
        expect(grid.locator("[aria-selected=true]")).to_have_count(1)
        page.keyboard.press("Enter")
        editor = page.locator(".gdg-input")
        editor.fill(typed)
        page.keyboard.press("Enter")
        expect(editor).to_have_count(0)
        eventually(lambda typed=typed: float(typed) in np.ravel(points(page, 0) + points(page, 1)), True)


def test_an_upload_is_proposed_previewed_and_can_be_changed(page):
    upload(page, EXAMS)
    shows_fit(page, X, Y)
    expect(view(page, "coefficients")).to_contain_text("Passed = yes")
    expect(page.get_by_text("Preview of your file: 80 rows")).to_be_visible()
    choose(page, "Positive class", "no")
    shows_fit(page, X, 1 - Y)
    choose(page, "Feature x₂", "None: one feature")
    shows_fit(page, X[:, :1], 1 - Y)


def test_three_classes_in_a_workbook(page):
    kinds = np.where(Y == 1, "oak", np.where(np.arange(80) % 2, "ash", "elm"))
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [("Height", "Girth", "Tree"), *zip(*X.T.tolist(), kinds.tolist(), strict=True)]:
        book.active.append(row)
    book.save(content)
    upload(page, content.getvalue(), "trees.xlsx")
    shows_fit(page, X, kinds == "ash")
    choose(page, "Positive class", "oak")
    shows_fit(page, X, Y)
    choose(page, "Against", "elm")
    shows_fit(page, X[kinds != "ash"], Y[kinds != "ash"])
    expect(sidebar(page)).to_contain_text(f"Left out {(kinds == 'ash').sum()} rows")


def test_a_file_that_cannot_be_used_is_explained_and_the_data_stays(page):
    upload(page, EXAMS)
    shows_fit(page, X, Y)
    typo = csv(["a", "b", "label"], X[:, 0], ["oops", *X[1:, 1]], 1 - Y)
    for content, cause, preview in (
        (b"\x00\x01\x02\xff" * 50, "plain text", "80 rows"),
        (csv(["a", "label"], X[:9, 0], [1] * 9), "only one class", "9 rows"),
        (typo, "row 2", "80 rows"),
    ):
        upload(page, content)
        expect(sidebar(page).get_by_role("alert")).to_contain_text(cause, ignore_case=True)
        expect(page.get_by_text(f"Preview of your file: {preview}")).to_be_visible()
        shows_fit(page, X, Y)
    choose(page, "Feature x₂", "None: one feature")
    shows_fit(page, X[:, :1], 1 - Y)
    expect(sidebar(page).get_by_role("alert")).to_have_count(0)


def test_a_large_file_trains_on_every_row_and_draws_a_sample(page):
    many = np.random.default_rng(2).normal(size=(100_000, 2)).round(4)
    labels = (many @ [1, -2] + np.random.default_rng(3).logistic(size=len(many)) > 1).astype(int)
    upload(page, csv(["a", "b", "label"], *many.T, labels))
    shows_fit(page, many, labels)
    expect(view(page, "boundary")).to_contain_text("of 100,000 points")
    tabs = {"One point": "point", "One step": "step", "Loss landscape": "landscape", "Scores": "scores"}
    for label, name in tabs.items():
        page.get_by_role("tab", name=label).click()
        at_epoch(page, name, 10)
    assert sum(column(view(page, "scores"), "Called 1") + column(view(page, "scores"), "Called 0")) == 100_000


def test_an_upload_reaches_no_other_visitor_address_or_log(page, visit, server):
    upload(page, EXAMS.replace(b"Score", b"Confidential"), "private.csv")
    expect(view(page, "coefficients")).to_contain_text("Confidential")
    eventually(lambda: "source=upload" in page.evaluate("location.search"), True)
    other = visit(page.url.partition("?")[2] + "&epoch=0")
    expect(other.get_by_role("alert")).to_contain_text("The uploaded data is not here")
    expect(view(other, "coefficients")).to_contain_text("w₁ (x₁)")
    for text in (other.content(), page.url, server.log):
        assert "Confidential" not in text
        assert "private.csv" not in text


def test_names_stay_text_everywhere(page):
    names = ["<img src=x id=made>", "$x^2$ **b** :red[c]", "[a](#made) %{x}"]
    classes = np.array(["<a href=#made>n</a>", "`y` :smile: {x}"])
    upload(page, csv(names, ["", *X[1:, 0]], ["", *X[1:, 1]], classes[Y]), "<b id=made>**x**.csv")
    expect(sidebar(page)).to_contain_text("Dropped 1 of 80 rows")
    note = sidebar(page).get_by_text("Dropped 1 of 80 rows").inner_text().replace("\u2060", "")
    for name in names[:2]:
        assert name in note
        expect(view(page, "coefficients")).to_contain_text(name)
        expect(view(page, "boundary").locator("svg text").filter(has_text=name)).to_have_count(1)
    for label, name in (("One point", "point"), ("Scores", "scores")):
        page.get_by_role("tab", name=label).click()
        expect(view(page, name)).to_contain_text(classes[1] if name == "scores" else classes[Y[1]])
    expect(view(page, "boundary")).to_contain_text(classes[0])
    assert page.locator('#made, [href="#made"], .katex, [data-testid="stSidebar"] code').count() == 0
