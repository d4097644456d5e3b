"""Logistic regression that you can watch: the core of Logistic Playground, usable without Streamlit."""

from typing import TYPE_CHECKING

from playground.data.dataset import Dataset
from playground.data.generated import generate
from playground.learning.optimum import Fit, best_fit
from playground.learning.training import Run, train

if TYPE_CHECKING:
    from playground.data.table import load_table
else:

    def __getattr__(name: str) -> object:
        # The reader's libraries are slow to import, so they wait until it is wanted.
        if name == "load_table":
            from playground.data.table import load_table

            return load_table
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["Dataset", "Fit", "Run", "best_fit", "generate", "load_table", "train"]
