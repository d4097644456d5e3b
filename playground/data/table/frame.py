"""From a pandas DataFrame to a Table. Its cells are read as a file's are, so both give the same data."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.data.limits import MAX_ROWS
from playground.data.table.assumptions import Assumptions
from playground.data.table.column import Column
from playground.data.table.grid import PADDING, Texts
from playground.data.table.limits import MAX_CELLS, MAX_COLUMNS, TableError
from playground.data.table.numbers import Style
from playground.data.table.reading import DECIMAL_MARKS, RARE_WORDS, tidy_name, unique_names
from playground.data.table.table import Table


def read_frame(frame: Any, overrules: Mapping[str, str]) -> Table:
    """Rows count from 1, whatever the index. Its named levels are further columns, after the others."""
    if for_files := sorted(overrules.keys() - {"decimal", "rare_words"}):
        raise TableError(f"{for_files[0]} is for files, and means nothing for a DataFrame.")
    if frame.empty:
        raise TableError("The DataFrame is empty.")
    sizes = {"rows": (len(frame), MAX_ROWS), "columns": (frame.shape[1], MAX_COLUMNS)}
    for what, (size, most) in (sizes | {"cells": (frame.size, MAX_CELLS)}).items():
        if size > most:
            raise TableError(f"The DataFrame has more than {most:,} {what}. Pass a part of it.")
    assumptions = Assumptions(overrules)
    style = Style(assumptions.choose("decimal", DECIMAL_MARKS, "."), None, "decimal" in overrules)
    keep = assumptions.choose("rare_words", RARE_WORDS, "drop") == "keep"
    named = list(frame.items()) + [
        (name, frame.index.get_level_values(level).to_series())
        for level, name in enumerate(frame.index.names)
        if name is not None and name not in frame.columns
    ]
    headings = [
        tidy_name(" ".join(map(str, name)) if isinstance(name, tuple) else str(name)) for name, _ in named
    ]
    row_numbers, columns = np.arange(1, len(frame) + 1), []
    for (_, series), heading, name in zip(named, headings, unique_names(headings), strict=True):
        present = np.flatnonzero(series.notna()).astype(np.int32)
        texts = _texts(series.iloc[present])
        filled = np.flatnonzero(pc.binary_length(texts).to_numpy())
        order = tuple(map(str, series.cat.categories)) if series.dtype == "category" else ()
        columns.append(
            Column(name, heading, present[filled], texts.take(filled), row_numbers, style, keep, order)
        )
    return Table(tuple(columns), row_numbers, (), assumptions.made)


def _texts(series: Any) -> Texts:
    if series.dtype.kind in "iuf":  # Arrow writes numbers exactly, and far faster than Python
        return pc.cast(pa.array(series.to_numpy(np.float64)), pa.string())
    return pc.utf8_trim(pa.array([str(cell) for cell in series.tolist()], pa.string()), PADDING)
