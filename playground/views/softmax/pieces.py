"""What softmax's views share."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.features import FeatureMap
from playground.scene.charts import key
from playground.scene.geometry import along_axis, pairs
from playground.scene.notation import class_phrase, shortened
from playground.scene.readout import Text
from playground.scene.study import Points, Study
from playground.scene.theme import SYMBOLS
from playground.scene.tracks import Track, disagreeing, highest


class Lattice(NamedTuple):
    x: Floats
    y: Floats

    @classmethod
    def over(cls, study: Study, side: int) -> "Lattice":
        """Of the frame. With one feature nothing changes upward, so the nodes are spent across."""
        if study.one_feature:
            return cls(along_axis(study, 0, side if side == 2 else 240), np.array(study.frame[1]))
        return cls(along_axis(study, 0, side), along_axis(study, 1, side))

    def surface(self, study: Study, features: FeatureMap, weights: Floats) -> tuple[Floats, Floats]:
        """A basis with a row a node, and the weights that score it."""
        basis, by_class = study.slice.surface(features, weights.mT, pairs(*self))
        return basis, by_class.mT

    def scores(self, study: Study, features: FeatureMap, weights: Floats) -> Track:
        return study.surface_track(features, weights, pairs(*self))


def class_names(study: Points, most: int = 14) -> list[str]:
    return [shortened(class_phrase(study, label), most) for label in range(study.data.classes)]


def marked(label: int, text: Text | str) -> Text:
    """After the class's own mark."""
    return key(SYMBOLS[label], f"class{label}", text)


def of_mistakes(study: Study, drawn: Ints, values: Floats | Ints) -> Track:
    """Those of `values`, one for each drawn point, whose point is called another class."""
    calls = highest(study.score_track(study.data.X[drawn]), study.columns)
    return disagreeing(values, calls, None, study.data.y[drawn])
