import numpy as np
import pytest
import sklearn.metrics
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score, precision_recall_curve

from playground.analysis.metrics import calibration, confusion, precision_recall, roc
from playground.analysis.metrics import confusion_matrix as many_classes

RANDOM = np.random.default_rng(0)
Y = (RANDOM.random(200) < 0.3).astype(np.int64)
SMOOTH = RANDOM.normal(size=200) + Y
# An epoch each: distinct scores, many ties, all tied, perfect, and perfectly wrong.
Z = np.array([SMOOTH, SMOOTH.round(), 0 * SMOOTH, 2.0 * Y - 1, 1 - 2.0 * Y])


@pytest.mark.parametrize("level", [-9, -1, 0, 0.7, 9])
def test_counts_and_ratios_agree_with_scikit_learn(level):
    counts = confusion(Z, Y, level)
    for epoch, called in enumerate(level <= Z):
        (cleared, alarms), (missed, caught) = metrics.confusion_matrix(Y, called)
        assert [count[epoch] for count in counts] == [caught, alarms, missed, cleared]
        ratios = metrics.precision_recall_fscore_support(Y, called, average="binary", zero_division=np.nan)
        ours = [each[epoch] for each in (counts.precision, counts.recall, counts.f1, counts.accuracy)]
        assert ours == pytest.approx([*ratios[:3], metrics.accuracy_score(Y, called)], nan_ok=True)


def test_the_roc_curve_and_its_area_agree_with_scikit_learn():
    for z, across, up, area in zip(Z, *roc(Z, Y), strict=True):
        theirs = np.column_stack(metrics.roc_curve(Y, z, drop_intermediate=False)[:2])
        assert np.unique(np.column_stack([across, up]), axis=0) == pytest.approx(theirs)
        assert area == pytest.approx(metrics.roc_auc_score(Y, z))


def test_ratios_over_an_absent_class_are_undefined():
    z, y = np.array([[-1.0, -2.0]]), np.zeros(2, dtype=np.int64)
    counts = confusion(z, y)
    assert np.isnan([counts.precision, counts.recall, counts.f1, roc(z, y)[2]]).all()
    assert (counts.accuracy, counts.false_alarm_rate) == (1, 0)


def test_precision_recall_and_calibration_are_scikit_learns_at_every_epoch():
    rng = np.random.default_rng(0)
    y, p = rng.integers(0, 2, 60), np.vstack([rng.random((2, 60)).round(1), rng.random(60), np.full(60, 0.5)])
    (recall, precision, average), bins = precision_recall(p, y), calibration(p, y)
    for epoch, scores in enumerate(p):
        expected = precision_recall_curve(y, scores)
        assert set(zip(precision[epoch], recall[epoch], strict=True)) == set(zip(*expected[:2], strict=True))
        np.testing.assert_allclose(average[epoch], average_precision_score(y, scores))
        filled = bins.counts[epoch] > 0
        found = bins.observed[epoch, filled], bins.predicted[epoch, filled]
        np.testing.assert_allclose(found, calibration_curve(y, scores, n_bins=10))


def test_the_matrix_of_many_classes_is_scikit_learns():
    y, *calls = np.random.default_rng(0).integers(0, 4, (3, 50))
    expected = [sklearn.metrics.confusion_matrix(y, each, labels=range(5)) for each in calls]
    np.testing.assert_array_equal(many_classes(np.array(calls), y, 5), expected)
    np.testing.assert_array_equal(many_classes(calls[0], y, 5), expected[0])
