"""A lesson and its steps, read from TOML. Every fault is found on reading, and named in the author's terms."""

import tomllib
from dataclasses import dataclass, replace
from typing import Any

from playground.errors import InputError
from playground.lessons.dials import Dials
from playground.lessons.expressions import Expression, require_known
from playground.lessons.prose import Prose
from playground.lessons.views import TEACHING_VIEWS
from playground.scene.controls import control
from playground.scene.layout import Draw, Layout
from playground.settings.links import migrated
from playground.settings.settings import DEFAULTS, OWN_SOURCES, SPECS, Settings
from playground.views.catalogue import FIRST_VIEWS, READOUTS, VIEWS

DECLARED = SPECS | Dials.specs()
ALL_VIEWS = VIEWS | TEACHING_VIEWS
PROGRESS = ("present", "focus")  # the student's, never a file's
MAX_VIEWS, MAX_CHOICES, MAX_STEPS = 3, 9, 99

# Each table's keys, with the type of each.
LESSON_KEYS = {"title": str, "summary": str, "order": int, "settings": dict, "steps": list}
STEP_KEYS: dict[str, type] = {
    **dict.fromkeys(("title", "text", "task", "check", "hint", "explanation"), str),
    **dict.fromkeys(("views", "reveal_views", "controls", "readouts", "choices"), list),
    **dict.fromkeys(("settings", "reveal", "solution", "wrong"), dict),
    "play": bool,
}
CHOICE_KEYS: dict[str, type] = {"text": str, "when": str}
TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    dict: "a table",
    list: "a list",
    bool: "true or false",
}


@dataclass(frozen=True)
class Option:
    text: Prose
    when: Expression  # the condition on the run under which this is the right prediction


@dataclass(frozen=True)
class Step:
    title: str
    text: Prose
    task: Prose
    hint: Prose
    explanation: Prose
    settings: Settings  # as the step opens
    dials: Dials
    layout: Layout
    check: Expression | None  # an action has a check, a prediction has choices
    choices: tuple[Option, ...]
    revealed: tuple[Settings, Dials]  # once the student has committed to an answer
    revealed_layout: Layout
    solution: dict[str, Any]  # these two are moves for the tests to make; the page never reads them
    wrong: dict[str, Any]


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    order: int
    steps: tuple[Step, ...]


def read_lesson(text: str) -> Lesson:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as fault:
        raise InputError(f"It is not valid TOML: {fault}.") from None
    _check_table(table, LESSON_KEYS, required=("title", "steps"))
    if not 1 <= len(table["steps"]) <= MAX_STEPS:
        raise InputError(f"It needs from 1 to {MAX_STEPS} steps.")
    shared, steps = _changes(table.get("settings", {})), []
    for number, step in enumerate(table["steps"], 1):
        try:
            steps.append(_step(step, shared))
        except InputError as fault:
            raise InputError(f"Step {number}: {fault}") from None
    return Lesson(table["title"], table.get("summary", ""), table.get("order", 1000), tuple(steps))


def _check_table(table: Any, keys: dict[str, type], required: tuple[str, ...]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"A table with {', '.join(required)} was expected, not {table!r}.")
    for key, value in table.items():
        require_known("key", key, keys)
        if not isinstance(value, keys[key]):
            raise InputError(f"{key} must be {TYPE_NAMES[keys[key]]}.")
    if missing := [key for key in required if key not in table]:
        raise InputError(f"It needs {' and '.join(missing)}.")


def _step(table: Any, shared: dict[str, Any]) -> Step:
    _check_table(table, STEP_KEYS, required=("title", "text", "task", "hint", "explanation"))
    if ("check" in table) == ("choices" in table):
        raise InputError("It needs either a check, for an action, or choices, for a prediction.")
    if "choices" in table and not 2 <= len(table["choices"]) <= MAX_CHOICES:
        raise InputError(f"A prediction needs from 2 to {MAX_CHOICES} choices.")
    if "check" in table and "reveal" in table:
        raise InputError("Only a prediction can have a reveal: it would undo the student's action.")
    opening = _changed(DEFAULTS, Dials(), shared | _changes(table.get("settings", {})))
    reveal = _changed(*opening, _changes(table.get("reveal", {})))
    layout = _layout(table, *opening)
    revealed = _views(table["reveal_views"]) if "reveal_views" in table else layout.views
    return Step(
        title=table["title"],
        text=Prose(table["text"]),
        task=Prose(table["task"]),
        hint=Prose(table["hint"]),
        explanation=Prose(table["explanation"]),
        settings=opening[0],
        dials=opening[1],
        layout=layout,
        check=Expression(table["check"]) if "check" in table else None,
        choices=tuple(map(_option, table.get("choices", ()))),
        revealed=reveal,
        revealed_layout=replace(layout, views=revealed),
        solution=table.get("solution", {}),
        wrong=table.get("wrong", {}),
    )


def _changed(settings: Settings, dials: Dials, changes: dict[str, Any]) -> tuple[Settings, Dials]:
    if changes.get("source") in OWN_SOURCES:
        raise InputError("A lesson uses generated or bundled data, so that a link can reopen it.")
    turned = {name: changes.pop(name) for name in changes.keys() & Dials.specs()}
    return settings.changed(**changes), dials.changed(**turned)


def _option(table: Any) -> Option:
    _check_table(table, CHOICE_KEYS, required=("text", "when"))
    return Option(Prose(table["text"]), Expression(table["when"]))


def _changes(table: dict[str, Any]) -> dict[str, Any]:
    """Settings are written as in a link, or as TOML's own numbers, booleans and lists."""
    changes = {}
    for name, value in table.items():
        require_known("setting", name, DECLARED)
        if name in PROGRESS:
            raise InputError(f"A lesson cannot set {name}.")
        kind = DECLARED[name].kind
        parts = value if isinstance(value, list) else [value]
        changes[name] = kind.read(
            name, migrated({name: getattr(kind, "between", ",").join(map(str, parts))})[name]
        )
    return changes


def _names(what: str, names: list[Any], known: Any) -> tuple[str, ...]:
    for name in names:
        require_known(what, str(name), known)
    if len(set(names)) < len(names):
        raise InputError(f"A {what} is listed twice.")
    return tuple(names)


def _views(names: list[Any]) -> dict[str, Draw]:
    if not 1 <= len(names) <= MAX_VIEWS:
        raise InputError(f"A step shows from 1 to {MAX_VIEWS} views.")
    return {name: ALL_VIEWS[name] for name in _names("view", names, ALL_VIEWS)}


def _layout(table: dict[str, Any], settings: Settings, dials: Dials) -> Layout:
    controls = _names("control", table.get("controls", []), DECLARED.keys() - {*PROGRESS, "source"})
    for name in set(controls) - {"weights"}:
        control(settings if name in SPECS else dials, name)
    return Layout(
        views=_views(table.get("views", list(FIRST_VIEWS))),
        controls=controls,
        training=table.get("play", False),
        readouts={name: READOUTS[name] for name in _names("readout", table.get("readouts", []), READOUTS)},
        tabs=False,
    )
