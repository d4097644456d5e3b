"""The first lesson's data: thirty made-up students, with the hours that each studied and whether they passed."""

from dataclasses import replace

import numpy as np

from playground.data.dataset import Dataset, dataset

FAILED = (0.3, 0.6, 0.9, 1.2, 1.5, 1.8, 2.2, 2.5, 3.1, 3.4, 3.8, 4.2, 4.5, 5.5, 6.8)
PASSED = (2.8, 4.8, 5.1, 5.8, 6.2, 6.5, 7.1, 7.4, 7.7, 8.2, 8.5, 8.8, 9.1, 9.4, 9.7)


def study_hours() -> Dataset:
    hours, passed = np.array(FAILED + PASSED), np.repeat([0, 1], [len(FAILED), len(PASSED)])
    data = dataset(hours[:, None], passed, ("Hours studied",))
    return replace(data, class_names=("Failed", "Passed"), label_name="Result")
