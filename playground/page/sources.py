"""Choosing the data: generated shapes, real data sets, points placed by hand, or a file."""

from collections.abc import Callable

import streamlit as st

from playground.data import bundled
from playground.data.generated import MAX_SEED
from playground.data.sketch import Sketch
from playground.page.actions import edit_points
from playground.page.pickers import pick_classes, pick_features
from playground.page.upload import upload_file, upload_hint
from playground.page.visitor import Visitor
from playground.page.widgets import bound, plain, retrain, setting
from playground.settings.settings import SOURCES


def choose_source(visitor: Visitor) -> None:
    # Until a file has been read, the data on screen stays.
    source = "upload" if st.session_state.get("choosing_file") else visitor.settings.source
    options = {"options": list(SOURCES), "format_func": SOURCES.get, "filter_mode": None}
    bound(st.selectbox, "source", source, lambda new: _switch(visitor, new), "Data", **options)
    with st.container(key="source-options"):
        if source == "upload":
            upload_file(visitor)
        elif source == "hand":
            _by_hand(visitor)
        elif source in bundled.BUNDLED:
            _real(visitor)
        else:
            setting(visitor, "n")
            st.button(
                "New sample", icon=":material/casino:", width="stretch", on_click=_resample, args=(visitor,)
            )
        for note in visitor.data.notes if source == visitor.settings.source else ():
            st.caption(plain(note))
        if source == "upload":
            upload_hint(visitor)
    with st.expander("More data settings"):
        clouds = visitor.settings.source == "classification"
        shaping = ("separation", "informative", "clusters") if clouds else ()
        for name in (*shaping, *(("balance", "flip") if visitor.settings.generated else ()), "test", "seed"):
            setting(visitor, name)


def _switch(visitor: Visitor, source: str) -> None:
    visitor.notices = []
    st.session_state["choosing_file"] = source == "upload" and not visitor.upload
    if st.session_state["choosing_file"] or source == visitor.settings.source:
        return
    with visitor.lock:
        if source == "hand":
            st.session_state["copied"] = SOURCES[visitor.settings.source], visitor.data
            if not len(visitor.sketch.placed):
                visitor.edit(Sketch.of(visitor.data))
        retrain(visitor, from_start=True, source=source)


def _resample(visitor: Visitor) -> None:
    retrain(visitor, from_start=True, seed=(visitor.settings.seed + 1) % (MAX_SEED + 1))


def _by_hand(visitor: Visitor) -> None:
    one_feature = visitor.sketch.points.X.shape[1] == 1
    st.caption(
        "Click in the plot to add a point"
        + ": high for class 1, low for class 0" * one_feature
        + ". Drag a point to move it. There is a table under the plots too."
    )
    starts: dict[str, Callable[[], Sketch]] = {
        "Start from empty": Sketch.empty,
        "Empty, with one feature": lambda: Sketch.empty(1),
    }
    if "copied" in st.session_state:
        name, data = st.session_state["copied"]
        starts[f"Start from “{name}”"] = lambda: Sketch.of(data)

    def start_from(label: str) -> None:
        edit_points(visitor, starts[label]())

    for label in starts:
        st.button(label, width="stretch", on_click=start_from, args=(label,))


def _real(visitor: Visitor) -> None:
    settings, usual = visitor.settings, bundled.BUNDLED[visitor.settings.source]
    columns = dict(enumerate(bundled.column_names(settings.source)))
    pick_features(columns, settings.columns or usual.columns, lambda new: retrain(visitor, True, columns=new))
    classes = dict(enumerate(bundled.class_names(settings.source)))
    pick_classes(
        classes, settings.classes or (usual.positive,), lambda new: retrain(visitor, True, classes=new)
    )
