"""Settings as URL parameters, and back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from playground.settings.kinds import Number
from playground.settings.settings import SPECS, Settings

VERSION = 1
# Settings added since version 1, each with the text of the value under which older links and files keep their meaning.
ADDED_LATER: dict[str, str] = {}
EPOCH = Number(0, 10_000, whole=True)


@dataclass
class Link:
    values: dict[str, Any] = field(default_factory=dict)  # the valid settings that it gives
    epoch: int | None = None
    faults: list[str] = field(default_factory=list)


def write_link(settings: Settings) -> dict[str, str]:
    """Every setting, so that no later change of a default can change what the link shows."""
    return {"v": str(VERSION)} | {
        name: spec.kind.write(getattr(settings, name)) for name, spec in SPECS.items()
    }


def read_link(parameters: Mapping[str, str]) -> Link:
    """Unknown parameters are passed over: mail programs and course sites add their own."""
    link = Link()
    if parameters.get("v", str(VERSION)) != str(VERSION):
        link.faults.append(
            "It was made by a newer version of Logistic Playground, so it may look different here."
        )
    for name, text in ({**ADDED_LATER, **parameters} if "v" in parameters else parameters).items():
        try:
            if name == "epoch":
                link.epoch = int(EPOCH.read(name, text))
            elif name in SPECS:
                link.values[name] = SPECS[name].kind.read(name, text[:2000])
        except ValueError as fault:
            link.faults.append(str(fault))
    return link
