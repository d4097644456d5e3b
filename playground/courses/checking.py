"""Working through every step of a course as a student would, to find what would go wrong for them."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from playground.engine import lessons
from playground.engine.engine import Engine
from playground.engine.homework import is_solved, judge, offered
from playground.errors import InputError
from playground.lessons.course import Course, fault_in
from playground.lessons.facts import AT_THE_END
from playground.lessons.lesson import Step, as_typed
from playground.lessons.prose import Prose
from playground.scene.study import Study
from playground.settings.links import write_query

STILL = 1e-3  # a run whose trained weights move less than this ends as it began, as far as anyone can see


def check_course(course: Course) -> list[str]:
    """Every fault, each with its file, its step and its cause."""
    return course.faults() + [
        fault_in(name, f"Step {number}: {fault}")
        for name, lesson in course.catalogue()[0].items()
        for number in range(1, len(lesson.steps) + 1)
        for fault in _faults(course, name, number)
    ]


def _faults(course: Course, name: str, number: int) -> Iterator[str]:
    step = course.step(name, number)

    def after(moves: Mapping[str, Any] | None, key: str = "") -> Engine:
        engine = Engine(write_query({"lesson": name, "step": str(number)}), course=course)
        for control, value in (moves or {}).items():
            _move(engine, step, control, value, key)
        if moves is not None:
            engine.act("check")
        engine.tick()
        if not isinstance(study := engine.study(), Study) or engine.state.notices:
            raise InputError(f"It cannot be shown. {' '.join(engine.state.notices) or study.obstacle}")
        return engine

    try:
        opening = after(None)
        yield from _missing(opening, step, *(each for each in step.prose if each is not step.explanation))
        if step.check and judge(opening, step, {}):
            yield "Its check passes untouched. Open it on settings that fail the check."
        if not step.file.solution:
            raise InputError("It has no solution, so nothing shows that it can be solved.")
        solved = after(step.file.solution, "solution")
        if not is_solved(solved, name, number):
            yield f"Its solution does not solve it. {_values(solved, step)}".strip()
        else:
            yield from _missing(solved, step, step.text, step.task, step.explanation)
        if step.choices and all(
            judge(solved, step, {"answer": str(at + 1)}) for at in range(len(step.choices))
        ):
            yield "Every one of its choices is right."
        elif step.file.wrong and is_solved(wrong := after(step.file.wrong, "wrong"), name, number):
            yield f"Its wrong answer passes. {_values(wrong, step)}".strip()
        yield from _unseen(step, opening, solved)
    except InputError as fault:
        yield str(fault)


def _move(engine: Engine, step: Step, name: str, value: Any, key: str) -> None:
    controls = (each for views in engine.scene().regions.values() for view in views for each in view.controls)
    usable = {each.name: not each.disabled for each in controls}
    moves = offered(engine, step) | {each for each in usable if each.startswith("weight.")}
    within_reach = {"answer"} if step.choices else {each for each in moves if usable.get(each, True)}
    if name not in within_reach:
        offers = ", ".join(sorted(within_reach)) or "nothing"
        raise InputError(f"Its {key} sets {name}, which a student cannot change in it. It offers {offers}.")
    if name == "answer" and value not in range(1, len(step.choices) + 1):
        raise InputError(f"Its {key} must give an answer from 1 to {len(step.choices)}.")
    engine.act(name, as_typed(name, value))
    if engine.state.notices:
        raise InputError(f"Its {key} is refused. {' '.join(engine.state.notices)}")


def _judged_names(step: Step) -> set[str]:
    return (
        set(step.check.names) if step.check else {name for each in step.choices for name in each.when.names}
    )


def _values(engine: Engine, step: Step) -> str:
    facts = lessons.facts(engine, step)[1]
    values = ", ".join(f"{name} = {facts(name):.4g}" for name in sorted(_judged_names(step)))
    return f"It gives {values.replace('= nan', 'is missing')}." if values else ""


def _missing(engine: Engine, step: Step, *texts: Prose) -> Iterator[str]:
    facts = lessons.facts(engine, step)[0]
    for slot in (slot for prose in texts for slot in prose.missing(facts)):
        yield f"{slot} has no value, and would show as “…”."


def _unseen(step: Step, *engines: Engine) -> Iterator[str]:
    """Without `play` the views stay at epoch 0, while most facts are of the last epoch."""
    late = sorted(_judged_names(step).union(*(prose.names for prose in step.prose)) & AT_THE_END.keys())
    runs = [study.run for engine in engines if isinstance(study := engine.study(), Study)]
    if late and not step.file.play and any(np.ptp(run.trained, axis=0).max() > STILL for run in runs):
        yield (
            f"It uses {', '.join(late)}, from the end of a run that nobody sees: its views stay at epoch 0. "
            "Add play = true, or use a fact of the start, such as start_loss or start_accuracy."
        )
