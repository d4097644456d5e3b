"""The sidebar: examples, the data, and how to train."""

import streamlit as st

from playground.bench import recipe_for
from playground.page.sources import choose_source
from playground.page.visitor import Visitor
from playground.page.widgets import retrain, setting
from playground.scene.notation import describe_recipe
from playground.settings.settings import DEFAULTS, MAX_PINS, PRESETS


def sidebar(visitor: Visitor) -> None:
    with st.sidebar:
        _examples(visitor)
        choose_source(visitor)
        with st.container(key="training"):
            setting(visitor, "epochs")
            with st.expander("More training settings"):
                setting(visitor, "batch")
                setting(visitor, "start", lambda start: _start_from(visitor, start))
                setting(visitor, "optimizer")
                setting(visitor, "standardize")
            with st.expander("Model"):
                setting(visitor, "degree")
                setting(visitor, "l2")
            with st.expander("Compare runs"):
                _pins(visitor)
        st.button(
            "Reset", icon=":material/restart_alt:", type="tertiary", on_click=_preset, args=(visitor, {})
        )


def _examples(visitor: Visitor) -> None:
    st.markdown("Try an example")
    names = list(PRESETS)
    for pair in (names[:2], names[2:]):
        with st.container(horizontal=True, gap="xsmall"):
            for name in pair:
                st.button(name, width="stretch", on_click=_preset, args=(visitor, PRESETS[name]))


def _preset(visitor: Visitor, changes: dict[str, object]) -> None:
    """An example keeps the open tab and the pinned runs, so it can be compared. Reset keeps nothing."""
    kept = {"tab": visitor.settings.tab, "pins": visitor.settings.pins} if changes else {}
    st.session_state.pop("choosing_file", None)
    retrain(visitor, from_start=True, **vars(DEFAULTS) | kept | changes)


def _start_from(visitor: Visitor, start: str) -> None:
    with visitor.lock:
        visitor.change(start=start)
        visitor.direct(0, play=start != "hand")


def _pins(visitor: Visitor) -> None:
    settings = visitor.settings
    st.caption(
        "Pin this run, then change how it trains. Pinned runs share the data, the start and the playhead."
    )

    def pin() -> None:
        distinct = dict.fromkeys((*visitor.settings.pins, visitor.settings.pin))
        visitor.change(pins=tuple(distinct)[-MAX_PINS:])

    st.button("Pin this run", icon=":material/keep:", disabled=len(settings.pins) >= MAX_PINS, on_click=pin)
    for at, pinned in enumerate(settings.pins):
        words = describe_recipe(recipe_for(settings, pinned).as_applied(len(visitor.data.training_rows[1])))
        rest = settings.pins[:at] + settings.pins[at + 1 :]
        st.caption(f"**Pinned {at + 1}:** " + ", ".join(filter(None, words.values())))
        st.button(
            f"Unpin {at + 1}",
            type="tertiary",
            icon=":material/close:",
            on_click=visitor.change,
            kwargs={"pins": rest},
        )
