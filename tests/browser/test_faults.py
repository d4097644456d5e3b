"""Whatever goes wrong ends in a working page or a clear message."""

import pytest
from playwright.sync_api import expect

from playground.views.stage import FAILED
from tests.browser.screen import button, comes_to, drawn_whole, plays_on, type_value
from tests.browser.watched import BROKEN_SEED, SECRET

NO_WEBGL = """
const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  if (kind.includes("webgl")) throw new Error("The page must do without WebGL.");
  return getContext.call(this, kind, ...rest);
};"""
# A round of changes that ends where it began. Each waits for its scene and for a frame that draws it.
ROUND = """async () => {
  const [{ stage }, frame] = [await logisticPlayground.started, () => new Promise(requestAnimationFrame)];
  const until = async (holds) => {
    for (const limit = performance.now() + 30000; !holds(); await frame())
      if (performance.now() > limit) throw new Error(`It never came true: ${holds}`);
  };
  const change = async (make) => {
    make();
    await until(() => !stage.unanswered);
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
  const once = ["Landscape", "Scores", "Help", "Help", "Iris", "Too fast", "Reset"];
  for (const words of once) {
    await press(words);
    // A view that is hidden keeps the picture that it drew last, so each must get as far as the same one.
    await until(() => !stage.scene.span && stage.scene.ready === stage.scene.total);
    for (let at = 0; at < 4; at++) await frame();
  }
}"""


@pytest.mark.streamlit
def test_rounds_of_changes_need_no_webgl_and_leave_nothing_behind(visit):
    page = visit(scripts=[NO_WEBGL], size=(1000, 600), fresh=True, reduced_motion="reduce")
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def after_a_round():
        page.evaluate(ROUND)
        drawn_whole(page)
        tools.send("HeapProfiler.collectGarbage")
        metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
        return metrics | tools.send("Runtime.getHeapUsage")

    _, early, _, _, late = (after_a_round() for _ in range(5))  # the first sets up the charts that stay
    # Less than one for each round between the two, so that even a leak in a single kind of change shows.
    for name in ("JSEventListeners", "Nodes"):
        assert late[name] - early[name] < 3, name
    # The heap also holds compiled code, which goes on growing for a while.
    for name in ("usedSize", "backingStorageSize"):
        assert late[name] < 1.15 * early[name], name


@pytest.mark.streamlit
def test_a_fault_in_one_part_leaves_the_rest_and_its_message_stays_out_of_the_log(visit, watched):
    logged = len(watched.log)
    page = visit(f"seed={BROKEN_SEED - 1}&tab=step", watched.url, reduced_motion="reduce")
    button(page, "New sample").click()
    expect(page.get_by_text(FAILED)).to_have_count(1)
    button(page, "Play").click()
    plays_on(page)
    type_value(page, "Noise", 0.5)
    comes_to(page, "noise", "0.5")
    assert "Traceback of a RuntimeError" in watched.log[logged:]
    assert SECRET not in watched.log + page.content()
    button(page, "New sample").click()
    expect(button(page, "Lessons")).to_be_visible()
    expect(page.get_by_text(FAILED)).to_have_count(0)
