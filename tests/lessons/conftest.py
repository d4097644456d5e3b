import shutil
from dataclasses import replace

import pytest

from playground.lessons.course import BUILT_IN, BUILT_IN_FOLDER


@pytest.fixture
def shelf(tmp_path):
    """A course to drop files into, at `tmp_path`. It holds one real lesson."""
    shutil.copy(BUILT_IN_FOLDER / "sigmoid.toml", tmp_path)
    return replace(BUILT_IN, shelf=tmp_path)
