"""Why a problem's best fit has no standard errors, in the data's own names."""

import numpy as np

from playground.analysis.problem import Problem
from playground.data.dataset import Dataset
from playground.data.feature import Feature


def why_no_inference(problem: Problem) -> str:
    """A plain sentence, which may hold a user's own text; or nothing, if there are standard errors."""
    obstacle, data = problem.fit.obstacle, problem.data
    if obstacle is None:
        return ""
    if obstacle.cause in ("separation", "constant", "redundant"):
        for category in data.categories:
            if found := _level_at_fault(data, category, separated=obstacle.cause == "separation"):
                return found
    return obstacle.sentence(data.feature_names, [f"“{name}”" for name in data.class_names])


def _level_at_fault(data: Dataset, category: Feature, separated: bool) -> str:
    """A level that lacks a class, or has no row at all. The reference level has no column to be found by."""
    X, y = data.training_rows
    counts = np.zeros((len(category.levels), data.classes), dtype=np.int64)
    np.add.at(counts, (category.values_in(X).astype(np.int64), y), 1)
    for level, own in zip(category.levels, counts, strict=True):
        where = f"{category.name} is {level}"
        if not separated and not own.any():
            return (
                f"There is no training row where {where}, so that level cannot be compared with the others."
            )
        if separated and own.any() and not own.all():
            which, label = ("Every", own.argmax()) if np.count_nonzero(own) == 1 else ("No", own.argmin())
            name = data.class_names[label]
            return f"{which} training row where {where} is “{name}”, so the weights grow without limit."
    return ""
