"""The columns that could be features, whether of a file or of bundled data."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from playground.analysis.unused import Savings
from playground.arrays import Floats, Ints
from playground.data import bundled
from playground.data.feature import Feature
from playground.engine.workspace import Workspace
from playground.scene.study import Points, Study

if TYPE_CHECKING:
    from playground.data.table import Table


class Candidate(NamedTuple):
    name: str
    why_not: str = ""  # why it cannot be a feature, if it cannot
    worth_trying: bool = True  # unlike a column that only numbers the rows


def chosen_columns(workspace: Workspace) -> tuple[int, ...]:
    """In the order of the model's features."""
    if upload := workspace.shown_file:
        return upload.choice.features if upload.choice else ()
    usual = bundled.BUNDLED.get(workspace.settings.source)
    return workspace.settings.columns or usual.columns if usual else ()


def candidate_columns(workspace: Workspace) -> dict[int, Candidate]:
    """By position, without the label and any count."""
    if upload := workspace.shown_file:
        if not ((table := upload.table) and (choice := upload.choice)):
            return {}
        every = workspace.memo(
            "columns", (table, choice.categories), lambda: _of_table(table, choice.categories)
        )
        return {
            at: each for at, each in enumerate(every) if at not in (choice.label, choice.count, choice.trials)
        }
    source = workspace.settings.source
    return dict(enumerate(map(Candidate, bundled.column_names(source)))) if source in bundled.BUNDLED else {}


def savings(workspace: Workspace, study: Points) -> Savings | None:
    """What each unused column would save, as far as that has been worked out."""
    if not isinstance(study, Study) or workspace.step or workspace.state.refused:
        return None
    chosen, upload, ids = chosen_columns(workspace), workspace.shown_file, study.data.ids
    unused = tuple(
        at for at, each in candidate_columns(workspace).items() if each.worth_trying and at not in chosen
    )
    if not unused:
        return None
    if upload and upload.table and upload.choice:
        values = _from_table(upload.table, upload.choice.categories, unused, ids)
    else:
        values = _from_bundled(study.settings.source, unused, ids)
    return workspace.runs.savings(study.problem, unused, lambda: Savings(study.problem, values))


def _from_table(
    table: "Table", categories: tuple[int, ...], unused: tuple[int, ...], ids: Ints
) -> Iterator[tuple[Feature, Floats]]:
    rows = np.searchsorted(table.row_numbers, ids)
    for at in unused:
        column = table.column(at)
        levels = column.levels if column.is_category or at in categories else None
        values, _ = column.as_feature(levels is not None)
        yield Feature(column.name, levels.names if levels else ()), values[rows]


def _from_bundled(source: str, unused: tuple[int, ...], ids: Ints) -> Iterator[tuple[Feature, Floats]]:
    data = bundled.load_bundled(source, unused)
    yield from zip(data.features, data.X[ids - 1].T, strict=True)


def _of_table(table: "Table", categories: tuple[int, ...]) -> list[Candidate]:
    from playground.data.table.proposal import identifies_rows

    faults = [table.why_not_feature(at, at in categories) for at in range(len(table.columns))]
    return [
        Candidate(column.name, fault, not (fault or identifies_rows(column)))
        for column, fault in zip(table.columns, faults, strict=True)
    ]
