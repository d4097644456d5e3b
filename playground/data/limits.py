"""The limits on a user's data that the page and the exports need without loading the reader."""

from collections.abc import Sequence
from typing import NamedTuple

from playground.data.feature import Feature
from playground.learning import inputs

MAX_BYTES = 50 * 2**20
MAX_ROWS = 250_000
MAX_CLASSES = inputs.MAX_CLASSES  # and levels of a category
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def too_many_bytes(most: int) -> str:
    return f"The file is larger than {most // 2**20} MB. Save fewer rows or columns."


class Limits(NamedTuple):
    terms: int  # the columns of X, and the intercept
    cells: int  # rows × terms
    values: int  # rows × features
    classes: int

    def exceeded(self, rows: int, features: Sequence[Feature]) -> str:
        """A sentence on the limit that such data would pass, or nothing."""
        terms = 1 + sum(len(feature.column_names) for feature in features)
        if terms > self.terms:
            return f"These features make more than {self.terms:,} terms, which is the limit."
        for width, what, most in ((terms, "terms", self.cells), (len(features), "features", self.values)):
            if rows * width > most:
                return f"{rows:,} rows × {width:,} {what} is over the limit of {most:,}."
        return ""


IN_PROGRAMS = Limits(inputs.MAX_TERMS, inputs.MAX_CELLS, inputs.MAX_CELLS, MAX_CLASSES)
# So many values still fit an experiment file of MAX_BYTES, and so many classes have a colour and a shape each.
ON_PAGE = Limits(200, 12_000_000, 4_000_000, 6)
