"""The tabs' and a lesson's own controls, worked in sequence, and their numbers as they stand on screen."""

import numpy as np
from playwright.sync_api import expect
from pytest import approx  # noqa: PT013
from sklearn import metrics

from tests.browser.screen import (
    TALL,
    at_epoch,
    button,
    changing,
    column,
    comes_to,
    drag,
    drawn,
    eventually,
    numbers,
    open_tab,
    pixel,
    slider,
    view,
)
from tests.browser.textbook import PLAIN, fitted, plain_data, plain_weights, sigma, with_ones

DATA, W = plain_data(), plain_weights(5)


def shows_scores(page, X, y, threshold):
    box, p = view(page, "scores"), sigma(with_ones(X) @ W)
    (cleared, alarms), (missed, caught) = metrics.confusion_matrix(y, called := p >= threshold)
    counts = box.locator(".lp-tile b")
    eventually(lambda: numbers(" ".join(counts.all_text_contents())), [caught, missed, alarms, cleared])
    ratios = metrics.accuracy_score, metrics.precision_score, metrics.recall_score, metrics.f1_score
    assert column(box, "This model") == approx([100 * ratio(y, called) for ratio in ratios], abs=0.051)
    expect(view(page, "roc")).to_contain_text(f"AUC {metrics.roc_auc_score(y, p):.3f}")


def test_scores_coefficients_and_the_landscape_in_turn(visit):
    page, best = visit(f"{PLAIN}&tab=scores&epoch=5", size=TALL), fitted(*DATA.training_rows)
    shows_scores(page, *DATA.training_rows, 0.5)
    slider(page, "Threshold").fill("0.7")
    shows_scores(page, *DATA.training_rows, 0.7)
    scores_on_line = approx([np.log(0.7 / 0.3)] * 2, abs=0.03)
    eventually(lambda: with_ones(drawn(page, "boundary", "Boundary")) @ W, scores_on_line)
    button(page, "Test").click()
    shows_scores(page, *DATA.test_rows, 0.7)

    open_tab(page, "Coefficients")
    box = at_epoch(page, "coefficients", 5)
    assert column(box, "This epoch") == approx(W, rel=1e-3)
    assert column(box, "Estimate") == approx(best, rel=1e-4)

    open_tab(page, "Landscape")
    at_epoch(page, "landscape", 5)
    assert drawn(page, "landscape", "Now").ravel() == approx(W[1:], abs=0.02)
    page.mouse.click(*pixel(page, "landscape", best[1], best[2] / 2))
    comes_to(page, "start", "hand")
    eventually(lambda: drawn(page, "landscape", "Start").ravel(), approx([best[1], best[2] / 2], abs=0.03))


def test_dragging_the_outlier_solves_its_step_and_a_reload_keeps_the_outcome(visit):
    page = visit("lesson=straight-line&step=3", reduced_motion="reduce")
    button(page, "Check").click()
    outcome = page.locator(".lp-outcome")
    expect(outcome).to_contain_text("Not yet.")
    view(page, "least-squares").locator(".scatterlayer .trace").last.locator(".point").hover(force=True)
    page.mouse.down()
    page.mouse.move(1300, 300, steps=4)
    with changing(page, "outlier"):
        page.mouse.up()
    expect(outcome).to_contain_text("Right.")
    expect(button(page, "Next")).to_be_in_viewport()
    words = outcome.text_content()
    page.reload()
    expect(outcome).to_have_text(words)


def test_a_model_is_adopted_by_a_click_a_drag_and_the_keyboard(visit):
    page = visit("tab=choose&n=80&noise=1.6&epoch=5")
    card = view(page, "validation")
    expect(card).to_contain_text("Lowest")
    page.mouse.click(*pixel(page, "validation", -1, 0.1))
    comes_to(page, "l2", "0.1")
    drag(page, pixel(page, "paths", -1, 0), pixel(page, "paths", 0, 0))
    comes_to(page, "l2", "1")
    eventually(lambda: drawn(page, "validation", "In use")[:, 0], approx([0, 0], abs=0.01))

    button(page, "L1").press("Enter")
    view(page, "paths").get_by_role("slider", name="L1 penalty").press("End")
    expect(view(page, "paths")).to_contain_text("2 of 2 exactly 0")
    expect(view(page, "formula").locator(".lp-zero")).to_have_count(2)
    button(page, "Use it").press("Enter")
    expect(button(page, "Use it")).to_have_count(0)
    expect(view(page, "paths")).not_to_contain_text("2 of 2")
