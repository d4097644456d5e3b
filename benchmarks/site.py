"""A published site in headless Chromium, with nothing cached, from a file server that compresses nothing.

python -m benchmarks.site [visits]
"""

import gzip
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.common import head, row
from benchmarks.page import dragging, opened
from playground.command import publish
from tests.browser.driver import chromium_path
from tests.browser.published import LIVE, SUB_PATH, serving

WHEN_LIVE = """selector => new Promise((resolve) => {
  const look = () => (document.querySelector(selector) ? resolve(performance.now()) : setTimeout(look, 10));
  look();
})"""
# The worker's own downloads are not among these, but they all follow its script.
BEFORE_MOVING = """() => performance.getEntries()
  .filter((each) => each.initiatorType && each.responseEnd <= probes.movedAt)
  .map((each) => new URL(each.name).pathname)"""


def megabytes(root: Path, paths: list[str]) -> str:
    """As sent, and as a host would send them that compresses text."""
    files = [root / (unquote(path)[1:] + "index.html" * path.endswith("/")) for path in set(paths)]
    sent = [file.read_bytes() for file in files]
    zipped = [min(len(each), len(gzip.compress(each, 6))) for each in sent]
    return f"{sum(map(len, sent)) / 1e6:.2f} / {sum(zipped) / 1e6:.2f}"


def main(visits: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path()) as browser,
        serving(root := Path(folder)) as site,
    ):
        publish(["--to", str(root / SUB_PATH)])
        with opened(browser, site.url):
            pass  # warms the browser's graphics process
        seconds = []
        for _ in range(visits):
            site.asked.clear()
            with opened(browser, site.url) as (page, _):
                live = page.evaluate(WHEN_LIVE, LIVE)
                seconds.append([page.evaluate("probes.movedAt") / 1000, live / 1000])
                early, everything = page.evaluate(BEFORE_MOVING), list(site.asked)
        moving, live = np.median(seconds, axis=0)
        head("Measure", "Found", "Target")
        row("To a moving boundary, s", f"{moving:.2f}", 1.2)
        row("To live sliders, s", f"{live:.2f}", 4.5)
        with opened(browser, site.url) as (page, _):
            page.wait_for_selector(LIVE)
            for name, label in (("noise", "Noise"), ("lr", "Learning rate")):
                row(f"{label} to a retrained boundary, median / 95%, ms", dragging(page, name), 50)
        row("Before the picture moves, plain / compressed, MB", megabytes(root, early), 2)
        row("In all, plain / compressed, MB", megabytes(root, everything), 16)
        if any(path.endswith("worker.js") for path in early):
            print("The worker started before the picture moved, and its downloads are not in that figure.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
