"""Runs in Pyodide while a site is published: uses the engine, then compiles each module that this loaded."""

import marshal
import re
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from playground.courses.packing import unpack_course
from playground.engine.engine import Engine
from playground.hosts.site import stored, worker
from playground.settings.settings import TABS

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # a header that needs no source to match


def main(folder: str) -> None:
    stored.stand_in(lambda name: Path(folder, name).read_bytes())
    course = unpack_course(worker.COURSE.read_bytes())
    engine = Engine("", worker.abilities(course), course)
    engine.tick()
    for name, value in (*(("show", tab) for tab in TABS), ("menu", "help"), ("lesson", "")):
        engine.act(name, value)
    specs: list[Any] = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    with ZipFile(Path(folder, "compiled.zip"), "w") as archive:
        for origin, spec in {spec.origin: spec for spec in specs if spec and spec.origin}.items():
            if path := re.fullmatch(rf"(?:{folder}/packages|/lib/python\d+\.zip)/(.+\.py)", origin):
                code = compile(spec.loader.get_data(origin), path[1], "exec")
                archive.writestr(path[1], UNCHECKED + marshal.dumps(code))
