"""Argument checks whose errors name the cause."""

import math
import sys
from collections.abc import Collection
from numbers import Integral, Real

import numpy as np

from playground.errors import InputError


def check_number(name: str, value: object, low: float, high: float = math.inf, whole: bool = False) -> None:
    is_kind = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not (is_kind and low <= value <= min(high, sys.float_info.max)):  # type: ignore[operator]
        bounds = f"from {low:,} to {high:,.12g}" if high < math.inf else f"of {low:,} or more"
        raise InputError(f"{name} must be a {'whole' if whole else 'finite'} number {bounds}, not {value!r}.")


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, Integral | np.bool_) or value not in (0, 1):
        raise InputError(f"{name} must be True or False, not {value!r}.")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
