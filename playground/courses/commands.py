"""`teach`, `check` and `grade`."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from playground.courses.checking import check_course
from playground.courses.folder import SERVED, open_course
from playground.courses.grading import grade, read_files
from playground.courses.packing import public_data
from playground.errors import InputError
from playground.lessons.course import BUILT_IN, Course

GRADES_BEGIN = b'\xef\xbb\xbf"name","file","solved"'


def _parser(name: str, description: str) -> ArgumentParser:
    parser = ArgumentParser(f"logistic-playground {name}", description=description)
    parser.add_argument("course", metavar="COURSE", type=Path, help="a folder with a course.toml")
    return parser


def course_at(folder: Path) -> Course:
    return BUILT_IN if str(folder) == BUILT_IN.id and not folder.exists() else open_course(folder)


def warn(lines: list[str]) -> None:
    for line in lines:
        print("".join(each if each.isprintable() else " " for each in line), file=sys.stderr)


def _describe(course: Course) -> None:
    for line, data in zip(public_data(course), course.own_data.values(), strict=True):
        print(" ".join([f"Data {line}.", *data.notes]))
    for name in course.files:
        if course.listed is not None and name not in course.listed:
            print(f"{name}.toml is not among the lessons of course.toml, so students will not see it.")


def prepare_to_teach(words: list[str]) -> list[str]:
    """Gives the words that are left for Streamlit."""
    parser = _parser("teach", "Serve a course. Any of Streamlit's flags may follow it.")
    folder = parser.parse_args(words[:1]).course
    course = open_course(folder)
    _describe(course)
    warn(course.faults())
    os.environ[SERVED] = str(folder.resolve())
    return words[1:]


def check(words: list[str]) -> None:
    course = course_at(_parser("check", "Solve every step of a course.").parse_args(words).course)
    _describe(course)
    if faults := check_course(course):
        warn(faults)
        sys.exit(f"“{course.title}” has {len(faults)} fault{'s' * (len(faults) > 1)}.")
    print(
        f"“{course.title}” is sound. Steps solved: {sum(len(each.steps) for each in course.sound_lessons().values())}."
    )


def grade_files(words: list[str]) -> None:
    parser = _parser("grade", "Mark hand-in files. They show work done, not who did it.")
    parser.add_argument(
        "files", metavar="FILE", nargs="+", type=Path, help="a hand-in file, or a folder of them"
    )
    parser.add_argument("--to", metavar="CSV", type=Path, help="where to write; by default, standard output")
    given = parser.parse_args(words)
    course = course_at(given.course)
    files, faults = read_files(course, given.files)
    warn(faults)
    if not files:
        raise InputError("No file could be graded.")
    _write(grade(course, files), given.to)
    warn([f"Graded {len(files)} of {len(files) + len(faults)} files. They show work done, not who did it."])
    if faults:
        sys.exit(1)


def _write(content: bytes, path: Path | None) -> None:
    if path is None:
        sys.stdout.buffer.write(content)
        return
    try:
        if path.exists() and not path.read_bytes().startswith(GRADES_BEGIN):
            raise InputError(
                f"{path} is not a file that grade wrote, so it was left alone. Choose another name."
            )
        path.write_bytes(content)
    except OSError as fault:
        raise InputError(f"{path} cannot be written: {fault.strerror}.") from None
