"""Entering and leaving lessons, and what a dropped-in file does, sound or faulty."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import log_loss

from playground import generate
from playground.data.sketch import Sketch
from playground.lessons.facts import MEASURED
from playground.lessons.library import catalogue
from playground.lessons.views.straight_line import sample
from playground.page.visitor import Upload
from playground.settings.settings import DEFAULTS
from playground.views.scene import VIEWS, Layout

GUIDE = (Path(__file__).parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]


@pytest.mark.parametrize("source", ["hand", "upload"])
def test_leaving_restores_what_the_student_had(course, source):
    visitor, sketch, upload = course.visitor, Sketch.of(generate(30)), Upload(generate(40))
    visitor.edit(sketch)
    visitor.upload = upload
    visitor.change(source=source, lr=3, pins=(DEFAULTS.pin,), tab="scores")
    visitor.direct(17, play=False)
    settings, undo = visitor.settings, list(visitor.undo)
    course.open("plane")
    course.open("curves", 2)
    assert (visitor.settings.source, visitor.settings.pins) == ("circles", ())
    visitor.edit(Sketch.empty())
    course.leave()
    assert (visitor.settings, visitor.sketch, visitor.undo) == (settings, sketch, undo)
    assert visitor.upload is upload
    assert (visitor.command.epoch, visitor.layout) == (17, Layout())


@pytest.mark.parametrize(
    ("link", "said"),
    [({"lesson": "nope"}, "no lesson called"), ({"lesson": "plane", "step": "9"}, "no step 9")],
)
def test_a_link_to_nowhere_gives_a_notice_and_the_playground(course, link, said):
    course.follow_link(link | {"lr": "2"})
    assert said in course.visitor.notices[0]
    assert course.visitor.settings == DEFAULTS.changed(lr=2)


def test_the_documented_example_works_when_dropped_in(course, folder):
    (folder / "mine.toml").write_text(EXAMPLE, encoding="utf-8")
    course.follow_link({"lesson": "mine"})
    course.check()
    assert course.solved(course.facts()) is False
    course.visitor.change(**course.step.solution)
    assert course.solved(course.facts())
    (folder / "mine.toml").unlink()
    course.recover()
    assert course.visitor.settings == DEFAULTS
    assert "no lesson called" in course.visitor.notices[0]


@pytest.mark.parametrize(
    ("sound", "faulty", "said"),
    [
        ("[[steps]]", "[[steps]", "not valid TOML"),
        ("hint =", "hnit =", "Step 1: There is no key called hnit. Did you mean hint?"),
        ('"boundary"', '"bounds"', "no view called bounds"),
        ('["noise"]', '["columns"]', "columns has no live control"),
        ('["noise"]', '"noise"', "controls must be a list"),
        ("noise = 2", "noise = 9", "noise must be"),
        ("noise = 2", 'source = "upload"', "generated or bundled data"),
        ("accuracy > 0.95", "acuracy > 0.95", "Did you mean accuracy?"),
        ("accuracy > 0.95", "accuracy >", "not a complete formula"),
        ("accuracy > 0.95", "print(1)", "no function called print"),
        ("accuracy > 0.95", "[1]", "not allowed in a formula"),
        ("{{accuracy:.0%}}", "{{accuracy:pct}}", "needs a format"),
        ("check =", "# check =", "either a check"),
    ],
)
def test_a_faulty_file_is_named_and_spoils_no_other(folder, sound, faulty, said):
    (folder / "mine.toml").write_text(EXAMPLE.replace(sound, faulty), encoding="utf-8")
    lessons, [fault] = catalogue()
    assert list(lessons) == ["sigmoid"]
    assert "mine.toml" in fault
    assert said in fault


def test_the_guide_lists_every_view_and_fact():
    assert [name for name in (*VIEWS, *MEASURED) if f"`{name}`" not in GUIDE] == []


def test_facts_agree_with_scikit_learn(course):
    course.open("straight-line", 3)
    x, y = sample(course.visitor.study())
    line = LinearRegression().fit(x[:, None], y)
    assert line.predict([[course.facts()("line_cut")]]) == pytest.approx([0.5])
    course.open("likelihood", 1)
    (X, y), (w0, *w) = course.visitor.data.training_rows, course.visitor.settings.weights
    p = 1 / (1 + np.exp(-w0 - X @ w))
    assert course.facts()("likelihood") == pytest.approx(np.prod(np.where(y, p, 1 - p)))
    course.visitor.change(scale=2)
    assert course.facts()("scaled_loss") == pytest.approx(log_loss(y, p**2 / (p**2 + (1 - p) ** 2)))
