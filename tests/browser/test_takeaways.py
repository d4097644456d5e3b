"""Share, downloads, and the pages that play without a server."""

import csv
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect
from pytest import approx  # noqa: PT013

from playground import show, train
from tests import scenes
from tests.browser.driver import slider_place
from tests.browser.screen import (
    LINE,
    PHONE,
    address,
    at_epoch,
    button,
    comes_to,
    download,
    drawn_whole,
    frames,
    picker,
    plays_on,
    seek,
    shows_weights,
    slider,
    typed,
    upload_table,
    view,
)
from tests.browser.textbook import PLAIN, plain_data, plain_weights, sigma, with_ones

# Notes each attempt to copy, by either means, and the type of each file that is saved.
SPY = """
Object.assign(window, { copies: 0, types: [] });
addEventListener("copy", () => copies++);
const [{ write }, { createObjectURL }] = [Clipboard.prototype, URL];
Clipboard.prototype.write = function (items) { return copies++, write.call(this, items); };
URL.createObjectURL = (blob) => (types.push(blob.type), createObjectURL(blob));"""
DOWNLOADS = {
    "Web page": ("playground.html", "text/html"),
    "Python script": ("playground_run.py", "text/x-python"),
    "Data with predictions": ("predictions.csv", "text/csv"),
    "History of the run": ("history.csv", "text/csv"),
    "Experiment file": ("experiment.json", "application/json"),
}


def pasted(page):
    """The clipboard, as a paste into a text box of the top page gives it."""
    box = page.evaluate_handle("document.body.appendChild(document.createElement('textarea'))")
    box.focus()
    page.keyboard.press("ControlOrMeta+V")
    return box.evaluate("(box) => (box.remove(), box.value)")


def query_of(link):
    return dict(parse_qsl(link.partition("?")[2]))


def test_share_copies_once_a_link_to_this_moment(visit):
    # A browser gives this permission with the click, but its headless shell has to be told.
    page = visit(f"{PLAIN}&tab=step&epoch=5", scripts=[SPY, LINE], permissions=("clipboard-write",))
    picker(page, "Speed").select_option("0.25")
    button(page, "Play").click()
    plays_on(page)
    # The click on Share is what ends the typing, so the change is still on its way.
    page.evaluate("line.hold = true")
    typed(page, "Learning rate").fill("0.1")
    button(page, "Share").click()
    page.evaluate("line.release?.()")  # a site has no line
    expect(view(page, "share")).to_contain_text("Link copied")
    expect(button(page, "Play")).to_be_visible()
    link, epoch = pasted(page), slider(page, "Epoch").input_value()
    assert page.evaluate("copies") == 1
    assert query_of(link) == address(page) | {"lr": "0.1", "epoch": epoch}
    expect(view(page, "share")).to_contain_text(f"paused at epoch {epoch},")
    expect(page.get_by_role("textbox", name="Link")).to_have_value(link)
    page.get_by_role("textbox", name="Link").press("Escape")
    expect(view(page, "share")).to_have_count(0)
    page.goto(link)
    shows_weights(page, epoch, plain_weights(int(epoch), rate=0.1))
    expect(button(page, "Play")).to_be_visible()


