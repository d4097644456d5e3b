"""The pickers of a table's columns: its label, a list of features to tick, and which of them are drawn."""

from collections.abc import Mapping
from math import sqrt
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from playground.analysis.unused import Saving
from playground.data import bundled
from playground.data.limits import ON_PAGE
from playground.engine.columns import Candidate, candidate_columns, chosen_columns, savings
from playground.engine.workspace import Workspace
from playground.scene.controls import Control, button, select, switch
from playground.scene.notation import shortened
from playground.scene.readout import Text, join, say
from playground.scene.study import Points
from playground.scene.view import View
from playground.views.held import drawn_controls, held_controls

if TYPE_CHECKING:
    from playground.data.table import Choice, Table

FEW_HELD = 4  # more sliders than this begin folded away


def pickers(workspace: Workspace, study: Points, notes: list[View]) -> list[View]:
    upload, source, views = workspace.shown_file, workspace.settings.source, notes
    if upload and upload.table and upload.choice:
        views = [
            View("pickers", controls=_label(upload.table, upload.choice)),
            *_features(workspace, study),
            *notes,
            View("categories", controls=_categories(workspace, upload.table, upload.choice)),
            View("counted", controls=_counted(upload.table, upload.choice)),
        ]
    elif not upload and source in bundled.BUNDLED:
        chosen = workspace.settings.classes or (bundled.BUNDLED[source].positive,)
        classes = _classes(dict(enumerate(bundled.class_names(source))), () if len(chosen) > 2 else chosen)
        views = [View("pickers", controls=classes), *_features(workspace, study)]
    return [view for view in views if view.controls or view.body.parts] + _picture(study)


def _picture(study: Points) -> list[View]:
    if len(study.data.features) <= (1 if study.settings.tabular else 2):
        return []
    views = [View("drawn", controls=drawn_controls(study))]
    if held := held_controls(study):
        many = len(held) > FEW_HELD
        views.append(View("held", "Hold the others at", held, folded=many, topic=str(many)))
    return views


def _classes(names: Mapping[Any, str], chosen: tuple[Any, ...]) -> list[Control]:
    """With none chosen, every class is kept."""
    help = f"Softmax tells up to {ON_PAGE.classes} classes apart. When off, one class stands against others."
    every = switch("every-class", f"All {len(names)} classes", not chosen, help=help)
    if not chosen:
        return [every]
    positive, negative = (*chosen, None)[:2]
    others = {"": "All the rest"} | {key: text for key, text in names.items() if key != positive}
    controls = [
        select("class.0", "Positive class, y = 1", names, positive),
        select("class.1", "Against", others, "" if negative is None else negative),
    ]
    return (
        [replace(every, disabled=len(names) > ON_PAGE.classes), *controls] if len(names) > 2 else controls[:1]
    )


def _label(table: "Table", choice: "Choice") -> list[Control]:
    labels = sorted({*(table.label_columns if choice.trials is None else table.count_columns), choice.label})
    controls = [select("label", "Label column", {at: table.names[at] for at in labels}, choice.label)]
    if choice.trials is None:
        names = {name: name for name in table.classes(choice.label)}
        controls += _classes(names, () if choice.positive is None else (choice.positive, choice.negative))
    return controls


def _counted(table: "Table", choice: "Choice") -> list[Control]:
    counters = {at: table.names[at] for at in table.count_columns if at != choice.label}
    ways = {"": "One case"} | {f"count:{at}": f"As many cases as {name}" for at, name in counters.items()}
    ways |= {f"trials:{at}": f"So many out of {name}" for at, name in counters.items()}
    way = next(
        (f"{role}:{at}" for role in ("count", "trials") if (at := getattr(choice, role)) is not None), ""
    )
    return [select("counted", "Each row is", ways, way)] * bool(counters)


def _features(workspace: Workspace, study: Points) -> list[View]:
    columns, chosen = candidate_columns(workspace), chosen_columns(workspace)
    if any(column.worth_trying and at not in chosen for at, column in columns.items()):
        shortcuts = [button("features", "Tick all", "all", style="quiet")]
    else:
        shortcuts = [button("features", "Keep two", "drawn", style="quiet")] * (len(chosen) > 2)
    search = savings(workspace, study)
    found = {name: each for name, each in search.found.items() if each} if search else {}
    ticks = workspace.memo(
        "ticks",
        (tuple(columns.items()), chosen, tuple(found.items())),
        lambda: join(_tick(at, each, at in chosen, found.get(each.name)) for at, each in columns.items()),
    )
    title = f"Features: {len(chosen)} of {len(columns):,}"
    hint = _most_helpful(found, search.done) if search else Text()
    return [View("features", title, shortcuts, body=ticks, style="ticks"), View("unused", body=hint)]


def _helps(saving: Saving) -> bool:
    """On k weights of pure noise the deviance falls by χ², which passes k + 2√(2k) about one time in twenty."""
    gain, weights = 2 * saving.rows * saving.loss, 2 * saving.rows * saving.by_luck
    return gain > weights + 2 * sqrt(2 * weights)


def _most_helpful(found: Mapping[str, Saving], done: bool) -> Text:
    best = sorted(filter(lambda name: _helps(found[name]), found), key=lambda name: -found[name].loss)[:2]
    words = "No unused column would save clearly more loss than luck does."
    if best:
        words = f"Adding {' or '.join(map(shortened, best))} would save the most loss."
    hint = '<p class="lp-note">{words}</p>'
    return say(hint, words=words if done else "Working out the loss that each unused column would save…")


def _tick(at: int, column: Candidate, chosen: bool, saving: Saving | None) -> Text:
    name = shortened(column.name, 60)
    if column.why_not and not chosen:
        return say(
            "<details><summary><span>{name}</span> <small>why not?</small></summary>"
            '<p class="lp-note">{why}</p></details>',
            name=name,
            why=column.why_not,
        )
    return say(
        '<button role="checkbox" aria-checked="{chosen}" aria-label="{name}" data-input="feature" value="{at}">'
        "<span>{name}</span>{saves}</button>",
        saves=_saves(saving) if saving else "",
        chosen=str(chosen).lower(),
        name=name,
        at=at,
    )


def _saves(saving: Saving) -> Text:
    template = "<small><b>saves {loss}</b></small>" if _helps(saving) else "<small>saves {loss}</small>"
    return say(template, loss=f"{saving.loss:.3f}")


def _categories(workspace: Workspace, table: "Table", choice: "Choice") -> list[Control]:
    """For each ticked column that is a category or could be one."""
    upload, controls = workspace.shown_file, []
    in_use = dict(zip(choice.features, upload.data.features, strict=True)) if upload and upload.data else {}
    for at in choice.features:
        column = table.column(at)
        name, levels = shortened(column.name), column.levels.names if column.levels else ()
        if not column.is_category and (1 < len(levels) < table.rows or at in choice.categories):
            controls.append(switch(f"category.{at}", f"{name} is a category", at in choice.categories))
        if levels and (column.is_category or at in choice.categories):
            reference = dict(choice.references).get(at, levels[0])
            if feature := in_use.get(at):
                levels, reference = feature.levels, feature.levels[feature.reference]
            options, help = {each: each for each in levels}, "The level that the others are set against."
            controls.append(select(f"reference.{at}", f"Reference for {name}", options, reference, help=help))
    return controls
