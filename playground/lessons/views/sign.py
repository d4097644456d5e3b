"""The run under the update rule that the student has put together, right or wrong."""

from msgspec import structs

from playground.learning.missteps import ascend
from playground.lessons.dials import LessonStudy
from playground.lessons.views.stand_in import with_weights
from playground.scene.view import View
from playground.views.boundary import boundary
from playground.views.loss import loss


def signed(study: LessonStudy) -> LessonStudy:
    dials, run = study.dials, study.run
    if (dials.sign == "minus") == (dials.error == "p-y"):
        return study
    X, y = study.data.training_rows
    path = study.memo(
        "ascent",
        (study.data, run.recipe, run.last, run.trained[0].tobytes()),
        lambda: ascend(run.trained[0], run.features.design(X), y.astype(float), study.settings.lr, run.last),
    )
    return with_weights(study, path)


def signed_boundary(study: LessonStudy) -> View:
    return structs.replace(boundary(signed(study)), name="signed-boundary")


def signed_loss(study: LessonStudy) -> View:
    return structs.replace(loss(signed(study)), name="signed-loss")
