"""The confusion matrix, and each class's precision and recall."""

from typing import NamedTuple

import numpy as np

from playground.analysis import metrics
from playground.arrays import Floats, Ints
from playground.scene.controls import control
from playground.scene.readout import Text, choose, join, number, say, table
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import View
from playground.views.scores import scored_rows
from playground.views.softmax.pieces import class_names, marked

SHADES = 12


class Counted(NamedTuple):
    counts: Ints  # (epochs, really, called)
    first: int
    span: tuple[int, int] | None
    split: str


def _counted(study: Study) -> Counted:
    design, y, split = scored_rows(study)
    epochs, span = study.window(len(y) * study.columns // 2)
    calls = study.run.model.calls(study.run.trained[epochs], design)
    counts = metrics.confusion_matrix(calls, y, study.columns)
    return Counted(counts, epochs.start, span, split)


def matrix(study: Study) -> View:
    (counts, first, span, split), names = _counted(study), class_names(study, 12)
    sizes = counts[0].sum(axis=1)

    def tile(really: int, called: int) -> Text:
        own = counts[:, really, called]
        depths, which = np.unique(np.ceil(SHADES * own / max(sizes[really], 1)) / SHADES, return_inverse=True)
        opening = '<div class="lp-count {style}" style="--tone:var(--lp-class{label});--depth:{depth}%">'
        tiles = [
            say(
                opening,
                style="lp-wrong" * bool(depth and really != called),
                label=really,
                depth=round(4 + 36 * depth),
            )
            for depth in depths
        ]
        return say("{tile}{count:d}</div>", tile=choose(which, tiles, first), count=rows(own, first))

    labels = range(len(names))
    grid = table(
        [say('<span class="lp-note">Really ↓ called →</span>'), *(marked(at, names[at]) for at in labels)],
        [[marked(really, names[really]), *(tile(really, called) for called in labels)] for really in labels],
    )
    commonest = int(np.bincount(study.data.training_rows[1]).argmax())
    body = say(
        '<div class="lp-counts" style="--classes:{classes}">{grid}</div>'
        '<p class="lp-note">On the {count} {split} points at epoch {epoch:d}, '
        "accuracy is <b>{accuracy:.1%}</b>. Always saying {name} scores {baseline:.1%}. "
        "There is no threshold: the likeliest class is the call.</p>",
        grid=grid,
        classes=len(names),
        count=f"{sizes.sum():,}",
        split=split,
        epoch=rows(first + np.arange(len(counts)), first),
        accuracy=rows(np.trace(counts, axis1=1, axis2=2) / sizes.sum(), first),
        name=names[commonest],
        baseline=sizes[commonest] / sizes.sum(),
    )
    return View(
        "scores",
        "Scores",
        [control(study.settings, "split")] * bool(study.data.test.any()),
        body=body,
        span=span,
    )


def each_class(study: Study) -> View:
    counts, first, span, _ = _counted(study)
    right = np.diagonal(counts, axis1=1, axis2=2)
    alarms, missed = counts.sum(axis=1) - right, counts.sum(axis=2) - right
    alone = metrics.Confusion(right, alarms, missed, counts[0].sum() - right - alarms - missed)

    def across(name: str, ratios: Floats) -> list[Text | str]:
        return [name, *(number(rows(each, first), ".1%") for each in ratios.T)]

    ratios = table(
        ["", *(marked(at, name) for at, name in enumerate(class_names(study, 12)))],
        [across("Precision", alone.precision), across("Recall", alone.recall), across("F1", alone.f1)],
    )
    remark = say(
        '<p class="lp-note">A dash is a ratio with nothing to divide by. '
        "ROC and the other curves follow one p, so they need two classes.</p>"
    )
    return View(
        "roc",
        "Each class against the rest",
        body=join([say('<div class="lp-chain">{ratios}</div>', ratios=ratios), remark]),
        span=span,
        style="filling",
    )
