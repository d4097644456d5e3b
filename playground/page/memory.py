"""Giving back the memory of visitors who have left, their uploads included."""

import asyncio
import ctypes
import gc
import sys
from typing import Any

import pyarrow
import streamlit as st
from streamlit.runtime import Runtime, RuntimeState
from streamlit.runtime.state import SessionState

INTERVAL = 10  # seconds

# glibc keeps freed memory until it is asked for it; other C libraries have no such call.
_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


async def keep_tidy() -> None:
    # What is loaded by now stays for good, and leaving it out makes each collection short.
    gc.collect()
    gc.freeze()
    while True:
        await asyncio.sleep(max(1, min(INTERVAL, st.get_option("server.disconnectedSessionTTL"))))
        _expire_sessions()
        if Runtime.instance().state != RuntimeState.ONE_OR_MORE_SESSIONS_CONNECTED:
            # Downloaded exports are otherwise dropped only after someone's next script run.
            Runtime.instance().media_file_mgr.remove_orphaned_files()
        gc.collect()  # a session is full of cycles
        await asyncio.to_thread(_release)


def _expire_sessions() -> None:
    """Streamlit drops expired sessions only when another disconnects, so the last to leave would stay for ever."""
    sessions: Any = Runtime.instance()._session_mgr
    with sessions._storage_lock:
        expired = sessions._session_storage._cache.expire()
    for _, left in expired:
        left.session.shutdown()
        # Streamlit's main loop holds on to the last session that it served, and clear() leaves the callbacks.
        left.session._session_state = SessionState()


def _release() -> None:
    pyarrow.default_memory_pool().release_unused()
    if _malloc_trim:
        _malloc_trim(0)
