"""Guided lessons: a TOML file each, and the code that reads them and checks them against a run."""
