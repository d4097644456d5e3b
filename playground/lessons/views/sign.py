"""The run under the update rule that the student has put together, right or wrong."""

from msgspec import structs

from playground.lessons.dials import LessonStudy
from playground.lessons.variants import signed
from playground.scene.view import View
from playground.views.boundary import boundary
from playground.views.loss import loss


def signed_boundary(study: LessonStudy) -> View:
    return structs.replace(boundary(signed(study)), name="signed-boundary")


def signed_loss(study: LessonStudy) -> View:
    return structs.replace(loss(signed(study)), name="signed-loss")
