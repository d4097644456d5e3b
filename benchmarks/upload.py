"""From a file to a moving picture, beside pandas and scikit-learn; and the time of each export.

python -m benchmarks.upload [words]    only the cases whose names hold one of the words: exports, features, rows, 10,000

Each file has a fresh server. Memory is the peak growth of its process until training has ended.
"""

import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright
from sklearn.linear_model import LogisticRegression

from benchmarks.common import head, row, table, wanted
from benchmarks.page import SECONDS, TALL, opened, replay
from playground.settings.settings import TABS
from playground.views.catalogue import TAB_VIEWS, first_views
from tests.browser.driver import Server, chromium_path
from tests.browser.screen import upload, view

TABS_SHOW = {"guide": first_views()[1:], **TAB_VIEWS}
ROWS = (10_000, 100_000, 250_000)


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
    page.get_by_role("tab", name=TABS[name], exact=True).click()
    view(page, TABS_SHOW[name][0]).and_(page.locator("[data-epoch]")).wait_for()


def frame_rate(page: Page) -> float:
    replay(page)
    return page.evaluate("seconds => probes.frames(seconds)", SECONDS)["boundary"]


def measure_upload(browser: Browser, rows: int) -> list[str]:
    content = table(rows)
    with Server() as server, opened(browser, server.url, TALL) as (page, _):
        page.get_by_role("button", name="Pause").click()
        with memory_growth(server.process.pid) as readings:
            moving = seconds(upload_until_moving, page, content)
            expect(page.get_by_text("trained to")).to_have_count(0, timeout=120_000)
        rate, tabs = frame_rate(page), []
        for name in TABS_SHOW:
            tabs.append((float(seconds(open_tab, page, name)), frame_rate(page)))
    opening, rates = zip(*tabs, strict=True)
    figures = f"{max(readings):.0f}", f"{rate:.0f}", f"{max(opening):.2f}", f"{min(rates):.0f}"
    return [f"{rows:,}", f"{len(content) / 1e6:.1f}", moving, *figures, seconds(baseline, content)]


def many_features(browser: Browser, rows: int = 100_000, features: int = 30) -> None:
    random = np.random.default_rng(5)
    X = random.normal(size=(rows, features)).round(3)
    frame = pd.DataFrame(X).add_prefix("f")
    frame["label"] = np.where(X.sum(axis=1) / 3 + random.logistic(size=rows) > 0, "yes", "no")
    with Server() as server, opened(browser, server.url) as (page, _):
        upload_until_moving(page, frame.to_csv(index=False).encode())

        def tick_all() -> None:
            page.get_by_role("button", name="Tick all").click()
            view(page, "boundary").get_by_text(f"{features - 2} other features").wait_for()
            page.evaluate("() => (delete probes.movedAt, probes.firstMovement())")
            page.wait_for_function("probes.movedAt")

        head("Rows × features", "Tick all to moving picture, s", "Frames/s at once", "Frames/s once trained")
        moving, at_once = seconds(tick_all), frame_rate(page)
        expect(page.get_by_text("trained to")).to_have_count(0, timeout=120_000)
        row(f"{rows:,} × {features}", moving, f"{at_once:.0f}", f"{frame_rate(page):.0f}")


def download(page: Page, button: Locator) -> None:
    with page.expect_download() as started:
        button.click()
    started.value.path()


def exports(browser: Browser) -> None:
    head("Export at the defaults", "Click to saved file, s")
    with Server() as server, opened(browser, server.url) as (page, _):
        page.get_by_role("button", name="Export").click()
        (pictures := view(page, "pictures").get_by_role("button")).first.wait_for()
        for button in view(page, "exports").get_by_role("button").all():
            row(button.inner_text(), seconds(download, page, button))
        for button in pictures.all():
            row(f"{button.inner_text()} (PNG)", seconds(download, page, button))


def main(words: list[str]) -> None:
    baseline(table(100))  # so that no row pays for scikit-learn's first call
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path()) as browser,
    ):
        if wanted("Features", words):
            many_features(browser)
        if wanted("Exports", words):
            exports(browser)
        head(
            *("Rows", "File, MB", "Upload to moving picture, s", "Server memory, MB", "Frames/s"),
            *("Slowest tab opens, s", "Frames/s in the slowest tab", "pandas + scikit-learn, s"),
        )
        for rows in ROWS:
            if wanted(f"{rows:,} rows", words):
                row(*measure_upload(browser, rows))


if __name__ == "__main__":
    main(sys.argv[1:])
