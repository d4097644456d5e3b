"""A visitor's own file: reading it, and choosing its columns. What cannot be used leaves the data on screen."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from playground.data.limits import ON_PAGE
from playground.engine.messages import File
from playground.engine.state import Upload
from playground.errors import InputError

if TYPE_CHECKING:
    from playground.data.table import Choice, Table


def read(file: File, overrules: Mapping[str, str], choice: "Choice | None" = None) -> Upload:
    """With `choice` if one is given, or else with the columns that the reader proposes."""
    from playground.data.table import TableError, read_table

    try:
        table = read_table(file.content, file.name, overrules)
    except TableError as fault:
        return Upload(file, overrules, fault.assumptions, fault=str(fault))
    return choose(Upload(file, overrules, table.assumptions, table), lambda table: choice or proposed(table))


def proposed(table: "Table", **fixed: Any) -> "Choice":
    """Every class, unless the page cannot draw so many or some may be slips. Then the first against the rest."""
    choice = table.propose(**fixed)
    if choice.positive is None and choice.trials is None and not _can_keep_all(table, choice.label):
        return replace(choice, positive=table.classes(choice.label)[0])
    return choice


def _can_keep_all(table: "Table", label: int) -> bool:
    return 2 < len(table.classes(label)) <= ON_PAGE.classes and not table.column(label).is_stray_number.any()


def choose(upload: Upload, choice_of: "Callable[[Table], Choice]") -> Upload:
    """If no other choice can be proposed, the pickers keep the one that they had."""
    assert upload.table
    choice = upload.choice
    try:
        data = upload.table.dataset(choice := choice_of(upload.table))
    except InputError as fault:
        return replace(upload, choice=choice, data=None, fault=str(fault))
    return replace(upload, choice=choice, data=data, fault="")


def overrule(upload: Upload, name: str, value: str) -> Upload:
    """What was assumed after it is assumed afresh. The chosen columns stay if the file still has them."""
    earlier = takewhile(lambda each: each != name, (each.name for each in upload.assumptions))
    overrules = {each: upload.overrules[each] for each in earlier if each in upload.overrules}
    again = read(upload.file, overrules | {name: value})
    if again.table and upload.table and (kept := upload.choice) and again.table.names == upload.table.names:
        as_before = choose(again, lambda table: kept)
        return as_before if as_before.data else again
    return replace(
        again, assumptions=(again.assumptions if again.table else upload.assumptions or again.assumptions)
    )
