"""Share, Present, and each export: downloaded, then opened."""

import csv
import io
import json
import runpy

import numpy as np
import plotly.graph_objects as go
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx  # noqa: PT013

from playground import generate, show, train
from tests.browser.screen import (
    at_epoch,
    choose,
    descended,
    eventually,
    numbers,
    sigma,
    upload,
    view,
    with_ones,
)

QUERY = "n=60&seed=4&noise=1.5&test=0.2&start=zeros&lr=0.5&epochs=50&epoch=5"
DATA = generate(n=60, noise=1.5, seed=4, test=0.2)
X, Y = DATA.training_rows


def shows_weights(page, epoch, weights):
    assert numbers(at_epoch(page, "formula", epoch).text_content()) == approx(weights, abs=0.0051)


def open_export(page):
    page.get_by_role("button", name="Export").click()
    expect(view(page, "pictures")).to_be_visible()


def download(page, button, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def test_share_copies_a_link_to_this_moment(visit):
    page = visit(
        f"{QUERY}&tab=scores&pins=adam_0.1_full_0_1_1", permissions=["clipboard-read", "clipboard-write"]
    )
    page.get_by_role("slider", name="Learning rate").fill("-1")
    page.get_by_role("slider", name="Epoch", exact=True).fill("17")
    page.get_by_role("button", name="Share").click()
    expect(view(page, "share")).to_contain_text("Link copied")
    other = visit(page.evaluate("navigator.clipboard.readText()").partition("?")[2])
    shows_weights(other, 17, descended(X, Y, 17, rate=0.1))
    expect(other.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(view(other, "loss")).to_contain_text("Pinned, Adam")
    at_epoch(other, "scores", 17)


def test_present_enlarges_a_view_and_obeys_the_keyboard(visit):
    page = visit(QUERY)
    page.get_by_role("button", name="Present").click()
    expect(view(page, "presenter")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.keyboard.press("3")
    expect(view(page, "boundary")).to_have_count(0)
    assert view(page, "loss").bounding_box()["width"] > 1200
    page.keyboard.press("ArrowRight")
    shows_weights(page, 6, descended(X, Y, 6))
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
    at_epoch(page, "boundary", 6)


def test_present_works_by_link_in_an_iframe(visit, server, tmp_path):
    slide = tmp_path / "slide.html"
    address = f"{server.url}?{QUERY}&present=1&focus=boundary&embed=true"
    slide.write_text(f'<iframe src="{address}" width="900" height="600"></iframe>')
    frame = visit(url=slide.as_uri(), wait=False).frame_locator("iframe")
    shows_weights(frame, 5, descended(X, Y, 5))
    expect(view(frame, "loss")).to_have_count(0)
    view(frame, "formula").click()
    frame.locator("body").press("ArrowLeft")
    at_epoch(frame, "boundary", 4)
    expect(view(frame, "presenter")).to_be_in_viewport(ratio=1)


def plays_offline(visit, file, inside=lambda page: page):
    requests = []
    page = visit(
        url=file.as_uri(), wait=False, offline=True, before=lambda new: new.on("request", requests.append)
    )
    player = inside(page)
    player.get_by_label("Speed").select_option("16")
    shows_weights(player, 50, descended(X, Y, 50))
    player.get_by_role("slider", name="Epoch").fill("3")
    shows_weights(player, 3, descended(X, Y, 3))
    for name in ("boundary", "plane", "loss"):
        at_epoch(player, name, 3)
    assert {each.url for each in requests if not each.url.startswith("data:")} == {page.url}


def test_the_web_page_plays_and_scrubs_offline(visit, tmp_path):
    open_export(page := visit(QUERY))
    file = download(page, "HTML", tmp_path)
    page.close()
    plays_offline(visit, file)


def test_show_plays_in_a_notebook_cell(visit, tmp_path):
    cell = tmp_path / "cell.html"
    cell.write_text(
        '<meta charset="utf-8">' + show(DATA, train(X, Y, epochs=50))._repr_html_(), encoding="utf-8"
    )
    plays_offline(visit, cell, lambda page: page.frame_locator("iframe"))


def test_the_script_and_the_tables_hold_the_run(visit, tmp_path, monkeypatch):
    open_export(page := visit(QUERY))
    monkeypatch.setattr(go.Figure, "show", lambda figure: None)
    ran = runpy.run_path(download(page, "Python script", tmp_path))
    assert ran["weights"][-1] == approx(descended(X, Y, 50), abs=1e-9)
    predictions = rows_of(download(page, "Data with predictions", tmp_path))
    assert [float(row["p"]) for row in predictions] == approx(sigma(with_ones(DATA.X) @ descended(X, Y, 5)))
    history = rows_of(download(page, "History of the run", tmp_path))
    assert len(history) == 51
    assert [float(history[20][f"w{at}"]) for at in range(3)] == approx(descended(X, Y, 20))


def test_each_view_is_saved_as_a_picture_with_its_legend(visit, tmp_path):
    open_export(page := visit(f"{QUERY}&tab=scores"))
    orange, blue, green = (224, 123, 0), (22, 112, 200), (15, 110, 106)

    def holds(pixels, colour):
        return (np.abs(pixels - colour).max(axis=-1) < 30).sum() > 20

    for title, name, colours in (
        ("Decision boundary", "boundary", [orange, blue]),
        ("Score plane", "plane", [orange, blue]),
        ("Loss", "loss", [green]),
        ("ROC curve", "roc", [green]),
    ):
        chart = at_epoch(page, name, 5).locator(".lp-chart").bounding_box()
        file = download(page, title, tmp_path)
        assert file.name == f"{name}-epoch-5.png"
        pixels = np.asarray(Image.open(file).convert("RGB")).astype(int)
        assert all(holds(pixels[: int(2 * chart["height"])], colour) for colour in colours)
        if name == "boundary":
            assert holds(pixels[int(2 * chart["height"]) + 60 :], orange)


@pytest.mark.parametrize("source", ["hand", "upload"])
def test_own_data_travels_in_an_experiment_file(visit, tmp_path, source):
    page = visit(QUERY)
    if source == "hand":
        choose(page, "Data", "Place points by hand")
    else:
        rows = [f"{a!r},{b!r},{y}" for (a, b), y in zip(DATA.X.tolist(), DATA.y, strict=True)]
        upload(page, "\n".join(["a,b,label", *rows]).encode())
    eventually(lambda: f"source={source}" in page.evaluate("location.search"), True)
    page.get_by_role("slider", name="Epoch", exact=True).fill("9")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Your own data is not in the link")).to_be_visible()
    expect(view(page, "share")).to_contain_text("epoch 9")
    file = download(page, "Experiment file", tmp_path)
    page.close()

    open_export(other := visit("n=20&epoch=2"))
    chooser = other.get_by_test_id("stPopoverBody").locator("input[type=file]")
    before = at_epoch(other, "formula", 2).text_content()
    newer = tmp_path / "newer.json"
    newer.write_text(json.dumps(json.loads(file.read_bytes()) | {"version": 2}))
    chooser.set_input_files(newer)
    expect(other.get_by_role("alert")).to_contain_text("newer version")
    assert view(other, "formula").text_content() == before
    chooser.set_input_files(file)
    shows_weights(other, 9, descended(DATA.X, DATA.y, 9))
    expect(other.get_by_role("alert")).to_have_count(0)
