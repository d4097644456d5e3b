"""Live controls, declared as data. The player draws them and reports each movement by the control's name."""

from collections.abc import Mapping
from typing import Any

from playground.errors import InputError
from playground.settings.kinds import Choice, Flag, Number
from playground.settings.settings import SPECS, Settings

Control = dict[str, Any]


def slider(name: str, label: str, low: float, high: float, step: float, value: float, text: str) -> Control:
    return {
        "kind": "slider",
        "name": name,
        "label": label,
        "range": (low, high, step),
        "value": value,
        "text": text,
    }


def select(name: str, label: str, options: Mapping[Any, str], value: object, kind: str = "select") -> Control:
    listed = [(str(key), text) for key, text in options.items()]
    return {"kind": kind, "name": name, "label": label, "options": listed, "value": str(value)}


def button(name: str, label: str, disabled: bool = False) -> Control:
    return {"kind": "button", "name": name, "label": label, "disabled": disabled}


def control(settings: Settings, name: str) -> Control:
    """The control that suits a setting."""
    (label, kind, help_), value = SPECS[name], getattr(settings, name)
    if isinstance(kind, Flag):
        made = {"kind": "switch", "name": name, "label": label, "value": value}
    elif isinstance(kind, Choice):
        made = select(name, label, kind.labels, value, "segments" if len(kind.labels) <= 3 else "select")
    elif isinstance(kind, Number) and kind.stops:
        made = select(
            name,
            label,
            {kind.write(stop): kind.write(stop) for stop in (*kind.stops, value)},
            kind.write(value),
        )
    elif isinstance(kind, Number):
        text = f"{value:.2f}" if kind.step == 0.01 and value == round(value, 2) else f"{value:g}"
        low, high = kind.position(kind.low), kind.position(kind.high)
        made = slider(name, label, low, high, kind.step, kind.position(value), text)
    else:
        raise InputError(f"{name} has no live control.")
    why = settings.why_disabled(name)
    return made | {"help": help_, "disabled": bool(why), "note": why}
