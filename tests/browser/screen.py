"""Reading and working the page as a visitor does. `page` may also be a frame."""

import re
import time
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
# Stands between the Streamlit server and the player: counts messages, holds replies back, or loses one.
LINE = """
window.line = { delay: 0, loseNext: false, mute: false, sent: 0, replies: 0, owed: 0 };
window.WebSocket = class extends WebSocket {
  send(message) {
    if (this.url.endsWith("/live")) line.sent++, (line.owed = 1);
    if (!line.mute) super.send(message);
  }
  set onmessage(hear) {
    const deliver = (event) => ((line.owed = 0), line.replies++, hear(event));
    super.onmessage = (event) => {
      if (!this.url.endsWith("/live")) hear(event);
      else if (line.loseNext) (line.loseNext = false), this.close();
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


# Waiting


def eventually(read, wanted):
    """Waits until `read()` equals `wanted`, which may be a pytest.approx."""
    deadline = time.monotonic() + PATIENCE / 1000
    while (found := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.03)
    assert found == wanted, found


def drawn_whole(page):
    """Waits until every view has been drawn once."""
    page.wait_for_function(
        "document.querySelector('[data-view]') && !document.querySelector('[data-view]:not([data-epoch])')"
    )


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


def pixel(page, name, x, y):
    """Where (x, y) of a view's chart is on the screen."""
    view(page, name).scroll_into_view_if_needed()
    return view(page, name).evaluate(
        """(box, [x, y]) => {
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
    page.get_by_label(f"Type a value for {name}", exact=True).fill(str(text))
    page.keyboard.press("Enter")


def hold(page, name, share, start=0.5):
    """Drags a slider to `share` of its track, and keeps the mouse button down."""
    page.mouse.move(*slider_place(page, name, start))
    page.mouse.down()
    page.mouse.move(*slider_place(page, name, share), steps=3)


def swipe(page, start, end, steps=10):
    """One finger, from touching down to lifting. With one step it is a tap."""
    touch = page.context.new_cdp_session(page)
    for at, (x, y) in enumerate(np.linspace(start, end, steps).tolist()):
        kind = "touchMove" if at else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touch.detach()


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
    chooser = page.get_by_label(re.compile("^(Your own|Another) file$")).and_(page.locator("input"))
    chooser.set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def upload_table(page, rows):
    """Uploads a table of about 40 bytes a row, and waits until it is drawn. Gives its size."""
    lines = (f"{at % 97 / 97:.15f},{at % 89 / 89 + at % 2 / 2:.15f},{at % 2}" for at in range(rows))
    content = "\n".join(["Hours,Sleep,Pass", *lines]).encode()
    upload(page, content, "exams.csv")
    view(page, "boundary").get_by_text("Hours").first.wait_for()
    return len(content)


def download(page, label, folder):
    """Presses a button, and gives the path of the file that it saves."""
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path
