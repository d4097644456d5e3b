"""The run under the update rule that the student has put together, right or wrong."""

from dataclasses import replace

from playground.learning.missteps import ascend
from playground.lessons.views.stand_in import with_weights
from playground.scene.study import Study
from playground.scene.view import View
from playground.views.boundary import boundary
from playground.views.loss import loss


def signed(study: Study) -> Study:
    settings, run = study.settings, study.run
    if (settings.sign == "minus") == (settings.error == "p-y"):
        return study
    X, y = study.data.training_rows
    path = study.memo(
        "ascent",
        (study.data, run.recipe, run.last, run.trained[0].tobytes()),
        lambda: ascend(run.trained[0], run.features.design(X), y.astype(float), settings.lr, run.last),
    )
    return with_weights(study, path)


def signed_boundary(study: Study) -> View:
    return replace(boundary(signed(study)), name="signed-boundary")


def signed_loss(study: Study) -> View:
    return replace(loss(signed(study)), name="signed-loss")
