"""The model in one line. The roof's legend has each score's live numbers."""

from playground.scene.charts import note
from playground.scene.notation import indexed
from playground.scene.readout import say
from playground.scene.study import Study
from playground.scene.view import View
from playground.views.summary import zeros_note


def formula(study: Study) -> View:
    body = say(
        '<span class="lp-formula">p = softmax({scores})</span> {about} {zeros}',
        scores=", ".join(indexed("z", label) for label in range(study.columns)),
        about=note("with z = XW;" if study.run.recipe.l1 else "with z = XW"),
        zeros=zeros_note(study),
    )
    return View("formula", body=body)
