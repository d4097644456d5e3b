"""How a setting is declared. Its control, its checks and its place in links all follow from the declaration."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from functools import cache
from typing import Any, Self

from playground.errors import InputError
from playground.settings.kinds import Kind


class Scope(Enum):
    DATA = auto()  # makes new data, and so a new run
    TRAINING = auto()  # makes a new run on the same data
    LOOKING = auto()  # leaves the run as it is


@dataclass(frozen=True)
class Spec:
    scope: Scope
    label: str
    kind: Kind
    help: str = ""
    group: str = ""  # its heading in the sidebar, if it stands there
    shared: bool = False  # a training setting that pinned runs follow, instead of keeping their own
    applies: Callable[[Any], bool] = lambda settings: True  # otherwise it is hidden
    why_not: Callable[[Any], str] = lambda settings: ""  # a reason shows it disabled


def setting(default: Any, scope: Scope, label: str, kind: Kind, help: str = "", **more: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(scope, label, kind, help, **more)})


@dataclass(frozen=True)
class Declared:
    """A group of settings. A field's name is its URL parameter."""

    @classmethod
    @cache
    def specs(cls) -> dict[str, Spec]:
        return {each.name: each.metadata["spec"] for each in fields(cls)}

    @classmethod
    def read(cls, texts: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
        """The sound values among those of `texts` that belong to this group, and the faults of the others."""
        values, faults = {}, []
        for name in (name for name in texts if name in cls.specs()):
            try:
                values[name] = cls.specs()[name].kind.read(name, texts[name])
            except InputError as fault:
                faults.append(str(fault))
        return values, faults

    @classmethod
    @cache
    def default_texts(cls) -> dict[str, str]:
        return cls().texts()

    def texts(self) -> dict[str, str]:
        return {name: spec.kind.write(getattr(self, name)) for name, spec in self.specs().items()}

    def of_scope(self, scope: Scope) -> dict[str, Any]:
        return {name: getattr(self, name) for name, spec in self.specs().items() if spec.scope is scope}

    def changed(self, **changes: Any) -> Self:
        """A copy with `changes`, each checked as a link's value would be."""
        for name, value in changes.items():
            if name not in self.specs():
                raise InputError(f"There is no setting called {name}.")
            kind = self.specs()[name].kind
            changes[name] = kind.read(name, kind.write(value))
        return replace(self, **changes)
