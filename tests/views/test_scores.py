"""The confusion matrix as a picture."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import confusion_matrix

from tests.scenes import finished, markup, views


@pytest.mark.parametrize("epoch", [0, 25, 300])
def test_each_disc_has_the_area_of_its_count(epoch):
    engine = finished(tab="scores", balance=0.3, threshold=0.4)
    X, y = engine.data.training_rows
    w = engine.study().run.weights[epoch]
    counts = confusion_matrix(y, 1 / (1 + np.exp(-w[0] - X @ w[1:])) >= 0.4, labels=[1, 0]).ravel()
    html = markup(views(engine.scene())["scores"].body, epoch)
    sizes, written = np.array(re.findall(r'--size:([\d.]+)"></i><span><b>(\d+)', html), dtype=float).T
    assert list(written) == list(counts)
    assert_allclose(sizes**2, counts / (y == 0).sum(), atol=0.011)
