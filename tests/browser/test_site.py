"""What only a published site does. Run with --site."""

import csv
import io
import os
import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from tests import scenes
from tests.browser.driver import HEAVIEST, ROOT, until
from tests.browser.firefox import NO_FIREFOX, firefox_tab
from tests.browser.published import LIVE, SUB_PATH, serving
from tests.browser.screen import (
    PHONE,
    address,
    at_epoch,
    button,
    comes_to,
    download,
    epoch_of,
    frames,
    hold,
    passes,
    plays_on,
    seek,
    shows_weights,
    slider,
    type_value,
    view,
)
from tests.browser.textbook import PLAIN, plain_weights
from tests.browser.webdriver import DOWN, UP

pytestmark = pytest.mark.site


@pytest.fixture
def site(published):
    """With a server of its own, on which files can be held back or lost."""
    with serving(published) as running:
        yield running
        for event in running.held.values():
            event.set()


def table(content):
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    return np.array(rows[1:], dtype=float)


def test_the_replay_plays_first_and_an_early_change_applies_at_the_playhead(visit, site):
    python = site.held["packages.bin"] = threading.Event()
    page = visit(url=site.url, wait=False)
    passes(page, 5)
    expect(page.locator("#notice")).to_be_hidden()
    expect(view(page, "sources")).to_contain_text("Uploading needs the Streamlit")
    seek(page, 40)
    type_value(page, "Noise", 0.3)
    expect(page.get_by_text("Your change will apply")).to_be_visible()
    python.set()
    comes_to(page, "noise", "0.3")
    shows_weights(page, 40, scenes.finished("noise=0.3").study().run.weights[40])
    expect(page.locator("#notice")).to_be_hidden()


def test_the_engine_takes_over_without_moving_the_playhead_back_or_asking_the_outside(visit, site):
    asked = []
    page = visit(
        url=site.url,
        wait=False,
        before=lambda page: page.context.on("request", lambda request: asked.append(request.url)),
        color_scheme="dark",
        **PHONE,
    )
    passes(page, 2)
    page.evaluate(
        """() => {
            const box = document.querySelector("[data-view=boundary]");
            window.epochs = [];
            new MutationObserver(() => epochs.push(+box.dataset.epoch)).observe(box, { attributes: true });
        }"""
    )
    page.wait_for_selector(LIVE)
    frames(page, 20)
    epochs = page.evaluate("epochs")
    assert len(set(epochs)) > 2
    assert epochs == sorted(epochs)
    names = [url.rpartition("/")[2] for url in asked]
    assert {"replay-dark-narrow.bin", "packages.bin"} <= set(names)
    assert len([url for url in asked if "/data/" in url]) == 1
    assert all(url.startswith(site.url) for url in asked)


def test_another_link_shows_no_picture_until_it_has_its_own(visit, site):
    python = site.held["packages.bin"] = threading.Event()
    page = visit(f"{PLAIN}&epoch=7", site.url, wait=False)
    until(lambda: any(path.endswith("packages.bin") for path in site.asked))
    expect(page.get_by_text("Loading the playground")).to_be_visible()
    expect(page.locator("[data-view]")).to_have_count(0)
    python.set()
    shows_weights(page, 7, plain_weights(7))


@pytest.mark.parametrize("lost", ["worker.js", "pyodide.asm.js", "pyodide.bin", "stdlib.zip", "WebAssembly"])
def test_without_python_the_replay_stays_and_says_so(visit, site, lost):
    site.missing.add(lost)
    page = visit(url=site.url, wait=False, scripts=["delete self.WebAssembly"] * (lost == "WebAssembly"))
    expect(page.get_by_role("alert")).to_contain_text("only a replay")
    expect(page.get_by_role("alert")).to_contain_text(
        lost if lost == "WebAssembly" else "could not be loaded"
    )
    seek(page, 12)
    at_epoch(page, "boundary", 12)


