"""Each gesture in the decision boundary, made with a real pointer, finger or key."""

import numpy as np
import pytest
from playwright.sync_api import expect

from playground import generate
from tests.browser.screen import (
    LINE,
    PHONE,
    address,
    at_epoch,
    button,
    centre,
    changing,
    comes_to,
    drag,
    drawn,
    drawn_whole,
    eventually,
    frames,
    numbers,
    passes,
    pixel,
    plays_on,
    seek,
    swipe,
    view,
)
from tests.browser.textbook import descended, distance_from_line, fitted, sigma, with_ones

DATA = generate(n=60, noise=1.5, seed=4, test=0)
X, Y = DATA.X, DATA.y
QUERY = "n=60&noise=1.5&test=0&start=zeros&tab=step&epoch=20"  # a tab without 3-D, which is slow to open
W = descended(X, Y, 20)
FAR = int(np.argmax(distance_from_line(X, W)))  # a point that nothing else is near
NEAR = 0.06  # two pixels or so


def handle(page, name):
    return view(page, "boundary").get_by_role("application", name=name)


def at(page, place):
    return np.array(pixel(page, "boundary", *place))


def place_at(page, spot):
    origin = at(page, (0, 0))
    return (spot - origin) / (at(page, (1, 1)) - origin)


def linked(page, name):
    eventually(lambda: name in address(page), True)
    frames(page, 2)
    return np.array(address(page)[name].replace(":", ",").split(","), dtype=float)


def tip(page):
    return numbers(view(page, "boundary").locator(".lp-hover").inner_text())


def test_the_line_slides_by_its_middle_and_descent_runs_from_there(visit):
    page = visit(QUERY + "&threshold=0.7")
    start = centre(handle(page, "Middle"))
    page.mouse.move(*start)
    expect(view(page, "boundary").locator(".lp-chart")).to_have_css("cursor", "grab")
    drag(page, start, start + np.array([10, 50]), release=False)
    wanted = np.append(np.log(0.7 / 0.3) - W[1:] @ place_at(page, start + np.array([10, 50])), W[1:])
    z = with_ones(X) @ wanted
    eventually(lambda: numbers(view(page, "formula").inner_text()), pytest.approx(wanted, abs=0.02))
    loss = numbers(at_epoch(page, "figures", 0).inner_text())[0]
    assert loss == pytest.approx(np.mean(np.logaddexp(0, z) - Y * z), abs=0.005)
    page.mouse.up()
    passes(page, 3)
    assert linked(page, "weights") == pytest.approx(wanted, abs=0.02)


def test_the_line_turns_by_either_end_and_keeps_the_length_of_w(visit):
    page = visit(QUERY, reduced_motion="reduce")
    for end, turn in (("One end", (20, 70)), ("The other end", (-20, 90))):
        pivot, start = centre(handle(page, "Middle")), centre(handle(page, end))
        with changing(page, "weights"):
            drag(page, start, start + turn)
        weights = linked(page, "weights")
        through = np.array([place_at(page, pivot), place_at(page, start + turn)])
        assert distance_from_line(through, weights).max() < NEAR
        assert np.hypot(*weights[1:] * X.std(axis=0)) == pytest.approx(
            np.hypot(*W[1:] * X.std(axis=0)), rel=1e-5
        )
        assert weights[1:] @ W[1:] > 0  # the classes keep their sides
        eventually(
            lambda w=weights: distance_from_line(drawn(page, "boundary", "Boundary"), w).max() < NEAR, True
        )


def test_a_point_is_picked_by_a_click_and_moved_by_a_drag(visit):
    page = visit(QUERY)
    start, target = at(page, X[FAR]), X[FAR] / 2
    drag(page, start, start + np.array([2, 1]))
    comes_to(page, "point", str(FAR + 1))
    assert "moved" not in address(page)
    expect(button(page, "Undo")).to_have_count(0)
    drag(page, start, at(page, target))
    assert linked(page, "moved") == pytest.approx([FAR + 1, *(target - X[FAR])], abs=NEAR)
    moved = X.copy()
    moved[FAR] += linked(page, "moved")[1:]
    assert descended(moved, Y, 20) != pytest.approx(W, abs=0.006)
    eventually(
        lambda: numbers(view(page, "formula").inner_text()), pytest.approx(descended(moved, Y, 20), abs=0.006)
    )
    button(page, "Undo").click()
    comes_to(page, "moved", None)


