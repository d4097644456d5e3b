import logging

import pytest


@pytest.fixture(autouse=True)
def no_bug_is_logged(caplog, request):
    """The engine logs a bug and carries on, so a test would otherwise pass over it."""
    yield
    if not request.node.get_closest_marker("breaks_on_purpose"):
        logged = [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
        assert not logged, logged[0]


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="run the browser tests against a published site")


def pytest_collection_modifyitems(config, items):
    """A site needs the network once, and each of its pages takes seconds to open, so it is tested on request."""

    def wanted(item):
        if not config.getoption("site"):
            return not item.get_closest_marker("site")
        on_host = "host" in item.fixturenames and not item.get_closest_marker("streamlit")
        return on_host or item.get_closest_marker("site")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)
