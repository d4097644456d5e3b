"""Whatever goes wrong ends in a working page or a clear message."""

from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from playground.page.channel import FAILED
from playground.views.scene import WORDS
from tests.browser.driver import HEAVIEST, Server, formula_at, plays_on, slider_place, until, upload_table
from tests.browser.watched import BROKEN_SEED, SECRET

# Stands between the live channel and the player: counts replies, and holds them back or loses one.
LINE = """
window.line = { delay: 0, loseNext: false, replies: 0, owed: 0 };
window.WebSocket = class extends WebSocket {
  send(message) {
    if (this.url.endsWith("/live") && message.includes('"seq"')) line.owed = 1;
    super.send(message);
  }
  set onmessage(hear) {
    const deliver = (event) => ((line.owed = 0), line.replies++, hear(event));
    super.onmessage = (event) => {
      if (line.loseNext) (line.loseNext = false), this.close();
      else if (line.delay) setTimeout(deliver, line.delay, event);
      else deliver(event);
    };
  }
};"""
WEBGL = """
window.contexts = new Set();
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  if (!kind.includes("webgl")) return getContext.call(this, kind, ...rest);
  const context = window.noWebGL ? null : getContext.call(this, kind, ...rest);
  if (context) contexts.add(context);
  return context;
};"""
POINTS = """() => [...document.querySelectorAll("[data-view=boundary] .js-plotly-plot")]
  .flatMap((plot) => plot.data.filter((trace) => /^Class \\d/.test(trace.name)))
  .flatMap((trace) => [...trace.x].map((x, at) => [trace.name, x, trace.y[at]]))
  .filter(([, x]) => Number.isFinite(x)).sort()"""


def running(*scripts):
    return lambda page: [page.add_init_script(script) for script in scripts]


def setting(page, name):
    return parse_qs(urlsplit(page.evaluate("location.href")).query)[name][0]


def comes_to(page, name, value):
    page.wait_for_function(
        "([name, value]) => new URLSearchParams(location.search).get(name) === value", arg=[name, value]
    )


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def place_point(page, across, up):
    box = page.locator("[data-view=boundary] .lp-chart").bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + up * box["height"])


def has_points(page, count):
    page.wait_for_function(f"({POINTS})().length === {count}")
    return page.evaluate(POINTS)


def go_offline(server, *pages):
    server.stop()
    for page in pages:
        page.get_by_text(WORDS["offline"]).wait_for()
        # Streamlit's own dialog, which covers the page until it is closed.
        page.get_by_role("dialog").get_by_role("button", name="Close").click()


def come_back(server, *pages):
    server.start()
    for page in pages:
        page.get_by_text(WORDS["offline"]).wait_for(state="detached", timeout=90_000)


def test_playback_outlasts_a_restart_and_the_settings_come_back(visit):
    with Server() as server:
        page = visit("epochs=200&epoch=10", url=server.url)
        slider(page, "Noise").fill("0.4")
        comes_to(page, "noise", "0.4")
        page.get_by_role("combobox", name="Speed").select_option("0.25")
        page.get_by_role("button", name="Play", exact=True).click()
        go_offline(server, page)
        plays_on(page)
        slider(page, "Epoch").fill("150")
        slider(page, "Learning rate").fill("-1")
        come_back(server, page)

        comes_to(page, "lr", "0.1")
        assert (setting(page, "noise"), setting(page, "epochs")) == ("0.4", "200")
        undisturbed = formula_at(visit("epochs=200&noise=0.4&lr=0.1&epoch=150"), 150)
        until(lambda: formula_at(page, 150) == undisturbed)
        seed = int(setting(page, "seed"))
        page.get_by_role("button", name="New sample").click()
        comes_to(page, "seed", str(seed + 1))
        assert "Traceback" not in server.log


