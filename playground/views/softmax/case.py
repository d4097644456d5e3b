"""The "?" case: each class's probability, and each feature's share of the winning score."""

from playground.arrays import Floats
from playground.scene.readout import Text, join, number, say
from playground.scene.study import Study
from playground.scene.view import View
from playground.views import case as logistic
from playground.views.softmax.pieces import class_names, marked


def case_readout(study: Study) -> Text:
    def chain(weights: Floats, case: Floats) -> Text:
        p = study.run.model.probabilities(weights, logistic.case_terms(study, case)[None])[:, 0]
        each = (
            marked(
                label,
                say(
                    '<span class="lp-spoken">{name}</span><b>{p}</b>', name=name, p=number(p[:, label], ".3f")
                ),
            )
            for label, name in enumerate(class_names(study))
        )
        return say("p = {each}", each=join(each, " "))

    return logistic.case_line(study, chain, lambda study, row: Text())


def case_sheet(study: Study) -> View:
    """For the class that it is called in the end, so that the sheet does not change class as the run plays."""
    if study.case is None:
        return logistic.case_sheet(study)
    p = study.probabilities(study.data.encode(study.case))[:, 0]
    label = int(p[-1].argmax())
    weights, score = study.run.weights[..., label], f"z for {class_names(study)[label]}"
    return logistic.ledger(study, study.case, weights, score, "p, by softmax", p[:, label])
