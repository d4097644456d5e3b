"""The points placed by hand as a table, so that the keyboard can do what the pointer does."""

import numpy as np
import pandas as pd
import streamlit as st

from playground.page.actions import edit_points
from playground.page.visitor import Visitor
from playground.page.widgets import plain


def point_table(visitor: Visitor) -> None:
    box = st.expander("Edit the points as a table", key="point-table", on_change="rerun")
    state = st.session_state
    if not box.open:
        state.pop("tabled", None)
        return
    sketch = visitor.sketch  # read once: the pointer may change it meanwhile
    points = sketch.points
    columns = ["x₁", "x₂"][: points.X.shape[1]]
    # The editor keeps its edits against the table that it was first given. It starts afresh only when the
    # points change from outside, so typing never loses the focus.
    if state.get("tabled") is not sketch:
        state["table"] = pd.DataFrame(points.X, columns=columns).assign(y=points.y)
        state["table_version"] = state.get("table_version", 0) + 1
        state["tabled"] = sketch
    config = {
        column: st.column_config.NumberColumn(name, required=True)
        for column, name in zip(columns, points.feature_names, strict=True)
    }
    config["y"] = st.column_config.NumberColumn(
        "Class (0 or 1)", min_value=0, max_value=1, step=1, required=True, default=1
    )
    key = f"points-{state['table_version']}"
    edited = box.data_editor(
        state["table"], key=key, num_rows="dynamic", hide_index=True, column_config=config
    )
    typed = edited.dropna().to_numpy(dtype=float)
    if not np.array_equal(typed, np.column_stack([points.X, points.y])):
        try:
            state["tabled"] = sketch.retyped(typed[:, :-1], (typed[:, -1] != 0).astype(np.int64)).with_room()
            edit_points(visitor, state["tabled"])
        except ValueError as fault:
            box.error(plain(str(fault)))
