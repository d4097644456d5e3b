"""A visitor's own file: reading it, choosing its columns, and its preview."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from playground.data.table import MAX_ROWS, SUFFIXES, Choice, Table, TableError, read_table
from playground.data.table.limits import counted
from playground.page.pickers import pick_classes, pick_features
from playground.page.visitor import Upload, Visitor
from playground.page.widgets import bound, plain, retrain


class Draft(NamedTuple):
    """A file or a choice that could not be used, as far as it got. The data on screen stays meanwhile."""

    fault: str
    table: Table | None = None
    choice: Choice | None = None


def upload_file(visitor: Visitor) -> None:
    state = st.session_state
    file = st.file_uploader("A table with a label column", type=list(SUFFIXES), key="file")
    if (file and file.file_id) != state.get("file_read"):
        state["draft"] = None
        if file:
            with st.spinner("Reading the file…"):
                _read(visitor, file.getvalue(), file.name)
        state["file_read"] = file and file.file_id
        st.rerun()  # the rest of the page may have been drawn for the data before
    if draft := state.get("draft"):
        st.error(plain(f"{draft.fault} The data on screen has not changed."))
    table, choice = _choosing(visitor)
    if table and choice:
        _columns(visitor, table, choice)


def upload_hint(visitor: Visitor) -> None:
    if visitor.upload:
        st.caption(plain(f"Using {counted(len(visitor.upload.data.y), 'row')} of {visitor.upload.name}."))
    if _choosing(visitor)[0]:
        st.caption("There is a preview of the file under the plots.")
    else:
        st.caption(f"A file stays in this server's memory for your visit only. Up to {MAX_ROWS:,} rows.")


def _choosing(visitor: Visitor) -> tuple[Table | None, Choice | None]:
    """What the pickers and the preview show: a table that could not be used yet, or else the one in use."""
    draft, upload = st.session_state.get("draft"), visitor.upload
    shown = draft if draft and draft.table else upload
    return (shown.table, shown.choice) if shown else (None, None)


def _read(visitor: Visitor, content: bytes, name: str) -> None:
    try:
        table = read_table(content, name)
    except TableError as fault:
        st.session_state["draft"] = Draft(str(fault))
    else:
        st.session_state["file_name"] = name
        # A textbook's file should give the textbook's numbers, whatever was held out of the last one.
        _use(visitor, table, table.propose, test=0)


def _use(visitor: Visitor, table: Table, choose: Callable[[], Choice], **changes: float) -> None:
    state = st.session_state
    shown, choice = _choosing(visitor)
    choice = choice if shown is table else None  # the pickers keep this one if no other can be proposed
    try:
        data = table.dataset(choice := choose())
    except TableError as fault:
        state["draft"] = Draft(str(fault), table, choice)
        return
    state["draft"], state["choosing_file"] = None, False
    name = visitor.upload.name if visitor.upload and visitor.upload.table is table else state["file_name"]
    with visitor.lock:
        visitor.upload = Upload(data, table, choice, name)
        retrain(visitor, from_start=True, source="upload", weights=(), point=0, **changes)


def _columns(visitor: Visitor, table: Table, choice: Choice) -> None:
    def with_label(label: int) -> Choice:
        proposed = table.propose(label)
        return proposed if label in choice.features else replace(proposed, features=choice.features)

    def relabel(label: int) -> None:
        _use(visitor, table, lambda: with_label(label))

    def choose_features(features: tuple[int, ...]) -> None:
        _use(visitor, table, lambda: replace(choice, features=features))

    def choose_classes(classes: tuple[str, ...]) -> None:
        _use(visitor, table, lambda: Choice(choice.label, choice.features, *classes))

    labels = sorted({*table.label_columns, choice.label})
    bound(
        st.selectbox,
        "label",
        choice.label,
        relabel,
        "Label column",
        labels,
        format_func=table.names.__getitem__,
    )
    chosen = (choice.positive,) if choice.negative is None else (choice.positive, choice.negative)
    pick_classes({name: name for name in table.classes(choice.label)}, chosen, choose_classes)
    features = sorted({*table.feature_columns, *choice.features} - {choice.label})
    pick_features({at: table.names[at] for at in features}, choice.features, choose_features)


def preview(visitor: Visitor) -> None:
    if table := _choosing(visitor)[0]:
        # It folds away for an open tab, which has to be in sight together with the plots.
        wanted = visitor.settings.tab == "guide" or bool(st.session_state.get("draft"))
        with st.expander(f"Preview of your file: {counted(table.rows, 'row')}", expanded=wanted):
            st.dataframe(table.preview(), hide_index=True)
