"""Long work that can be done a little at a time."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Pausing = Generator[None, None, T]  # work that yields wherever it may be paused, and returns a T


def finish(work: Pausing[T]) -> T:
    """Do all of it now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value


class Resumable:
    """A result that fills in as `advance` is called. Making one does none of the work."""

    def __init__(self, work: Pausing[None]) -> None:
        self._work = work
        self.done = False

    def advance(self, should_pause: Callable[[], bool] = lambda: False) -> None:
        """Work until done or `should_pause()`, which is asked after every few steps."""
        if not self.done:
            for _ in self._work:
                if should_pause():
                    return
            self.done = True
