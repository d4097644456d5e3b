"""Every row at the probability that it gives its own class: exact for any number of features."""

from playground.scene import charts
from playground.scene.charts import Chart, key, line
from playground.scene.readout import join
from playground.scene.study import Study
from playground.scene.tracks import log_odds, rows
from playground.scene.view import View
from playground.views.rows import SAMPLE, rows_switch
from playground.views.softmax.pieces import class_names

BAND = 0.7  # the height over which a class's rows are spread, so that they can be told apart


def every_row(study: Study) -> View:
    data, drawn, count = study.data, study.sample(SAMPLE), study.columns
    heights, up = BAND * (data.unique_ids * 5**0.5 % 1 - 0.5) - data.y, (0.5 - count, 0.5)
    names = [charts.label(name) for name in class_names(study, 12)]
    chart = Chart(
        study,
        charts.axis(study, "p for its own class, from all the features", (-0.03, 1.03), showgrid=True),
        charts.axis(study, "", up, tickvals=[-at for at in range(count)], ticktext=names),
    )
    moving = []
    for members, trace in charts.point_groups(study, drawn):
        if len(members):
            p = log_odds(study.score_track(data.X[members]), count, int(data.y[members[0]]), "sigmoid")
            trace["marker"] |= {"size": 0.8 * trace["marker"]["size"], "opacity": 0.75}
            moving.append(trace | {"x": p, "y": heights[members]})
    if (row := study.picked) is not None:
        moving.append(
            charts.halo(study, rows(study.probabilities(data.X[[row]])[:, 0, data.y[row]]), heights[[row]])
        )
    guess = line("Even guess", [1 / count] * 2, list(up), study.palette.muted, 1.5, "dot")
    return View(
        "rows",
        "Every row at its own p",
        rows_switch(study),
        [chart.with_axes([guess]), chart.layer(moving, paced=True)],
        join([key("dot", "muted", f"An even guess, 1 in {count}"), charts.sample_note(study, drawn)]),
        describe="A strip for each class, with each of its rows at the probability that the model gives that class.",
    )
