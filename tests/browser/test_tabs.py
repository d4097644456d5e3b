"""The five tabs, the optimizers' controls, the start by hand and pinned runs, against plain NumPy."""

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx  # noqa: PT013
from sklearn import metrics

from playground import generate
from tests.browser.screen import (
    TALL,
    at_epoch,
    choose,
    column,
    descended,
    eventually,
    fitted,
    numbers,
    pixel,
    sigma,
    standardised,
    traces,
    view,
    with_ones,
)

QUERY = "n=60&seed=4&noise=1.5&test=0.2&start=zeros&lr=0.5&epochs=50"
DATA = generate(n=60, noise=1.5, seed=4, test=0.2)
X, Y = DATA.training_rows
W = descended(X, Y, 5)


@pytest.fixture
def tab(visit):
    return lambda name, more="": visit(f"{QUERY}&epoch=5&tab={name}&{more}", size=TALL)


def bold(box):
    return [numbers(text)[0] for text in box.locator(".lp-body b").all_text_contents()]


def test_one_point_is_picked_by_click_or_keyboard_and_worked_through(tab):
    page = tab("point")
    box = at_epoch(page, "point", 5)

    def worked(row):
        z = with_ones(DATA.X)[row] @ W
        p, y = sigma(z), DATA.y[row]
        return approx([z, p, -np.log(p if y else 1 - p), *[y - p] * (not DATA.test[row])], abs=6e-5)

    row = np.flatnonzero(~DATA.test)[X[:, 0].argmax()]
    page.mouse.click(*pixel(page, "boundary", *DATA.X[row]))
    eventually(lambda: bold(box), worked(row))
    miss = DATA.y[row] - sigma(with_ones(DATA.X)[row] @ W)
    u = standardised(X)[X[:, 0].argmax(), 0]
    assert column(box, "u₁") == approx([u, miss * u], rel=1e-4)
    eventually(lambda: np.ravel(traces(page, "boundary", "Picked point")).tolist(), approx(DATA.X[row]))

    held_out = np.flatnonzero(DATA.test)[0]
    box.get_by_label("Point").fill(str(DATA.ids[held_out]))
    page.keyboard.press("Enter")
    expect(box).to_contain_text("it is a test point")
    assert bold(box) == worked(held_out)


@pytest.mark.parametrize(
    ("optimizer", "standardize"), [("gd", 1), ("gd", 0), ("momentum", 1), ("adam", 0), ("newton", 1)]
)
def test_one_step_can_be_followed_with_a_calculator(visit, optimizer, standardize):
    page = visit(
        f"{QUERY}&epoch=1&tab=step&l2=0.1&optimizer={optimizer}&standardize={standardize}", size=TALL
    )
    box = at_epoch(page, "step", 1)
    old, slope, new = (np.array(column(box, name)) for name in ("Old W", "Gradient", "New W"))
    U = with_ones(standardised(X) if standardize else X)
    assert slope == approx(U.T @ (sigma(U @ old) - Y) / len(Y) + 0.1 * old * [0, 1, 1], abs=1e-6)
    if optimizer == "momentum":
        step = 0.5 * (0.9 * np.array(column(box, "Old v")) + slope)
    elif optimizer == "adam":
        expect(box).to_contain_text("t = 2")
        m = (0.9 * np.array(column(box, "Old m")) + 0.1 * slope) / (1 - 0.9**2)
        v = (0.999 * np.array(column(box, "Old v")) + 0.001 * slope**2) / (1 - 0.999**2)
        step = 0.5 * m / (np.sqrt(v) + 1e-8)
    elif optimizer == "newton":
        expect(box).to_contain_text("Here t = 1.")
        step = np.linalg.solve([column(box, f"H, column {at}") for at in range(3)], slope)
    else:
        step = 0.5 * slope
    assert new == approx(old - step, abs=2e-6)
    page.get_by_role("button", name="Step forward").click()
    assert column(at_epoch(page, "step", 2), "Old W") == approx(new)


def test_one_step_names_the_points_of_a_small_batch(tab):
    box = at_epoch(tab("step", "batch=3"), "step", 5)
    steps, epoch, *ids = numbers(box.locator("p").first.text_content().partition(".")[0])
    assert (steps, epoch, len(ids)) == (len(Y) / 3, 5, 3)
    batch = np.isin(DATA.ids[~DATA.test], ids)
    U = with_ones(standardised(X))[batch]
    assert column(box, "Gradient") == approx(U.T @ (sigma(U @ column(box, "Old W")) - Y[batch]) / 3, abs=1e-6)


