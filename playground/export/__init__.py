"""Things to take away, one file a format."""
