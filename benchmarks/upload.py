"""From a file to a moving picture, beside pandas and scikit-learn; and the time of each export.

python -m benchmarks.upload

Each file has a fresh server. Memory is the peak growth of its process until training has ended.
"""

import io
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser, Page, expect, sync_playwright
from sklearn.linear_model import LogisticRegression

from benchmarks.page import SECONDS, TALL, opened, replay
from playground.settings.settings import TABS
from playground.views.scene import TAB_VIEWS
from tests.browser.driver import Server, chromium_path
from tests.browser.screen import choose, upload, view

ROWS = (10_000, 100_000, 250_000)
EXPORTS = ("Web page", "Python script", "Data with predictions", "History of the run", "Experiment file")
PICTURES = ("Decision boundary", "Score plane", "Loss")


def table(rows: int) -> bytes:
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 2)).round(5)
    label = np.where(X @ [1, -2] + random.logistic(size=rows) > 0, "yes", "no")
    return pd.DataFrame(X, columns=["a", "b"]).assign(label=label).to_csv(index=False).encode()


def seconds(work: Callable[..., object], *arguments: object) -> str:
    began = time.perf_counter()
    work(*arguments)
    return f"{time.perf_counter() - began:.2f}"


def baseline(content: bytes) -> None:
    """Only the final weights: no browser, no history and no picture."""
    frame = pd.read_csv(io.BytesIO(content))
    LogisticRegression(C=np.inf).fit(frame[["a", "b"]], frame["label"])


@contextmanager
def memory_growth(pid: int) -> Iterator[list[float]]:
    """Readings, in MB above the first."""
    process, readings, done = psutil.Process(pid), [0.0], threading.Event()
    first = process.memory_info().rss

    def watch() -> None:
        while not done.wait(0.01):
            readings.append((process.memory_info().rss - first) / 1e6)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield readings
    finally:
        done.set()


def upload_until_moving(page: Page, content: bytes) -> None:
    upload(page, content)
    page.wait_for_function(
        """() => document.querySelector('[data-view="boundary"]').textContent.includes("yes")"""
    )
    page.evaluate("() => (delete probes.movedAt, probes.firstMovement())")
    page.wait_for_function("probes.movedAt")


def open_tab(page: Page, name: str) -> None:
    page.get_by_role("tab", name=TABS[name]).click()
    view(page, TAB_VIEWS[name][0]).and_(page.locator("[data-epoch]")).wait_for()


def frame_rate(page: Page) -> float:
    replay(page)
    return page.evaluate("seconds => probes.frames(seconds)", SECONDS)["boundary"]


def measure_upload(browser: Browser, rows: int) -> list[str]:
    content = table(rows)
    with Server() as server, opened(browser, server.url, TALL) as (page, _):
        page.get_by_role("button", name="Pause").click()
        choose(page, "Data", "Your own file")
        page.get_by_text("A table with a label column").wait_for()
        with memory_growth(server.process.pid) as readings:
            moving = seconds(upload_until_moving, page, content)
            expect(page.get_by_text("trained to")).to_have_count(0)
        rate, tabs = frame_rate(page), []
        for name in TAB_VIEWS:
            tabs.append((float(seconds(open_tab, page, name)), frame_rate(page)))
    opening, rates = zip(*tabs, strict=True)
    figures = f"{max(readings):.0f}", f"{rate:.0f}", f"{max(opening):.2f}", f"{min(rates):.0f}"
    return [f"{rows:,}", f"{len(content) / 1e6:.1f}", moving, *figures, seconds(baseline, content)]


def download(page: Page, button: str) -> None:
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.path()


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def main() -> None:
    baseline(table(100))  # so that no row pays for scikit-learn's first call
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path()) as browser,
    ):
        head("Export at the defaults", "Click to saved file, s")
        with Server() as server, opened(browser, server.url) as (page, _):
            page.get_by_role("button", name="Export").click()
            view(page, "pictures").wait_for()
            for button in (*EXPORTS, *PICTURES):
                row(button + " (PNG)" * (button in PICTURES), seconds(download, page, button))
        head(
            *("Rows", "File, MB", "Upload to moving picture, s", "Server memory, MB", "Frames/s"),
            *("Slowest tab opens, s", "Frames/s in the slowest tab", "pandas + scikit-learn, s"),
        )
        for rows in ROWS:
            row(*measure_upload(browser, rows))


if __name__ == "__main__":
    main()
