"""The formula with live numbers, and the loss and accuracy beside it."""

from playground.learning.evaluation import loss_and_accuracy
from playground.scene.charts import note
from playground.scene.notation import score_formula
from playground.scene.readout import Text, choose, join, say
from playground.scene.study import Study
from playground.scene.tracks import Track, rows
from playground.scene.view import View


def formula(study: Study) -> View:
    features = study.run.features
    scaled = note("(u is x standardised)") if features.standardized and features.degree > 1 else Text()
    body = say(
        '<span class="lp-formula">p = σ({score})</span> {scaled}',
        score=score_formula(study, study.run.weights),
        scaled=scaled,
    )
    return View("formula", body=join([body, zeros_note(study)], " "))


def zeros_note(study: Study) -> Text:
    """How many weights the L1 penalty holds at 0, if there is one."""
    if not study.run.recipe.l1:
        return Text()
    zero = (study.run.trained[:, 1:] == 0).reshape(study.run.last + 1, -1)
    counted = say("{zeros:d} of {all} weights at 0", zeros=zero.sum(axis=1), all=zero.shape[1])
    return note(choose(zero.any(axis=1), [say("no weight at 0"), counted]))


def figures(study: Study) -> View:
    run, span = study.run, None
    accuracies = [rows(each) for each in (run.accuracy, run.test_accuracy) if each is not None]
    if study.level:
        epochs, span = study.window(len(study.data.y) // 4)
        splits = [study.data.training_rows, study.data.test_rows][: len(accuracies)]
        accuracies = [
            rows(
                loss_and_accuracy(
                    run.trained[epochs], study.design(bool(test)), y.astype(float), study.level
                )[1],
                epochs.start,
            )
            for test, (_, y) in enumerate(splits)
        ]

    def figure(name: str, value: Track, format_: str) -> Text:
        return say(
            '<span class="lp-figure">{name} <b>{value:' + format_ + "}</b></span>", name=name, value=value
        )

    named = zip(("Accuracy", "Test accuracy"), accuracies, strict=False)
    shown = [figure("Loss", rows(run.loss), ".3f"), *(figure(name, value, ".1%") for name, value in named)]
    return View("figures", body=join(shown, " "), span=span)
