"""The data and the run as a lesson's dials vary them. Facts and views both start from these."""

from dataclasses import replace

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning import bernoulli
from playground.learning.evaluation import loss_and_accuracy
from playground.learning.missteps import ascend
from playground.learning.model import log_loss
from playground.lessons.dials import LessonStudy

FEW = 24  # so that one outlier matters
BANDS = np.linspace(0, 10, 6)  # the edges of the first lesson's groups, in hours


def first_feature(study: LessonStudy) -> tuple[Floats, Ints]:
    X, y = study.data.training_rows
    return X[:, 0], y


def with_outlier(study: LessonStudy) -> tuple[Floats, Ints]:
    """A few points of the first feature, with the outlier last."""
    rows = study.sample(FEW)
    return np.append(study.data.X[rows, 0], study.dials.outlier), np.append(study.data.y[rows], 1)


def drawn_labels(study: LessonStudy) -> Floats:
    return bernoulli.draw(study.dials.p, study.dials.draws, study.settings.seed)


def log_probabilities(study: LessonStudy) -> Floats:
    """For each training point, the log of the probability that the starting weights give its own label."""
    y = study.data.training_rows[1]
    return -log_loss(study.design() @ study.run.trained[0], y.astype(float))


def with_weights(study: LessonStudy, trained: Floats) -> LessonStudy:
    """`study` as if its run had passed through `trained`, a row an epoch. It is scored without a penalty."""
    run, y = study.run, study.data.training_rows[1]
    loss, accuracy = loss_and_accuracy(trained, study.design(), y.astype(float))
    stand_in = replace(
        run,
        trained=trained,
        weights=run.features.shown(trained),
        loss=loss,
        objective=loss,
        accuracy=accuracy,
        test_loss=None,
        test_accuracy=None,
    )
    return replace(study, run=stand_in, pinned=())


def scaled(study: LessonStudy) -> LessonStudy:
    return with_weights(study, study.dials.scale * study.run.trained[:1])


def signed(study: LessonStudy) -> LessonStudy:
    """The run under the update rule that the student has put together, right or wrong."""
    dials, run = study.dials, study.run
    if (dials.sign == "minus") == (dials.error == "p-y"):
        return study
    y = study.data.training_rows[1]
    path = study.memo(
        "ascent",
        (study.data, run.recipe, run.last, run.trained[0].tobytes()),
        lambda: ascend(run.trained[0], study.design(), y.astype(float), study.settings.lr, run.last),
    )
    return with_weights(study, path)


def dialled_scores(study: LessonStudy, classes: int) -> Floats:
    dials = study.dials
    return np.array([dials.score0, dials.score1, dials.score2][:classes]) + dials.shift
