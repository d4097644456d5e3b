"""An engine behind bytes. This is all that a host needs."""

import math
import time

import msgspec
from msgspec import structs

from playground.engine.engine import Engine
from playground.engine.messages import File, Request
from playground.engine.workspace import Abilities
from playground.lessons.course import BUILT_IN, Course
from playground.scene.wire import Packer, unframe

LONGEST_HEADER = 4 << 20  # bytes; the most points that can be placed by hand take a tenth of this
PROGRESS = 0.2  # seconds between scenes while training goes on


def between_reports(cost: float) -> float:
    """Progress is reported less often where reporting it takes long."""
    return min(max(PROGRESS, 5 * cost), 1)


class MalformedError(Exception):
    """A message that the player would never send."""


def read_request(message: bytes) -> Request:
    """The files' bytes follow the header, in the order in which it names them."""
    header, attached = unframe(message)
    if len(header) > LONGEST_HEADER:
        raise MalformedError
    try:
        request = msgspec.json.decode(header, type=Request)
    except msgspec.DecodeError:
        raise MalformedError from None

    def filled(file: File) -> File:
        nonlocal attached
        if not 0 <= file.sent <= min(file.size, len(attached)):
            raise MalformedError
        content, attached = bytes(attached[: file.sent]), attached[file.sent :]
        return structs.replace(file, content=content)

    hello = request.hello and structs.replace(request.hello, files=list(map(filled, request.hello.files)))
    inputs = [structs.replace(each, file=each.file and filled(each.file)) for each in request.inputs]
    return structs.replace(request, hello=hello, inputs=inputs)


class Connection:
    def __init__(self, abilities: Abilities | None = None, course: Course = BUILT_IN) -> None:
        self.engine = Engine(abilities=abilities, course=course)
        self._packer = Packer()
        self._seq = 0

    def answer(self, message: bytes, trained: bool = False) -> bytes:
        """With `trained`, not before all training is done."""
        began, request = time.perf_counter(), read_request(message)
        self._seq = request.seq
        scene = self.engine.handle(request)
        if trained:
            self.engine.tick()
            return self.progress()
        return self._packer.pack(scene, self._seq, math.ceil(1000 * (time.perf_counter() - began)))

    def progress(self) -> bytes:
        """The scene again, after the engine has ticked."""
        return self._packer.pack(self.engine.handle(Request(screen=self.engine.screen)), self._seq)
