"""Logistic regression that you can watch: the core of Logistic Playground, usable without Streamlit."""

from importlib import import_module
from typing import TYPE_CHECKING

from playground.data.dataset import Dataset
from playground.data.generated import generate
from playground.learning.fit import Fit
from playground.learning.optimum import best_fit
from playground.learning.training import Run, train

if TYPE_CHECKING:
    from playground.data.table import load_table
    from playground.export.notebook import show
    from playground.hosts.notebook.widget import widget
else:
    # These are slow to import, so they wait until they are wanted.
    _LATER = {"load_table": "data.table", "show": "export.notebook", "widget": "hosts.notebook.widget"}

    def __getattr__(name: str) -> object:
        if module := _LATER.get(name):
            return getattr(import_module(f"playground.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *_LATER]


__all__ = ["Dataset", "Fit", "Run", "best_fit", "generate", "load_table", "show", "train", "widget"]
