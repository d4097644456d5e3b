"""The one kind of error whose text is meant for a user."""


class InputError(ValueError):
    """Something that a user gave cannot be used. Any other error is a bug: it is logged, and never shown."""
