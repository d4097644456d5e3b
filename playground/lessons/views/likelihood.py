"""How probable the starting weights find the labels, and what each point costs them."""

import numpy as np

from playground.learning import bernoulli
from playground.learning.model import log_loss, logit, sigmoid
from playground.lessons.dials import LessonStudy
from playground.lessons.variants import log_probabilities
from playground.lessons.views.pieces import (
    dial_values,
    dragging,
    figure,
    marker,
    probability_axis,
    score_axis,
    words,
)
from playground.scene import charts
from playground.scene.charts import dots, key, line, note
from playground.scene.geometry import Lines
from playground.scene.notation import axis_title
from playground.scene.readout import Text, join, number, say, table
from playground.scene.theme import SYMBOLS
from playground.scene.view import Gesture, View
from playground.views.handles import line_handles

NAMES = "ABCDEFGH"
SAMPLE = 600


def few_points(study: LessonStudy) -> View:
    palette, (X, y) = study.palette, study.data.training_rows
    across, up = study.places[~study.data.test][:SAMPLE].T
    y, size = y[:SAMPLE], 15 if len(y) <= len(NAMES) else charts.dot_size(study, len(y))
    lines = Lines(study.run.weights[:1, : 1 + X.shape[1]], study.frame)
    moving = []
    for side, level in enumerate((-1e-9, 1e-9)):
        x1, x2 = lines.beyond(level)
        tint = palette.tint(palette.of_class(side), 0.12)
        moving.append(line("Side", x1[0], x2[0], charts.CLEAR, 0, fill="toself", fillcolor=tint))
    x1, x2 = lines.ends(0.0)
    moving.append(line("Boundary", x1[0], x2[0], palette.ink, 3))
    points = [
        dots(f"Class {at}", across[y == at], up[y == at], palette.of_class(at), size, SYMBOLS[at])
        for at in (0, 1)
    ]
    if len(y) <= len(NAMES):
        points.append(words(study, across, up, [f"   {name}" for name in NAMES[: len(y)]], "middle right"))
    axes = (
        charts.axis(study, axis_title(study, 0), study.frame[0]),
        charts.axis(study, "y" if study.one_feature else axis_title(study, 1), study.frame[1]),
    )
    keys = [key(SYMBOLS[at], f"class{at}", f"y = {at}") for at in (0, 1)]
    if len(y) == SAMPLE:
        keys.append(note(f"Drawing the first {SAMPLE} points"))
    view = figure(study, "few-points", "The points and your line", axes, points, moving, keys)
    if handles := line_handles(study, study.run.weights[:1], 0.0):
        view.gesture = Gesture("release", handles=handles)
    view.layers.reverse()  # the points stand in front of the shading
    return view


def likelihood(study: LessonStudy) -> View:
    logs, y = log_probabilities(study), study.data.training_rows[1]
    # The picture has letters only while there are enough for all.
    names = NAMES if len(y) <= len(NAMES) else map(str, range(1, len(NAMES) + 1))
    lines: list[list[Text | str]] = [
        [key(SYMBOLS[label], f"class{label}", name), number(np.exp(log), ".3f"), number(log, ".3f")]
        for name, label, log in zip(names, y, logs, strict=False)
    ]
    if len(logs) > len(NAMES):
        lines.append([note(f"{len(logs) - len(NAMES):,} more"), "⋮", "⋮"])
    lines.append(
        [
            say("<b>All</b>"),
            say("product <b>{value:.3g}</b>", value=bernoulli.likelihood(logs)),
            say("sum <b>{value:.3f}</b>", value=logs.sum()),
        ]
    )
    loss = say(
        '<p class="lp-formula">Loss = −sum / {count} = <b>{loss:.3f}</b></p>',
        count=f"{len(logs):,}",
        loss=-logs.mean(),
    )
    heads = ["Point", "Probability of its own label", "Log of that"]
    return View("likelihood", "Likelihood and log-likelihood", body=join([table(heads, lines), loss]))


def _price_of(p: float) -> float:
    """The loss of a point whose own label was given probability p."""
    return float(log_loss(np.array(logit(p)), np.array(1.0)))


def price(study: LessonStudy) -> View:
    palette, p = study.palette, study.dials.p
    along = np.geomspace(0.005, 0.999, 200)
    resting = [
        line("Squared error", along, (1 - along) ** 2, palette.muted, 1.8, "dash"),
        line("Log loss", along, [_price_of(each) for each in along], palette.ink, 2.5),
    ]
    keys = [
        key("solid", "ink", say("Log loss, −log p = <b>{loss:.2f}</b>", loss=_price_of(p))),
        key("dash", "muted", say("Squared error, (1 − p)² = {loss:.2f}", loss=(1 - p) ** 2)),
    ]
    axes = (
        probability_axis(study, "Probability p given to the true label"),
        charts.axis(study, "Loss", (-0.15, 5), showgrid=True),
    )
    moving, gesture = [marker(study, p, _price_of(p))], dragging("p", p, _price_of(p))
    return figure(study, "price", "What one point costs", axes, resting, moving, keys, gesture)


def pull(study: LessonStudy) -> View:
    palette, z = study.palette, np.array(study.dials.z)
    loss, p = log_loss(z, np.array(1.0)), sigmoid(z)
    reach = np.array([-1.5, 1.5])
    text = say("Slope = p − y = {p:.3f} − 1 = <b>{slope:.3f}</b>", p=p, slope=p - 1)
    return figure(
        study,
        "pull",
        "The loss of a point with y = 1",
        (score_axis(study), charts.axis(study, "Loss", (-0.4, 6.4), showgrid=True)),
        [line("Loss", dial_values("z"), log_loss(dial_values("z"), np.array(1.0)), palette.ink, 2.5)],
        [line("Tangent", z + reach, loss + (p - 1) * reach, palette.accent, 3), marker(study, z, loss)],
        [key("solid", "accent", text)],
        dragging("z", z, loss),
    )
