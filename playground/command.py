"""The `logistic-playground` command. Each subcommand imports what it needs, so none pays for another."""

import sys
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from playground.errors import InputError

USAGE = """\
logistic-playground [FLAGS]   open the page, with any of Streamlit's flags, such as --server.port 9000
logistic-playground teach     open the page with a course of your own
logistic-playground check     find the faults in a course
logistic-playground grade     grade students' hand-in files
logistic-playground publish   build a site that needs no server

Put --help after a command for its arguments, or after serve for Streamlit's flags."""


def serve(flags: list[str]) -> None:
    """Open the page, with any of Streamlit's flags."""
    from playground.hosts.streamlit.internals import run

    # An editable install copies app.py once, so in a clone that copy can be out of date.
    clone = Path(__file__).parents[1]
    folder = clone if (clone / "pyproject.toml").exists() else files("logistic_playground")
    run(Path(str(folder / "app.py")), flags)


def teach(words: list[str]) -> None:
    from playground.courses.commands import prepare_to_teach

    serve(prepare_to_teach(words))


def check(words: list[str]) -> None:
    from playground.courses import commands

    commands.check(words)


def grade(words: list[str]) -> None:
    from playground.courses.commands import grade_files

    grade_files(words)


def publish(words: list[str]) -> None:
    from playground.hosts.site import publishing

    publishing.publish(words)


COMMANDS: dict[str, Callable[[list[str]], None]] = {
    "serve": serve,
    "teach": teach,
    "check": check,
    "grade": grade,
    "publish": publish,
}


def main() -> None:
    words = sys.argv[1:]
    if words in (["-h"], ["--help"]):
        print(USAGE)
        return
    name = words.pop(0) if words and not words[0].startswith("-") else "serve"
    if name not in COMMANDS:
        sys.exit(f"logistic-playground has no command {name!r}. It has: {', '.join(COMMANDS)}.")
    try:
        COMMANDS[name](words)
    except InputError as fault:
        sys.exit(str(fault))


if __name__ == "__main__":
    main()
