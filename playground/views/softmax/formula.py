"""The model in one line. The roof's legend has each score's live numbers."""

from playground.scene.charts import note
from playground.scene.notation import indexed
from playground.scene.readout import say
from playground.scene.study import Study
from playground.scene.view import View


def formula(study: Study) -> View:
    slopes = study.run.weights[:, 1:]
    about = say("with z = XW, and {terms} weights a class", terms=study.run.weights.shape[1])
    if study.run.recipe.l1:
        about = say("{about}; {zeros:d} exactly 0", about=about, zeros=(slopes == 0).sum(axis=(1, 2)))
    scores = ", ".join(indexed("z", label) for label in range(study.columns))
    body = say(
        '<span class="lp-formula">p = softmax({scores})</span> {about}', scores=scores, about=note(about)
    )
    return View("formula", body=body)
