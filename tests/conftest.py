import gc
import logging
import os
from pathlib import Path

import pytest

from tests.browser.driver import Server

# The matrices are small, and the cores are taken by other workers, servers and browsers. NumPy reads this as it loads.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.pop(
    "PYTHONDONTWRITEBYTECODE", None
)  # or each server that a test starts compiles the package again
MOST_WORKERS = 4  # each starts its own servers and browser


@pytest.fixture(autouse=True)
def no_bug_is_logged(caplog, request):
    """The engine logs a bug and carries on, so a test would otherwise pass over it."""
    yield
    if not request.node.get_closest_marker("breaks_on_purpose"):
        logged = [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
        assert not logged, logged[0]


@pytest.fixture(scope="session")
def server():
    """The real server. It answers to two names only, where `watched` has the default and answers to any."""
    with Server(flags=["--server.allowedHosts=127.0.0.1", "--server.allowedHosts=lectern.test"]) as running:
        yield running


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="run the browser tests against a published site")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A few tests are over before workers would have started, and a site should be published only once."""
    picked = config.option.keyword or config.option.lf or "-m" in config.invocation_params.args
    folders = all(Path(each).is_dir() for each in config.args)
    return min(os.cpu_count() or 1, MOST_WORKERS) if folders and not (picked or config.option.site) else 0


def pytest_collection_finish():
    gc.freeze()  # the libraries stay loaded, and each full collection would go through all of them again


def pytest_collection_modifyitems(config, items):
    """A site needs the network once, and each of its pages takes seconds to open, so it is tested on request."""

    def wanted(item):
        if not config.getoption("site"):
            return not item.get_closest_marker("site")
        on_host = "host" in item.fixturenames and not item.get_closest_marker("streamlit")
        return on_host or item.get_closest_marker("site")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)
