"""Choosing features and classes, the same way for real data sets and for files."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from playground.page.widgets import bound

NEITHER = -1  # no column and no class is called this


def _pick_pair(
    labels: tuple[str, str],
    none: str,
    names: Mapping[Any, str],
    chosen: tuple[Any, ...],
    apply: Callable[[Any], None],
) -> None:
    """One of `names`, then another or none. With no `none` to offer, the second follows from the first."""
    first, second = (*chosen, NEITHER)[:2]

    def choose(new_first: Any, new_second: Any) -> None:
        apply((new_first,) if new_second == NEITHER else (new_first, new_second))

    def choose_first(new: Any) -> None:
        choose(new, first if new == second else second)

    bound(st.selectbox, labels[0], first, choose_first, labels[0], list(names), format_func=names.get)
    if none:
        others = {NEITHER: none} | {key: name for key, name in names.items() if key != first}
        bound(
            st.selectbox,
            labels[1],
            second,
            lambda new: choose(first, new),
            labels[1],
            list(others),
            format_func=others.get,
        )


def pick_features(names: Mapping[int, str], chosen: tuple[int, ...], apply: Callable[[Any], None]) -> None:
    _pick_pair(("Feature x₁", "Feature x₂"), "None: one feature", names, chosen, apply)


def pick_classes(names: Mapping[Any, str], chosen: tuple[Any, ...], apply: Callable[[Any], None]) -> None:
    several = len(names) > 2
    _pick_pair(
        ("Positive class, y = 1", "Against"),
        "All the rest" * several,
        names,
        chosen if several else chosen[:1],
        apply,
    )
