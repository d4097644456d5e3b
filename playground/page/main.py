"""The page, top to bottom."""

from contextlib import nullcontext
from pathlib import Path

import streamlit as st

from playground.page.course import Course
from playground.page.header import header
from playground.page.lesson_column import lesson_column
from playground.page.point_table import point_table
from playground.page.sidebar import sidebar
from playground.page.turns import urgent
from playground.page.upload import preview
from playground.page.visitor import Visitor
from playground.page.widgets import bound, mount, plain
from playground.settings.settings import TABS

HERE = Path(__file__).parent
STYLE, LESSON_STYLE, GUIDE, ICON = (
    (HERE / name).read_text(encoding="utf-8") for name in ("page.css", "lesson.css", "guide.md", "icon.svg")
)
TAB_BAR = ".st-key-stage { --lp-height: calc(100vh - 112px); }"  # the tabs' names stay in sight
TAB_OPEN = "@media (min-width: 1200px) { .st-key-stage { --lp-height: calc(100vh - 480px); } }"
PRESENTING = """
.st-key-stage { --lp-height: calc(100vh - 28px); }
.st-key-classroom { --lesson-type: clamp(17px, 2.2vh, 23px); --lesson-width: 28vw; --lesson-height: 100vh - 28px; }
[data-testid="stHeader"] { display: none; }
[data-testid="stMainBlockContainer"] { padding-bottom: 0; }
"""


def page() -> None:
    st.set_page_config("Logistic Playground", ICON, layout="wide", initial_sidebar_state=264)
    with urgent():
        course = _course()
        course.recover()
        visitor = course.visitor
        presenting, learning = visitor.settings.present, bool(visitor.settings.lesson)
        tabs = TAB_BAR if visitor.settings.tab == "guide" else TAB_OPEN
        mode = PRESENTING if presenting else tabs * (not learning)
        st.html(f"<style>{STYLE}{LESSON_STYLE * learning}{mode}</style>")
        with st.container(key="top"):
            if not presenting:
                header(course)
            for notice in visitor.notices:
                st.warning(plain(notice))
        with st.container(key="classroom") if learning else nullcontext():
            if learning:
                lesson_column(course)
            with st.container(key="stage"):
                mount(visitor, "main")
        if not (presenting or learning):
            sidebar(visitor)
            _below_the_fold(visitor)


def _course() -> Course:
    if "course" not in st.session_state:
        course = Course(Visitor())
        course.follow_link(st.query_params.to_dict())
        st.session_state["course"], st.session_state["visitor"] = course, course.visitor
    return st.session_state["course"]


def _below_the_fold(visitor: Visitor) -> None:
    with st.container(key="own-data"):
        if visitor.settings.source == "hand":
            point_table(visitor)
        elif visitor.settings.source == "upload" or st.session_state.get("choosing_file"):
            preview(visitor)
    by_label = {label: name for name, label in TABS.items()}
    tabs = bound(
        st.tabs,
        "tab",
        TABS[visitor.settings.tab],
        lambda label: visitor.change(tab=by_label[label]),
        list(by_label),
    )
    with tabs[list(TABS).index(visitor.settings.tab)]:
        if visitor.settings.tab == "guide":
            st.markdown(GUIDE)
        else:
            mount(visitor, "tab")
