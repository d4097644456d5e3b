"""The Lessons menu, and the column in which a step's text stands beside the views."""

import streamlit as st

from playground.lessons.facts import Facts
from playground.lessons.library import catalogue, load
from playground.page.course import Course
from playground.page.widgets import bound, plain


def menu(course: Course) -> None:
    lessons, faults = catalogue()
    with st.container(gap="xxsmall", key="lesson-menu"):
        for number, (name, lesson) in enumerate(lessons.items(), 1):
            st.button(
                plain(f"{number}. {lesson.title}"),
                key=f"lesson-{name}",
                type="tertiary",
                on_click=_choose,
                args=(course, name),
            )
            st.caption(plain(lesson.summary))
    for fault in faults:
        st.warning(plain(fault))


def _choose(course: Course, name: str) -> None:
    st.session_state["lessons"], course.visitor.popover = False, ""
    _go(course, name, 1)


def _go(course: Course, name: str, number: int) -> None:
    try:
        course.open(name, number)
    except ValueError as fault:  # the file has changed since the button was drawn
        course.visitor.notices = [str(fault)]


def lesson_column(course: Course) -> None:
    with course.visitor.lock:
        settings, step, facts = course.visitor.settings, course.step, course.facts()
        solved = course.solved(facts)
    lesson = load(settings.lesson)
    with st.container(key="lesson", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", key="lesson-head"):
            st.caption(f"{plain(lesson.title)} · {settings.step} of {len(lesson.steps)}", width="stretch")
            st.button("Leave lesson", type="tertiary", on_click=course.leave)
        # A new key for each step, so that it opens scrolled to its top and with its hint closed.
        with st.container(key=f"lesson-text-{settings.lesson}-{settings.step}", gap="xsmall"):
            st.subheader(plain(step.title), anchor=False)
            st.markdown(step.text.filled(facts))
            with st.container(key="lesson-task", gap="xsmall"):
                st.markdown(f"**{'Predict' if step.choices else 'Try it'}.** {step.task.filled(facts)}")
                if step.choices:
                    _choices(course, facts)
            if solved is None:
                st.expander("Hint", type="compact").markdown(step.hint.filled(facts))
        if solved:
            st.success(f"**Right.** {step.explanation.filled(facts)}")
        elif solved is not None:
            st.warning(f"**{'Not quite' if step.choices else 'Not yet'}.** {step.hint.filled(facts)}")
        elif settings.checked:
            st.info("Waiting for the run to finish.")
        _buttons(course, len(lesson.steps), bool(solved))


def _choices(course: Course, facts: Facts) -> None:
    settings = course.visitor.settings
    texts = {at: option.text.filled(facts) for at, option in enumerate(course.step.choices, 1)}
    bound(
        st.radio,
        f"answer-{settings.lesson}-{settings.step}",
        settings.answer if settings.answer in texts else None,
        lambda answer: course.visitor.change(answer=answer or 0),
        "Your prediction",
        list(texts),
        format_func=texts.get,
        index=None,
        label_visibility="collapsed",
    )


def _buttons(course: Course, steps: int, solved: bool) -> None:
    settings = course.visitor.settings
    name, number = settings.lesson, settings.step
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="lesson-buttons"):
        st.button("Back", disabled=number == 1, on_click=_go, args=(course, name, number - 1))
        st.button("Start over", type="tertiary", width="stretch", on_click=_go, args=(course, name, number))
        unanswered = bool(course.step.choices) and not settings.answer
        st.button("Check", type="primary", disabled=unanswered or settings.checked, on_click=course.check)
        names = [] if number < steps else list(catalogue()[0])
        following = names[names.index(name) + 1 :] if name in names else []
        if number < steps or following:
            label, place = (
                ("Next", (name, number + 1)) if number < steps else ("Next lesson", (following[0], 1))
            )
            st.button(label, type="primary" if solved else "secondary", on_click=_go, args=(course, *place))
        else:
            st.button("Finish", type="primary" if solved else "secondary", on_click=course.leave)
