"""A visitor's own file: reading it, choosing its columns, and its preview."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from playground.data.table import SUFFIXES, Choice, Table, TableError, read_table
from playground.page.pickers import pick_classes, pick_features
from playground.page.visitor import Upload, Visitor
from playground.page.widgets import bound, plain, retrain


def upload_file(visitor: Visitor) -> None:
    state = st.session_state
    file = st.file_uploader("A table with a label column", type=list(SUFFIXES), key="file")
    if file and file.file_id != state.get("file_read"):
        state.pop("draft", None)
        with st.spinner("Reading the file…"):
            try:
                table = read_table(file.getvalue(), file.name)
                _use(visitor, table, table.propose)
            except TableError as fault:
                state["file_fault"] = str(fault)
        state["file_read"] = file.file_id
        st.rerun()  # the rest of the page may have been drawn for the data before
    if state.get("file_fault"):
        st.error(plain(state["file_fault"]))
    if choosing := _choosing(visitor):
        _columns(visitor, *choosing)
    elif not visitor.upload:
        st.caption("It stays in this server's memory for your visit only. Up to 250,000 rows.")


def _choosing(visitor: Visitor) -> tuple[Table, Choice] | None:
    """The table and choice that the pickers show: one that could not be used yet, or else the one in use."""
    upload = visitor.upload
    in_use = (upload.table, upload.choice) if upload and upload.table and upload.choice else None
    return st.session_state.get("draft") or in_use


def _use(visitor: Visitor, table: Table, choose: Callable[[], Choice]) -> None:
    state = st.session_state
    try:
        state["draft"] = table, (choice := choose())
        data = table.dataset(choice)
    except TableError as fault:
        state["file_fault"] = str(fault)
        return
    state["draft"], state["file_fault"], state["choosing_file"] = None, "", False
    with visitor.lock:
        visitor.upload = Upload(data, table, choice)
        retrain(visitor, from_start=True, source="upload", weights=(), point=0)


def _columns(visitor: Visitor, table: Table, choice: Choice) -> None:
    def relabel(label: int) -> None:
        _use(visitor, table, lambda: table.propose(label))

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
    if choosing := _choosing(visitor):
        table, _ = choosing
        with st.expander(f"Preview of your file: {table.rows:,} rows", expanded=True):
            st.dataframe(table.preview(), hide_index=True)