@pytest.mark.parametrize("lost", ["plotly.js", "stage.js"])
def test_without_its_player_it_says_so(visit, site, lost):
    site.missing.add(lost)
    page = visit(url=site.url, wait=False)
    expect(page.get_by_text("could not be loaded")).to_be_visible()


def test_opened_as_a_file_it_says_what_to_do(visit, published):
    page = visit(url=(published / SUB_PATH / "index.html").as_uri(), wait=False)
    expect(page.get_by_text("only from a web server")).to_be_visible()


def test_a_sample_that_does_not_come_changes_nothing_and_can_be_asked_for_again(visit, site):
    page = visit("seed=99&noise=0.5&epoch=3", site.url)
    expect(view(page, "notices")).to_contain_text("no sample for seed 99")
    site.missing.add("classification-5-2-1-2.bin")
    button(page, "New sample").click()
    expect(view(page, "notices")).to_contain_text("could not be downloaded")
    site.missing.clear()
    button(page, "New sample").click()
    comes_to(page, "seed", "5")
    assert address(page)["noise"] == "0.5"


LINKS = [
    "seed=31&clusters=2&separation=2.3&flip=0.1&balance=0.3&l2=0.01",
    "seed=0&informative=1&batch=16&optimizer=adam&lr=0.01&start=random&epochs=100",
    "source=moons&seed=77&degree=3&optimizer=newton&l2=0.01",
    "source=circles&degree=2&optimizer=momentum",
    "source=xor&seed=4000000000&degree=2",
    "source=cancer",
    "source=iris",
    "source=wine&test=0.3",
]


def test_a_link_gives_the_numbers_of_the_streamlit_page_and_the_script_runs(visit, tmp_path):
    page = visit("epoch=0")
    for link in LINKS:
        engine = scenes.finished(link)
        # An experiment file carries the same link, and spares starting Python again.
        (tmp_path / "link.json").write_bytes(scenes.download(engine, "experiment.json"))
        page.get_by_label("Open experiment").set_input_files(tmp_path / "link.json")
        page.wait_for_function("link => location.search === `?${link}`", arg=engine.scene().link)
        button(page, "Export").click()
        expect(view(page, "exports")).to_be_visible()
        expect(view(page, "exports")).not_to_contain_text("still going on")
        history = download(page, "History of the run", tmp_path).read_bytes()
        assert table(history) == pytest.approx(table(scenes.download(engine, "history.csv")), abs=1e-9), link
        page.keyboard.press("Escape")
        expect(view(page, "exports")).to_have_count(0)
    button(page, "Export").click()
    script = download(page, "Python script", tmp_path).read_text(encoding="utf-8")
    assert script.count("def ") == scenes.download(engine, "playground_run.py").count(b"def ") > 0
    compile(script, "playground_run.py", "exec")

    exported = visit(url=download(page, "Web page", tmp_path).as_uri(), wait=False, offline=True)
    seek(exported, 20)
    shows_weights(exported, 20, engine.study().run.weights[20])


def test_a_drag_is_answered_while_long_training_goes_on(visit):
    page = visit(HEAVIEST)
    plays_on(page)
    button(page, "Pause").click()
    seek(page, 0)
    hold(page, "Noise", 0)
    expect(slider(page, "Noise")).to_have_attribute("aria-valuetext", "0.00")
    page.mouse.up()
    seek(page, 3)
    at_epoch(page, "boundary", 3)
    expect(page.get_by_text("trained to")).to_be_visible()


