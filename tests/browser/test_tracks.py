"""The player's own tracks.js, readout.js and wire.js, given what the real Packer sends, against NumPy."""

import re

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx  # noqa: PT013
from scipy.special import logsumexp, softmax

from playground.assets import PLAYER
from playground.scene.readout import choose, say
from playground.scene.scene import Command, Scene
from playground.scene.tracks import (
    creases,
    disagreeing,
    grid,
    highest,
    log_odds,
    mix,
    of_point,
    pointer,
    polynomial,
    product,
    rows,
    written,
)
from playground.scene.view import Layer, View
from playground.scene.wire import BLOCK, Packer
from tests.browser.screen import numbers
from tests.browser.textbook import sigma

RANDOM = np.random.default_rng(0)
W, BASIS, LABELS = RANDOM.normal(size=(40, 3)), RANDOM.normal(size=(12, 3)), RANDOM.random(12) < 0.5
TALL = RANDOM.normal(size=(120, 3))
PLACES = np.arange(12.0)
BY_CLASS, CUTS = RANDOM.normal(size=(40, 3, 4)), RANDOM.uniform(1, 3, 40)
SCORES = product(BASIS, rows(BY_CLASS), columns=4)
# At the corners of a frame 4 wide, class 0 scores 0 and class 1 scores x − the cut.
CORNER_SCORES = rows(np.subtract.outer([0, 4, 0, 4], CUTS).T[..., None] * [0, 1])
# Each track, and its value at a whole epoch.
TRACKS = {
    "rows": (rows(W), lambda at: W[at]),
    "late": (rows(W[10:20], first=10), lambda at: W[np.clip(at, 10, 19)]),
    "lagging": (rows(W, lag=3), lambda at: W[max(at - 3, 0)]),
    "product": (product(BASIS, rows(W)), lambda at: BASIS @ W[at]),
    "by columns": (product(TALL, rows(W)), lambda at: TALL @ W[at]),
    "its basis": (product(TALL, rows(W)).args["basis"], lambda at: TALL.ravel()),
    "a row of it": (of_point(TALL), lambda at: TALL[5]),
    "link": (product(BASIS, rows(W), "sigmoid"), lambda at: sigma(BASIS @ W[at])),
    "saturated": (product(1e4 * np.eye(3), rows(np.sign(W)), "sigmoid"), lambda at: 1.0 * (W[at] > 0)),
    "mix": (
        mix([1, 2, 3], ([2, 0, -1], rows(W)), ([0, 5, 5], rows(W**2))),
        lambda at: [1, 2, 3] + [2, 0, -1] * W[at] + [0, 5, 5] * W[at] ** 2,
    ),
    "disagreeing": (
        disagreeing(PLACES, product(BASIS, rows(W)), 0.4, LABELS),
        lambda at: PLACES[(BASIS @ W[at] >= 0.4) != LABELS],
    ),
    "at the level": (disagreeing([7, 8], rows([[0.5, 0.5]]), 0.5, [1, 0]), lambda at: [8]),
    # The pointer is at (3, −1), over the point of row 5.
    "pointer": (pointer(), lambda at: [3, -1]),
    "of a point": (of_point(BASIS[:, 0]), lambda at: BASIS[5, :1]),
    "polynomial": (
        polynomial(pointer(), [1, 2], [4, 2], [(), (0,), (0, 1, 1)], rows(W)),
        lambda at: [W[at] @ [1, 0.5, 0.5 * 1.5**2]],
    ),
    "polynomial at many places": (
        polynomial([[3, -1], [1, 4]], [1, 2], [4, 2], [(), (0,), (0, 1, 1)], rows(W), link="sigmoid"),
        lambda at: sigma(np.array([[1, 0.5, 0.5 * 1.5**2], [1, 0, 0]]) @ W[at]),
    ),
    "a score a class": (SCORES, lambda at: (BASIS @ BY_CLASS[at]).ravel()),
    "softmax": (log_odds(SCORES, 4, link="sigmoid"), lambda at: softmax(BASIS @ BY_CLASS[at], 1).ravel()),
    "log-odds": (
        log_odds(SCORES, 4, 0),
        lambda at: BASIS @ BY_CLASS[at, :, 0] - logsumexp(BASIS @ BY_CLASS[at, :, 1:], 1),
    ),
    "far apart": (log_odds(rows([[2000, 0, -2000]]), 3), lambda at: [2000, -2000, -4000]),
    "highest": (highest(SCORES, 4), lambda at: (BASIS @ BY_CLASS[at]).argmax(axis=1)),
    "the first wins a tie": (highest(rows([[0, 1, 1]]), 3), lambda at: [1]),
    "creases": (creases([0, 4], [0, 2], CORNER_SCORES)[0], lambda at: [np.nan, CUTS[at], CUTS[at], np.nan]),
    "grid": (grid(product(BASIS, rows(W)), 4), lambda at: (BASIS @ W[at]).reshape(3, 4)),
}
LOAD = """async () => {
  for (const name of ["tracks", "wire", "readout", "numbers"]) Object.assign(window, await import(`./${name}.js`));
  pointTo([3, -1], 5);
}"""


