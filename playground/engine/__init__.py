"""One visitor's whole state. It is synchronous, and knows nothing of where it runs."""
