import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.browser.driver import Server


@pytest.fixture(scope="session")
def run():
    """Runs a coroutine in a thread, as Playwright may keep an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda coroutine: thread.submit(asyncio.run, coroutine).result()


@pytest.fixture(scope="session")
def running():
    with Server(flags=["--server.allowedHosts=127.0.0.1", "--server.allowedHosts=lectern.test"]) as server:
        yield server


@pytest.fixture
def server(running):
    logged = len(running.log)
    yield running
    assert "Traceback" not in running.log[logged:]
