"""Progress, handing in, and grading."""

import csv
import io
import json
import sys
from pathlib import Path

import pytest

from playground import command
from playground.courses.grading import grade, read_files
from playground.engine.engine import Engine
from playground.engine.messages import Hello, Input, Place, Request
from tests.lessons.student import answer, at_step, read
from tests.scenes import use, views, words

SAMPLE = Path(__file__).parent / "version_1/hand-in.json"


def lasting(engine):
    return {name: each.text for name, each in engine.scene().keep.items() if each.lasting}


def new_tab(kept, course):
    engine = Engine(course=course)
    engine.handle(Request(hello=Hello("", kept)))
    return engine


def menu(engine):
    engine.act("menu", "")
    return words(views(engine.act("menu", "lessons"))["lessons"].body)


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def handed_in(engine, name):
    engine.act("student", name)
    return engine.act("hand-in").download.content.tobytes()


@pytest.fixture
def student(garden):
    """Right at once in step 1, by a drag; right later in step 2; wrong in step 3."""
    engine = at_step("seedlings", course=garden)
    engine.act("slide-line", "0,-12,0.3,0.1", place=Place(18, 30, dragged=True))
    assert answer(engine).startswith("Right.")
    use(engine, "Next")
    assert answer(engine, lr=0.05).startswith("Not yet.")
    engine.handle(Request(inputs=[Input("lr", "4"), Input("lesson", "seedlings/3")]))
    assert answer(engine, answer=2).startswith("Not quite.")
    return engine


def test_what_is_handed_in_is_graded_as_it_was_ticked(student, garden, tmp_path):
    assert "Which seeds sprout?✓ 2 of 3" in menu(student)
    (tmp_path / "a.json").write_bytes(handed_in(student, " Student  1 "))
    assert (
        json.loads((tmp_path / "a.json").read_text())["answers"][1:]
        == json.loads(SAMPLE.read_text())["answers"][1:]
    )
    [row] = rows(grade(garden, read_files(garden, [tmp_path])[0]))
    assert [row[each] for each in ("name", "solved", "first_try", "attempted", "steps")] == [
        "Student 1",
        "2",
        "1",
        "3",
        "9",
    ]


def test_a_version_1_file_keeps_its_marks(garden):
    [row] = rows(grade(garden, read_files(garden, [SAMPLE])[0]))
    marks = [row[each] for each in ("pass-or-fail/1", "seedlings/1", "seedlings/2", "seedlings/3")]
    assert marks == ["", "first try", "later", "not solved"]


def test_a_solved_step_stays_solved(student):
    before = lasting(student)
    student.act("lesson", "seedlings/2")
    assert "Solved before" in read(student, "task")
    assert answer(student, lr=0.001).startswith("Not yet.")
    assert lasting(student) == before


def test_progress_outlasts_the_tab_belongs_to_its_course_and_can_be_cleared(student, garden):
    kept = lasting(student) | {
        "work gardeners seedlings/9": "{",
        "work gardeners gone/1": '{"first":{},"final":{}}',
    }
    assert "✓" not in menu(new_tab(kept, Engine().course))
    again = new_tab(kept, garden)
    assert "✓ 2 of 3" in menu(again)
    use(again, "Clear progress")
    use(again, "Keep them")
    assert lasting(again).items() >= lasting(student).items()
    use(again, "Clear progress")
    use(again, "Clear them")
    assert lasting(again) == {}


def test_neither_a_link_nor_a_setting_that_is_not_offered_solves_a_step(garden):
    engine = Engine("lesson=seedlings&step=3&answer=1&checked=1", course=garden)
    engine.tick()
    assert lasting(engine) == {}
    engine = Engine("lesson=seedlings&step=2&optimizer=newton", course=garden)
    answer(engine)
    assert "✓" not in menu(engine)


def test_a_lesson_ends_with_its_recap_and_what_is_left(student):
    use(student, "Finish")
    assert read(student, "text").startswith("With two features")
    assert read(student, "task") == "Steps still to solve: 3"
    use(student, "Back")
    answer(student, answer=1)
    use(student, "Finish")
    assert read(student, "task") == "✓ Every step solved"


def test_handing_in_needs_a_name(student):
    use(student, "Finish")
    use(student, "Hand in")
    assert use(student, "Save the file").download is None
    assert "Type your name" in student.state.notices[0]
    use(student, "Your name", "../Étudiant 2")
    assert use(student, "Save the file").download.name == "hand-in-étudiant-2.json"


def test_grade_trusts_no_result_names_what_is_damaged_and_marks_the_rest(
    garden, tmp_path, monkeypatch, capsys
):
    sample = json.loads(SAMPLE.read_text())
    forged = {
        "lesson": "seedlings",
        "step": 2,
        "first": {"lr": "x"},
        "final": {"optimizer": "newton"},
        "solved": True,
    }
    files = {
        "formula": sample | {"name": "=1+1"},
        "forged": sample | {"answers": [forged, forged | {"step": 50}]},
        "again": sample,
        "newer": sample | {"version": 2},
        "other": sample | {"course": "cooks"},
        "list": [1],
        "nameless": sample | {"name": 3},
    }
    for name, content in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    (tmp_path / "cut.json").write_bytes(SAMPLE.read_bytes()[:90])

    def run(to):
        monkeypatch.setattr(
            sys, "argv", ["", "grade", str(garden.shelf), str(tmp_path), "--to", str(tmp_path / to)]
        )
        with pytest.raises(SystemExit) as stop:
            command.main()
        return stop.value.code

    assert run("marks.csv") == 1
    said = capsys.readouterr().err
    assert all(
        f"{name}.json was not graded" in said for name in ("newer", "other", "list", "nameless", "cut")
    )
    marks = rows((tmp_path / "marks.csv").read_bytes())
    assert [(row["name"], row["solved"]) for row in marks] == [
        ("'=1+1", "2"),
        ("Student 1", "2"),
        ("Student 1", "0"),
    ]
    assert marks[2]["note"] == "Another file has this name. It answers steps that the course does not have."
    assert "left alone" in run("again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == sample
