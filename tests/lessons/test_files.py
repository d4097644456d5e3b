"""What a dropped-in lesson file does, sound or faulty."""

import pytest

from playground.engine.engine import Engine
from playground.lessons.course import BUILT_IN
from playground.lessons.facts import MEASURED
from playground.lessons.lesson import ALL_VIEWS, LessonFile, StepFile
from playground.settings.settings import DEFAULTS
from tests.lessons.student import EXAMPLE, GUIDE, answer, at_step
from tests.scenes import views, words


def test_the_documented_example_works_when_dropped_in(shelf, tmp_path):
    (tmp_path / "mine.toml").write_text(EXAMPLE, encoding="utf-8")
    engine = at_step("mine", course=shelf)
    assert answer(engine).startswith("Not yet.")
    assert answer(engine, noise=0.2).startswith("Right.")
    (tmp_path / "mine.toml").unlink()
    engine.act("menu", "help")
    assert engine.settings == DEFAULTS
    assert "no lesson called" in engine.state.notices[0]


@pytest.mark.parametrize(
    ("sound", "faulty", "said"),
    [
        ("[[steps]]", "[[steps]", "not valid TOML"),
        ("hint =", "hnit =", "Step 1: There is no key called hnit. Did you mean hint?"),
        ("hint =", "# hint =", "Step 1: It needs hint."),
        ("summary =", "sumary =", "fault. There is no key called sumary. Did you mean summary?"),
        ("order = 10", 'order = "10"', "order must be a whole number."),
        ("play = true", "play = 1", "Step 1: play must be true or false."),
        ('"boundary"', '"bounds"', "no view called bounds"),
        ('"boundary"', "3", "Step 1: Each entry of views must be text in quotes."),
        ('["noise"]', '["columns"]', "columns has no control"),
        ('["noise"]', '"noise"', "controls must be a list"),
        ("noise = 2", "noise = 9", "noise must be"),
        ("noise = 2", 'source = "upload"', "generated or bundled data"),
        (
            "noise = 2",
            'data = "study-hour"',
            "Step 1: There is no data in this course called study-hour. Did",
        ),
        ("accuracy > 0.95", "acuracy > 0.95", "Did you mean accuracy?"),
        ("accuracy > 0.95", "accuracy >", "not a complete formula"),
        ("accuracy > 0.95", "print(1)", "no function called print"),
        ("accuracy > 0.95", "[1]", "not allowed in a formula"),
        ("{{accuracy:.0%}}", "{{accuracy:pct}}", "needs a format"),
        ("check =", "# check =", "either a check"),
        ("check =", 'choices = [{ text = "a" }] #', "Step 1: Choice 1: It needs when."),
        ("check =", 'choices = ["a"] #', "Step 1: Choice 1: It must be a table."),
    ],
)
def test_a_faulty_file_is_named_and_spoils_no_other(shelf, tmp_path, sound, faulty, said):
    (tmp_path / "mine.toml").write_text(EXAMPLE.replace(sound, faulty), encoding="utf-8")
    lessons, [fault] = shelf.catalogue()
    assert list(lessons) == ["sigmoid"]
    assert "mine.toml" in fault
    assert said in fault


def test_a_file_name_that_cannot_go_in_a_link_is_given_one_that_can(shelf, tmp_path):
    (tmp_path / "Week 3.toml").write_text(EXAMPLE, encoding="utf-8")
    assert shelf.faults()[0].endswith("Rename it to week-3.toml.")


def test_a_faulty_formula_is_reported_first_in_the_menu_and_its_lesson_still_opens(shelf, tmp_path):
    (tmp_path / "mine.toml").write_text(EXAMPLE.replace("$XW = 0$", r"$\sigam(z)$"), encoding="utf-8")
    engine = at_step("mine", course=shelf)
    first = engine.act("menu", "lessons").regions["menu"][0]
    assert words(first.body).endswith(
        r"Step 1: The formula $\sigam(z)$ cannot be drawn: there is no command \sigam."
    )
    assert r"\sigam(z)" in words(views(engine.scene())["lesson-text"].body)


@pytest.mark.parametrize(
    ("link", "said"), [("lesson=nope", "no lesson called"), ("lesson=plane&step=9", "no step 9")]
)
def test_a_link_to_nowhere_gives_a_notice_and_the_playground(link, said):
    engine = Engine(f"{link}&lr=2")
    assert said in engine.state.notices[0]
    assert engine.settings == DEFAULTS.changed(lr=2)


def test_the_guide_lists_every_lesson_key_view_and_fact():
    keys = *LessonFile.__struct_fields__, *StepFile.__struct_fields__
    assert [
        name for name in (*BUILT_IN.files, *keys, *ALL_VIEWS, *MEASURED) if f"`{name}`" not in GUIDE
    ] == []
