"""Each setting once, the kinds of value that they hold, and links."""