def test_hovering_gives_p_at_the_playhead_and_asks_nothing_of_python(visit):
    page = visit(QUERY, scripts=[LINE])
    sent = page.evaluate("line.sent")
    page.mouse.move(*at(page, X[FAR]), steps=3)
    for epoch in (20, 2):
        seek(page, epoch)
        z = with_ones(X)[FAR] @ descended(X, Y, epoch)
        eventually(lambda: tip(page), pytest.approx([FAR + 1, Y[FAR], *X[FAR], z, sigma(z)], abs=0.006))
    spot = (at(page, X.min(axis=0)) + np.array([-6, 6])).round()
    page.mouse.move(*spot)
    eventually(
        lambda: tip(page)[0], pytest.approx(sigma(descended(X, Y, 2) @ [1, *place_at(page, spot)]), abs=0.002)
    )
    assert page.evaluate("line.sent") == sent
    page.mouse.move(0, 0)
    expect(view(page, "boundary").locator(".lp-hover")).to_be_hidden()


def test_a_curve_has_no_handles_and_hovers_truly(visit):
    page = visit(QUERY + "&degree=2")
    expect(handle(page, "line")).to_have_count(0)
    u, v = ((X - X.mean(axis=0)) / X.std(axis=0)).T
    terms, weights = np.column_stack([u**0, u, v, u * u, u * v, v * v]), np.zeros(6)
    for _ in range(20):
        weights -= 0.5 * terms.T @ (sigma(terms @ weights) - Y) / len(Y)
    page.mouse.move(*at(page, X[FAR]))
    eventually(lambda: tip(page)[4], pytest.approx(terms[FAR] @ weights, abs=0.006))


def test_the_case_is_dropped_typed_and_dragged_before_all_else(visit):
    page = visit(QUERY)

    def shows(case):
        chains = [[z, sigma(z)] for z in (W @ [1, *case], fitted(X, Y) @ [1, *case])]
        readout = view(page, "boundary").locator(".lp-case")
        # The best fit's interval follows these, and tests/views/test_coefficients.py checks it.
        eventually(
            lambda: numbers(readout.inner_text())[:6], pytest.approx([*case, *np.ravel(chains)], abs=0.006)
        )

    corner = at(page, X.min(axis=0)) + np.array([-6, 6])
    clicked = place_at(page, corner)
    page.mouse.click(*corner)
    assert linked(page, "case") == pytest.approx(clicked, abs=NEAR)
    shows(linked(page, "case"))
    middle = place_at(page, centre(handle(page, "Middle"))).round(2)
    for name, value in zip(("? x₁", "? x₂"), middle, strict=True):
        page.get_by_role("textbox", name=name).fill(str(value))
        page.keyboard.press("Enter")
    shows(middle)
    drag(page, at(page, middle), at(page, (1, 2)))
    eventually(lambda: linked(page, "case").tolist(), pytest.approx([1, 2], abs=NEAR))
    shows(linked(page, "case"))
    assert "weights" not in address(page)


def test_a_handle_comes_before_a_point_and_a_point_before_the_line(visit, host):
    page = visit(QUERY, reduced_motion="reduce")
    middle, end = (centre(handle(page, name)) for name in ("Middle", "One end"))
    spots = {"moved": (middle + end) / 2, "weights": middle}
    moves = [
        ":".join(map(str, [row + 1, *(place_at(page, spot) - X[row])]))
        for row, spot in enumerate(spots.values())
    ]
    line = ",".join(map(str, W))
    page.goto(f"{host.url}?{QUERY}&epoch=0&start=hand&weights={line}&moved={'~'.join(moves)}")
    drawn_whole(page)
    for name, spot in spots.items():
        before = address(page)
        drag(page, spot, spot + np.array([0, 30]))
        eventually(lambda was=before: [key for key in spots if address(page)[key] != was[key]], [name])


