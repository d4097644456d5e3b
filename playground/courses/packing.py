"""A course as bytes, for a host that has no folder and no table reader. All that is in them becomes public."""

from dataclasses import replace

import msgspec
from msgspec import Raw, Struct, structs

from playground.data.dataset import Dataset
from playground.export.experiment import read_experiment, write_experiment
from playground.lessons.course import BUILT_IN, Course
from playground.lessons.lesson import Lesson, LessonFile, changes_of
from playground.settings.links import VERSION
from playground.settings.settings import DEFAULTS, Settings


class Packed(Struct):
    """Only the release that packed it reads it, so it has no version."""

    id: str
    title: str
    lessons: dict[str, LessonFile]  # in order
    data: dict[str, Raw]  # each as an experiment file


def pack_course(course: Course) -> bytes:
    """Without any step's `solution` or `wrong`, and without the reader's notes, which can quote other columns."""
    lessons = {
        name: structs.replace(
            lesson.file,
            steps=tuple(structs.replace(step, solution={}, wrong={}) for step in lesson.file.steps),
        )
        for name, lesson in course.sound_lessons().items()
    }
    data = {
        name: Raw(write_experiment({"v": str(VERSION), "source": "upload"}, 0, replace(data, notes=())))
        for name, data in course.own_data.items()
    }
    return msgspec.json.encode(Packed(course.id, course.title, lessons, data))


def unpack_course(content: bytes) -> Course:
    packed, data = msgspec.json.decode(content, type=Packed), dict(BUILT_IN.data)
    for name, stored in packed.data.items():
        own = read_experiment(bytes(stored)).own
        assert isinstance(own, Dataset)
        data[name] = own
    lessons = {name: Lesson(file) for name, file in packed.lessons.items()}
    return Course(packed.id, packed.title, data, lessons, tuple(lessons))


def public_data(course: Course) -> list[str]:
    """A line for each of the lecturer's tables, on what packing gives away."""
    return [
        f"{name}: {len(data.y):,} rows of {', '.join([*(each.name for each in data.features), data.label_name])}"
        for name, data in course.own_data.items()
    ]


def step_settings(course: Course) -> list[Settings]:
    """Those that each step opens with or reveals, and so all the data that the course names."""
    steps = (step for lesson in course.sound_lessons().values() for step in lesson.steps)
    return [settings for step in steps for settings in (step.settings, step.revealed[0])]


def named_seeds(course: Course) -> set[int]:
    """From the files alone, so that a site opens without building any step."""
    files = [lesson.file for lesson in course.sound_lessons().values()]
    tables = [file.settings for file in files]
    tables += [table or {} for file in files for step in file.steps for table in (step.settings, step.reveal)]
    return {DEFAULTS.seed} | {changes_of(table)["seed"] for table in tables if "seed" in table}
