"""Every exercise, done as a student would do it."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss

from playground.courses.checking import check_course
from playground.engine import lessons
from playground.engine.engine import Engine
from playground.engine.messages import Place
from playground.lessons.course import BUILT_IN, BUILT_IN_FOLDER
from playground.lessons.variants import with_outlier
from tests.lessons.student import answer, at_step, read
from tests.scenes import controls, download, file, finished, use, views, words

LESSONS = BUILT_IN.catalogue()[0]
STEPS = [(name, at + 1) for name, lesson in LESSONS.items() for at in range(len(lesson.steps))]
STEPS_OF_EACH_VIEW = sorted(
    set({view: place for place in STEPS for view in BUILT_IN.step(*place).revealed_layout.views}.values())
)
every_step = pytest.mark.parametrize(("name", "number"), STEPS)


def pictures(engine):
    regions = engine.scene().regions
    return [view.name for view in regions["lead"] + regions["side"]]


def fact(engine, name):
    return lessons.facts(engine, engine.step)[0](name)


def test_every_step_fails_untouched_and_on_its_wrong_answer_and_passes_on_its_solution():
    assert check_course(BUILT_IN) == []


def test_start_here_opens_the_first_lesson_and_the_optional_one_comes_last():
    engine = Engine("")
    assert "lesson=pass-or-fail" in engine.act("lesson", "").link
    menu = words(views(engine.act("menu", "lessons"))["lessons"].body)
    assert re.search(rf"{len(LESSONS)}\. Bernoulli to sigmoid\s*Optional depth", menu)


@every_step
def test_a_link_or_a_file_reopens_the_solved_moment(name, number):
    engine = at_step(name, number)
    step, card = engine.step, views(engine.scene())
    said = [words(card[f"lesson-{part}"].body) for part in ("text", "task", "hint")]
    outcome = answer(engine, **step.file.solution)
    assert outcome.startswith("Right.")
    assert not re.search(r"…|∞|\{\{", " ".join([*said, outcome]))
    assert step.file.wrong
    assert sum(each.when.holds(lessons.facts(engine, step)[1]) for each in step.choices) == bool(step.choices)
    by_file = Engine()
    by_file.act("open", file=file(download(engine, "experiment.json")))
    for other in (Engine(engine.scene().link), by_file):
        other.tick()
        assert (other.settings, read(other, "outcome")) == (engine.settings, outcome)
        assert pictures(other) == list(step.revealed_layout.views)
        assert not other.state.notices


@pytest.mark.parametrize(("name", "number"), STEPS_OF_EACH_VIEW)
@pytest.mark.parametrize("swap", ["source=iris&columns=0", "source=xor&degree=3&useless=0"])
def test_a_step_still_draws_when_a_link_swaps_its_data(name, number, swap):
    engine = finished(f"lesson={name}&step={number}&checked=1&epochs=5&{swap}")
    assert pictures(engine) == list(engine.step.revealed_layout.views)
    assert read(engine, "text")


@pytest.mark.parametrize(("rate", "right"), [(100, 3), (10, 1)])
def test_the_revealed_run_decides_which_prediction_is_right(shelf, tmp_path, rate, right):
    lesson = (BUILT_IN_FOLDER / "learning-rate.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(
        lesson.replace("{ lr = 100 }", f"{{ lr = {rate} }}"), encoding="utf-8"
    )
    engine = at_step("mine", 3, shelf)
    assert [at for at in (1, 2, 3) if answer(engine, answer=at).startswith("Right.")] == [right]


def test_an_explanation_gives_way_when_its_picture_is_changed_and_the_prediction_stays_right():
    engine = at_step("thresholds", 2)
    assert "catches 7 " in answer(engine, answer=3)
    use(engine, "Threshold", 0.05)
    assert read(engine, "outcome") == "Right. You have changed the picture since. Show it again"
    assert "catches 7 " in answer(engine)
    assert engine.settings.threshold == 0.5


@pytest.mark.parametrize(("name", "number"), [("thresholds", 4), ("softmax", 5)])
def test_no_control_is_offered_twice(name, number):
    regions = Engine(f"lesson={name}&step={number}&epochs=1").scene().regions
    above, within = (
        {each.name for part in parts for view in regions[part] for each in view.controls}
        for parts in (["controls"], ["lead", "side"])
    )
    assert above
    assert not above & within


def test_numbers_follow_a_drag_even_before_training_has_ended():
    engine = Engine("lesson=pass-or-fail&epochs=10000&batch=1")
    engine.act("hours", place=Place(6.04, 0.3, 1, dragged=True), held=True)
    assert engine.busy
    assert "from 6.0 hours up" in read(engine, "text")
    assert "Mistakes now: 5." in read(engine, "hint")  # 2.8, 4.8, 5.1 and 5.8 passed, and 6.8 failed
    assert np.isnan(fact(engine, "loss"))


def test_the_first_lessons_descent_is_started_by_dragging_the_line():
    engine = at_step("pass-or-fail", 5)
    engine.act("slide-line", "0,-1.5,1", place=Place(9, 0.5, dragged=True))
    assert "starts at 9.0 hours and finds its own way to 5.0" in answer(engine)


def test_the_first_lessons_data_opens_by_a_link_and_has_no_tile():
    engine = finished("data=study-hours")
    assert Engine(engine.scene().link).data.training_rows[0].shape == (30, 1)
    assert "course" not in [option.value for option in controls(engine.scene())["Data"].options]
    assert "data=" not in engine.act("source", "moons").link


@pytest.mark.parametrize("l2", [0.001, 0.003, 0.01])
def test_the_length_is_said_to_level_off_only_where_it_has(l2):
    engine = at_step("separable", 4)
    said, now = answer(engine, l2=l2), fact(engine, "length")
    engine.act("epochs", 5000)
    engine.tick()
    assert ("levels off" in said) == (fact(engine, "length") - now < 0.03)


def test_facts_agree_with_scikit_learn():
    engine = at_step("straight-line", 3)
    x, y = with_outlier(engine.study())
    assert LinearRegression().fit(x[:, None], y).predict([[fact(engine, "line_cut")]]) == pytest.approx([0.5])

    engine = at_step("likelihood")
    (X, y), (w0, *w) = engine.data.training_rows, engine.settings.weights
    p = 1 / (1 + np.exp(-w0 - X @ w))
    assert fact(engine, "likelihood") == pytest.approx(np.prod(np.where(y, p, 1 - p)))
    engine.act("scale", 2)
    assert fact(engine, "scaled_loss") == pytest.approx(log_loss(y, p**2 / (p**2 + (1 - p) ** 2)))

    engine = at_step("pass-or-fail", 3)
    X, y = engine.data.training_rows
    assert fact(engine, "cut_loss") == pytest.approx(log_loss(y, 1 / (1 + np.exp(8 - X[:, 0]))))
    assert fact(engine, "fewest_wrong") == min(sum((X[:, 0] >= cut) != y) for cut in np.arange(0, 10, 0.05))
    best = LogisticRegression(C=1e9, tol=1e-10).fit(X, y)
    assert fact(engine, "fitted_p") == pytest.approx(best.predict_proba([[8]])[0, 1], abs=1e-4)


def test_leaving_restores_what_the_student_had():
    engine = finished("source=moons&lr=3&pins=lr:1&tab=scores&epoch=17")
    before = engine.settings
    engine.act("lesson", "plane")
    engine.act("lesson", "curves/2")
    assert (engine.settings.source, engine.settings.pins) == ("circles", ())
    assert use(engine, "Leave lesson").command.epoch == 17
    assert engine.settings == before


def test_presenting_lasts_from_step_to_step():
    engine = Engine("lesson=sigmoid&present=1")
    key = use(engine, "Next").keys["2"]
    engine.act(key.name, key.value)
    assert pictures(engine) == ["odds"]
