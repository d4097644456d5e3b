"""Logistic regression that you can watch: the core of Logistic Playground, usable without Streamlit."""

from playground.data.dataset import Dataset
from playground.data.generated import generate
from playground.learning.optimum import Fit, best_fit
from playground.learning.training import Run, train

__all__ = ["Dataset", "Fit", "Run", "best_fit", "generate", "train"]
