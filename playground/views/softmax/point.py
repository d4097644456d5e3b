"""One point followed through softmax: x → scores → exponentials → probabilities → its loss → its pulls on W."""

import numpy as np

from playground.arrays import Floats
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note
from playground.scene.notation import indexed, standardising, term_names
from playground.scene.readout import Text, choose, join, number, say, table
from playground.scene.study import Study
from playground.scene.theme import SYMBOLS
from playground.scene.tracks import rows
from playground.scene.view import View
from playground.views import point as two
from playground.views.sliders import setting_control
from playground.views.softmax.pieces import class_names, marked, plain

LARGEST_POWER = 700  # of e, that a float can hold


def arithmetic(study: Study) -> View:
    data, row, model = study.data, study.picked or 0, study.run.model
    label, names = int(data.y[row]), class_names(study, 12)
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
        across(power, powers, ".5g"),
        across(say("p = {power} ÷ sum", power=power), p, ".4f"),
    ]
    after = [
        say(
            "<p>{z} = {sum}</p>",
            z=indexed("z", at),
            sum=two.score_sum(study, row, study.run.weights[..., at]),
        )
        for at in range(len(names))
    ]
    if data.test[row]:
        after.insert(0, say("<p>It has no pull on W: it is a test point, so training never sees it.</p>"))
    else:
        hard, design = study.run.recipe.method.hard_threshold, study.run.features.design(data.X[[row]])
        misses = model.pulls(study.run.trained, design, data.y[[row]], hard)[:, 0]
        lines.append(across("Miss, Y − its call" if hard else "Miss, Y − p", misses, ".4f", False))
        for at, (name, value) in enumerate(zip(term_names(study, trained=True), design[0], strict=True)):
            head = say(
                "Pull on {w} {times}",
                w=indexed("w", at),
                times=note(say("× {name} = {value:.5g}", name=name, value=value) if at else "× 1"),
            )
            lines.append(across(head, misses * value, ".4f", False))
        after.insert(
            0, say("<p>Y is 1 for its own class and 0 for the others. A pull is a miss times a term.</p>")
        )
    calls = [
        plain(f"{'rightly' if at == label else 'wrongly'} called {name}") for at, name in enumerate(names)
    ]
    body = say(
        "<p>{place}; its label is {name}. It is {called}. Its loss is −log {p} = <b>{loss:.4f}</b> {natural}</p>"
        '<div class="lp-chain">{chain}</div><div class="lp-note">{after}<p>{units}</p></div>',
        place=two.place(study, row),
        name=names[label],
        called=choose(study.calls(data.X[[row]])[:, 0], calls),
        p=indexed("p", label),
        loss=study.point_loss(row),
        natural=note("(the natural log)"),
        chain=table(["", *(marked(at, name) for at, name in enumerate(names)), "Sum"], lines),
        after=join(after),
        units=standardising(study) if study.run.features.degree > 1 or not data.test[row] else "",
    )
    return View("point", "From one point to its pulls", [setting_control(study, "point")], body=body)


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
    misses, marks = [], []
    for label, own in enumerate(p.T):
        ends = np.column_stack([own, np.full_like(own, wanted[label])])
        misses.append(line(f"Miss {label}", rows(ends), [-label] * 2, palette.accent, 3))
        marks.append(dots(f"Class {label}", rows(own), [-label], palette.of_class(label), 16, SYMBOLS[label]))
    return View(
        "point-sigmoid",
        "Its probabilities",
        layers=[
            chart.with_axes([line("Zero", [0, 0], [0.5, 0.5 - count], palette.rule, 1)]),
            chart.layer(misses + marks, paced=True),
        ],
        legend=key("solid", "accent", "The miss, Y − p"),
        describe="The point's probability for each class, with a line to 1 for its own class and to 0 for the others.",
    )
