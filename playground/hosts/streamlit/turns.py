"""Sharing one process: training ahead of a playhead gives way to anyone who is waiting for an answer."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

SLICE = 0.02  # seconds, before the next visitor's turn
# Reading a big file keeps someone waiting for seconds. Training then still gets a sliver after each pause.
SLIVER, LONGEST_PAUSE = 0.004, 0.04

_last_slice = 0.0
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
        global _last_slice
        if _may_train():
            began, least = time.perf_counter(), SLIVER if _waiting else 0
            work(lambda: time.perf_counter() - began > (least if _waiting else SLICE))
            _last_slice = time.perf_counter()

    if _may_train():
        await asyncio.get_running_loop().run_in_executor(_trainer, one_slice)
    else:
        await asyncio.sleep(0.005)


def _may_train() -> bool:
    return not _waiting or time.perf_counter() - _last_slice > LONGEST_PAUSE
