import numpy as np
import pytest
from sklearn import metrics

from playground.analysis.metrics import confusion, roc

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