def test_a_restart_gives_back_placed_points_and_owns_up_to_a_lost_upload(visit):
    with Server() as server:
        by_hand, uploader = (
            visit(query, server.url, reduced_motion="reduce") for query in ("source=hand", "")
        )
        for across in (0.3, 0.5, 0.7):
            place_point(by_hand, across, 0.4)
        placed = has_points(by_hand, 3)
        upload_table(uploader, 50)
        comes_to(uploader, "source", "upload")
        go_offline(server, by_hand, uploader)
        place_point(by_hand, 0.5, 0.7)
        slider(uploader, "Learning rate").fill("-1")
        come_back(server, by_hand, uploader)

        after = has_points(by_hand, 4)
        assert all(point in after for point in placed)
        expect(by_hand.get_by_text("do not travel in a link")).to_have_count(0)
        comes_to(uploader, "lr", "0.1")
        # Opening Share reruns the page, so the notice is not one left over from before the change.
        uploader.get_by_role("button", name="Share").click()
        uploader.locator("[data-panel=share]").wait_for()
        expect(uploader.get_by_text("The uploaded data is not here")).to_be_visible()
        assert "Traceback" not in server.log


def test_a_point_whose_answer_is_lost_is_placed_once(visit):
    page = visit("source=hand", before=running(LINE))
    place_point(page, 0.3, 0.3)
    has_points(page, 1)
    page.evaluate("line.loseNext = true")
    place_point(page, 0.6, 0.6)
    page.wait_for_function(f"!line.loseNext && !line.owed && ({POINTS})().length > 1")
    assert len(page.evaluate(POINTS)) == 2


def test_late_replies_never_move_the_thumb_back_and_the_last_value_wins(visit):
    page = visit("epoch=100", before=running(LINE))
    page.evaluate("line.delay = 300")
    noise = slider(page, "Noise")
    page.mouse.move(*slider_place(page, "Noise", 0.1))
    page.mouse.down()
    noise.evaluate(
        "input => { window.seen = []; (function look() { seen.push(+input.value); requestAnimationFrame(look); })(); }"
    )
    for stretch in np.linspace(0.15, 0.9, 16).reshape(4, 4):
        # Each stretch waits for a reply, which by then is about a place that the thumb has left.
        replies = page.evaluate("line.replies")
        for share in stretch:
            page.mouse.move(*slider_place(page, "Noise", share))
        if stretch[-1] < 0.85:
            page.wait_for_function(f"line.replies > {replies}")
    page.mouse.up()
    last = noise.input_value()
    comes_to(page, "noise", last)
    page.wait_for_function("!line.owed")

    seen = page.evaluate("seen")
    assert seen == sorted(seen)
    assert seen[0] < 0.3 < 1.7 < seen[-1] == float(last)
    undisturbed = formula_at(visit(f"noise={last}&epoch=100"), 100)
    until(lambda: formula_at(page, 100) == undisturbed)


def flat_views_go_on(page):
    slider(page, "Epoch").fill("1")
    page.wait_for_selector('[data-view=boundary][data-epoch="1"]')
    before = page.locator("[data-view=boundary] .lp-stack").inner_html()
    page.get_by_role("button", name="Play", exact=True).click()
    plays_on(page)
    plays_on(page, "loss")
    assert page.locator("[data-view=boundary] .lp-stack").inner_html() != before


def test_without_webgl_the_3d_view_says_so_and_the_others_go_on(visit):
    page = visit(before=running("window.noWebGL = true", WEBGL))
    message = page.locator("[data-view=plane]").get_by_text(WORDS["noWebGL"])
    expect(message).to_be_visible()
    slider(page, "Noise").fill("0.5")
    comes_to(page, "noise", "0.5")
    flat_views_go_on(page)
    expect(message).to_be_visible()


@pytest.mark.parametrize("for_good", [False, True])
def test_a_lost_webgl_context_comes_back_or_is_owned_up_to(visit, for_good):
    page = visit("epoch=5", before=running(WEBGL))
    page.wait_for_selector("[data-view=plane][data-epoch='5']")
    page.evaluate(
        """(forGood) => {
          window.noWebGL = forGood;
          for (const context of contexts) context.getExtension("WEBGL_lose_context").loseContext();
        }""",
        for_good,
    )
    flat_views_go_on(page)
    message = page.locator("[data-view=plane]").get_by_text(WORDS["noWebGL"])
    if for_good:
        expect(message).to_be_visible()
    else:
        page.wait_for_function("[...contexts].some((gl) => !gl.isContextLost() && gl.canvas.isConnected)")
        expect(message).to_be_hidden()
        page.get_by_role("button", name="Restart").click()
        plays_on(page, "plane")