def test_it_works_in_a_frame_on_another_site(visit, site):
    source = f"{site.url}?{PLAIN}&epoch=5&embed=true"
    (site.root / "course.html").write_text(f'<iframe src="{source}" width="1200" height="650"></iframe>')
    elsewhere = site.url.replace("127.0.0.1", "localhost").partition("~")[0] + "course.html"
    frame = visit(url=elsewhere, wait=False).wait_for_selector("iframe").content_frame()
    type_value(frame, "Noise", 0.4)
    comes_to(frame, "noise", "0.4")
    shows_weights(frame, epoch_of(frame), plain_weights(5, noise=0.4))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs the command from a wheel, away from the checkout, beside a copy of the example course."""
    home = tmp_path_factory.mktemp("lecturer")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(home), versions=["standard"])
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", home / "lib", wheel]
    subprocess.run(pip, check=True)
    shutil.copytree(ROOT / "examples/garden-course", home / "garden")

    def command(*words):
        program, env = home / "lib/bin/logistic-playground", os.environ | {"PYTHONPATH": str(home / "lib")}
        return subprocess.run([program, *words], cwd=home, env=env, check=True, stdout=subprocess.PIPE).stdout

    assert b"public. seedlings: 60 rows of warmth, water, sprouted" in command(
        "publish", "garden", "--to", SUB_PATH
    )
    with serving(home) as running:
        yield running.url, command


def marks(command, folder):
    (row,) = csv.DictReader(io.StringIO(command("grade", "garden", folder).decode("utf-8-sig")))
    return row["name"], row["solved"], list(row.values())[-3:]


def test_a_course_is_worked_through_in_chromium_handed_in_and_graded(visit, installed, tmp_path):
    url, command = installed
    page = visit("lesson=seedlings", url)
    expect(page.get_by_text("60 made-up pots")).to_be_visible()

    def check(outcome):
        button(page, "Check").click()
        expect(page.locator(f".lp-outcome.lp-{outcome}")).to_be_visible()

    type_value(page, "w₀", -8.5)
    check("good")
    button(page, "Next").click()
    comes_to(page, "step", "2")
    check("warn")
    type_value(page, "Learning rate", 4)
    expect(page.locator(".lp-outcome.lp-good")).to_be_visible()
    page.goto(f"{url}index.html?lesson=seedlings&step=3")
    page.get_by_role("radio", name="Positive").click()
    check("good")
    button(page, "Lessons").click()
    button(page, "Hand in").click()
    page.get_by_label("Your name").press_sequentially("Student 1")
    download(page, "Save the file", tmp_path)
    name, solved, steps = marks(command, tmp_path)
    assert (name, solved) == ("Student 1", "3")
    assert steps[0] == steps[2] == "first try" != steps[1]


def test_a_course_is_worked_through_in_firefox_handed_in_and_graded(need, installed, tmp_path):
    (url, command), saved = installed, tmp_path / "Downloads"
    saved.mkdir()
    with firefox_tab(
        need(shutil.which("firefox-esr") or shutil.which("firefox"), NO_FIREFOX), tmp_path
    ) as tab:

        def find(words):
            named = f"!each.disabled && (each.ariaLabel ?? each.textContent).includes('{words}')"
            return (
                f"[...document.querySelectorAll('button, input[type=text], .lp-good')].find(each => {named})"
            )

        def press(words):
            until(lambda: tab.evaluate(f"Boolean({find(words)})"))
            box = tab.evaluate(f"{find(words)}.getBoundingClientRect()")
            x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
            tab.mouse({"type": "pointerMove", "x": x, "y": y}, DOWN, UP)

        def check():
            press("Check")
            until(lambda: tab.evaluate("Boolean(document.querySelector('.lp-outcome.lp-good'))"))

        tab.goto(f"{url}?lesson=seedlings")
        for label, text in (("for w₀", "-8.5"), ("for Learning rate", "4")):
            press(label)
            tab.type(text + "\ue007")  # Enter
            until(lambda text=text: f"={text}" in tab.evaluate("location.search"))
            check()
            press("Next")
        press("Positive")
        check()
        for words in ("Lessons", "Hand in", "Your name"):
            press(words)
        tab.type("Student 2")
        press("Save the file")
        until(lambda: [path.stat().st_size > 0 for path in saved.iterdir()] == [True])
        assert not tab.errors
    assert marks(command, saved) == ("Student 2", "3", ["first try"] * 3)
