"""The confusion matrix and its ratios at a threshold, and the ROC curve."""

from typing import NamedTuple

import numpy as np

from playground.analysis import metrics as measure
from playground.arrays import Floats, Ints
from playground.scene import charts
from playground.scene.charts import Chart, dots, key, line, note
from playground.scene.controls import control
from playground.scene.notation import shortened
from playground.scene.readout import Text, choose, join, number, say, table
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import View

ROC_VERTICES = 300
RATIOS = {
    "accuracy": ("Accuracy", "right ÷ all"),
    "precision": ("Precision", "caught ÷ column"),
    "recall": ("Recall", "caught ÷ row"),
    "f1": ("F1", "both in one"),
}


class Scored(NamedTuple):
    z: Floats
    y: Ints
    first: int
    span: tuple[int, int] | None
    split: str


def _scored(study: Study) -> Scored:
    on_test = study.settings.split == "test" and bool(study.data.test.any())
    X, y = study.data.test_rows if on_test else study.data.training_rows
    epochs, span = study.window(len(y))
    z = study.run.trained[epochs] @ study.run.features.design(X).T
    return Scored(z, y, epochs.start, span, "test" if on_test else "train")


def scores(study: Study) -> View:
    z, y, first, span, split = _scored(study)
    counts = measure.confusion(z, y, study.level)
    names = [shortened(name, 16) for name in study.data.class_names]
    majority = int(2 * study.data.training_rows[1].mean() > 1)
    baseline = measure.confusion(np.full((1, len(y)), majority - 0.5), y)

    def tile(count: Ints, meaning: str, label: int, style: str = "") -> Text:
        sizes, which = np.unique(np.sqrt(count / np.bincount(y).max(initial=1)).round(2), return_inverse=True)
        return say(
            '<div class="lp-tile {style}" style="--tone:var(--lp-class{label})">'
            "{disc}<span><b>{count:d}</b> {meaning}</span></div>",
            style=style,
            label=label,
            disc=choose(which, [say('<i style="--size:{size}"></i>', size=size) for size in sizes], first),
            count=rows(count, first),
            meaning=note(meaning),
        )

    matrix = table(
        ["", f"Called {names[1]}", f"Called {names[0]}"],
        [
            [
                f"Really {names[1]}",
                tile(counts.caught, "caught", 1),
                tile(counts.missed, "missed", 1, "lp-wrong"),
            ],
            [
                f"Really {names[0]}",
                tile(counts.false_alarms, "false alarms", 0, "lp-wrong"),
                tile(counts.cleared, "cleared", 0),
            ],
        ],
    )
    ratios = table(
        ["", "This model", f"Always {names[majority]}"],
        [
            [
                say("{name} {meaning}", name=name, meaning=note(meaning)),
                number(rows(getattr(counts, ratio), first), ".1%"),
                number(getattr(baseline, ratio), ".1%"),
            ]
            for ratio, (name, meaning) in RATIOS.items()
        ],
    )
    which = say(
        '<p class="lp-note">On the {count} {split} points at epoch {epoch:d}. '
        "A dash is a ratio with nothing to divide by.</p>",
        count=f"{len(y):,}",
        split={"train": "training"}.get(split, split),
        epoch=rows(first + np.arange(len(z)), first),
    )
    offered = ["threshold", *["split"] * bool(study.data.test.any())]
    controls = [control(study.settings, name) for name in offered]
    pair = say(
        '<div class="lp-pair"><div class="lp-matrix">{matrix}</div>{ratios}</div>',
        matrix=matrix,
        ratios=ratios,
    )
    return View("scores", "Scores", controls, body=join([pair, which]), span=span)


def roc(study: Study) -> View:
    z, y, first, span, _ = _scored(study)
    across, up, area = measure.roc(z, y)
    vertices = np.linspace(0, len(y), min(len(y) + 1, ROC_VERTICES)).round().astype(int)
    counts, palette = measure.confusion(z, y, study.level), study.palette
    chart = Chart(
        study,
        charts.axis(study, "False-alarm rate", (-0.03, 1.03)),
        charts.axis(study, "Recall", (-0.03, 1.03), showgrid=True),
    )
    x, height = (rows(rates[:, vertices].astype(np.float32), first) for rates in (across, up))
    moving = [
        line("ROC", x, height, palette.ink, 2.2),
        dots(
            "Threshold", rows(counts.false_alarm_rate, first), rows(counts.recall, first), palette.accent, 13
        ),
    ]
    guessing = line("Guessing", [0, 1], [0, 1], palette.muted, 1, "dot")
    keys = [
        key("solid", "ink", say("Every threshold: AUC <b>{area:.3f}</b>", area=rows(area, first))),
        key("circle", "accent", "This threshold"),
        key("dot", "muted", "Guessing"),
    ]
    return View(
        "roc",
        "ROC curve",
        layers=[chart.with_axes([guessing]), chart.layer(moving, paced=True)],
        legend=join(keys),
        describe="Recall against false alarms as the threshold moves. The area under the curve follows the chart.",
        span=span,
    )
