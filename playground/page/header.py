"""The title, and Lessons, Share, Export and Present."""

from collections.abc import Callable

import streamlit as st

from playground.export.experiment import read_experiment, write_experiment
from playground.export.script import script
from playground.export.tables import history_csv, predictions_csv
from playground.export.webpage import webpage
from playground.page.course import Course
from playground.page.lesson_column import menu
from playground.page.visitor import Visitor
from playground.page.widgets import mount, plain
from playground.scene.study import Study
from playground.settings.settings import OWN_SOURCES


def header(course: Course) -> None:
    visitor = course.visitor
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header"):
        st.title("Logistic Playground", anchor=False, width="stretch")
        _popover(visitor, "lessons", "Lessons", ":material/school:", lambda: menu(course))
        _popover(visitor, "share", "Share", ":material/link:", lambda: _share(visitor))
        _popover(visitor, "export", "Export", ":material/download:", lambda: _export(course))
        st.button(
            "Present",
            icon=":material/co_present:",
            type="tertiary",
            on_click=visitor.change,
            kwargs={"present": True},
        )


def _popover(visitor: Visitor, name: str, label: str, icon: str, fill: Callable[[], None]) -> None:
    def toggled() -> None:
        with visitor.lock:
            if st.session_state[name]:
                visitor.popover = name
                visitor.direct(None, play=False)  # what is taken away is this moment
            elif visitor.popover == name:
                visitor.popover = ""
                visitor.on_change()

    popover = st.popover(label, icon=icon, type="tertiary", key=name, on_change=toggled)
    if popover.open:
        with popover, st.container(width=340):
            fill()


def _share(visitor: Visitor) -> None:
    mount(visitor, "share")
    if visitor.settings.source in OWN_SOURCES:
        st.info("Your own data is not in the link. To share it, save an experiment file and send that.")
        _save_experiment(visitor)


def _download(label: str, name: str, build: Callable[[], str | bytes]) -> None:
    """Nothing is built until the button is pressed."""
    st.download_button(label, build, name, on_click="ignore", width="stretch")


def _save_experiment(visitor: Visitor) -> None:
    _download("Experiment file (JSON)", "experiment.json", lambda: write_experiment(visitor.experiment()))


def _export(course: Course) -> None:
    visitor = course.visitor

    def of_study(build: Callable[[Study], str | bytes]) -> Callable[[], str | bytes]:
        def built() -> str | bytes:
            study = visitor.study()
            assert isinstance(study, Study)
            return build(study)

        return built

    if isinstance(study := visitor.study(), Study):
        if study.ready < study.total:
            st.caption(
                "Training is still going on. The web page and the history hold the epochs trained so far."
            )
        with st.container(gap="xsmall"):
            _download(
                "Web page that plays offline (HTML)",
                "playground.html",
                of_study(lambda s: webpage(s, visitor.layout)),
            )
            _download(
                "Python script",
                "playground_run.py",
                of_study(lambda s: script(s.data, s.run.recipe, s.run.weights[0])),
            )
            _download(
                "Data with predictions (CSV)",
                "predictions.csv",
                of_study(lambda s: predictions_csv(s, s.screen.epoch)),
            )
            _download("History of the run (CSV)", "history.csv", of_study(history_csv))
            _save_experiment(visitor)
    else:
        _save_experiment(visitor)
    mount(visitor, "export")
    st.file_uploader(
        "Open an experiment file", type="json", key="experiment", on_change=_open_experiment, args=(course,)
    )
    if st.session_state.get("experiment") and st.session_state.get("experiment_fault"):
        st.error(plain(st.session_state["experiment_fault"]))


def _open_experiment(course: Course) -> None:
    state = st.session_state
    if state["experiment"]:
        try:
            course.restore(read_experiment(state["experiment"].getvalue()))
            state["experiment_fault"], state["choosing_file"], state["draft"] = "", False, None
        except ValueError as fault:
            state["experiment_fault"] = f"{fault} Nothing was changed."
