"""The confusion matrix and its ratios at a threshold."""

from typing import NamedTuple

import numpy as np

from playground.analysis import metrics
from playground.arrays import Floats, Ints
from playground.scene.charts import note
from playground.scene.controls import control
from playground.scene.notation import shortened
from playground.scene.readout import Text, choose, join, number, say, table
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import View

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


def scored_rows(study: Study) -> tuple[Floats, Ints, str]:
    """The design and the labels of the rows that are scored, and the word for those rows."""
    if study.settings.split == "test" and study.data.test.any():
        return study.design(test=True), study.data.test_rows[1], "test"
    return study.design(), study.data.training_rows[1], "training"


def scored(study: Study) -> Scored:
    design, y, split = scored_rows(study)
    epochs, span = study.window(len(y))
    return Scored(study.run.trained[epochs] @ design.T, y, epochs.start, span, split)


def scores(study: Study) -> View:
    z, y, first, span, split = scored(study)
    counts = metrics.confusion(z, y, study.level)
    names = [shortened(name, 16) for name in study.data.class_names]
    majority = int(2 * study.data.training_rows[1].mean() > 1)
    baseline = metrics.confusion(np.full((1, len(y)), majority - 0.5), y)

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
        '<p class="lp-note">On the {count} {split} points. A dash is a ratio with nothing to divide by.</p>',
        count=f"{len(y):,}",
        split=split,
    )
    offered = ["threshold", *["split"] * bool(study.data.test.any())]
    controls = [control(study.settings, name) for name in offered]
    pair = say(
        '<div class="lp-pair"><div class="lp-matrix">{matrix}</div>{ratios}</div>',
        matrix=matrix,
        ratios=ratios,
    )
    return View("scores", "Scores", controls, body=join([pair, which]), span=span)
