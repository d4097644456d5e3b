"""The engine inside a browser. worker.js passes it messages, and gives it the time between them."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playground.courses.packing import named_seeds, unpack_course
from playground.engine.connection import PROGRESS, Connection, between_reports
from playground.engine.workspace import Abilities
from playground.errors import InputError
from playground.hosts.site import stored
from playground.lessons.course import Course
from playground.scene.study import Screen
from playground.scene.wire import frame

COURSE = Path(__file__).with_name("course.json")  # `publish` puts it there
SEEDS = range(32)
SLICE = 0.008  # seconds of training, which is as long as a drag may have to wait
NOT_FETCHED = "A file that this needs could not be downloaded. Check the connection and try again."


def abilities(course: Course) -> Abilities:
    return Abilities(upload_bytes=0, seeds=frozenset({*SEEDS, *named_seeds(course)}))


def opening(course: Course, screen: Screen) -> bytes:
    """A first visit to the bare address, and its scene once all is trained."""
    connection = Connection(abilities(course), course)
    hello = frame({"screen": screen, "hello": {"query": ""}}, [])
    return connection.answer(hello, trained=True)


class Worker:
    def __init__(self, fetch: Callable[[str], Any]) -> None:
        """`fetch` gives a file of the site as a JavaScript buffer, or else something false."""

        def content(name: str) -> bytes:
            if not (buffer := fetch(name)):
                raise InputError(NOT_FETCHED)
            return buffer.to_bytes()

        stored.stand_in(content)
        course = unpack_course(COURSE.read_bytes())
        self._connection = Connection(abilities(course), course)
        self._report_at = 0.0

    @property
    def busy(self) -> bool:
        return self._connection.engine.busy

    @property
    def rest(self) -> float:
        """Seconds to wait before training on. A drag's next movement would drop the run."""
        return PROGRESS * self._connection.engine.screen.dragging

    def answer(self, message: Any, trained: bool) -> bytes:
        return self._timed(lambda: self._connection.answer(message.to_bytes(), trained))

    def work(self) -> bytes | None:
        """Train for a moment. Gives a scene if one is due."""
        self._connection.engine.tick(SLICE)
        if self.busy and time.perf_counter() < self._report_at:
            return None
        return self._timed(self._connection.progress)

    def _timed(self, reply: Callable[[], bytes]) -> bytes:
        began, scene, ended = time.perf_counter(), reply(), time.perf_counter()
        self._report_at = ended + between_reports(ended - began)
        return scene
