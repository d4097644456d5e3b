"""Opening a course's folder, on the lecturer's machine."""

import inspect
from pathlib import Path
from typing import Any

from msgspec import Struct

from playground.data.dataset import Dataset
from playground.data.limits import ON_PAGE
from playground.errors import InputError
from playground.lessons.course import BUILT_IN, COURSE_FILE, Course
from playground.lessons.toml_file import read_toml, require_known
from playground.settings.kinds import Word

LONGEST_TITLE = 80
SERVED = "LOGISTIC_PLAYGROUND_COURSE"  # the variable that tells a server its course's folder


class CourseFile(Struct, forbid_unknown_fields=True):
    """docs/courses.md explains each key."""

    title: str
    id: str = ""
    lessons: tuple[str, ...] | None = None
    data: dict[str, Any] = {}


def open_course(folder: str | Path) -> Course:
    """Its data is read now, and each lesson when it is wanted. A fault in course.toml or the data raises InputError."""
    folder = Path(folder)
    path = folder if folder.name == COURSE_FILE else folder / COURSE_FILE
    try:
        file = read_toml(path.read_text(encoding="utf-8-sig"), CourseFile, {})
        return _course(file, path.resolve().parent)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f'There is no {path}. A course is a folder with a {COURSE_FILE}, which needs only the line title = "…".'
        ) from None
    except (UnicodeError, OSError):
        raise InputError(f"{path} cannot be read as UTF-8 text.") from None
    except InputError as fault:
        raise InputError(f"{path} has a fault. {fault}") from None


def _course(file: CourseFile, folder: Path) -> Course:
    if not file.title.strip() or max(len(file.title), len(file.id)) > LONGEST_TITLE:
        raise InputError(
            f"It needs a title, and that and any id can have at most {LONGEST_TITLE} characters."
        )
    listed = None if file.lessons is None else tuple(name.removesuffix(".toml") for name in file.lessons)
    if twice := [name for at, name in enumerate(listed or ()) if name in (listed or ())[:at]]:
        raise InputError(f"The lesson {twice[0]} is listed twice.")
    data = dict(BUILT_IN.data)
    for name, options in file.data.items():
        try:
            data[Word().read("Its name", name)] = _table(folder, options)
        except InputError as fault:
            raise InputError(f"[data.{name}]: {fault}") from None
    course = Course(file.id or file.title, file.title, data, folder, listed)
    if not (course.files if listed is None else listed):
        raise InputError(
            'It has no lessons. Put a lesson file beside it, or list some: lessons = ["sigmoid"].'
        )
    return course


def _table(folder: Path, options: Any) -> Dataset:
    from playground.data.table import load_table

    if not isinstance(options, dict) or not isinstance(options.get("file"), str):
        raise InputError('It needs the name of a file, as in file = "marks.csv".')
    for name in options:
        require_known("key", name, ["file", *list(inspect.signature(load_table).parameters)[1:]])
    data = load_table(folder / options["file"], **{name: options[name] for name in options.keys() - {"file"}})
    if too_large := ON_PAGE.exceeded(len(data.y), data.features):
        raise InputError(too_large)
    if data.classes > ON_PAGE.classes:
        raise InputError(
            f"It has {data.classes} classes, and the page draws {ON_PAGE.classes}. Name a positive class."
        )
    return data
