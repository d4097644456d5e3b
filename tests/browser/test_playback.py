import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.drawing import by_the_book, distance_from_line, drawn, epoch_of, passes, rests_at

PIXEL = 0.03  # in the default data's units


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_it_plays_on_opening_to_convergence_without_asking_the_server(visit):
    frames = []
    page = visit(before=lambda page: page.on("websocket", lambda ws: ws.on("framesent", frames.append)))
    passes(page, 20)
    expect(button(page, "Pause")).to_be_visible()
    frames.clear()
    page.get_by_label("Speed").select_option("4")
    rests_at(page, 300)
    expect(page.locator('[data-view="verdict"] p')).to_contain_text("Converged at epoch")
    expect(button(page, "Play")).to_be_visible()
    page.get_by_role("slider", name="Epoch", exact=True).fill("17")
    rests_at(page, 17)
    assert not frames


def test_reduced_motion_opens_paused(visit):
    page = visit(reduced_motion="reduce")
    expect(button(page, "Play")).to_be_visible()
    rests_at(page, 0)


def test_what_is_drawn_is_what_python_computes(visit):
    page = visit("epoch=3")
    for epoch in (3, 40, 300):
        page.get_by_role("slider", name="Epoch", exact=True).fill(str(epoch))
        rests_at(page, epoch)
        data, weights, loss = by_the_book(epoch)
        z = weights[0] + data.X @ weights[1:]
        assert distance_from_line(drawn(page, "Boundary"), weights).max() < PIXEL
        assert drawn(page, "Misclassified") == pytest.approx(data.X[(z >= 0) != data.y], abs=PIXEL)
        assert drawn(page, "Class 1 (test)") == pytest.approx(data.X[data.test & (data.y == 1)], abs=PIXEL)

        formula = f"p = σ({weights[0]:.2f} {weights[1]:+.2f}·x₁ {weights[2]:+.2f}·x₂)"
        shown = page.locator('[data-view="formula"]').inner_text()
        assert "".join(shown.split()) == formula.replace(" ", "").replace("-", "−")
        figures = page.locator('[data-view="figures"] b').all_inner_texts()
        right = (z >= 0) == data.y
        assert [float(text.rstrip("%")) for text in figures] == pytest.approx(
            [round(loss, 3), 100 * right[~data.test].mean(), 100 * right[data.test].mean()], rel=1.5e-3
        )

        spatial = page.evaluate(
            """() => Object.fromEntries(Object.values(
                 document.querySelector('[data-view=plane] .js-plotly-plot')._fullLayout.scene._scene.traces
               ).map(({ data }) => [data.name, [data.x, data.y, data.z].map((each) => Array.from(each))]))"""
        )
        for name in ("Score", "Class 0", "Crossing"):
            *places, heights = np.array(spatial[name])
            assert heights == pytest.approx(weights[0] + weights[1:] @ places, abs=1e-9)


def test_the_shading_is_on_the_side_of_its_class(visit):
    page = visit("epoch=300")
    _, weights, _ = by_the_book(300)
    scores = (weights[0] + drawn(page, "Shading") @ weights[1:]).reshape(8, -1)
    nearest = np.take_along_axis(scores, np.abs(scores).argmin(axis=1)[:, None], axis=1).ravel()
    assert nearest == pytest.approx([-0.3, -0.9, -1.5, -2.1, 0.3, 0.9, 1.5, 2.1], abs=0.02)
    assert np.all(np.sign(scores) == np.sign(nearest)[:, None])


def test_buttons_and_keys_move_the_playhead(visit):
    page = visit("epoch=10")
    button(page, "Step forward").click()
    rests_at(page, 11)
    button(page, "Step back").click()
    rests_at(page, 10)
    page.locator("h1").click()
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("ArrowLeft")
    rests_at(page, 19)
    page.keyboard.press("Space")
    passes(page, 25)
    page.keyboard.press("Space")
    expect(button(page, "Play")).to_be_visible()
    button(page, "Restart").click()
    rests_at(page, 0)


def test_a_click_in_the_loss_chart_moves_the_playhead(visit):
    page = visit("epoch=10")
    area = page.locator('[data-view="loss"] .lp-playhead').bounding_box()
    page.mouse.click(area["x"] + area["width"] * 2 / 3, area["y"] + 10)
    passes(page, 100)
    assert abs(epoch_of(page) - 200) <= 1


def test_a_vertical_line_is_drawn(visit):
    ends = drawn(visit("start=hand&weights=3,2,0&epoch=0"), "Boundary")
    assert ends[:, 0] == pytest.approx([-1.5, -1.5], abs=PIXEL)
    assert np.ptp(ends[:, 1]) > 10


@pytest.mark.parametrize(
    ("start", "remark"), [("start=zeros", "No line"), ("start=hand&weights=30,1,1", "The line is off screen")]
)
def test_a_line_that_cannot_be_drawn_is_explained_and_comes_back(visit, start, remark):
    page = visit(f"{start}&epoch=0")
    view = page.locator('[data-view="boundary"]')
    expect(view).to_contain_text(remark)
    assert not len(drawn(page, "Boundary"))
    page.get_by_role("slider", name="Epoch", exact=True).fill("300")
    rests_at(page, 300)
    expect(view).not_to_contain_text(remark)
    assert len(drawn(page, "Boundary")) == 2


def test_heavy_training_plays_while_it_goes_on(visit):
    page = visit("n=5000&batch=1&epochs=10000")
    passes(page, 5)
    expect(page.locator(".lp-transport")).to_contain_text("/ 10000")
    expect(page.locator(".lp-transport")).to_contain_text("trained to")


def test_the_first_screen_holds_everything(visit):
    page = visit("epoch=0")
    for name in ("sliders", "boundary", "plane", "loss", "formula", "figures", "verdict"):
        expect(page.locator(f'[data-view="{name}"]')).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("role", "name"), [("button", "New sample"), ("tab", "One step")])
def test_the_keys_are_the_players_after_a_mouse_click_elsewhere(visit, role, name):
    page = visit("epochs=10000&epoch=0", reduced_motion="reduce")
    page.get_by_role(role, name=name).click()
    page.wait_for_url(lambda url: "seed=5" in url or "tab=step" in url)
    address = page.url
    page.keyboard.press("ArrowRight")
    rests_at(page, 1)
    page.get_by_role(role, name="Restart" if role == "button" else name).click()
    page.keyboard.press("Space")
    passes(page, 30)
    assert page.url == address


def test_leaving_asks_first_only_when_own_data_would_be_lost(visit):
    page, asked = visit("source=hand"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.locator("h1").click()
    page.reload()
    assert not asked
    page.locator('[data-view="boundary"][data-epoch] .lp-chart').click()
    expect(button(page, "Undo")).to_be_enabled()
    page.reload()
    assert asked == ["beforeunload"]


def test_presenting_can_enlarge_a_view_of_the_open_tab(visit):
    page = visit("present=1&tab=scores&epoch=60")
    page.keyboard.press("5")
    expect(page.locator(".lp-plots > [data-view]")).to_have_count(1)
    expect(page.locator('.lp-plots > [data-view="roc"]')).to_have_attribute("data-epoch", "60")
