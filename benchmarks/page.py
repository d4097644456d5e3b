"""The page in headless Chromium: frame rates, slider delays and opening times, beside plain Streamlit.

python -m benchmarks.page [words]    only the cases whose names hold one of the words

"sidebar" names the drags of the sidebar's sliders, "bytes" what one movement sends, "slow" the slow line,
"opening" the comparison with an empty Streamlit page, and "memory" the browser's heap.
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.common import head, row, spread, wanted
from benchmarks.slow_line import slow_line
from playground import generate, show, train
from playground.learning.starts import tilted
from playground.scene.controls import control
from playground.settings.settings import DEFAULTS, SPECS
from tests.browser.driver import Server, chromium_path, slider_place, until

HERE = Path(__file__).parent
LAPTOP, TALL = (1366, 768), (1366, 1000)
CASES = {
    "Defaults": "",
    "20 points": "n=20&seed=11",
    "1,000 points": "n=1000&seed=12",
    "5,000 points": "n=5000&seed=13",
    "Batch 1": "batch=1",
    "10,000 epochs": "epochs=10000&lr=0.02",
    "5,000 points, batch 1, 10,000 epochs": "n=5000&batch=1&epochs=10000",
    "Four classes": "class_count=4",
    "Four classes, degree 3": "class_count=4&degree=3",
    "Degree 6": "source=moons&degree=6",
    "σ(z) surface": "sigmoid=1",
    "Three pinned runs": "pins=gd_0.1_full_0_1_1~adam_0.1_full_0_1_1~momentum_0.05_full_0.01_1_1",
    **{f"Optimizer: {name}": f"optimizer={name}" for name in ("momentum", "adam", "newton", "perceptron")},
    **{f"Tab: {name}": f"tab={name}" for name in ("point", "step", "landscape", "scores", "coefficients")},
}
SIDEBAR = [name for name, spec in SPECS.items() if spec.group and control(DEFAULTS, name).kind == "slider"]
COLUMNS = (
    "Opens, s",
    "Boundary frames/s",
    "3-D frames/s",
    "Messages",
    "Chart missing",
    "Noise, ms",
    "Rate, ms",
)
SECONDS = 3
SHOWN = """(function look() {
  if (document.querySelector('[data-testid="stText"]')) window.shownAt = performance.now();
  else requestAnimationFrame(look);
})();"""


@contextmanager
def opened(browser: Browser, url: str, size: tuple[int, int] = LAPTOP) -> Iterator[tuple[Page, list[int]]]:
    """A first visit, with nothing cached, once its picture moves; and its messages: 0 if sent, or else the size."""
    with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
        page, messages = context.new_page(), []
        page.on("websocket", lambda socket: socket.on("framesent", lambda _: messages.append(0)))
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda data: messages.append(len(data)))
        )
        page.add_init_script(path=HERE / "probes.js")
        page.goto(url)
        page.wait_for_function("probes.movedAt", polling=100, timeout=90_000)
        yield page, messages


def replay(page: Page) -> None:
    page.get_by_role("button", name="Restart", exact=True).click()
    if (play := page.get_by_role("button", name="Play", exact=True)).count():
        play.click()


def playing(page: Page, messages: list[int]) -> list[str]:
    opening = page.evaluate("probes.movedAt") / 1000
    page.wait_for_timeout(1000)
    replay(page)
    messages.clear()
    rates = page.evaluate("seconds => probes.frames(seconds)", SECONDS)
    return [
        f"{opening:.2f}",
        f"{rates['boundary']:.0f}",
        f"{rates['plane']:.1f}",
        str(len(messages)),
        f"{rates['missing']:.0%}",
    ]


def dragging(page: Page, name: str) -> str:
    """A steady sweep with the button held, while the run plays.

    Each delay is from an input event to the end of the first frame painted at that value or a later one.
    """
    label, kind = SPECS[name].label, SPECS[name].kind
    if (slider := page.get_by_role("slider", name=label, exact=True)).is_disabled():
        return "–"

    def reached(shown: str, position: float) -> bool:
        return kind.position(kind.read(label, shown)) > position - kind.track[2] / 2

    replay(page)
    slider.scroll_into_view_if_needed()
    (left, y), (right, _) = slider_place(page, label, 0.15), slider_place(page, label, 0.75)
    page.mouse.move(left, y)
    page.mouse.down()
    beyond = float(slider.input_value()) + kind.track[2]
    until(lambda: not reached(slider.get_attribute("aria-valuetext"), beyond))
    page.wait_for_timeout(700)
    slider.evaluate("input => probes.watchDrag(input)")
    for x in np.linspace(left, right, 50)[1:]:
        page.mouse.move(x, y)
        time.sleep(0.03)
    until(lambda: reached(page.evaluate("probes.drag.frames.at(-1)[1]"), float(slider.input_value())))
    page.wait_for_timeout(100)
    drag = page.evaluate("(probes.drag.over = true, probes.drag)")
    page.mouse.move(*slider_place(page, label, 0.5))
    page.mouse.up()
    return spread(
        [
            next(end for end, shown in drag["frames"] if end > began and reached(shown, position)) - began
            for began, position in drag["inputs"]
        ]
    )


def case_row(name: str, *cells: str) -> None:
    row(name, *cells, *["–"] * (len(COLUMNS) - len(cells)))


def whole_page(browser: Browser, server: Server, words: list[str]) -> None:
    head("Case", *COLUMNS)

    def measure(name: str, url: str, size: tuple[int, int] = LAPTOP) -> None:
        with opened(browser, url, size) as (page, messages):
            case_row(name, *playing(page, messages), dragging(page, "noise"), dragging(page, "lr"))

    for name, query in CASES.items():
        if wanted(name, words):
            measure(name, f"{server.url}?{query}", TALL if "tab=" in query else LAPTOP)
    if wanted(name := "Slow line: 100 ms round trip, 10 Mbit/s", words):
        with slow_line(server.port, round_trip=0.1, megabits=10) as url:
            measure(name, url)
    for n in (300, 5000):
        if wanted(name := f"Exported HTML, {n:,} points", words):
            with tempfile.TemporaryDirectory() as folder:
                X, y = (data := generate(n, seed=14)).training_rows
                file = Path(folder, "run.html")
                file.write_text(show(data, train(X, y, start=tilted(X, y, 0))).html, encoding="utf-8")
                with opened(browser, file.as_uri()) as (page, messages):
                    case_row(name, *playing(page, messages))
    if wanted(name := "Baseline: plain Streamlit", words):
        with Server(HERE / "plain_streamlit.py") as plain, opened(browser, plain.url) as (page, _):
            rates = page.evaluate("seconds => probes.frames(seconds)", 4 * SECONDS)
            case_row(name, "–", f"{rates['boundary']:.1f}", "–", "–", f"{rates['missing']:.0%}")


def sidebar(browser: Browser, server: Server, words: list[str]) -> None:
    if names := [name for name in SIDEBAR if wanted(f"Sidebar: {SPECS[name].label}", words)]:
        head("Slider, at the defaults", "Delay, ms")
    for name in names:
        with opened(browser, server.url) as (page, _):
            page.get_by_role("button", name=SPECS[name].group, exact=True, expanded=False).evaluate_all(
                "folded => folded.forEach((group) => group.click())"
            )
            page.wait_for_timeout(1000)
            row(SPECS[name].label, dragging(page, name))


def bytes_sent(browser: Browser, server: Server) -> None:
    """All that comes from one movement until the next, with the button held while the run plays."""
    head("Bytes for one movement of Noise", "Median, kB", "Most, kB", "On letting go, kB")
    for name in ("Defaults", "5,000 points", "Four classes"):
        with opened(browser, f"{server.url}?{CASES[name]}") as (page, messages):
            replay(page)
            page.mouse.move(*slider_place(page, "Noise", 0.2))
            page.mouse.down()
            page.wait_for_timeout(700)
            sizes = []
            for share in np.linspace(0.22, 0.6, 20):
                messages.clear()
                page.mouse.move(*slider_place(page, "Noise", share))
                until(lambda: page.wait_for_timeout(10) or any(messages))
                sizes.append(sum(messages))
            messages.clear()
            page.mouse.up()
            page.wait_for_timeout(1500)
            row(name, *(f"{size / 1000:.1f}" for size in (np.median(sizes), max(sizes), sum(messages))))


def opening(browser: Browser, server: Server) -> None:
    """Five first visits to each, in turn."""
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "empty.py")).write_text("import streamlit as st\nst.text('Empty')\n")
        with Server(script) as empty:
            times = []
            for _ in range(6):
                with browser.new_page() as page:
                    page.add_init_script(script=SHOWN)
                    page.goto(empty.url)
                    shown = page.wait_for_function("window.shownAt", polling=100).json_value()
                with opened(browser, server.url) as (page, _):
                    times.append((shown, page.evaluate("probes.movedAt")))
    theirs, ours = np.median(times[1:], axis=0) / 1000
    head("Empty Streamlit page, s", "Moving boundary, s", "Ratio")
    row(f"{theirs:.2f}", f"{ours:.2f}", f"{ours / theirs:.1f}")


def memory(browser: Browser, server: Server) -> None:
    head("Changes", "JavaScript heap, MB")
    with opened(browser, server.url) as (page, _):
        tools = page.context.new_cdp_session(page)
        for count in range(500, 2001, 500):
            page.evaluate("probes.change(500)")
            page.wait_for_timeout(1000)
            tools.send("HeapProfiler.collectGarbage")
            row(count, f"{tools.send('Runtime.getHeapUsage')['usedSize'] / 1e6:.2f}")


def main(words: list[str]) -> None:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path()) as browser,
        Server() as server,
    ):
        with opened(browser, server.url):
            pass  # warms the server and the browser's graphics process
        whole_page(browser, server, words)
        sidebar(browser, server, words)
        if wanted("Bytes", words):
            bytes_sent(browser, server)
        if wanted("Opening", words):
            opening(browser, server)
        if wanted("Memory", words):
            memory(browser, server)


if __name__ == "__main__":
    main(sys.argv[1:])
