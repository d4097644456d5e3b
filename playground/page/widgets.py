"""Streamlit widgets that always show the visitor's state, and change it through a callback."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from playground.page.server import player_folder
from playground.page.visitor import Visitor
from playground.settings.kinds import Choice, Flag, Number
from playground.settings.settings import SPECS

LOADER = """
export default function (component) {
  const page = location.origin + location.pathname.replace(/\\/?$/, "/");
  import(new URL(component.data.player, page).href).then((player) => player.mount(component));
}
"""


def mount(visitor: Visitor, panel: str) -> None:
    """A place in the page for one of the player's panels. What it shows comes over the live channel."""
    player = st.components.v2.component("player", js=LOADER, isolate_styles=False)
    data = {"panel": panel, "token": visitor.token, "player": f"{player_folder()}/live.js"}
    player(key=f"panel-{panel}", data=data, on_rerun_change=lambda: None)


def plain(text: str) -> str:
    """Users' text for anywhere that Streamlit renders Markdown: no markup, formula, emoji or link."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
    # Streamlit finds addresses, emoji codes and arrows after unescaping; an invisible joiner breaks them up.
    return re.sub(r"(?<=\w\\[.@])(?=[^\W\d])|(?<=\\:)(?=\S)|(?<=\\[-<>])(?=\\[->=])", "\u2060", escaped)


def bound(
    widget: Callable[..., Any], key: str, value: Any, apply: Callable[[Any], None], *args: Any, **options: Any
) -> Any:
    """Draw `widget` showing `value`, and call `apply` with the new value when the visitor changes it."""
    # Writing forces the value on the browser, which would undo a newer change that is still on its way here.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return widget(*args, key=key, on_change=lambda: apply(st.session_state[key]), **options)


def retrain(visitor: Visitor, from_start: bool = False, **changes: Any) -> None:
    """Change settings and leave the visitor watching: from epoch 0 if asked, or if playback had ended."""
    with visitor.lock:
        visitor.change(**changes)
        visitor.direct(0, play=True, only_at_end=not from_start)


def setting(visitor: Visitor, name: str, apply: Callable[[Any], None] | None = None) -> None:
    """The widget that suits a setting."""
    (label, kind, help_), value = SPECS[name], getattr(visitor.settings, name)
    why = visitor.settings.why_disabled(name)
    options: dict[str, Any] = {"help": why or help_ or None, "disabled": bool(why)}
    widget: Callable[..., Any]
    if isinstance(kind, Flag):
        widget = st.toggle
    elif isinstance(kind, Choice):
        widget = st.selectbox
        options |= {"options": list(kind.labels), "format_func": kind.labels.get, "filter_mode": None}
    elif isinstance(kind, Number) and kind.stops:
        widget = st.select_slider
        stops = sorted({*kind.stops, value}, key=lambda stop: (stop == 0 and kind.zero != "0", stop))
        options |= {"options": stops, "format_func": kind.write}
    else:
        assert isinstance(kind, Number)
        widget = st.number_input if kind.high > 10_000 else st.slider
        cast = int if kind.whole else float
        options |= {"min_value": cast(kind.low), "max_value": cast(kind.high), "step": cast(kind.step)}
    bound(widget, name, value, apply or (lambda new: retrain(visitor, **{name: new})), label, **options)
