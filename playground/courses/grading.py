"""Marking hand-in files, by running each check again."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from playground.engine.homework import judge
from playground.engine.workspace import Abilities, Workspace
from playground.errors import InputError
from playground.export.hand_in import MOST_BYTES, Answer, Answered, HandIn, read_hand_in
from playground.export.tables import as_csv, as_text
from playground.lessons.course import Course
from playground.lessons.lesson import Step

FIRST_TRY, LATER, UNSOLVED = "first try", "later", "not solved"


def read_files(course: Course, paths: Iterable[Path]) -> tuple[dict[Path, HandIn], list[str]]:
    """The files that can be graded, and why each of the others cannot. A folder stands for its JSON files."""
    sound, faults = {}, []
    for path in dict.fromkeys(each for given in paths for each in _within(given)):
        try:
            with path.open("rb") as file:
                hand_in = read_hand_in(file.read(MOST_BYTES + 1))
            if hand_in.course != course.id:
                raise InputError(f"It is for the course {hand_in.course[:100]!r}, and this is {course.id!r}.")
            sound[path] = hand_in
        except OSError as fault:
            faults.append(f"{path} was not graded. It cannot be opened: {fault.strerror}.")
        except InputError as fault:
            faults.append(f"{path} was not graded. {fault}")
    return sound, faults


def _within(path: Path) -> list[Path]:
    return (sorted(path.rglob("*.json")) if path.is_dir() else []) or [path]


def grade(course: Course, files: Mapping[Path, HandIn]) -> bytes:
    """A CSV with a row for each file, in the order of the students' names."""
    paths = sorted(files, key=lambda path: (files[path].name.casefold(), path))
    answers = [{(each.lesson, each.step): each for each in files[path].answers} for path in paths]
    steps = {
        (name, at): step
        for name, lesson in course.sound_lessons().items()
        for at, step in enumerate(lesson.steps, 1)
    }
    marks = {
        place: _marks(course, step, [each.get(place) for each in answers]) for place, step in steps.items()
    }
    counts = [Counter(row) for row in zip(*marks.values(), strict=True)]
    names = Counter(files[path].name.casefold() for path in paths)
    notes = [
        "Another file has this name. " * (names[files[path].name.casefold()] > 1)
        + "It answers steps that the course does not have." * bool(given.keys() - steps.keys())
        for path, given in zip(paths, answers, strict=True)
    ]
    return as_csv(
        [
            ("name", [as_text(files[path].name) for path in paths]),
            ("file", [as_text(str(path)) for path in paths]),
            ("solved", [each[FIRST_TRY] + each[LATER] for each in counts]),
            ("first_try", [each[FIRST_TRY] for each in counts]),
            ("attempted", [len(steps) - each[""] for each in counts]),
            ("steps", [len(steps)] * len(paths)),
            ("note", [note.strip() for note in notes]),
            *((f"{name}/{number}", column) for (name, number), column in marks.items()),
        ]
    )


def _marks(course: Course, step: Step, answers: list[Answered | None]) -> list[str]:
    """Many students give the same answer, which is judged once."""
    workspace, known = Workspace(Abilities(), course), dict[frozenset[tuple[str, str]], bool]()

    def right(answer: Answer) -> bool:
        if (key := frozenset(answer.items())) not in known:
            workspace.runs.keep_only(lambda: judge(workspace, step, answer))
            workspace.runs.advance(lambda: False)
            known[key] = bool(judge(workspace, step, answer))
        return known[key]

    def mark(given: Answered) -> str:
        return UNSOLVED if not right(given.final) else FIRST_TRY if right(given.first) else LATER

    return [mark(given) if given else "" for given in answers]