@pytest.fixture(scope="module")
def page(browser):
    """An empty page that has loaded the modules. Its requests are answered here, and reach no server."""

    def answer(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(path=PLAYER / name) if name else route.fulfill(content_type="text/html", body="")

    with browser.new_context(offline=True) as context:
        context.route("**", answer)
        page = context.new_page()
        page.goto("http://localhost/")
        page.evaluate(LOAD)
        yield page


@pytest.fixture
def send(page):
    """Packs one view, and unpacks it in the page as `view`. Gives the size of the message."""
    packer, empty = Packer(), Scene({}, 39, 39, 1, True, Command(0, None, False), {}, [])
    page.evaluate("void (window.unpacker = new Unpacker())")

    def one(view, **more):
        message = packer.pack(replace(empty, regions={"lead": [view]}, **more))
        page.evaluate(
            """(text) => void ([window.before, window.view] = [window.view,
                 unpacker.unpack(Uint8Array.from(text, (each) => each.charCodeAt(0)).buffer).regions.lead[0]])""",
            message.decode("latin-1"),
        )
        return len(message)

    return one


def chart(**tracks):
    return View("chart", layers=[Layer([tracks], {})])


def value(page, name, epoch):
    return np.array(
        page.evaluate("([name, at]) => valueOf(view.layers[0].traces[0][name], at)", [name, epoch])
    )


@pytest.mark.parametrize(
    ("span", "rough", "epochs"),
    [
        (None, False, (0, 2, 15, 39)),
        ((14, 17), True, (14, 17)),
        ((0, 1), True, (0, 1)),
        ((38, 60), False, (39,)),
    ],
)
def test_every_track_whole_and_in_the_window_of_a_drag(page, send, span, rough, epochs):
    send(chart(**{name: track for name, (track, _) in TRACKS.items()}), span=span, rough=rough)
    for name, (_, wanted) in TRACKS.items():
        for epoch in epochs:
            assert value(page, name, epoch) == approx(
                np.array(wanted(epoch)), abs=1e-5 if rough else 1e-13, nan_ok=True
            ), name


def test_the_tests_here_use_every_op():
    source = (PLAYER / "tracks.js").read_text(encoding="utf-8")
    assert set(re.findall(r"^  (\w+)(?:\(\{|: \()", source, re.MULTILINE)) == {
        "written",
        *(track.op for track, _ in TRACKS.values()),
    }


def test_numbers_are_written_out_for_a_trace_s_text(page, send):
    send(chart(text=written(rows([[0.25649, -1234.5], [0.1, 0]]), ".3g", "_")))
    assert [value(page, "text", at).tolist() for at in (0, 1)] == [["_0.256_", "_−1230_"], ["_0.1_", "_0_"]]


@pytest.mark.parametrize("span", [None, (4, 5)])
def test_only_a_gliding_track_moves_between_epochs_and_never_towards_a_gap(page, send, span):
    gap = np.where(np.arange(40) == 6, np.nan, W[:, 0])
    send(chart(gliding=rows(W, glide=True), stepping=rows(W), gap=rows(gap, glide=True)), span=span)
    assert value(page, "gliding", 5.25) == approx(0.75 * W[5] + 0.25 * W[6])
    assert value(page, "stepping", 5.75) == approx(W[5])
    assert value(page, "gap", 5.5) == approx(W[5, :1])


def test_a_window_is_small_and_a_growing_table_sends_only_its_new_rows(page, send):
    table = RANDOM.normal(size=(10_000, 3))
    assert send(chart(x=rows(table)), span=(5000, 5002)) < 2000
    assert send(chart(x=rows(table[:9000]))) > table[:9000].nbytes
    assert send(chart(x=rows(table))) < BLOCK
    for epoch in (0, BLOCK // 24, 9999):  # the second lies across two blocks
        assert value(page, "x", epoch).tolist() == table[epoch].tolist()
    assert send(chart(x=rows(table))) < 500
    assert page.evaluate("view === before")


def test_half_the_digits_never_make_a_huge_number_infinite(page, send):
    send(chart(x=rows([1e200, 1.0])), rough=True)
    assert value(page, "x", 0).tolist() == [1e200]


def test_a_readout_follows_the_epoch_with_all_its_digits_and_keeps_text_as_text(page, send):
    options = [say("{name}", name="<b id=made>"), say("w = {w:.12g}", w=W[:, 0])]
    send(View("words", body=choose(np.arange(40) % 2, options)), span=(20, 23), rough=True)
    read = "(at) => (write(document.body, view.body, at), document.body.textContent)"
    assert page.evaluate(read, 20) == "<b id=made>"
    for epoch in (21, 23):
        assert numbers(page.evaluate(read, epoch)) == approx([W[epoch, 0]], rel=1e-11)


def formatted(page, values, style):
    return page.evaluate("([all, style]) => all.map((each) => formatNumber(each, style))", [values, style])


@pytest.mark.parametrize("style", [".0f", ".2f", "+.3f", ".1g", ".4g", "+.7g", ".0%", ".1%", "d"])
def test_a_number_is_rounded_as_python_would_and_only_zero_is_written_as_zero(page, style):
    sizes = np.append(10 ** RANDOM.uniform(-9, 6.9, 300), [1e-300, 4.9e-4, 0.9999996])
    values = (sizes * RANDOM.choice([-1, 1], len(sizes))).tolist()
    for number, text in zip(values, formatted(page, values, style), strict=True):
        rounded = float(format(number, style.replace("d", ".0f")).rstrip("%"))
        one_digit = float(format(number * (100 if "%" in style else 1), ".1g"))
        assert numbers(text) == [rounded or one_digit], (number, text)
    assert [numbers(text) for text in formatted(page, [0.0, -0.0], style)] == [[0], [0]]


def test_signs_gaps_and_huge_numbers(page):
    values = [-0.0, -1.5, np.nan, np.inf, 1.234e99]
    assert formatted(page, values, ".2f") == ["0.00", "−1.50", "–", "–", "1.23e99"]
    assert formatted(page, [1.5, -1.5], "+.1f") == ["+\u00a01.5", "−\u00a01.5"]
    assert formatted(page, [1234567], "d") == ["1,234,567"]


def test_a_button_that_is_redrawn_during_its_press_still_gets_the_click(page, send):
    show = "() => write(document.body, view.body, 0)"
    send(View("words", body=say("<button>Tick</button> before")))
    page.evaluate(show)
    page.evaluate("void addEventListener('click', ({ target }) => (window.clicked = target.tagName))")
    page.get_by_role("button").hover()
    page.mouse.down()
    send(View("words", body=say("<button>Tick</button> after")))
    page.evaluate(show)
    page.mouse.up()
    assert page.evaluate("window.clicked") == "BUTTON"
    page.get_by_text("after").wait_for()
