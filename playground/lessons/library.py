"""The lesson files on disk. Each is read when first wanted, and again if it changes."""

from functools import lru_cache
from pathlib import Path

from playground.errors import InputError
from playground.lessons.dials import Progress
from playground.lessons.lesson import Lesson, Step, read_lesson

FOLDER = Path(__file__).parent


@lru_cache(maxsize=64)
def _read(path: Path, modified: int, size: int) -> Lesson:
    return read_lesson(path.read_text(encoding="utf-8-sig"))


def load(name: str) -> Lesson:
    """Raises InputError, in plain words, if there is no such lesson or its file is faulty."""
    path = FOLDER / f"{name}.toml"
    try:
        Progress().changed(lesson=name)
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    except FileNotFoundError:
        raise InputError(f"There is no lesson called “{name}”. The Lessons menu lists them all.") from None
    except (UnicodeError, OSError):
        raise InputError(f"The lesson file {path.name} cannot be read as UTF-8 text.") from None
    except InputError as fault:
        raise InputError(f"The lesson file {path.name} has a fault. {fault}") from None


def catalogue() -> tuple[dict[str, Lesson], list[str]]:
    """The sound lessons by name, in teaching order, and what is wrong with the others."""
    lessons, faults = {}, []
    for path in sorted(FOLDER.glob("[!.]*.toml")):
        try:
            lessons[path.stem] = load(path.stem)
        except InputError as fault:
            faults.append(str(fault))
    return dict(sorted(lessons.items(), key=lambda named: named[1].order)), faults


def find_step(name: str, number: int) -> Step:
    lesson = load(name)
    if number > len(lesson.steps):
        raise InputError(f"“{lesson.title}” has no step {number}: it ends at step {len(lesson.steps)}.")
    return lesson.steps[number - 1]
