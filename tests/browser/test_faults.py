"""Whatever goes wrong ends in a working page or a clear message."""

import pytest
from playwright.sync_api import expect

from playground.scene.scene import WORDS
from playground.views.stage import FAILED
from tests.browser.screen import LINE, at_epoch, button, comes_to, plays_on, seek, slider, type_value, view
from tests.browser.watched import BROKEN_SEED, SECRET

WEBGL = """
window.contexts = new Set();
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  if (!kind.includes("webgl")) return getContext.call(this, kind, ...rest);
  const context = window.noWebGL ? null : getContext.call(this, kind, ...rest);
  if (context) contexts.add(context);
  return context;
};"""
LOSE = "contexts.forEach((context) => context.getExtension('WEBGL_lose_context')?.loseContext())"
# A round of changes that ends where it began. Each waits for its scene and for a frame that draws it.
ROUND = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const change = async (make) => {
    const limit = performance.now() + 30000;
    make();
    while (line.owed) {
      if (performance.now() > limit) throw new Error(`No answer to ${make}`);
      await frame();
    }
    await frame();
  };
  const slide = (name, value) => change(() =>
    Object.assign(document.querySelector(`input[aria-label="${name}"]`), { value }).dispatchEvent(new Event("input")));
  const press = (words) => change(() =>
    [...document.querySelectorAll(".lp :is(button, label)")].find((each) => each.textContent.includes(words)).click());
  for (const at of [1, 2, 3]) {
    await slide("Noise", at / 4);
    await slide("Learning rate", -at / 2);
  }
  const once = ["Bend into", "Log scale", "Landscape", "Scores", "Help", "Help", "Iris", "Too fast", "Reset"];
  for (const words of once) await press(words);
}"""


def flat_views_go_on(page):
    seek(page, 1)
    before = at_epoch(page, "boundary", 1).locator(".lp-stack").inner_html()
    button(page, "Play").click()
    plays_on(page)
    button(page, "Pause").click()
    assert view(page, "boundary").locator(".lp-stack").inner_html() != before


def test_without_webgl_the_3d_view_says_so_and_the_others_go_on(visit):
    page = visit("n=40&epoch=5", scripts=["window.noWebGL = true", WEBGL])
    message = view(page, "plane").get_by_text(WORDS["noWebGL"])
    expect(message).to_be_visible()
    slider(page, "Noise").fill("0.5")
    comes_to(page, "noise", "0.5")
    flat_views_go_on(page)
    expect(message).to_be_visible()


def test_a_lost_webgl_context_comes_back_or_is_owned_up_to(visit):
    page = visit("n=40&epoch=5", scripts=[WEBGL])
    message = view(page, "plane").get_by_text(WORDS["noWebGL"])
    page.evaluate(LOSE)
    page.wait_for_function("[...contexts].some((gl) => !gl.isContextLost() && gl.canvas.isConnected)")
    seek(page, 9)
    at_epoch(page, "plane", 9)
    expect(message).to_be_hidden()
    page.evaluate(f"window.noWebGL = true, {LOSE}")
    flat_views_go_on(page)
    expect(message).to_be_visible()


@pytest.mark.streamlit
def test_rounds_of_changes_leave_nothing_behind(visit):
    page = visit(scripts=[LINE, WEBGL], size=(1000, 600), reduced_motion="reduce")
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def after_a_round():
        page.evaluate(ROUND)
        at_epoch(page, "plane", 0)
        tools.send("HeapProfiler.collectGarbage")
        metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
        return metrics | tools.send("Runtime.getHeapUsage") | {"contexts": page.evaluate("contexts.size")}

    rounds = [after_a_round() for _ in range(6)]

    def growth(name):
        """A hidden view keeps whichever picture it drew last, so counts are compared at their lowest."""
        return min(each[name] for each in rounds[4:]) - min(each[name] for each in rounds[1:3])

    assert rounds[-1]["contexts"] == rounds[1]["contexts"] > 0
    # Less than one for each round, so that even a leak in a single kind of change shows.
    assert growth("JSEventListeners") < 3
    assert growth("Nodes") < 3
    # The heap also holds compiled code, which goes on growing for a while.
    for name in ("usedSize", "backingStorageSize"):
        assert growth(name) < 0.15 * rounds[1][name]


@pytest.mark.streamlit
def test_a_fault_in_one_part_leaves_the_rest_and_its_message_stays_out_of_the_log(visit, watched):
    logged = len(watched.log)
    page = visit(f"seed={BROKEN_SEED - 1}&tab=step", watched.url, reduced_motion="reduce")
    button(page, "New sample").click()
    expect(page.get_by_text(FAILED)).to_have_count(1)
    flat_views_go_on(page)
    type_value(page, "Noise", 0.5)
    comes_to(page, "noise", "0.5")
    assert "Traceback of a RuntimeError" in watched.log[logged:]
    assert SECRET not in watched.log + page.content()
    button(page, "New sample").click()
    expect(button(page, "Lessons")).to_be_visible()
    expect(page.get_by_text(FAILED)).to_have_count(0)
