"""The player in a Jupyter cell."""

import html
from dataclasses import dataclass, field, replace

import numpy as np

from playground.analysis.problem import Problem
from playground.checks import check_choice, check_number
from playground.data.dataset import Dataset
from playground.data.limits import ON_PAGE
from playground.errors import InputError
from playground.export.webpage import webpage
from playground.learning.evaluation import loss_and_accuracy
from playground.learning.training import Run
from playground.scene.study import Screen, Study
from playground.scene.theme import PALETTES
from playground.settings.settings import DEFAULTS
from playground.views.catalogue import playground


@dataclass(frozen=True)
class Player:
    html: str = field(repr=False)  # a whole page, which can also be saved as a file
    height: int

    def _repr_html_(self) -> str:
        style = f"width:100%;height:{self.height:d}px;border:0"
        return (
            f'<iframe title="Logistic Playground" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'
        )


def show(data: Dataset, run: Run, height: int = 640, theme: str = "light") -> Player:
    """Play `run`, which was trained on all of `data` or on its training rows. End a cell with this call."""
    if not (isinstance(data, Dataset) and isinstance(run, Run)):
        raise InputError("show takes the data from generate or load_table, and then the run from train.")
    check_number("height", height, 200, whole=True)
    check_choice("theme", theme, PALETTES)
    if data.classes > ON_PAGE.classes:
        raise InputError(
            f"The player draws up to {ON_PAGE.classes} classes, and this data has {data.classes}."
        )
    if run.model.classes != data.classes:
        raise InputError(f"This run has {run.model.classes} classes, and the data has {data.classes}.")
    if not _trained_on(run, *data.training_rows):
        data = data.hold_out(0)
        if not _trained_on(run, data.X, data.y):
            raise InputError("This run was trained on neither data.X nor data.training_rows.")
    elif data.test.any():
        X, y = data.test_rows
        loss, accuracy = loss_and_accuracy(run.trained, run.features.design(X), y.astype(float))
        run = replace(run, test_loss=loss, test_accuracy=accuracy)
    recipe = run.recipe
    study = Study(
        settings=replace(DEFAULTS, epochs=recipe.epochs),
        data=data,
        screen=Screen("dark" if theme == "dark" else "light"),
        problem=Problem.of(data, recipe),
        run=run,
    )
    return Player(webpage(study, playground(), name_data=False), height)


def _trained_on(run: Run, X: np.ndarray, y: np.ndarray) -> bool:
    if X.shape[1] != len(run.features.centre):
        return False
    loss, _ = loss_and_accuracy(run.trained[[0, -1]], run.features.design(X), y.astype(float))
    return bool(np.allclose(loss, run.loss[[0, -1]], rtol=1e-9, atol=0))
