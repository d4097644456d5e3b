import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_classification

from playground import generate
from playground.data.generated import POOL, SHAPES


@pytest.mark.parametrize("shape", SHAPES)
def test_noise_moves_the_same_points(shape):
    still, some, more = (generate(noise=noise, shape=shape) for noise in (0, 1, 2))
    assert_allclose(more.X - still.X, 2 * (some.X - still.X), atol=1e-12)
    assert (some.X - still.X).std() == pytest.approx(1, abs=0.1)
    assert_array_equal(still.y, more.y)
    assert_array_equal(still.test, more.test)


def test_without_noise_the_points_are_scikit_learns():
    X, y = make_classification(
        POOL, 2, n_redundant=0, n_clusters_per_class=1, class_sep=1.5, flip_y=0, shuffle=False, random_state=3
    )
    data = generate(noise=0, seed=3)
    assert set(map(tuple, np.c_[data.X, data.y])) <= set(map(tuple, np.c_[X, y]))


@pytest.mark.parametrize("balance", [0.5, 0.1, 0.77])
def test_more_points_keep_the_old_ones(balance):
    for n in (20, 21, 137, 300, 2500):
        few, many = generate(n, balance=balance), generate(2 * n, balance=balance)
        assert few.y.sum() == pytest.approx(balance * n, abs=3)
        assert_array_equal(many.X[:n], few.X)
        assert_array_equal(many.y[:n], few.y)


def test_more_points_hardly_change_the_split():
    for n in range(20, 400, 7):
        assert (generate(n).test != generate(n + 1).test[:n]).sum() <= 2


@pytest.mark.parametrize(
    ("n", "flip", "count"), [(300, 0.1, 30), (20, 0.05, 1), (5000, 0.5, 2500), (50, 1, 50)]
)
def test_flip_changes_exactly_that_many_labels_and_moves_nothing(n, flip, count):
    clean, half, flipped = (generate(n, flip=share) for share in (0, flip / 2, flip))
    assert (clean.y != flipped.y).sum() == count
    assert (flipped.y != clean.y)[half.y != clean.y].all()
    assert_array_equal(clean.X, flipped.X)


def test_one_more_flip_hardly_changes_the_split():
    splits = np.array([generate(flip=count / 300).test for count in range(60)])
    assert (splits[1:] != splits[:-1]).sum(axis=1).max() <= 4


def test_a_little_more_balance_or_separation_is_a_small_change():
    data = generate()
    assert (generate(balance=0.51).X != data.X).any(axis=1).sum() in (2, 3, 4)
    assert_allclose(np.abs(generate(separation=1.6).X - data.X), 0.1)


@pytest.mark.parametrize("balance", [0.01, 0.99])
def test_the_rarest_class_is_still_trained_on(balance):
    assert set(generate(20, balance=balance, test=0.9).training_rows[1]) == {0, 1}


def test_the_seed_decides_the_sample_and_callers_cannot_spoil_it():
    first = generate(seed=1)
    kept = first.X.copy()
    first.X[:] = 0
    assert_array_equal(generate(seed=1).X, kept)
    assert not np.allclose(generate(seed=2).X, kept)


def test_one_informative_feature_is_the_first():
    for seed in range(4):
        data = generate(5000, informative=1, seed=seed)
        apart = np.abs(data.X[data.y == 1].mean(axis=0) - data.X[data.y == 0].mean(axis=0))
        assert_allclose(apart, [3, 0], atol=0.15)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"n": 19}, "number of points"),
        ({"n": 300.0}, "whole"),
        ({"noise": float("nan")}, "noise"),
        ({"flip": 1.1}, "flip"),
        ({"seed": -1}, "seed"),
        ({"shape": "spiral"}, "moons"),
        ({"balance": 0}, "balance"),
        ({"informative": 1, "clusters": 2}, "two informative"),
        ({"test": 1}, "test share"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        generate(**arguments)


@pytest.mark.parametrize("classes", [3, 4])
def test_more_classes_are_scikit_learns_in_equal_shares(classes):
    X, y = make_classification(
        5000 * classes, 2, n_redundant=0, n_classes=classes, n_clusters_per_class=1,
        class_sep=0.7, flip_y=0, shuffle=False, random_state=3,
    )  # fmt: skip
    data = generate(noise=0, seed=3, separation=0.7, classes=classes)
    assert set(map(tuple, np.c_[data.X, data.y])) <= set(map(tuple, np.c_[X, y]))
    assert_allclose(np.bincount(data.y), 300 / classes, atol=2)
    assert (generate(classes=classes, flip=0.1).y != data.y).sum() == 30
    assert (generate(classes=classes, balance=0.51).y != data.y).sum() < 9
    for balance in (0.01, 0.99):
        assert len(set(generate(20, classes=classes, balance=balance).training_rows[1])) == classes
    with pytest.raises(ValueError, match="More than two classes need"):
        generate(classes=classes, shape="moons")


@pytest.mark.parametrize("shape", SHAPES)
def test_useless_features_are_added_without_moving_anything(shape):
    plain, few, many = (
        generate(n, shape=shape, useless=count) for n, count in ((300, 0), (300, 2), (900, 5))
    )
    assert_array_equal(few.X[:, :2], plain.X)
    assert_array_equal(many.X[:300, :4], few.X)
    assert np.abs(np.corrcoef(many.X[:, 2:].T, many.y)[-1, :-1]).max() < 0.1
