import numpy as np
import pytest

from playground import generate
from playground.data.dataset import dataset
from playground.data.generated import MAX_POINTS
from playground.data.sketch import Sketch, bounds

DATA = generate(n=40)
COPY = Sketch.of(DATA)


def test_edits_leave_the_old_sketch_as_it_was():
    before = DATA.X.copy()
    edited = COPY.add(np.array([1.0, 2.0]), 1).move(0, np.array([3.0, 4.0])).keep(np.arange(41) != 1)
    assert np.array_equal(edited.points.X, [[3, 4], *before[2:], [1, 2]])
    assert edited.points.ids.tolist() == [1, *range(3, 42)]
    assert np.array_equal(COPY.points.X, before)
    assert not COPY.placed.any()


def test_a_point_added_or_moved_always_trains():
    held_out = np.flatnonzero(COPY.hold_out(0.9).test)[0]
    test = COPY.move(held_out, np.zeros(2)).add(np.ones(2), 0).hold_out(0.9).test
    assert not test[[held_out, -1]].any()
    assert test.sum() == round(0.9 * 39)


def test_retyping_keeps_the_numbers_of_untouched_rows():
    X, y = DATA.X[1:].copy(), DATA.y[1:].copy()
    X[0, 0], y[1] = 9, 1 - y[1]
    typed = COPY.retyped(np.vstack([X, X[-1]]), np.append(y, y[-1]))
    assert np.flatnonzero(typed.placed).tolist() == [0, 1, 39]
    assert np.array_equal(typed.points.ids[2:-1], DATA.ids[3:])
    assert len(set(typed.points.ids)) == 40


@pytest.mark.parametrize("features", [1, 2])
def test_the_canvas_grows_round_a_far_point_and_never_shrinks(features):
    empty = Sketch.empty(features)
    assert np.array_equal(empty.add(np.zeros(features), 0).with_room().canvas, empty.canvas)
    far = empty.add(np.full(features, 50.0), 0).with_room()
    assert (far.canvas[:, 1] > 50).all()
    assert np.array_equal(far.keep(np.array([False])).with_room().canvas, far.canvas)


def test_a_large_set_is_sampled_with_room_left_to_add():
    y = (np.arange(20_000) % 10 == 0).astype(np.int64)
    sketch = Sketch.of(dataset(np.random.default_rng(0).normal(size=(20_000, 2)), y))
    assert sketch.points.y.mean() == pytest.approx(0.1)
    assert "of the 20,000 points" in sketch.points.notes[0]
    assert len(sketch.add(np.zeros(2), 1).placed) < MAX_POINTS


def test_too_many_points_are_refused():
    with pytest.raises(ValueError, match="At most"):
        Sketch.of(generate(n=MAX_POINTS)).add(np.zeros(2), 0)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e101])
def test_a_place_must_be_a_usable_number(value):
    with pytest.raises(ValueError, match="must be a number"):
        COPY.move(0, np.array([value, 0]))


@pytest.mark.parametrize("value", [0, 7, -1e30])
def test_bounds_have_width_round_a_constant_column(value):
    [(low, high)] = bounds(np.full((3, 1), float(value)))
    assert low < value < high
