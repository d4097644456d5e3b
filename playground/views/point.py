"""One point followed through the model: x → z → p → its loss → its pull on W."""

import numpy as np

from playground.arrays import Floats
from playground.learning.model import sigmoid
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note
from playground.scene.notation import (
    standardising,
    symbol,
    term_names,
    value_format,
    value_text,
    weight_formats,
)
from playground.scene.readout import Text, choose, join, number, say, table
from playground.scene.study import Study
from playground.scene.theme import SYMBOLS
from playground.scene.tracks import rows
from playground.scene.view import View
from playground.views.sliders import setting_control

Z_RANGE = 8


def _row(study: Study) -> int:
    return study.picked or 0


def arithmetic(study: Study) -> View:
    data, row = study.data, _row(study)
    label, z = int(data.y[row]), study.point_score(row)
    p, name = sigmoid(z), data.class_names[label]
    called = choose(z >= study.level, [say("{name}", name=name) for name in data.class_names])
    outcome = choose((z >= study.level) == label, [say("wrongly"), say("rightly")])
    threshold = study.settings.threshold
    sides = [
        say("{side} the threshold {at}, ", side=side, at=f"{threshold:g}")
        for side in ("below", "at or above")
    ]
    against = choose(z >= study.level, sides) if study.level else Text()
    push, pulls = _push(study, row)
    steps = [
        (
            "The point",
            say(
                "{place}; its label is y&nbsp;=&nbsp;{y}{name}",
                place=place(study, row),
                y=label,
                name=f" ({name})" * (name not in (str(label), f"Class {label}")),
            ),
        ),
        ("Its score", say("z = {sum} = <b>{z:.4f}</b>", sum=score_sum(study, row, study.run.weights), z=z)),
        (
            "Its probability",
            say(
                "p = σ(z) = 1 / (1 + e<sup>−z</sup>) = <b>{p:.4f}</b>, {against}so it is {outcome} called {called}",
                against=against,
                p=p,
                outcome=outcome,
                called=called,
            ),
        ),
        (
            "Its loss",
            say(
                "{formula} = <b>{loss:.4f}</b> {natural}",
                natural=note("(the natural log, ln)"),
                formula=("−log(1 − p)", "−log p")[label],
                loss=study.point_loss(row),
            ),
        ),
        ("Its push", push),
    ]
    items = join(say("<dt>{name}</dt><dd>{text}</dd>", name=name, text=text) for name, text in steps)
    uses_u = study.run.features.degree > 1 or not data.test[row]
    units = say('<p class="lp-note">{units}</p>', units=standardising(study)) if uses_u else Text()
    return View(
        "point",
        "From one point to its pull",
        [setting_control(study, "point")],
        body=say('<dl class="lp-steps">{items}</dl>{pulls}{units}', items=items, pulls=pulls, units=units),
    )


def place(study: Study, row: int) -> Text:
    data, format_ = study.data, value_format(study)
    return join(
        (
            say(
                "{x} = {value}",
                x=symbol(study, feature),
                value=value_text(feature, value) if feature.levels else number(value, format_),
            )
            for feature, value in zip(data.features, data.values[row], strict=True)
        ),
        ", ",
    )


def score_sum(study: Study, row: int, weights: Floats) -> Text:
    formats = weight_formats(study, 4)
    basis = study.basis(study.data.X[[row]])[0]
    format_ = value_format(study)
    terms = [number(weights[:, 0], formats[0])]
    for at in range(1, len(basis)):
        weight, term = number(weights[:, at], "+" + formats[at]), number(basis[at], format_)
        terms.append(say("{weight} × ({term})", weight=weight, term=term))
    return join(terms, " ")


def _push(study: Study, row: int) -> tuple[Text, Text]:
    """Its push, and a table of the pull that this gives each weight."""
    if study.data.test[row]:
        return say("None: it is a test point, so training never sees it."), Text()
    design = study.run.features.design(study.data.X[[row]])[0]
    hard = study.run.recipe.method.hard_threshold
    push, formula = study.point_push(row), "y − its call" if hard else "y − p"
    names = term_names(study, trained=True)
    heads = ["", *names]
    lines: list[list[Text | str]] = [
        ["Term", *(number(value, ".5g") for value in design)],
        ["Pull: push × term", *(number(push * value, ".5g") for value in design)],
    ]
    return say("{formula} = <b>{push:.4f}</b>", formula=formula, push=push), table(heads, lines)


def on_sigmoid(study: Study) -> View:
    palette, row = study.palette, _row(study)
    label, z = int(study.data.y[row]), study.point_score(row)
    p, across = sigmoid(z), np.clip(z, -Z_RANGE, Z_RANGE)
    curve = np.linspace(-Z_RANGE, Z_RANGE, 161)
    chart = Chart(
        study,
        charts.axis(study, "Score z", (-Z_RANGE - 0.4, Z_RANGE + 0.4)),
        charts.axis(study, "p = σ(z)", (-0.06, 1.06), showgrid=True, tickvals=[0, 0.5, 1]),
    )
    push = np.column_stack([p, np.full(len(p), label)])
    moving = [
        line("y − p", rows(np.column_stack([across, across])), rows(push), palette.accent, 3),
        dots("Point", rows(across), rows(p), palette.of_class(label), 14, SYMBOLS[label]),
    ]
    beyond = choose(np.abs(z) > Z_RANGE, [Text(), note(say("z = {z:.1f} is past the edge", z=z))])
    return View(
        "point-sigmoid",
        "On the sigmoid",
        layers=[
            chart.with_axes([line("σ", curve, sigmoid(curve), palette.ink)]),
            chart.layer(moving, paced=True),
        ],
        legend=join([key("solid", "accent", "Its push, y − p"), beyond]),
        describe="The sigmoid curve, with the point at its score and a line to its label.",
    )
