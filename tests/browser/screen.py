"""Reading and working the page as a visitor does. `page` may also be a frame."""

import re
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import parse_qsl

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import slider_place

PATIENCE = 30_000  # ms, for a busy machine; nothing waits this long unless it fails
TALL = (1366, 1000)
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
NUMBER = re.compile(r"[−+]?\s?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?")

# From the SVG itself, not from the data that Plotly was handed.
DRAWN = """(box, name) => {
  const found = [];
  for (const plot of box.querySelectorAll(".js-plotly-plot")) {
    const { xaxis, yaxis } = plot._fullLayout;
    for (const group of plot.querySelectorAll(".scatterlayer > .trace")) {
      if (group.__data__[0].trace.name !== name) continue;
      const pixels = [...group.querySelectorAll(".js-line, .js-fill, .point")]
        .map((path) => path.getAttribute("transform") ?? path.getAttribute("d") ?? "")
        .map((text) => text.replace(/m[^M]*/g, " "))  // the outline that follows each marker's place
        .flatMap((text) => text.match(/-?[\\d.]+(e-?\\d+)?/g) ?? []).map(Number);
      for (let at = 0; at < pixels.length; at += 2) found.push([xaxis.p2d(pixels[at]), yaxis.p2d(pixels[at + 1])]);
    }
  }
  return found;
}"""
# While it is paused, a view may still be behind the playhead, waiting for training or for its turn.
DRAWN_WHOLE = """() => {
  const epochs = [...document.querySelectorAll("[data-view]")].map((each) => each.dataset.epoch);
  if (!epochs.length || !epochs.every(Boolean)) return false;
  const paused = document.querySelector(".lp-play[title=Play]")?.parentElement;
  if (!paused) return true;
  const [trainedTo, { value }] = [paused.querySelector(".lp-note").textContent, paused.querySelector("input")];
  return !trainedTo && epochs.every((each) => each === value);
}"""
# Stands between the Streamlit server and the player: counts messages, and delays, holds or loses replies.
LINE = """
window.line = { delay: 0, hold: false, loseNext: false, mute: false, sent: 0, replies: 0, owed: 0 };
window.WebSocket = class extends WebSocket {
  send(message) {
    if (this.url.endsWith("/live")) line.sent++, (line.owed = 1);
    if (!line.mute) super.send(message);
  }
  set onmessage(hear) {
    if (!this.url.endsWith("/live")) return void (super.onmessage = hear);
    const held = [];
    const deliver = (event) => {
      if (line.hold) held.push(event);
      else if (this.readyState === this.OPEN) (line.owed = 0), line.replies++, hear(event);
    };
    line.release = () => ((line.hold = false), held.splice(0).forEach(deliver));
    line.cut = () => (this.close(), line.release());
    super.onmessage = (event) => {
      if (line.loseNext) (line.loseNext = false), this.close();
      else if (line.delay) setTimeout(deliver, line.delay, event);
      else deliver(event);
    };
  }
};"""

expect.set_options(timeout=PATIENCE)

# Finding


