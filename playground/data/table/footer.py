"""Where the data end: summaries and footnotes below a table."""

import re

import numpy as np
import pyarrow.compute as pc

from playground.data.table.grid import Cells, Grid
from playground.data.table.numbers import Style, is_missing, is_number, read_numbers
from playground.learning.inputs import LARGEST

MOST_FOOTER_ROWS = 20
MOST_SUMMARY_ROWS = 6
FEWEST_ROWS_SUMMED = 5
SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|median|count|m(in|ax)imum|variance"
    r"|sd|std|st(d|andard)?\.? ?dev(iation)?)[.:]?",
    re.I,
)
EXTREMES = {"min": np.minimum, "max": np.maximum}  # also people's names, so the numbers must agree


def end_of_data(grid: Grid, first: int) -> int:
    end = len(grid)
    while end > max(first, len(grid) - MOST_FOOTER_ROWS) and _is_footer(grid, first, end - 1):
        end -= 1
    return end


def doubts_about_end(grid: Grid, first: int, end: int) -> list[str]:
    """A few last rows that stand apart may be a summary that nothing else gives away."""
    gaps = first + 1 + np.flatnonzero(np.diff(grid.row_numbers[first:end]) > 1)
    if len(gaps) != 1 or end - gaps[0] > min(MOST_FOOTER_ROWS, (end - first) / 3):
        return []
    last, apart = grid.row_numbers[gaps[0] - 1 : gaps[0] + 1]
    return [
        f"The rows from {apart} on stand apart, and are used. If they are not data, the last row is {last}."
    ]


def _is_footer(grid: Grid, first: int, row: int) -> bool:
    cells = grid.row(row)
    name, *others = cells.values()
    amounts = {place: text for place, text in cells.items() if not is_missing(text)}
    if is_number(name) or is_missing(name):
        return _sums_up(grid.part(first, row + 1), amounts)
    # "Average" may be a class; then other rows hold it too.
    if pc.sum(pc.equal(grid.texts[int(grid.starts[1]) :], name)).as_py() != 1:
        return False
    is_prose = not others or (grid.separator == " " and not any(map(is_number, others)))
    if is_prose or SUMMARY.fullmatch(name):
        return True
    del amounts[min(cells)]
    return _sums_up(grid.part(first, row + 1), amounts, EXTREMES.get(name.lower().rstrip(".:")))


def _sums_up(grid: Grid, cells: Cells, extreme: np.ufunc | None = None) -> bool:
    """Whether each of these cells of the last row is the sum or the mean of its column, or else its extreme."""
    if len(cells) < (1 if extreme else 2) or not all(map(is_number, cells.values())):
        return False
    has_new_value = False
    for place in cells:
        numbers = read_numbers(grid.texts.filter(grid.places == place), Style("", grid.separator)).values
        above, last = numbers[:-1][np.abs(numbers[:-1]) < LARGEST], numbers[-1]
        if len(above) < FEWEST_ROWS_SUMMED:
            return False
        if extreme:
            summaries = [extreme.accumulate(above)]
        elif last in above and len(np.unique(above)) <= 2:  # a class
            return False
        else:
            summaries = [above.cumsum(), above.cumsum() / np.arange(1, len(above) + 1)]
        # Other summaries may stand between the data and this one, and this one may be rounded.
        start = max(FEWEST_ROWS_SUMMED - 1, len(above) - MOST_SUMMARY_ROWS)
        if not any(np.isclose(summary[start:], last, rtol=0.01).any() for summary in summaries):
            return False
        has_new_value |= last not in above
    return bool(extreme) or has_new_value
