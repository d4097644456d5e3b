"""One point followed through softmax: x → scores → exponentials → probabilities → its loss → its pulls on W."""

import numpy as np

from playground.arrays import Floats
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line
from playground.scene.notation import indexed, standardising, term_names
from playground.scene.readout import Text, choose, join, number, say, table
from playground.scene.study import Study
from playground.scene.theme import SYMBOLS
from playground.scene.tracks import rows
from playground.scene.view import View
from playground.views import point as logistic
from playground.views.sliders import setting_control
from playground.views.softmax.pieces import class_names, marked

LARGEST_POWER = 700  # of e, that a float can hold
HEADING_LETTERS = 44  # that all the classes' names share


def arithmetic(study: Study) -> View:
    data, row, model = study.data, study.picked or 0, study.run.model
    label, names = int(data.y[row]), class_names(study, 24)
    z = model.scores(study.run.weights, study.basis(data.X[[row]]))[:, 0]
    p = study.probabilities(data.X[[row]])[:, 0]
    too_large = np.abs(z).max(axis=1) > LARGEST_POWER
    powers = np.exp(z - np.where(too_large, z.max(axis=1), 0)[:, None])

    def across(name: Text | str, values: Floats, format_: str, summed: bool = True) -> list[Text | str]:
        return [
            name,
            *(number(each, format_) for each in values.T),
            number(values.sum(axis=1), format_) if summed else "",
        ]

    power = choose(too_large, [say("e<sup>z</sup>"), say("e<sup>z − highest z</sup>")])
    lines = [
        across("Score z", z, ".4f", False),
        across(power, powers, ".4g"),
        across(say("p = {power} ÷ sum", power=power), p, ".4f"),
    ]
    loss = say("<b>{loss:.4f}</b>", loss=study.point_loss(row))
    lines.append([say("Loss, −log p"), *(loss if at == label else "" for at in range(len(names))), ""])
    pulls, remark = _pulls(study, row)
    lines += [across(name, values, ".4f", False) for name, values in pulls.items()]
    sums = (
        say("<p>{z} = {sum}</p>", z=marked(at, indexed("z", at)), sum=logistic.score_sum(study, row, weights))
        for at, weights in enumerate(np.moveaxis(study.run.weights, -1, 0))
    )
    calls = [
        say("rightly called so") if at == label else say("wrongly called {name}", name=name)
        for at, name in enumerate(names)
    ]
    heads = [marked(at, name) for at, name in enumerate(class_names(study, HEADING_LETTERS // len(names)))]
    body = say(
        '<p>{place}; it is {name}, and {called}.</p><div class="lp-chain">{chain}</div>'
        '<div class="lp-note">{sums}<p>The log is the natural one, ln. {remark} {units}</p></div>',
        place=logistic.place(study, row),
        name=names[label],
        called=choose(study.calls(data.X[[row]])[:, 0], calls),
        chain=table(["", *heads, "Sum"], lines),
        sums=join(sums),
        remark=remark,
        units=standardising(study) if study.run.features.degree > 1 or not data.test[row] else "",
    )
    return View("point", "From one point to its pulls", [setting_control(study, "point")], body=body)


def _pulls(study: Study, row: int) -> tuple[dict[str, Floats], Text]:
    """The push and its pull on each term's weights, as (epochs, classes); and what they are made of."""
    data, run = study.data, study.run
    if data.test[row]:
        return {}, say("It has no pull on W: it is a test point, so training never sees it.")
    hard, design = run.recipe.method.hard_threshold, run.features.design(data.X[[row]])
    pushes = run.model.pulls(run.trained, design, data.y[[row]], hard)[:, 0]
    pulls = {"Push, Y − call" if hard else "Push, Y − p": pushes}
    pulls |= {f"Pull on {indexed('w', at)}": pushes * value for at, value in enumerate(design[0])}
    terms = (
        say("{name} = {value:.5g}", name=name, value=value)
        for name, value in zip(term_names(study, trained=True)[1:], design[0, 1:], strict=True)
    )
    remark = "Y is 1 for its own class and 0 for the others. A pull is the push times a term: 1, {terms}."
    return pulls, say(remark, terms=join(terms, ", "))


def shares(study: Study) -> View:
    """Its probability for each class, and how far that is from its label."""
    row, palette, count = study.picked or 0, study.palette, study.columns
    p, wanted = study.probabilities(study.data.X[[row]])[:, 0], np.eye(count)[study.data.y[row]]
    names = [charts.label(name) for name in class_names(study, 10)]
    chart = Chart(
        study,
        charts.axis(study, "p", (-0.08, 1.08), showgrid=True, tickvals=[0, 0.5, 1]),
        charts.axis(study, "", (0.5 - count, 0.5), tickvals=[-at for at in range(count)], ticktext=names),
    )
    pushes, marks = [], []
    for label, own in enumerate(p.T):
        ends = np.column_stack([own, np.full_like(own, wanted[label])])
        pushes.append(line(f"Push {label}", rows(ends), [-label] * 2, palette.accent, 3))
        marks.append(dots(f"Class {label}", rows(own), [-label], palette.of_class(label), 16, SYMBOLS[label]))
    return View(
        "point-sigmoid",
        "Its probabilities",
        layers=[
            chart.with_axes([line("Zero", [0, 0], [0.5, 0.5 - count], palette.rule, 1)]),
            chart.layer(pushes + marks, paced=True),
        ],
        legend=key("solid", "accent", "The push, Y − p"),
        describe="The point's probability for each class, with a line to 1 for its own class and to 0 for the others.",
    )
