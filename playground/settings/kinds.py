"""The kinds of value that a setting can hold. Each reads and writes its own text, and checks what it reads."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from playground.checks import check_choice, check_number
from playground.errors import InputError


class Kind(Protocol):
    def read(self, name: str, text: str) -> Any: ...

    def write(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    step: float = 1  # of a slider; in powers of ten if `log`
    whole: bool = False
    log: bool = False
    stops: tuple[float, ...] = ()  # the values that the sidebar offers; a link may hold any other in range
    zero: str = "0"  # how 0 is written, where it has a meaning of its own

    def read(self, name: str, text: str) -> float:
        try:
            value = 0.0 if text == self.zero else float(text)
        except ValueError:
            raise InputError(f"{name} must be a number.") from None
        number = int(value) if self.whole and value.is_integer() else value
        check_number(name, number, self.low, self.high, self.whole)
        return number

    def write(self, value: float) -> str:
        return self.zero if value == 0 else str(value).removesuffix(".0")

    def position(self, value: float) -> float:
        """Where a slider's thumb stands for `value`."""
        return math.log10(value) if self.log else value

    def value_at(self, position: float) -> float:
        return float(f"{10 ** min(position, 300):.2g}") if self.log else position


@dataclass(frozen=True)
class Place(Number):
    """A number that can also be dragged along a chart's horizontal axis."""

    def value_at(self, position: float | Mapping[str, float]) -> float:
        if not isinstance(position, Mapping):
            return position
        nearest = round(round(position["x"] / self.step) * self.step, 10)
        return min(max(nearest, self.low), self.high)


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]

    def read(self, name: str, text: str) -> str:
        check_choice(name, text, self.labels)
        return text

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Flag:
    def read(self, name: str, text: str) -> bool:
        check_choice(name, text.lower(), ("1", "0", "true", "false"))
        return text.lower() in ("1", "true")

    def write(self, value: bool) -> str:
        return {True: "1", False: "0"}.get(value, str(value))


@dataclass(frozen=True)
class Word:
    """The name of something that is looked up elsewhere, such as a lesson."""

    def read(self, name: str, text: str) -> str:
        if not re.fullmatch(r"[\w-]{0,80}", text):
            raise InputError(f"{name} must be a name made of letters, digits, - and _.")
        return text

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Several:
    each: Kind
    most: int
    between: str = ","

    def read(self, name: str, text: str) -> tuple[Any, ...]:
        parts = text.split(self.between) if text else []
        if len(parts) > self.most:
            raise InputError(f"{name} can hold at most {self.most} values.")
        return tuple(self.each.read(name, part) for part in parts)

    def write(self, value: tuple[Any, ...]) -> str:
        return self.between.join(self.each.write(part) for part in value)
