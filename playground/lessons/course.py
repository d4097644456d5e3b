"""A course: lessons in order, and the data that they use. The built-in lessons are the default course."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from playground.data.dataset import Dataset
from playground.data.study_hours import study_hours
from playground.errors import InputError
from playground.lessons.dials import Progress
from playground.lessons.lesson import Lesson, Step, read_lesson
from playground.lessons.toml_file import require_known
from playground.settings.settings import COURSE_DATA

BUILT_IN_FOLDER = Path(__file__).parent
COURSE_FILE = "course.toml"


@dataclass(frozen=True, eq=False)
class Course:
    """It holds nothing of any visitor, so one serves them all."""

    id: str  # what a student's progress and hand-in belong to
    title: str
    data: Mapping[str, Dataset]
    # A folder's files are read when first wanted, and again if they change. A packed course holds them ready.
    shelf: Path | Mapping[str, Lesson]
    listed: tuple[str, ...] | None = None  # without a list, every lesson of the folder, by its own `order`

    def lesson(self, name: str) -> Lesson:
        """Raises InputError, in plain words, if there is no such lesson or its file is faulty."""
        missing = f"There is no lesson called “{name}”. The Lessons menu lists them all."
        if self.listed is not None and name not in self.listed:
            raise InputError(missing)
        if not isinstance(self.shelf, Path):
            return self.shelf[name]
        path = self.shelf / f"{name}.toml"
        try:
            _require_plain_name(name)
            if self.listed is not None and not path.exists():
                path = BUILT_IN_FOLDER / path.name
            status = path.stat()
            return self._with_known_data(_read(path, status.st_mtime_ns, status.st_size))
        except FileNotFoundError:
            raise InputError(f"There is no lesson called “{name}”: {path.name} is missing.") from None
        except (UnicodeError, OSError):
            raise InputError(f"The lesson file {path.name} cannot be read as UTF-8 text.") from None
        except InputError as fault:
            raise InputError(fault_in(name, fault)) from None

    def step(self, name: str, number: int) -> Step:
        lesson = self.lesson(name)
        if number > len(lesson.steps):
            raise InputError(
                f"“{lesson.file.title}” has no step {number}: it ends at step {len(lesson.steps)}."
            )
        return lesson.steps[number - 1]

    def catalogue(self) -> tuple[dict[str, Lesson], list[str]]:
        """The sound lessons by name, in teaching order, and what is wrong with the others."""
        lessons, faults = {}, []
        for name in self.files if self.listed is None else self.listed:
            try:
                lessons[name] = self.lesson(name)
            except InputError as fault:
                faults.append(str(fault))
        if self.listed is None:
            lessons = dict(sorted(lessons.items(), key=lambda named: named[1].file.order))
        return lessons, faults

    def sound_lessons(self) -> dict[str, Lesson]:
        """All of them, or else an InputError."""
        lessons, faults = self.catalogue()
        if faults:
            raise InputError(" ".join(faults))
        return lessons

    def faults(self) -> list[str]:
        """What is wrong with any lesson file, whether or not it keeps the lesson from opening."""
        lessons, faults = self.catalogue()
        return faults + [fault_in(name, flaw) for name, lesson in lessons.items() for flaw in lesson.flaws]

    @property
    def files(self) -> list[str]:
        """The names of the lesson files in its folder."""
        paths = self.shelf.glob("[!.]*.toml") if isinstance(self.shelf, Path) else ()
        return sorted(path.stem for path in paths if path.name != COURSE_FILE)

    @property
    def own_data(self) -> dict[str, Dataset]:
        """The lecturer's tables."""
        return {name: data for name, data in self.data.items() if data is not BUILT_IN.data.get(name)}

    def table(self, name: str) -> Dataset:
        require_known("data in this course", name, self.data)
        return self.data[name]

    def _with_known_data(self, lesson: Lesson) -> Lesson:
        for number, step in enumerate(lesson.steps, 1):
            for settings in (step.settings, step.revealed[0]):
                if settings.source == COURSE_DATA:
                    try:
                        self.table(settings.data)
                    except InputError as fault:
                        raise InputError(f"Step {number}: {fault}") from None
        return lesson


def fault_in(lesson: str, cause: object) -> str:
    return f"The lesson file {lesson}.toml has a fault. {cause}"


@lru_cache(maxsize=128)
def _read(path: Path, modified: int, size: int) -> Lesson:
    return read_lesson(path.read_text(encoding="utf-8-sig"))


def _require_plain_name(name: str) -> None:
    try:
        Progress().changed(lesson=name)
    except InputError:
        better = re.sub(r"\W+", "-", name).strip("-").lower()[:80] or "lesson"
        raise InputError(
            f"Its name goes in links, so it can hold only letters, digits, - and _. Rename it to {better}.toml."
        ) from None


BUILT_IN = Course("built-in", "Lessons", {"study-hours": study_hours()}, BUILT_IN_FOLDER)