# A round of 50 changes that ends where it began. Each waits for its scene and for a frame that draws it.
ROUND = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const named = (selector, words) =>
    [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(words));
  const change = async (make, shown = () => true) => {
    const [before, limit] = [line.replies, performance.now() + 60000];
    make();
    while (line.replies === before || !shown() || document.querySelector("[data-test-script-state=running]")) {
      if (performance.now() > limit) throw new Error(`No answer to ${make}`);
      await frame();
    }
    await frame();
  };
  const slide = (name, value) => change(() => {
    const input = document.querySelector(`input[aria-label="${name}"]`);
    input.value = value;
    input.dispatchEvent(new Event("input"));
  });
  const press = (selector, words, shown) => change(() => named(selector, words).click(), shown);
  for (let at = 1; at <= 20; at++) {
    await slide("Noise", at / 21);
    await slide("Learning rate", -at / 10);
  }
  for (const words of ["Bend into", "Log scale", "Bend into", "Log scale"]) await press(".lp label", words);
  // Streamlit drops a click on a tab if its answer to the last one lands in the same instant.
  const inTab = (words) => () => named("[role=tabpanel]", words);
  await press("[role=tab]", "Loss landscape", inTab("Weights by epoch"));
  await press("[role=tab]", "Scores", inTab("ROC curve"));
  for (const words of ["New sample", "Too fast", "Textbook"]) await press("button", words);
  await press("button", "Reset", inTab("tells two classes apart"));
}"""


def test_500_changes_leave_nothing_behind(visit):
    page = visit(before=running(LINE, WEBGL), size=(1000, 700), reduced_motion="reduce")
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def after_a_round():
        page.evaluate(ROUND)
        page.wait_for_selector("[data-view=plane][data-epoch='0']")
        tools.send("HeapProfiler.collectGarbage")
        metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
        heap = tools.send("Runtime.getHeapUsage")
        return metrics | heap | {"contexts": page.evaluate("contexts.size")}

    rounds = [after_a_round() for _ in range(13)]
    before, now = rounds[2], rounds[-1]
    assert now["contexts"] == before["contexts"] > 0
    # Less than one for each round, so that even a leak in a single kind of change shows.
    assert now["JSEventListeners"] - before["JSEventListeners"] < 10
    # A hidden view keeps whichever picture it drew last, so the count of nodes is compared at its lowest.
    nodes = [each["Nodes"] for each in rounds]
    assert min(nodes[-5:]) - min(nodes[:3]) < 6
    # The heap also holds compiled code, which goes on growing for a while.
    assert now["usedSize"] < 1.15 * before["usedSize"]
    assert now["backingStorageSize"] < 1.15 * before["backingStorageSize"]


@pytest.mark.parametrize("how", ["a setting changes", "the visitor leaves"])
def test_heavy_training_is_dropped(visit, watched, how):
    page = visit(HEAVIEST, url=watched.url, reduced_motion="reduce")
    until(lambda: max(watched.look()["training"], default=0) > 3)
    assert watched.look()["heavy runs"] == 1
    if how == "a setting changes":
        page.get_by_role("button", name="Reset").click()
        comes_to(page, "batch", "full")
    else:
        page.close()
    # Left alone, the run would go on for minutes.
    until(lambda: not watched.look()["heavy runs"], seconds=30)
    assert not watched.look()["training"]


def test_a_scene_that_cannot_be_built_is_reported_once_and_the_page_recovers(visit, watched):
    logged = len(watched.log)
    page = visit(f"seed={BROKEN_SEED - 1}", url=watched.url)
    page.get_by_role("button", name="New sample").click()
    page.get_by_role("alert").get_by_text(FAILED).wait_for()
    flat_views_go_on(page)
    assert watched.log[logged:].count("Traceback") == 1
    assert SECRET not in watched.log
    page.get_by_role("button", name="New sample").click()
    comes_to(page, "seed", str(BROKEN_SEED + 1))
    expect(page.get_by_text(FAILED)).to_have_count(0)
