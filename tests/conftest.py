import logging

import pytest


@pytest.fixture(autouse=True)
def no_bug_is_logged(caplog, request):
    """The engine logs a bug and carries on, so a test would otherwise pass over it."""
    yield
    if not request.node.get_closest_marker("breaks_on_purpose"):
        logged = [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
        assert not logged, logged[0]
