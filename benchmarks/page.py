"""The page in headless Chromium: frame rates, slider delays and opening times, beside plain Streamlit.

python -m benchmarks.page [words]    only the cases whose names hold one of the words
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from playground import generate, show, train
from playground.learning.starts import tilted
from tests.browser.driver import Server, chromium_path, slider_place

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
    "Degree 6": "source=moons&degree=6",
    "σ(z) surface": "sigmoid=1",
    "Three pinned runs": "pins=gd_0.1_full_0_1_1~adam_0.1_full_0_1_1~momentum_0.05_full_0.01_1_1",
    **{f"Optimizer: {name}": f"optimizer={name}" for name in ("momentum", "adam", "newton", "perceptron")},
    **{f"Tab: {name}": f"tab={name}" for name in ("point", "step", "landscape", "scores", "coefficients")},
}
SECONDS = 3


@contextmanager
def opened(browser: Browser, url: str, size: tuple[int, int] = LAPTOP) -> Iterator[tuple[Page, list[object]]]:
    """A first visit, with nothing cached, once its picture moves; and the messages that it exchanges."""
    with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
        page, messages = context.new_page(), []
        page.on(
            "websocket",
            lambda ws: [ws.on(way, lambda _: messages.append(1)) for way in ("framesent", "framereceived")],
        )
        page.add_init_script(path=HERE / "probes.js")
        page.goto(url)
        page.wait_for_function("probes.movedAt", polling=100, timeout=90_000)
        yield page, messages


def replay(page: Page) -> None:
    page.get_by_role("button", name="Restart").click()
    if (play := page.get_by_role("button", name="Play", exact=True)).count():
        play.click()


def playing(page: Page, messages: list[object]) -> list[str]:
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


def dragging(page: Page, slider: str) -> str:
    """A steady sweep with the button held, while the run plays."""
    if page.get_by_role("slider", name=slider).is_disabled():
        return "–"
    replay(page)
    (left, y), (right, _) = slider_place(page, slider, 0.15), slider_place(page, slider, 0.75)
    page.mouse.move(left, y)
    page.mouse.down()
    page.wait_for_timeout(700)
    page.evaluate("name => probes.watchDrag(name)", slider)
    for x in np.linspace(left, right, 50)[1:]:
        page.mouse.move(x, y)
        time.sleep(0.03)
    page.wait_for_function("!probes.drag.waiting.length", polling=100)
    delays = page.evaluate("(probes.drag.over = true, probes.drag.delays)")
    page.mouse.move(*slider_place(page, slider, 0.5))
    page.mouse.up()
    return f"{np.median(delays):.0f} / {np.quantile(delays, 0.95):.0f}"


def row(*cells: str) -> None:
    print("|", " | ".join([*cells, *["–"] * (8 - len(cells))]), "|", flush=True)


def main(words: list[str]) -> None:
    def wanted(name: str) -> bool:
        return not words or any(word.lower() in name.lower() for word in words)

    row(
        "Case",
        "Opens, s",
        "Boundary frames/s",
        "3-D frames/s",
        "Messages",
        "Chart missing",
        "Noise, ms",
        "Rate, ms",
    )
    row(*["---"] * 8)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path()) as browser,
    ):
        with Server() as server:
            with opened(browser, server.url):
                pass  # warms the server and the browser's graphics process
            for name, query in CASES.items():
                if wanted(name):
                    with opened(browser, f"{server.url}?{query}", TALL if "tab=" in query else LAPTOP) as (
                        page,
                        messages,
                    ):
                        row(
                            name,
                            *playing(page, messages),
                            dragging(page, "Noise"),
                            dragging(page, "Learning rate"),
                        )
        for n in (300, 5000):
            if wanted(name := f"Exported HTML, {n:,} points"):
                with tempfile.TemporaryDirectory() as folder:
                    X, y = (data := generate(n, seed=14)).training_rows
                    file = Path(folder, "run.html")
                    file.write_text(show(data, train(X, y, start=tilted(X, y, 0))).html, encoding="utf-8")
                    with opened(browser, file.as_uri()) as (page, messages):
                        row(name, *playing(page, messages))
        if wanted(name := "Baseline: plain Streamlit"):
            with Server(HERE / "plain_streamlit.py") as server, opened(browser, server.url) as (page, _):
                rates = page.evaluate("seconds => probes.frames(seconds)", 4 * SECONDS)
                row(name, "–", f"{rates['boundary']:.1f}", "–", "–", f"{rates['missing']:.0%}")


if __name__ == "__main__":
    main(sys.argv[1:])
