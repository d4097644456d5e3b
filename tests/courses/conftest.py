import shutil
from pathlib import Path

import pytest

from playground.courses.folder import open_course

GARDEN = Path(__file__).parents[2] / "examples/garden-course"


@pytest.fixture(scope="session")
def garden():
    return open_course(GARDEN)


@pytest.fixture
def edited(tmp_path):
    """A copy of the example's folder, holding only its own lesson, with one text replaced."""

    def edit(name="course.toml", old="", new=""):
        folder = shutil.copytree(GARDEN, tmp_path / "course")
        for path, before, after in (
            (folder / "course.toml", '"pass-or-fail", ', ""),
            (folder / name, old, new),
        ):
            text = path.read_text(encoding="utf-8")
            assert before in text
            path.write_text(text.replace(before, after, 1), encoding="utf-8")
        return folder

    return edit
