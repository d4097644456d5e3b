"""Sharing one process, in which threads take turns at Python's one lock.

Each thread that is at work slows all the others. So quick answers are made one at a time, in the order in which they
were asked for. Work on large files queues apart, a thread for reading them and a thread for the rest. Training ahead
of a playhead gives way to anyone who is waiting for a quick answer.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

LARGE = 1 << 18  # bytes of a file; a smaller one is read in a few hundredths of a second
# NumPy lets go of the lock at most calls, and by default it takes 5 ms to get it back from a busy thread.
SWITCH_INTERVAL = 0.0002  # seconds
QUICK = 0.12  # seconds, after which an answer is no longer waited for before the next is begun
SLICE = 0.02  # seconds of training, before the next visitor's turn
# Where someone is always waiting, training still gets a sliver after each pause.
SLIVER, LONGEST_PAUSE = 0.004, 0.1

T = TypeVar("T")
Pausable = Callable[[Callable[[], bool]], None]

_waiting: set[object] = set()
_in_order = asyncio.Lock()
_quick = ThreadPoolExecutor(8, "quick")
_reading = ThreadPoolExecutor(1, "reading")
_large = ThreadPoolExecutor(1, "large")


async def answer(work: Callable[[], bytes], bytes_sent: int, bytes_held: int) -> bytes:
    """Do work that somebody is waiting for. If that is cancelled before its turn, it is never done."""
    run = asyncio.get_running_loop().run_in_executor
    if max(bytes_sent, bytes_held) > LARGE:
        return await run(_reading if bytes_sent > LARGE else _large, work)
    with contextlib.ExitStack() as leaving:
        _waiting.add(ticket := object())
        leaving.callback(_waiting.discard, ticket)
        async with _in_order:
            answering = run(_quick, work)
            leaving.callback(answering.cancel)
            await asyncio.wait([answering], timeout=QUICK)
        return await answering


class Trainer:
    def __init__(self, thread: ThreadPoolExecutor) -> None:
        self._thread = thread
        self._turn = asyncio.Lock()  # slices queue here, so that an answer waits behind one at most
        self._last_slice = 0.0

    async def give_slice(self, work: Pausable) -> None:
        async with self._turn:
            while _waiting and time.perf_counter() - self._last_slice < LONGEST_PAUSE:
                await asyncio.sleep(0.005)
            await asyncio.get_running_loop().run_in_executor(self._thread, self._slice, work)

    def _slice(self, work: Pausable) -> None:
        began, least = time.perf_counter(), SLIVER if _waiting else 0
        work(lambda: time.perf_counter() - began > (least if _waiting else SLICE))
        self._last_slice = time.perf_counter()


_trainers = {False: Trainer(ThreadPoolExecutor(1, "training")), True: Trainer(_large)}


async def train(work: Pausable, bytes_held: int) -> None:
    """Give `work(should_pause)` one slice, when there is time to spare."""
    await _trainers[bytes_held > LARGE].give_slice(work)


async def unless(
    request: asyncio.Future[Any], work: Callable[[Callable[[], bool]], T], bytes_held: int
) -> T | None:
    """Like `train`, but a request that comes before its turn takes it out of the queue, and it is never done."""
    begun, results = False, list[T]()

    def begin(should_pause: Callable[[], bool]) -> None:
        nonlocal begun
        begun = True  # before looking, so that it cannot both go ahead and be left behind
        if not request.done():
            results.append(work(should_pause))

    turn = asyncio.ensure_future(train(begin, bytes_held))
    try:
        await asyncio.wait([turn, request], return_when=asyncio.FIRST_COMPLETED)
        if begun or turn.done():
            await turn
    finally:
        turn.cancel()
    return results[0] if results else None
