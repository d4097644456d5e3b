"""Sharing one process: training ahead of a playhead gives way to anyone who is waiting for an answer."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

SLICE = 0.02  # seconds, before the next visitor's turn

_waiting: set[object] = set()
_trainer = ThreadPoolExecutor(1, "training")


@contextmanager
def urgent() -> Iterator[None]:
    """Marks work that somebody is waiting for."""
    _waiting.add(ticket := object())
    try:
        yield
    finally:
        _waiting.discard(ticket)


async def in_spare_time(work: Callable[[Callable[[], bool]], None]) -> None:
    """Give `work(should_pause)` one slice, or wait a moment if there is no time to spare."""

    def one_slice() -> None:
        end = time.perf_counter() + SLICE
        if not _waiting:
            work(lambda: bool(_waiting) or time.perf_counter() > end)

    if _waiting:
        await asyncio.sleep(0.005)
    else:
        await asyncio.get_running_loop().run_in_executor(_trainer, one_slice)
