"""CSV of the data with predictions, and of the history."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.learning.model import sigmoid
from playground.learning.softmax import softmax
from playground.scene.study import Study


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; a leading apostrophe keeps it text.

    Where the list separator is a semicolon or a tab, a cell also starts after each of those, quoted or not.
    """
    if re.fullmatch(r"[+-]?\d+(\.\d+)?", text):
        return text
    return re.sub(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@])|^(?=[\t\r])", "'", text)


def as_csv(columns: Sequence[tuple[str, Any]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(as_text(name) for name, _ in columns)
    for row in zip(*(np.asarray(values).tolist() for _, values in columns), strict=True):
        writer.writerow(row)  # writerows would keep every other thread waiting until it ends
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads UTF-8


def _by_class(name: str, values: Floats) -> dict[str, Floats]:
    """One column, or with more than two classes one for each value of y."""
    return {name: values} if values.ndim == 1 else {f"{name}_{at}": each for at, each in enumerate(values.T)}


def predictions_csv(study: Study, epoch: int) -> bytes:
    data, run, epoch = study.data, study.run, min(epoch, study.run.last)
    weights = run.recipe.objective(run.model).reported(run.trained[epoch])
    z = run.features.design(data.X) @ weights
    names = np.array([as_text(name) for name in data.class_names], dtype=object)
    results = {
        "y": data.y,
        "class": names[data.y],
        "split": np.where(data.test, "test", "train"),
        "epoch": np.full(len(z), epoch),
        **_by_class("z", z),
        **_by_class("p", sigmoid(z) if z.ndim == 1 else softmax(z)),
        "predicted": run.model.call(z, study.level).astype(int),
    }
    columns: dict[str, Any] = {"row": data.ids}
    for feature, values in zip(data.features, data.values.T, strict=True):
        name, levels = feature.name, np.array([as_text(level) for level in feature.levels], dtype=object)
        while name in columns or name in results:  # a feature may well be called y or z
            name += " (feature)"
        columns[name] = levels[values.astype(int)] if feature.levels else values
    return as_csv(list((columns | results).items()))


def history_csv(study: Study) -> bytes:
    run, at_half = study.run, "_at_0.5" * (study.data.classes == 2)
    scores = {
        "loss": run.loss,
        "penalised_loss": run.objective if run.recipe.penalised else None,
        f"accuracy{at_half}": run.accuracy,
        "test_loss": run.test_loss,
        f"test_accuracy{at_half}": run.test_accuracy,
    }
    weights = [
        each for at in range(run.weights.shape[1]) for each in _by_class(f"w{at}", run.weights[:, at]).items()
    ]
    return as_csv(
        [
            ("epoch", np.arange(run.last + 1)),
            *weights,
            *(each for each in scores.items() if each[1] is not None),
        ]
    )
