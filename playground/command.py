"""The `logistic-playground` command. Each subcommand imports what it needs, so none pays for another."""

import sys
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path


def serve(flags: list[str]) -> None:
    """Open the page, with any of Streamlit's flags."""
    from playground.hosts.streamlit.internals import run

    run(Path(str(files("logistic_playground") / "app.py")), flags)


COMMANDS: dict[str, Callable[[list[str]], None]] = {"serve": serve}


def main() -> None:
    words = sys.argv[1:]
    name = words.pop(0) if words and not words[0].startswith("-") else "serve"
    if name not in COMMANDS:
        sys.exit(f"logistic-playground has no command {name!r}. It has: {', '.join(COMMANDS)}.")
    COMMANDS[name](words)


if __name__ == "__main__":
    main()
