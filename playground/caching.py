"""Keeping results that are costly to work out again."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached(Generic[T]):
    """`functools.cached_property` without its lock, which on Python 3.11 makes all visitors wait for one."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, instance: Any, owner: type) -> T:
        return vars(instance).setdefault(self._compute.__name__, self._compute(instance))


class Memo:
    """The latest result under each name. Bounded, and one visitor's own."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[Hashable, Any]] = {}

    def __call__(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        if name not in self._latest or self._latest[name][0] != key:
            self._latest[name] = key, compute()
        return self._latest[name][1]