def test_while_placing_points_a_click_on_a_handle_places_one(visit):
    page = visit("n=20&noise=0.2&separation=3&tab=step&epoch=0", reduced_motion="reduce")
    button(page, "Place points").click()
    expect(button(page, "Clear")).to_be_visible()
    seek(page, 300)
    at_epoch(page, "boundary", 300)
    place = place_at(page, spot := centre(handle(page, "Middle")))
    page.mouse.click(*spot)
    eventually(lambda: np.abs(drawn(page, "boundary", "Class 1") - place).max(axis=1).min() < NEAR, True)
    assert "weights" not in address(page)


def test_the_keyboard_moves_the_line_the_case_and_the_picked_point(visit):
    page = visit(f"{QUERY}&point={FAR + 1}&case=1,2")
    step = place_at(page, at(page, (0, 0)) + np.array([20, -20]))

    def press(name, *keys):
        handle(page, name).focus()
        for key in keys:
            page.keyboard.press(key)

    middle = place_at(page, centre(handle(page, "Middle")))
    press("Middle", "Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowRight")
    eventually(
        lambda: linked(page, "weights").tolist(),
        pytest.approx([-W[1:] @ (middle + step * (1, 2)), *W[1:]], abs=0.01),
    )
    press("? case", "Shift+ArrowLeft")
    eventually(lambda: linked(page, "case").tolist(), pytest.approx([1 - step[0], 2], abs=0.01))
    press(f"Point {FAR + 1}", "Shift+ArrowRight")
    assert linked(page, "moved") == pytest.approx([FAR + 1, step[0], 0], abs=0.01)
    at_epoch(page, "boundary", 0)
    page.keyboard.press("Space")
    plays_on(page)


def test_a_finger_drags_and_can_still_scroll_from_a_point(visit):
    counts = "window.scrolls = 0; addEventListener('pointercancel', () => scrolls++, true)"
    page = visit(QUERY.replace("step", "guide"), scripts=[counts], reduced_motion="reduce", **PHONE)
    start = at(page, X[FAR])
    swipe(page, start, start + np.array([0, 40]), steps=3)
    eventually(lambda: page.evaluate("scrolls"), 1)  # the browser has taken the finger, to scroll with it
    start = centre(handle(page, "Middle"))
    swipe(page, start, start + np.array([0, 40]))
    assert distance_from_line(place_at(page, start + np.array([0, 40]))[None], linked(page, "weights")) < NEAR
    assert "moved" not in address(page)
    start = at(page, X[FAR])
    shift = np.array([-60 * np.sign(X[FAR, 0]), 0])
    wanted = place_at(page, start + shift) - X[FAR]
    swipe(page, start, start + shift)
    assert linked(page, "moved") == pytest.approx([FAR + 1, *wanted], abs=NEAR)
    button(page, "Undo").tap()
    comes_to(page, "moved", None)
    start = at(page, X[FAR])
    # A finger that rests first takes the point, whichever way it then goes.
    swipe(page, start, start + np.array([0, 30 * np.sign(X[FAR, 1])]), steps=2, rest=0.35)
    assert linked(page, "moved")[:2] == pytest.approx([FAR + 1, 0], abs=NEAR)
    assert page.evaluate("scrolls") == 1


def test_the_line_is_dragged_in_a_lesson(visit):
    page = visit("lesson=likelihood")
    start = centre(view(page, "few-points").get_by_role("application", name="Middle"))
    drag(page, start, pixel(page, "few-points", *(place := drawn(page, "few-points", "Class 1")[0])))
    eventually(lambda: distance_from_line(place[None], linked(page, "weights"))[0] < NEAR, True)


def test_the_line_is_dragged_with_one_feature(visit):
    page = visit("source=cancer&columns=0&start=hand&weights=-30,1.5&tab=step&epoch=0")
    drag(page, centre(handle(page, "line")), at(page, (14, 0.8)))
    eventually(lambda: linked(page, "weights").tolist(), pytest.approx([-21, 1.5], abs=0.15))
