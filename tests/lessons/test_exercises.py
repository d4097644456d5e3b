"""Every exercise, done as a student would do it: through the controls that its step puts on screen."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from playground.export.experiment import read_experiment, write_experiment
from playground.lessons import library
from playground.lessons.library import catalogue, find_step
from playground.page.actions import act
from playground.page.course import Course
from playground.page.visitor import Visitor
from playground.scene.wire import Packer
from playground.settings.settings import SPECS

LESSONS, FAULTS = catalogue()
STEPS = [(name, at + 1) for name, lesson in LESSONS.items() for at in range(len(lesson.steps))]
every_step = pytest.mark.parametrize(("name", "number"), STEPS)


def offered(visitor):
    groups = visitor.scene()["panels"]["main"].values()
    return {control["name"]: control for views in groups for view in views for control in view.controls}


def make_moves(course, moves):
    assert moves
    for name, value in moves.items():
        if name == "answer":
            assert 1 <= value <= len(course.step.choices)
            course.visitor.change(answer=value)
            continue
        control = offered(course.visitor)[name]
        assert not control.get("disabled")
        if "options" in control:
            value = SPECS[name].kind.write(value)
            assert value in dict(control["options"])
        elif "range" in control:
            value = SPECS[name].kind.position(value) if name in SPECS else value
            low, high, step = control["range"]
            assert low <= value <= high
            assert (value - low) / step == pytest.approx(round((value - low) / step))
        act(course.visitor, name, value)


def outcome(course):
    course.check()
    return course.solved(course.facts())


def words(course):
    step, facts = course.step, course.facts()
    shown = [step.text, step.task, step.hint, *(option.text for option in step.choices)]
    return [prose.filled(facts) for prose in shown + [step.explanation] * bool(course.solved(facts))]


def test_all_nine_lessons_load_in_order():
    assert not FAULTS
    assert [lesson.order for lesson in LESSONS.values()][:9] == list(range(1, 10))


@every_step
def test_the_check_fails_before_acting_and_on_a_wrong_answer_and_passes_when_solved(course, name, number):
    step = find_step(name, number)
    course.open(name, number)
    assert not outcome(course)
    for moves, right in ((step.wrong, False), (step.solution, True)):
        course.open(name, number)
        opening = words(course)
        make_moves(course, moves)
        assert course.solved(course.facts()) is None
        assert outcome(course) is right
        assert not re.search(r"…|∞|\{\{", " ".join(opening + words(course)))
        scene = course.visitor.scene()
        assert [view.name for view in scene["panels"]["main"]["plots"]] == list(step.revealed_layout.views)
        assert Packer().pack(scene)
    if step.choices:
        facts = course.facts()
        assert sum(option.when.holds(facts) for option in step.choices) == 1


@every_step
def test_a_link_and_an_experiment_file_reopen_the_solved_moment(course, name, number):
    course.open(name, number)
    make_moves(course, course.step.solution)
    course.check()
    course.visitor.direct(3, play=False)
    by_link, by_file = Course(Visitor()), Course(Visitor())
    by_link.follow_link(dict(parse_qsl(course.visitor.scene()["link"] + "&epoch=3", keep_blank_values=True)))
    by_file.restore(read_experiment(write_experiment(course.visitor.experiment())))
    for other in (by_link, by_file):
        assert other.visitor.settings == course.visitor.settings
        assert other.visitor.layout == course.step.revealed_layout
        assert (other.visitor.command.epoch, other.visitor.command.play) == (3, False)
        assert other.solved(other.facts())
        assert not other.visitor.notices


@pytest.mark.parametrize(("rate", "right"), [(100, 3), (10, 1)])
def test_the_revealed_run_decides_which_prediction_is_right(course, folder, rate, right):
    lesson = (Path(library.__file__).parent / "learning-rate.toml").read_text(encoding="utf-8")
    (folder / "mine.toml").write_text(lesson.replace("{ lr = 100 }", f"{{ lr = {rate} }}"), encoding="utf-8")
    course.open("mine", 3)
    for answer in (1, 2, 3):
        course.visitor.change(answer=answer)
        assert outcome(course) == (answer == right)


def test_exploring_after_a_right_prediction_leaves_it_right(course):
    course.open("thresholds")
    make_moves(course, course.step.solution)
    assert outcome(course)
    course.visitor.change(threshold=0.03)
    assert course.solved(course.facts())


@every_step
@pytest.mark.parametrize("changes", [{"source": "iris", "columns": (0,)}, {"source": "xor", "degree": 3}])
def test_a_step_still_draws_when_a_link_swaps_its_data(course, name, number, changes):
    course.open(name, number)
    course.visitor.change(**changes, checked=True, epochs=5)
    plots = course.visitor.scene()["panels"]["main"]["plots"]
    assert [view.name for view in plots] == list(course.step.revealed_layout.views)
    assert all(words(course))


def test_presenting_lasts_from_step_to_step(course):
    course.follow_link({"lesson": "sigmoid", "present": "1"})
    course.open("sigmoid", 2)
    assert course.visitor.settings == replace(course.step.settings, lesson="sigmoid", step=2, present=True)
    act(course.visitor, **course.visitor.scene()["keys"]["2"])
    assert [view.name for view in course.visitor.scene()["panels"]["main"]["plots"]] == ["odds"]
