import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture(scope="session")
def run():
    """Runs a coroutine in a thread, as Playwright may keep an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda coroutine: thread.submit(asyncio.run, coroutine).result()


@pytest.fixture
def server(server):
    logged = len(server.log)
    yield server
    assert "Traceback" not in server.log[logged:]