def view(page, name):
    return page.locator(f'[data-view="{name}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def picker(page, name):
    return page.get_by_role("combobox", name=name, exact=True)


def chooser(page):
    return page.get_by_label(re.compile("^(Your own|Another) file$")).and_(page.locator("input"))


def typed(page, name):
    return page.get_by_label(f"Type a value for {name}", exact=True)


# Waiting


def eventually(read, wanted):
    """Waits until `read()` equals `wanted`, which may be a pytest.approx."""
    deadline = time.monotonic() + PATIENCE / 1000
    while (found := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.03)
    assert found == wanted, found


def frames(page, count):
    page.evaluate("async (count) => { while (count--) await new Promise(requestAnimationFrame); }", count)


def drawn_whole(page):
    """Waits until every view has been drawn: once if it is playing, and otherwise at the playhead of a whole run."""
    page.wait_for_function(DRAWN_WHOLE, polling=40)


def at_epoch(page, name, epoch):
    """The view, once it has drawn that epoch."""
    expect(view(page, name)).to_have_attribute("data-epoch", str(epoch))
    return view(page, name)


def passes(page, epoch, name="boundary"):
    page.wait_for_function(f"+document.querySelector('[data-view={name}]')?.dataset.epoch > {epoch}")


def plays_on(page, name="boundary"):
    """Waits until a view has drawn two more epochs."""
    for _ in range(2):
        epoch = view(page, name).get_attribute("data-epoch")
        page.wait_for_selector(f"[data-view={name}][data-epoch]:not([data-epoch='{epoch}'])")


def comes_to(page, name, value):
    """Waits until the address gives a setting this text. None is its default, which a link leaves out."""
    eventually(lambda: address(page).get(name), value)
    frames(page, 2)  # the address is written as a scene arrives, which is then laid out and drawn


@contextmanager
def changing(page, name):
    """Afterwards, waits until the address gives a setting another text than before."""
    before = address(page).get(name)
    yield
    eventually(lambda: address(page).get(name) != before, True)
    frames(page, 2)


def shows_weights(page, epoch, weights):
    """Waits until the formula holds these weights, at that epoch."""
    formula = at_epoch(page, "formula", epoch)
    eventually(lambda: numbers(formula.text_content()), pytest.approx(weights, abs=0.0051))


# Reading


def address(page):
    return dict(parse_qsl(page.evaluate("location.search")[1:]))


def epoch_of(page, name="boundary"):
    return int(view(page, name).get_attribute("data-epoch"))


def numbers(text):
    return [float(re.sub(r"[\s,]", "", each).replace("−", "-")) for each in NUMBER.findall(text)]


def column(box, heading):
    """The first number in each cell under `heading`; NaN for a dash."""
    cells = box.evaluate(
        """(box, heading) => {
            const head = [...box.querySelectorAll("thead th")].find((each) => each.textContent === heading);
            const rows = head?.closest("table").tBodies[0].rows ?? [];
            return [...rows].map((row) => row.cells[head.cellIndex].textContent);
        }""",
        heading,
    )
    return [(numbers(cell) or [np.nan])[0] for cell in cells]


def drawn(page, name, trace):
    """The vertices or markers of a view's traces called `trace`, in the chart's units."""
    return np.array(view(page, name).evaluate(DRAWN, trace)).reshape(-1, 2)


def points(page):
    """Where the training points are drawn, class 0 first."""
    return np.vstack([drawn(page, "boundary", f"Class {label}") for label in (0, 1)])


def centre(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def pixel(page, name, x, y):
    """Where (x, y) of a view's chart is on the screen."""
    return view(page, name).evaluate(
        """async (box, [x, y]) => {
            box.scrollIntoViewIfNeeded();
            await new Promise(requestAnimationFrame);
            const plot = box.querySelector(".js-plotly-plot");
            const [{ xaxis, yaxis }, { left, top }] = [plot._fullLayout, plot.getBoundingClientRect()];
            return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
        }""",
        [float(x), float(y)],
    )


# Acting


def seek(page, epoch):
    slider(page, "Epoch").fill(str(epoch))


def type_value(page, name, text):
    typed(page, name).fill(str(text))
    typed(page, name).press("Enter")


def drag(page, start, end, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    if release:
        page.mouse.up()


def hold(page, name, share, start=0.5):
    """Drags a slider to `share` of its track, and keeps the mouse button down."""
    drag(page, slider_place(page, name, start), slider_place(page, name, share), release=False)


def swipe(page, start, end, steps=10, rest=0):
    """One finger: it lands, rests for `rest` seconds, moves, and stops before it lifts, so that nothing coasts on.

    Each event says when it happened, as a busy machine would otherwise turn a swipe into a long press.
    """
    touch, began = page.context.new_cdp_session(page), time.time()

    def send(kind, seconds, *places):
        points = [{"x": x, "y": y} for x, y in places]
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": began + seconds}
        )

    first, *others = np.linspace(start, end, steps).tolist()
    send("touchStart", 0, first)
    for at, place in enumerate(others, 1):
        send("touchMove", rest + at / 60, place)
    send("touchEnd", rest + steps / 60 + 0.1)
    touch.detach()


def open_tab(page, label):
    """Clicks a tab, and waits until it is the chosen one."""
    (tab := page.get_by_role("tab", name=label, exact=True)).click()
    expect(tab).to_have_attribute("aria-selected", "true")


def unfold(page, title):
    """Opens a group of the sidebar, unless it is open."""
    if button(page, title).get_attribute("aria-expanded") == "false":
        button(page, title).click()


def choose(page, label, option):
    picker(page, label).select_option(label=option)


def open_lesson(page):
    button(page, "Lessons").click()
    page.get_by_role("button", name="Sigmoid and logit").click()
    comes_to(page, "lesson", "sigmoid")


def upload(page, content, name="data.csv"):
    chooser(page).set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def upload_table(page, rows, remark=0):
    """Uploads a table of about 40 bytes a row, and `remark` more, and waits until it is drawn. Gives its size."""
    heads, tail = (",Remark", "," + "x" * remark) if remark else ("", "")
    lines = (f"{at % 97 / 97:.15f},{at % 89 / 89 + at % 2 / 2:.15f},{at % 2}{tail}" for at in range(rows))
    content = "\n".join([f"Hours,Sleep,Pass{heads}", *lines]).encode()
    with NamedTemporaryFile(
        prefix="exams", suffix=".csv"
    ) as file:  # Playwright is slow to hand over a long buffer
        Path(file.name).write_bytes(content)
        chooser(page).set_input_files(file.name)
        expect(view(page, "file")).to_contain_text(f"{rows:,} rows of {Path(file.name).name}")
    view(page, "boundary").get_by_text("Hours").first.wait_for()
    return len(content)


def download(page, label, folder):
    """Presses a button, and gives the path of the file that it saves."""
    with getattr(page, "page", page).expect_download() as started:  # a frame has a page
        page.get_by_role("button", name=label).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path
