import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, logit
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from statsmodels.discrete.discrete_model import Logit, MNLogit

from playground import best_fit, generate, train
from playground.learning.features import with_ones

RNG = np.random.default_rng(0)
X = np.column_stack([RNG.normal([3, -20, 0], [2, 5, 1], (300, 3)), RNG.random(300) < 0.3])
Y = (X @ [0.5, 0.2, 0, -1] + 3 + RNG.logistic(size=300) > 0).astype(int)
LEVEL = np.eye(3)[np.arange(300) % 3]


def by_statsmodels(design, y=Y):
    return Logit(y, design).fit(disp=0, tol=1e-12)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("degree", [1, 2])
def test_the_table_is_statsmodels(standardize, degree):
    points = StandardScaler().fit_transform(X) if standardize and degree > 1 else X
    products = PolynomialFeatures((2, 2), include_bias=False).fit_transform(points[:, :3])
    design = np.column_stack([with_ones(points), products][:degree])
    fit, expected = best_fit(X, Y, standardize, degree=degree, indicators=[3]), by_statsmodels(design)
    assert fit.reason is None
    assert_allclose(fit.weights, expected.params, rtol=1e-7)
    assert_allclose(fit.standard_errors, expected.bse, rtol=1e-5)
    assert_allclose(fit.p_values, expected.pvalues, rtol=1e-4)
    assert_allclose(fit.intervals, expected.conf_int(), rtol=1e-4)
    assert_allclose(fit.covariance, expected.cov_params(), rtol=1e-4, atol=1e-9)
    assert_allclose(
        [fit.deviance, fit.null_deviance, fit.aic], [-2 * expected.llf, -2 * expected.llnull, expected.aic]
    )
    assert_allclose(fit.predict(X[:9]), expected.predict(design[:9]), rtol=1e-6)
    assert_allclose(fit.predict_interval(X[:9]), expected.get_prediction(design[:9]).conf_int(), rtol=1e-5)


def test_many_rows_give_statsmodels_errors():
    points = np.random.default_rng(1).normal(size=(25_000, 6))
    y = points[:, 0] - 2 + np.random.default_rng(2).logistic(size=25_000) > 0
    assert_allclose(best_fit(points, y).standard_errors, by_statsmodels(with_ones(points), y).bse, rtol=1e-5)


def test_a_far_offset_or_outlier_costs_the_errors_no_digits():
    fit, far = best_fit(X, Y), best_fit(X + 1e7, Y, standardize=False)
    assert_allclose(far.standard_errors[1:], fit.standard_errors[1:], rtol=1e-5)
    assert_allclose(far.predict_interval(X[:3] + 1e7), fit.predict_interval(X[:3]), rtol=1e-5)
    outlier = best_fit(np.vstack([X, [1e6, 0, 0, 0]]), np.append(Y, 1))
    assert_allclose(outlier.standard_errors, fit.standard_errors, rtol=1e-4)


@pytest.mark.parametrize("reference", [0, 2])
def test_softmax_against_a_reference_is_statsmodels(reference):
    points, y = generate(200, 2.5, classes=4, useless=1).training_rows
    fit = best_fit(points, y)
    table = fit.against(reference)
    expected = MNLogit(np.argsort([reference, *table.classes])[y], with_ones(points)).fit(disp=0)
    assert_allclose(table.weights, expected.params, rtol=1e-6)
    assert_allclose(table.standard_errors, expected.bse, rtol=1e-5)
    assert_allclose(table.p_values, expected.pvalues, rtol=1e-4)
    assert fit.aic == pytest.approx(expected.aic)
    assert_allclose(fit.weights.sum(axis=1), 0, atol=1e-12)

    def odds(flat):
        return logit(expected.model.predict(flat.reshape(3, -1).T, with_ones(points[:1]))[0, 0])

    at = expected.params.T.ravel()
    slope = np.array([(odds(at + nudge) - odds(at - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(at))])
    error = (slope @ expected.cov_params() @ slope) ** 0.5
    ends = expit(odds(at) + 1.959964 * error * np.array([-1, 1]))
    assert_allclose(fit.predict_interval(points[:1])[0, reference], ends, rtol=1e-4)


@pytest.mark.parametrize(
    ("columns", "y", "penalty", "cause", "at_fault"),
    [
        ([], Y, {"l2": 0.1}, "penalty", ()),
        ([], Y, {"l1": 0.1}, "penalty", ()),
        ([], 0 * Y, {}, "empty class", ()),
        ([np.full(300, 0.1)], Y, {}, "constant", (4,)),
        ([X[:, 0] - 2 * X[:, 2]], Y, {}, "redundant", (0, 2, 4)),
        ([LEVEL], Y, {}, "redundant", (4, 5, 6)),
        ([], X[:, 1] > -20, {}, "separation", (1,)),
        ([], X[:, 0] + X[:, 1] > -17, {}, "separation", ()),
        ([LEVEL[:, 1:]], np.maximum(Y, LEVEL[:, 2]), {}, "separation", (5,)),
        ([LEVEL[:, 1:]], np.maximum(Y, LEVEL[:, 0]), {}, "separation", (4, 5)),
    ],
)
def test_where_errors_do_not_hold_there_are_none_and_a_reason(columns, y, penalty, cause, at_fault):
    fit = best_fit(np.column_stack([X, *columns]), y, **penalty)
    assert (fit.obstacle.cause, fit.obstacle.columns) == (cause, at_fault)
    assert all(f"X[:, {at}]" in fit.reason for at in at_fault)
    assert [fit.standard_errors, fit.p_values, fit.intervals, fit.covariance, fit.aic] == [None] * 5


def test_data_frames_column_vectors_and_booleans_are_taken():
    frame = pd.DataFrame(X, columns=list("abcd")).astype({"d": bool, "c": "Float64"})
    fit = best_fit(frame, pd.DataFrame({"y": Y == 1}))
    assert_array_equal(fit.weights, best_fit(X, Y).weights)
    assert_array_equal(train(frame, Y[:, None], epochs=3).weights, train(X, Y, epochs=3).weights)
    assert_array_equal(fit.predict(frame[list("dcba")]), fit.predict(X))
    assert_allclose(fit.predict(X[0]), fit.predict(X)[:1])
    assert best_fit(frame.assign(e=frame.a), Y).reason.startswith("a and e are redundant")
    with pytest.raises(ValueError, match="column 'b' of X must hold only numbers"):
        best_fit(frame.assign(b="text"), Y)
    with pytest.raises(ValueError, match="lacks d"):
        fit.predict(frame[list("abc")])
    with pytest.raises(ValueError, match="rows of 4 columns"):
        fit.predict(X[:, :2])
    with pytest.raises(ValueError, match="no best fit"):
        best_fit([1, 2], [0, 1]).predict([3])


def test_a_stray_two_is_not_a_silent_third_class():
    with pytest.warns(UserWarning, match="single 2, at position 299"):
        best_fit(X, np.append(Y[1:], 2))
