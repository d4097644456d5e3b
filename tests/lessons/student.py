"""Reading the lesson card, and answering it."""

import re
from pathlib import Path

from playground.engine.engine import Engine
from playground.lessons.course import BUILT_IN
from tests.scenes import views, words

GUIDE = (Path(__file__).parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]


def at_step(name, number=1, course=BUILT_IN):
    engine = Engine(f"lesson={name}&step={number}", course=course)
    engine.tick()
    return engine


def read(engine, part):
    return words(views(engine.scene())[f"lesson-{part}"].body)


def answer(engine, **moves):
    """Make the moves, press Check, and read the outcome."""
    for name, value in moves.items():
        engine.act(name, value)
    engine.act("check")
    engine.tick()
    return read(engine, "outcome")
