"""The hand-in file: a student's name, and their first and final answer to each step, as versioned JSON."""

import codecs
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from playground.errors import InputError
from playground.export.experiment import Heading

FORMAT = "logistic-playground hand-in"
VERSION = 1
LONGEST_NAME = 100
MOST_BYTES = 2**20

Answer = dict[str, str]  # a prediction's `answer`, from 1; or what an action changed, written as in a link


class Answered(Struct):
    lesson: str
    step: int
    first: Answer
    final: Answer


class HandIn(Struct, kw_only=True):
    """It holds no result: those are worked out again."""

    format: str = FORMAT
    version: Annotated[int, Meta(ge=1)] = VERSION
    course: str
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    answers: list[Answered]


def write_hand_in(hand_in: HandIn) -> bytes:
    return msgspec.json.format(msgspec.json.encode(hand_in), indent=1) + b"\n"


def read_hand_in(content: bytes) -> HandIn:
    if len(content) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES // 2**20} MB, which no hand-in file is.")
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        heading = msgspec.json.decode(content, type=Heading)
        if heading.format != FORMAT:
            raise InputError(
                "It is not a hand-in file. A student saves one with Hand in, in the Lessons menu."
            )
        if heading.version > VERSION:
            raise InputError("It was saved by a newer version of Logistic Playground. Upgrade to grade it.")
        return msgspec.json.decode(content, type=HandIn)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as fault:
        raise InputError(f"It is damaged, or is not a hand-in file: {fault}.") from None
