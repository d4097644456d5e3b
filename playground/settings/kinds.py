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
    """Its slider has even steps. Text may give any value in range, on a step or not."""

    low: float
    high: float
    step: float = 1
    whole: bool = False
    zero: str = "0"  # how 0 is written, where it has a meaning of its own

    def read(self, name: str, text: str) -> float:
        try:
            value = 0.0 if text.strip().lower() == self.zero else float(text.replace("−", "-"))
        except ValueError:
            hint = " Write decimals with a point, and no thousands mark." * ("," in text)
            raise InputError(f"{name} must be a number.{hint}") from None
        number = int(value) if self.whole and value.is_integer() else value
        check_number(name, number, self.low, self.high, self.whole)
        return number

    def write(self, value: float) -> str:
        return self.zero if value == 0 else str(value).removesuffix(".0")

    @property
    def track(self) -> tuple[float, float, float]:
        """The slider's first and last positions, and its step."""
        return self.position(self.low), self.position(self.high), self.step

    def position(self, value: float) -> float:
        return value

    def value_at(self, position: float) -> float:
        return min(max(round(round(position / self.step) * self.step, 10), self.low), self.high)


@dataclass(frozen=True)
class Logarithmic(Number):
    """Its slider steps in powers of ten. If it can be 0, that is one step before `least`."""

    least: float = 1e-4

    def position(self, value: float) -> float:
        if not self.low and value < self.least:
            return round(math.log10(self.least) - self.step, 10)
        return math.log10(value)

    def value_at(self, position: float) -> float:
        if position < self.track[0] + self.step / 2:
            return self.low
        on_step = round(min(position, 300) / self.step) * self.step  # a click in a chart falls between steps
        return min(float(f"{10**on_step:.2g}"), self.high)


@dataclass(frozen=True)
class Stops(Number):
    """Its slider steps through a list."""

    stops: tuple[int, ...] = ()

    @property
    def track(self) -> tuple[float, float, float]:
        return 0, len(self.stops) - 1, 1

    def position(self, value: float) -> float:
        return min(range(len(self.stops)), key=lambda at: abs(self.stops[at] - value))

    def value_at(self, position: float) -> float:
        return self.stops[min(max(round(position), 0), len(self.stops) - 1)]


def round_numbers(low: int, high: int) -> tuple[int, ...]:
    """Whole numbers about an eighth apart, for a slider that covers several powers of ten."""
    leads = (10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 60, 70, 80, 90)
    numbers = {lead * 10**power // 10 for lead in leads for power in range(len(str(high)))}
    return tuple(sorted(number for number in numbers if low <= number <= high))


@dataclass(frozen=True)
class OneOf:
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
