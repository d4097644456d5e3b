"""Choosing a table's columns: the label and its classes, the features, and which of those are drawn."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from playground.data.bundled import BUNDLED
from playground.engine import uploading
from playground.engine.actions.data import take, use_data
from playground.engine.actions.inputs import Action
from playground.engine.columns import candidate_columns, chosen_columns
from playground.engine.messages import Input
from playground.engine.workspace import Workspace
from playground.errors import InputError
from playground.settings.kinds import Number

if TYPE_CHECKING:
    from playground.data.table import Choice, Table

POSITION = Number(0, 10**6, whole=True)


def _position(text: str) -> int | None:
    return int(POSITION.read("A column or class", text)) if text else None


def _paired(chosen: tuple[Any, ...], given: Input, value: Any) -> tuple[Any, ...]:
    """`chosen` with its first or second replaced. Choosing the second as the first swaps them."""
    first, second = (*chosen, None)[:2]
    pair = (value, first if value == second else second) if given.name.endswith(".0") else (first, value)
    return tuple(each for each in pair if each is not None)


def _choice(workspace: Workspace) -> "Choice | None":
    upload = workspace.shown_file
    return upload.choice if upload else None


def _choose(workspace: Workspace, drawn: tuple[int, ...], **changes: Any) -> None:
    if (upload := workspace.shown_file) and (choice := upload.choice):
        take(workspace, uploading.choose(upload, lambda table: replace(choice, **changes)), drawn)


def _set_features(workspace: Workspace, features: tuple[int, ...]) -> None:
    """Features that were picked to be drawn stay so, while they are in the model."""
    if not features:
        raise InputError("A model needs a feature. Tick another before you untick this one.")
    before = chosen_columns(workspace)
    kept = [before[at] for at in workspace.settings.drawn if at < len(before)]
    drawn = tuple(map(features.index, kept)) if set(kept) <= set(features) else ()
    if _choice(workspace):
        _choose(workspace, drawn, features=features)
    elif workspace.settings.source in BUNDLED:
        use_data(workspace, columns=features, drawn=drawn)


def _feature(workspace: Workspace, given: Input) -> None:
    """Tick a column, or untick it."""
    chosen, at = chosen_columns(workspace), _position(given.value)
    if at is not None:
        _set_features(
            workspace, tuple(each for each in chosen if each != at) if at in chosen else (*chosen, at)
        )


def _features(workspace: Workspace, given: Input) -> None:
    """Tick all that can be used, or keep only those that are drawn."""
    chosen = chosen_columns(workspace)
    if given.value == "all":
        usable = [at for at, column in candidate_columns(workspace).items() if column.worth_trying]
        _set_features(workspace, tuple(sorted({*chosen, *usable})))
    else:
        _set_features(
            workspace, tuple(chosen[at] for at in workspace.study().slice.drawn if at < len(chosen))
        )


def _draw(workspace: Workspace, given: Input) -> None:
    workspace.change(drawn=_paired(workspace.study().slice.drawn, given, _position(given.value)))


def _category(workspace: Workspace, given: Input) -> None:
    if (choice := _choice(workspace)) and (at := _position(given.name.partition(".")[2])) is not None:
        others = tuple(each for each in choice.categories if each != at)
        _choose(workspace, workspace.settings.drawn, categories=others + (at,) * (given.value == "1"))


def _reference(workspace: Workspace, given: Input) -> None:
    if (choice := _choice(workspace)) and (at := _position(given.name.partition(".")[2])) is not None:
        references = dict(choice.references) | {at: given.value}
        _choose(workspace, workspace.settings.drawn, references=tuple(references.items()))


def _class(workspace: Workspace, given: Input) -> None:
    drawn = workspace.settings.drawn
    if choice := _choice(workspace):
        chosen = choice.positive, choice.negative
        positive, *negative = _paired(chosen, given, given.value or None) or chosen[:1]
        _choose(workspace, drawn, positive=positive, negative=next(iter(negative), None))
    elif usual := BUNDLED.get(workspace.settings.source):
        use_data(
            workspace,
            classes=_paired(workspace.settings.classes or (usual.positive,), given, _position(given.value)),
        )


def _every_class(workspace: Workspace, given: Input) -> None:
    keep, upload = given.value == "1", workspace.shown_file
    if upload and upload.table and upload.choice and upload.choice.trials is None:
        first = upload.table.classes(upload.choice.label)[0]
        _choose(workspace, workspace.settings.drawn, positive=None if keep else first, negative=None)
    elif usual := BUNDLED.get(workspace.settings.source):
        use_data(workspace, classes=tuple(range(usual.size[1])) * keep)


def _recast(workspace: Workspace, label: int | None, count: int | None, trials: int | None) -> None:
    """Give columns these roles. The features stay, apart from any that now has one."""
    if not ((upload := workspace.shown_file) and upload.table):
        return
    before = upload.choice

    def recast(table: "Table") -> "Choice":
        kept = tuple(at for at in (before.features if before else ()) if at not in (label, count, trials))
        roles = {"label": label, "count": count, "trials": trials, "find_counts": False}
        if before and before.trials is not None and trials is None and label not in table.label_columns:
            roles["label"] = None  # a count of successes has no classes
        new = uploading.proposed(table, features=kept or None, **roles)
        if before and (before.label, before.trials) == (new.label, new.trials):
            new = replace(new, positive=before.positive, negative=before.negative)
        return replace(new, categories=before.categories, references=before.references) if before else new

    take(workspace, uploading.choose(upload, recast))


def _label(workspace: Workspace, given: Input) -> None:
    label, choice = _position(given.value), _choice(workspace)
    count, trials = (choice.count, choice.trials) if choice else (None, None)
    _recast(workspace, label, *(None if at == label else at for at in (count, trials)))


def _counted(workspace: Workspace, given: Input) -> None:
    """The value is `count:3`, `trials:3` or nothing."""
    role, _, at = given.value.partition(":")
    if choice := _choice(workspace):
        _recast(
            workspace,
            choice.label,
            *(_position(at) if role == each else None for each in ("count", "trials")),
        )


ACTIONS: dict[str, Action] = {
    "feature": _feature,
    "features": _features,
    "draw": _draw,
    "category": _category,
    "reference": _reference,
    "class": _class,
    "every-class": _every_class,
    "label": _label,
    "counted": _counted,
}
