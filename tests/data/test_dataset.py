import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from playground.data.dataset import dataset


def rows(zeros, ones):
    return dataset(np.arange(zeros + ones, dtype=float)[:, None], np.repeat([0, 1], [zeros, ones]))


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, 300), st.integers(1, 300), st.floats(0, 0.9))
def test_the_split_is_stratified_and_leaves_each_class_a_row(zeros, ones, share):
    data = rows(zeros, ones).hold_out(share)
    for label, count in enumerate((zeros, ones)):
        assert abs((data.test_rows[1] == label).sum() - share * count) <= 1
        assert (label in data.training_rows[1]) == (count > 0)
    assert sorted([*data.training_rows[0], *data.test_rows[0]]) == list(data.X)


def test_many_classes_are_each_held_out_and_sampled():
    data = dataset(np.zeros((1002, 3)), np.repeat([0, 1, 2, 3], [500, 300, 200, 2])).hold_out(0.2)
    assert np.bincount(data.test_rows[1]).tolist() == [100, 60, 40]
    assert np.bincount(data.y[data.sample(100)]).tolist() == [50, 30, 20, 1]
    assert (data.feature_names, len(data.class_names)) == (("x₁", "x₂", "x₃"), 4)


def test_a_larger_share_keeps_the_rows_already_held_out():
    none, some, more = (rows(200, 100).hold_out(share).test for share in (0, 0.2, 0.3))
    assert (none.sum(), some.sum(), more.sum()) == (0, 60, 90)
    assert more[some].all()


def test_sorted_rows_are_held_out_evenly():
    held = np.flatnonzero(rows(500, 500).hold_out(0.2).test)
    assert np.diff(held).max() < 15


def test_a_sample_keeps_a_rare_class_and_the_test_share():
    data = rows(50_000, 2).hold_out(0.2)
    sample = data.sample(1000)
    assert len(sample) == pytest.approx(1000, abs=1)
    assert data.y[sample].any()
    assert data.test[sample].mean() == pytest.approx(0.2, abs=0.02)
    assert_array_equal(rows(3, 4).sample(7), range(7))
