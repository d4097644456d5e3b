"""Giving back the memory of visitors who have left, their uploads included."""

import asyncio
import ctypes
import gc
import sys

from playground.errors import log_bug

INTERVAL = 10  # seconds
YOUNG = 20_000  # new objects between collections: more than a scene has, and nearly all of those are freed by counting

# glibc keeps freed memory until it is asked for it; other C libraries have no such call.
_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def prepare() -> None:
    """Call this once all is loaded."""
    # What is loaded by now stays for good, and leaving it out makes each collection short.
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG)


async def keep_tidy() -> None:
    while True:
        await asyncio.sleep(INTERVAL)
        try:
            await asyncio.to_thread(_release)
        except Exception as bug:
            log_bug(bug)


def _release() -> None:
    gc.collect()  # an engine has cycles
    if _malloc_trim:
        _malloc_trim(0)
