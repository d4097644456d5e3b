import shutil

import pytest

from playground.lessons import library
from playground.page.course import Course
from playground.page.visitor import Visitor


@pytest.fixture
def course(monkeypatch):
    monkeypatch.setattr("playground.page.course.PATIENCE", float("inf"))
    return Course(Visitor())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A lessons folder to drop files into, holding one real lesson."""
    shutil.copy(library.FOLDER / "sigmoid.toml", tmp_path)
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    return tmp_path