def test_landscape_draws_the_path_and_a_click_sets_the_start(tab):
    page = tab("landscape")
    box, best = at_epoch(page, "landscape", 5), fitted(X, Y)
    assert np.ravel(traces(page, "landscape", "Now")) == approx(W[1:])
    assert np.ravel(traces(page, "landscape", "Best possible")) == approx(best[1:], abs=1e-6)
    expect(box).to_contain_text(f"w₀ is held at {best[0]:.2f}".replace("-", "−"))

    box.get_by_label("Up").select_option("1")
    eventually(lambda: np.ravel(traces(page, "landscape", "Now")).tolist(), approx(W[[2, 1]]))
    page.mouse.click(*pixel(page, "landscape", best[2] / 2, best[1]))
    start = approx([best[2] / 2, best[1]], abs=0.02)
    eventually(lambda: np.ravel(traces(page, "landscape", "Start")).tolist(), start)
    expect(page.get_by_role("slider", name="Start w₁")).to_be_visible()


def test_scores_follow_the_threshold_and_the_split(tab):
    page = tab("scores")
    box = at_epoch(page, "scores", 5)

    def check(X, y, threshold):
        p = sigma(with_ones(X) @ W)
        called = p >= threshold
        (cleared, alarms), (missed, caught) = metrics.confusion_matrix(y, called)
        eventually(lambda: bold(box), [caught, missed, alarms, cleared])
        ratios = metrics.accuracy_score, metrics.precision_score, metrics.recall_score, metrics.f1_score
        assert column(box, "This model") == approx([100 * ratio(y, called) for ratio in ratios], abs=0.051)
        expect(view(page, "roc")).to_contain_text(f"AUC {metrics.roc_auc_score(y, p):.3f}")

    check(X, Y, 0.5)
    assert column(box, "Always Class 0") == approx([100 * (1 - Y.mean()), np.nan, 0, 0], nan_ok=True)
    box.get_by_role("slider", name="Threshold").fill("0.7")
    check(X, Y, 0.7)

    def scores_on_the_line():
        return (with_ones(np.transpose(traces(page, "boundary", "Boundary")[0])) @ W).tolist()

    eventually(scores_on_the_line, approx([np.log(0.7 / 0.3)] * 2))
    box.get_by_role("button", name="Test").click()
    check(*DATA.test_rows, 0.7)


def test_coefficients_stand_beside_scikit_learns_with_their_odds(tab):
    box = at_epoch(tab("coefficients"), "coefficients", 5)
    assert column(box, "At the playhead") == approx(W, rel=1e-4)
    assert column(box, "Best possible") == approx(fitted(X, Y), rel=1e-4)
    assert column(box, "scikit-learn") == approx(fitted(X, Y), rel=1e-4)
    assert bold(box) == approx(np.exp(fitted(X, Y)), rel=1e-3)


def test_controls_that_an_optimizer_ignores_are_disabled(tab):
    page = tab("guide")
    for name in ("More training settings", "Model"):
        page.get_by_test_id("stSidebar").get_by_text(name, exact=True).click()
    sliders = [
        page.get_by_role("slider", name=name) for name in ("Learning rate", "Batch size", "L2 penalty")
    ]
    for optimizer, enabled in (
        ("Newton's method", [False, False, True]),
        ("Perceptron rule", [True, True, False]),
    ):
        choose(page, "Optimizer", optimizer)
        eventually(lambda: [slider.is_enabled() for slider in sliders], enabled)


def test_a_start_by_hand_is_scored_against_the_optimum(tab):
    page = tab("guide", "start=hand&weights=0,0,0")
    for at, value in enumerate(start := (0.5, -1, 2)):
        page.get_by_role("slider", name="Start w" + "₀₁₂"[at]).fill(str(value))
    loss, lowest = (metrics.log_loss(Y, sigma(with_ones(X) @ each)) for each in (start, fitted(X, Y)))
    eventually(lambda: bold(view(page, "by-hand")), approx([loss, loss - lowest], abs=6e-4))
    expect(at_epoch(page, "formula", 0)).to_contain_text("0.50 − 1.00·x₁ + 2.00·x₂")


def test_a_pinned_run_keeps_its_rate_and_follows_the_data(tab):
    page = tab("guide")
    page.get_by_text("Compare runs").click()
    page.get_by_role("button", name="Pin this run").click()
    expect(view(page, "loss")).to_contain_text("same as the live run")
    page.get_by_role("slider", name="Learning rate").fill("-1")
    page.get_by_role("slider", name="Noise").fill("0.5")
    calmer, y = generate(n=60, noise=0.5, seed=4, test=0.2).training_rows
    live, pinned = (
        metrics.log_loss(y, sigma(with_ones(calmer) @ descended(calmer, y, 5, rate))) for rate in (0.1, 0.5)
    )
    expect(view(page, "loss")).to_contain_text(f"Train {live:.3f}")
    expect(view(page, "loss")).to_contain_text(f"Pinned, rate 0.5: {pinned:.3f}")
    page.get_by_role("button", name="Unpin 1").click()
    expect(view(page, "loss")).not_to_contain_text("Pinned")
