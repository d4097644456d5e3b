"""The page's one start, in the units of whichever run needs it.

Weights set by hand keep the degree at which they were set, which their number tells. So trying another degree
loses nothing.
"""

from collections.abc import Hashable

import numpy as np

from playground.analysis.problem import count_weights
from playground.arrays import Floats
from playground.data.dataset import Dataset
from playground.learning import starts
from playground.learning.features import FeatureMap
from playground.learning.inputs import MAX_DEGREE
from playground.learning.models import model_for
from playground.learning.training import Recipe
from playground.settings.settings import Settings


def degree_of(weights: tuple[float, ...], data: Dataset) -> int | None:
    return next(
        (each for each in range(1, MAX_DEGREE + 1) if count_weights(data, each) == len(weights)), None
    )


def start_key(settings: Settings) -> Hashable:
    return (settings.weights, settings.standardize) if settings.start == "hand" else settings.start


def start_weights(settings: Settings, data: Dataset, recipe: Recipe) -> Floats:
    (X, y), model = data.training_rows, model_for(data.classes)
    features = FeatureMap.learn(X, recipe.standardize, recipe.degree, data.indicators)
    degree = degree_of(settings.weights, data) if settings.start == "hand" else None
    if degree is None:
        weights, degree = (
            starts.STARTS.get(settings.start, starts.tilted)(X, y, settings.seed, data.classes),
            1,
        )
    else:
        weights = model.unflat(np.array(settings.weights))
    if degree == 1:
        return weights if recipe.degree == 1 else model.convert(features.from_line, weights)
    if recipe.degree >= degree and recipe.standardize == settings.standardize:
        return np.concatenate([weights, np.zeros(model.shape(len(features.terms) - len(weights)))])
    # A run with other terms starts from the nearest scores that those terms can give.
    scores = FeatureMap.learn(X, settings.standardize, degree, data.indicators).basis(X) @ weights
    return model.convert(features.shown, np.linalg.lstsq(features.design(X), scores)[0].astype(float))
