"""Giving back the memory of visitors who have left, their uploads included."""

import asyncio
import ctypes
import gc
import sys

import pyarrow

INTERVAL = 10  # seconds

# glibc keeps freed memory until it is asked for it; other C libraries have no such call.
_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


async def keep_tidy() -> None:
    # What is loaded by now stays for good, and leaving it out makes each collection short.
    gc.collect()
    gc.freeze()
    while True:
        await asyncio.sleep(INTERVAL)
        gc.collect()  # an engine has cycles
        await asyncio.to_thread(_release)


def _release() -> None:
    pyarrow.default_memory_pool().release_unused()
    if _malloc_trim:
        _malloc_trim(0)
