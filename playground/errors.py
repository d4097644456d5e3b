"""The one kind of error whose text is meant for a user."""

import logging
import traceback


class InputError(ValueError):
    """Something that a user gave cannot be used. Any other error is a bug: it is logged, and never shown."""


def log_bug(bug: Exception) -> None:
    """Without the error's own message, which could quote an upload."""
    frames = "".join(traceback.format_tb(bug.__traceback__))
    logging.getLogger("playground").error("Traceback of a %s:\n%s", type(bug).__name__, frames)
