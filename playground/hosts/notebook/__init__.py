"""The live playground in a notebook's cell, with the kernel as its server."""
