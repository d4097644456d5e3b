"""Opening, checking and packing a lecturer's course."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from playground.courses.checking import check_course
from playground.courses.folder import open_course
from playground.courses.packing import named_seeds, pack_course, public_data, step_settings, unpack_course
from playground.engine.engine import Engine
from playground.engine.workspace import Abilities
from playground.errors import InputError
from playground.hosts.site.worker import abilities
from playground.lessons.course import BUILT_IN
from tests.lessons.student import answer, at_step
from tests.scenes import controls, use, views, words

ROOT = Path(__file__).parents[2]


def test_the_example_is_sound_and_is_what_the_guide_shows(garden):
    assert check_course(garden) == []
    assert (garden.shelf / "course.toml").read_text() in (ROOT / "docs/courses.md").read_text(
        encoding="utf-8"
    )


def test_a_step_trains_on_the_chosen_columns_of_the_file(garden):
    with (garden.shelf / "seedlings.csv").open() as file:
        rows = list(csv.DictReader(file))
    X, y = at_step("seedlings", course=garden).data.training_rows
    assert X.tolist() == [[float(row["warmth"]), float(row["water"])] for row in rows]
    assert y.tolist() == [row["sprouted"] == "yes" for row in rows]


def test_each_engine_has_only_its_own_course(garden):
    ours, other = Engine("lesson=sigmoid", course=garden), Engine("lesson=seedlings")
    assert all("no lesson called" in engine.state.notices[0] for engine in (ours, other))
    menu = views(ours.act("menu", "lessons"))["lessons"]
    assert menu.title == "Statistics for gardeners"
    assert "2. Which seeds sprout?" in words(menu.body)
    assert "no data in this course called seedlings" in Engine("data=seedlings").state.notices[0]


def test_the_sidebar_offers_a_courses_own_tables(garden):
    engine = Engine("source=moons&moved=7:1:1", course=garden)
    assert "study-hours" not in controls(engine.scene())
    assert controls(use(engine, "seedlings"))["seedlings"].pressed
    assert engine.data.training_rows[0].shape == (60, 2)
    assert not controls(engine.act("source", "xor"))["seedlings"].pressed


def test_opening_the_page_or_a_site_builds_no_lesson(monkeypatch):
    packed, built = pack_course(BUILT_IN), []
    monkeypatch.setattr("playground.lessons.course._read", lambda path, *stamp: built.append(path.stem))
    monkeypatch.setattr("playground.lessons.lesson._step", lambda file, shared: built.append(file.title))
    for course in (BUILT_IN, unpack_course(packed)):
        engine = Engine("", Abilities() if course is BUILT_IN else abilities(course), course)
        assert "Start here" in words(views(engine.scene())["intro"].body)
    assert built == []


def test_a_site_has_every_seed_that_a_step_opens_with_or_reveals():
    assert named_seeds(BUILT_IN) == {each.seed for each in step_settings(BUILT_IN)}


def test_data_options_go_to_the_reader(edited):
    course = open_course(edited(old='"water"]', new='"gardener"]\npositive = "no"\nlast_row = 41'))
    for data in (course.table("seedlings"), unpack_course(pack_course(course)).table("seedlings")):
        assert (data.X.shape, data.class_names[1]) == ((40, 1 + 5), "no")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("title", "titel", "no key called titel. Did you mean title?"),
        ("label", "lable", "[data.seedlings]: There is no key called lable. Did you mean label?"),
        ('"water"', '"rain"', "[data.seedlings]: There is no column"),
        ("seedlings.csv", "gone.csv", "cannot be opened"),
        ("file =", "# file =", "needs the name of a file"),
        ('["seedlings"]', "[]", "no lessons"),
        ('["seedlings"]', '["seedlings", "seedlings.toml"]', "listed twice"),
    ],
)
def test_a_faulty_course_file_is_refused_with_the_cause(edited, old, new, said):
    with pytest.raises(InputError, match=r"course\.toml has a fault") as caught:
        open_course(edited(old=old, new=new))
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("lr = 0.01", "lr = 6", "Step 2: Its check passes untouched."),
        ("{ lr = 0.05 }", "{ lr = 5 }", "Step 2: Its wrong answer passes. It gives converged = 1."),
        ("solution = { lr = 4 }", "solution = { lr = 0.02 }", "Step 2: Its solution does not solve it."),
        ("solution = { lr = 4 }", "", "Step 2: It has no solution"),
        ("solution = { lr = 4 }", "solution = { epochs = 9000 }", "Step 2: Its solution sets epochs, which"),
        (
            "solution = { lr = 4 }",
            "solution = { lr = 400 }",
            "Step 2: Its solution is refused. Learning rate",
        ),
        (
            "play = true",
            "",
            "Step 2: It uses converged, gap, settled_at, from the end of a run that nobody sees",
        ),
        ("{{gap:.3f}}", "{{test_loss}}", "Step 2: {{test_loss}} has no value"),
        ("best_w2 < 0", "best_w2 > -1", "Step 3: Every one of its choices is right."),
        ("answer = 1", "answer = 3", "Step 3: Its solution must give an answer from 1 to 2."),
        ("w_0 +", r"\wo +", r"Step 3: The formula $z = \wo"),
    ],
)
def test_check_names_the_file_the_step_and_the_cause(edited, old, new, said):
    [fault] = check_course(open_course(edited("seedlings.toml", old, new)))
    assert fault.startswith(f"The lesson file seedlings.toml has a fault. {said}")


def test_a_packed_course_gives_away_only_what_it_says(edited):
    course = open_course(edited("seedlings.toml", "lr = 0.01", "lr = 0.01, seed = 77"))
    packed = pack_course(course)
    assert [word for word in (b"Gardener", b'"solution"', b'"wrong"', b"-8.5") if word in packed] == []
    assert public_data(course) == ["seedlings: 60 rows of warmth, water, sprouted"]
    assert named_seeds(course) == {4, 77}
    assert answer(at_step("seedlings", 3, unpack_course(packed)), answer=1) == answer(
        at_step("seedlings", 3, course), answer=1
    )


def test_a_packed_course_is_played_without_the_reader(garden):
    program = """
import sys
from playground.courses.packing import unpack_course
from playground.engine.engine import Engine
engine = Engine("lesson=seedlings&step=2", course=unpack_course(sys.stdin.buffer.read()))
engine.act("lr", 4), engine.act("check"), engine.tick(), engine.act("menu", "lessons")
print(engine.state.work["seedlings/2"].solved, {"pandas", "pyarrow", "sklearn", "streamlit"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], input=pack_course(garden), cwd=ROOT)
    assert printed.split() == [b"True", b"set()"]
