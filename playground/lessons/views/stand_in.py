"""The ordinary views, drawn for weights that training did not produce."""

from dataclasses import replace

from playground.arrays import Floats
from playground.learning.evaluation import loss_and_accuracy
from playground.lessons.dials import LessonStudy


def with_weights(study: LessonStudy, trained: Floats) -> LessonStudy:
    """`study` as if its run had passed through `trained`, a row an epoch. It is scored without a penalty."""
    run, (X, y) = study.run, study.data.training_rows
    loss, accuracy = loss_and_accuracy(trained, run.features.design(X), y.astype(float))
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
