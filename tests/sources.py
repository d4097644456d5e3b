"""Every source of data, three files among them, and what the pickers should say of each."""

import numpy as np
from scipy.special import expit

from playground.settings.settings import COURSE_DATA, SOURCES

RANDOM = np.random.default_rng(1)
X = RANDOM.normal([50, 3], [10, 1], (40, 2)).round(2)
Y = (RANDOM.random(40) < expit((X - [50, 3]) @ [0.1, 1])).astype(int)


def csv(heads, *columns):
    return "\n".join(",".join(map(str, row)) for row in [heads, *zip(*columns, strict=True)]).encode()


PASSED = np.array(["no", "yes"])[Y]
FILES = {
    "exams": csv(["Score", "Hours", "Passed"], *X.T, PASSED),
    "reordered": csv(["Passed", "Hours", "Score"], PASSED, *X.T[::-1]),
    "trees": csv(["Height", "Girth", "Fell"], *X.T / 10, 1 - Y),
}
FEATURES, POSITIVE = ("Feature x₁", "Feature x₂"), "Positive class, y = 1"


def picked(first, second, positive, **more):
    return dict(zip(FEATURES, (first, second), strict=True)) | {POSITIVE: positive} | more


PICKERS = {label: {} for name, label in SOURCES.items() if name not in ("upload", COURSE_DATA)} | {
    "Breast cancer": picked("mean radius", "mean texture", "malignant"),
    "Iris": picked("petal length (cm)", "petal width (cm)", "virginica", Against="All the rest"),
    "Wine": picked("alcohol", "flavanoids", "cultivar 0", Against="All the rest"),
    "exams": picked("Score", "Hours", "yes") | {"Label column": "Passed"},
    "reordered": picked("Hours", "Score", "yes") | {"Label column": "Passed"},
    "trees": picked("Height", "Girth", "1") | {"Label column": "Fell"},
}


def terms(label):
    """The columns that the table of coefficients should name."""
    return [PICKERS[label][name] for name in FEATURES if name in PICKERS[label]]