@pytest.fixture
def course_site(tmp_path):
    """Serves `tmp_path` under another name than the playground's, which makes it another site."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://localhost:{site.server_port}/"
        site.shutdown()


@pytest.mark.streamlit
def test_in_a_frame_on_another_site_it_presents_shares_uploads_and_downloads(
    visit, host, course_site, tmp_path
):
    source = f"{host.url}?{PLAIN}&tab=step&epoch=5&present=1&focus=boundary&embed=true"
    (tmp_path / "index.html").write_text(f'<iframe src="{source}" width="1200" height="650"></iframe>')
    page = visit(url=course_site, scripts=[SPY], wait=False)
    frame = page.wait_for_selector("iframe").content_frame()
    shows_weights(frame, 5, plain_weights(5))
    expect(view(frame, "verdict")).to_be_in_viewport(ratio=1)
    view(frame, "formula").click()
    page.keyboard.press("ArrowLeft")
    at_epoch(frame, "boundary", 4)
    page.keyboard.press("Escape")
    button(frame, "Share").click()
    expect(view(frame, "share")).to_contain_text("Link copied")
    link = query_of(pasted(page))
    assert (link["epoch"], link["noise"], "embed" in link, frame.evaluate("copies")) == ("4", "1.5", False, 1)

    upload_table(frame, 50)
    comes_to(frame, "source", "upload")
    assert address(frame)["embed"] == "true"
    button(frame, "Export").click()
    assert "Hours" in download(frame, "Data with predictions", tmp_path).read_text(encoding="utf-8")


def test_each_download_has_its_name_and_type_and_an_experiment_opens_again(visit, host, tmp_path):
    page = visit(f"{PLAIN}&tab=step&epoch=5", host.url + "index.html", scripts=[SPY])
    page.evaluate("types.length = 0")  # the host may have made some of its own
    seek(page, 9)
    button(page, "Export").click()
    for label, (name, mime) in DOWNLOADS.items():
        assert download(page, label, tmp_path).name == name
        assert page.evaluate("types.splice(0)") == [mime]
    with (tmp_path / "predictions.csv").open(encoding="utf-8-sig") as file:
        p = [float(row["p"]) for row in csv.DictReader(file)]
    assert p == approx(sigma(with_ones(plain_data().X) @ plain_weights(9)))

    button(page, "Moons").click()
    comes_to(page, "source", "moons")
    expect(view(page, "exports")).to_have_count(0)
    for name in ("history.csv", "experiment.json"):
        page.get_by_label("Open experiment").set_input_files(tmp_path / name)
        expect(view(page, "notices")).to_have_count(int(name == "history.csv"))
    shows_weights(page, 9, plain_weights(9))
    assert page.evaluate("types") == []


@pytest.fixture
def offline(visit, tmp_path):
    """Opens a page from a file, without a network. The test fails if it asks for anything."""
    asked, file = [], tmp_path / "page.html"

    def open_file(content, **options):
        file.write_bytes(content)
        on = {"request": lambda request: asked.append(request.url)}
        return visit(url=file.as_uri(), wait=False, offline=True, on=on, **options)

    yield open_file
    assert {url for url in asked if not url.startswith("data:")} == {f"{file.as_uri()}?"}


def exported(query):
    return scenes.download(scenes.finished(query), "playground.html")


def plays_and_scrubs(page):
    picker(page, "Speed").select_option("16")
    shows_weights(page, 50, plain_weights(50))
    seek(page, 3)
    shows_weights(page, 3, plain_weights(3))


def test_the_web_page_keeps_the_cross_validation(offline):
    page = offline(exported(f"{PLAIN}&tab=choose"))
    for name in ("validation", "paths"):
        expect(view(page, name)).to_have_attribute("data-epoch", re.compile(r"\d"))
    expect(view(page, "validation")).to_contain_text(re.compile(r"Lowest 0\.\d{3}"))


def test_the_web_page_keeps_the_tab_and_names_the_settings(offline):
    page = offline(exported(f"{PLAIN}&tab=point"))
    plays_and_scrubs(page)
    at_epoch(page, "point", 3)
    at_epoch(page, "plane", 3)
    for words in ("noise 1.5", "rate 0.5"):
        expect(view(page, "caption")).to_contain_text(words)


def test_the_web_page_of_a_still_lesson_step_stays_still(offline):
    drawn_whole(page := offline(exported("lesson=plane&step=2")))
    page.keyboard.press("Space")
    page.keyboard.press("ArrowRight")
    frames(page, 20)
    assert [view(page, name).get_attribute("data-epoch") for name in ("boundary", "plane")] == ["0", "0"]
    expect(button(page, "Play")).to_have_count(0)


def test_the_web_page_can_be_read_and_scrubbed_on_a_phone(offline):
    page = offline(exported(f"{PLAIN}&tab=scores"), reduced_motion="reduce", **PHONE)
    drawn_whole(page)
    page.touchscreen.tap(*slider_place(page, "Epoch", 1))
    shows_weights(page, 50, plain_weights(50))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for name in ("boundary", "scores", "roc", "verdict"):
        view(page, name).scroll_into_view_if_needed()
        expect(view(page, name)).to_be_in_viewport(ratio=0.99)
        assert view(page, name).bounding_box()["width"] > 340, name
    assert view(page, "boundary").locator(".lp-chart").bounding_box()["height"] > 200


def test_show_plays_in_a_notebook_cell(offline):
    data = plain_data()
    cell = show(data, train(*data.training_rows, epochs=50))._repr_html_()
    plays_and_scrubs(offline(f'<meta charset="utf-8">{cell}'.encode()).frame_locator("iframe"))
