"""Dragging in the decision boundary, in headless Chromium: how many frames a second show a new line.

python -m benchmarks.gestures [words]    only the cases whose names hold one of the words

It fails if dragging the line on the first screen draws fewer than 50.
"""

import sys

from playwright.sync_api import Page, sync_playwright

from benchmarks.page import SECONDS, opened
from tests.browser.driver import Server, chromium_path
from tests.browser.screen import at_epoch, button, drawn, pixel, seek, view

TARGET = 50
# Once round a circle each second. A browser passes on one movement a frame, however fast the mouse reports.
# These are made in the page, as Playwright waits on each of its own and so would set the pace.
CIRCLE = """([x, y]) => {
  const [chart, began] = [document.elementFromPoint(x, y), performance.now()];
  const move = (now) => {
    const angle = (2 * Math.PI * (now - began)) / 1000;
    const place = { clientX: x + 40 * Math.sin(angle), clientY: y + 40 * (Math.cos(angle) - 1) };
    const mouse = { isPrimary: true, pointerType: "mouse", bubbles: true };
    chart.dispatchEvent(new PointerEvent("pointermove", { ...place, ...mouse }));
    requestAnimationFrame(move);
  };
  requestAnimationFrame(move);
}"""
# The address, and the handle to take; or none, to take a point.
CASES = {
    "Slide the line": ("", "Middle"),
    "Turn the line": ("", "One end"),
    "Slide the line, 5,000 points": ("n=5000", "Middle"),
    "Slide the line, 10,000 epochs": ("epochs=10000", "Middle"),
    "Drag a point": ("", ""),
}
HELD_TO_TARGET = ("Slide the line", "Turn the line")


def spot_of(page: Page, handle: str) -> tuple[float, float]:
    if not handle:
        points = drawn(page, "boundary", "Class 0")
        return tuple(pixel(page, "boundary", *points[points[:, 1].argmin()]))
    box = view(page, "boundary").get_by_role("application", name=handle).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def dragged(page: Page, handle: str) -> dict[str, float]:
    button(page, "Pause").click()
    seek(page, 60)
    at_epoch(page, "boundary", 60)
    x, y = spot_of(page, handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(CIRCLE, [x, y])
    return page.evaluate("seconds => probes.frames(seconds)", SECONDS)


def main(words: list[str]) -> int:
    print("| Case | Boundary frames/s | Messages/s |\n|---|---|---|")
    missed = False
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path()) as browser,
        Server() as server,
    ):
        for name, (query, handle) in CASES.items():
            if not words or any(word.lower() in name.lower() for word in words):
                with opened(browser, f"{server.url}?{query}") as (page, messages):
                    page.wait_for_timeout(1000)
                    messages.clear()
                    rate = dragged(page, handle)["boundary"]
                print(f"| {name} | {rate:.0f} | {len(messages) / SECONDS:.0f} |", flush=True)
                missed |= name in HELD_TO_TARGET and rate < TARGET
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
