"""What very heavy training says of itself."""

import itertools
import re
from dataclasses import replace

import pytest

from playground import generate
from playground.engine.engine import Engine
from playground.learning import training
from playground.views.pace import pace
from tests.scenes import markup, views, words

HEAVY = "n=5000&batch=1&epochs=10000"


def test_the_pace_counts_part_of_an_epoch(monkeypatch):
    monkeypatch.setattr(training.time, "perf_counter", itertools.count(0, 3).__next__)
    begun = training.Training(*generate(100, test=0).training_rows, training.Recipe(batch_size=1))
    begun.advance(lambda: True)  # 25 of the 100 steps, in 3 seconds
    assert (begun.run.last, begun.run.pace) == (0, 12)


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (1.234, "1.2 s an epoch, with about 3.4 h to go"),
        (0.02, "50 epochs a second, with about 3.3 min to go"),
    ],
)
def test_it_says_the_pace_and_what_is_left(seconds, said):
    study = Engine(HEAVY).study()
    [view] = pace(replace(study, run=replace(study.run, pace=seconds)))
    assert words(view.body).startswith(f"Training at {said}. Each epoch is 4,000 steps")


def test_its_button_leads_to_training_that_needs_no_remark():
    engine = Engine(HEAVY)
    offered = re.search(r'data-input="(\w+)" value="(\w+)"', markup(views(engine.scene())["pace"].body))
    assert "pace" not in views(engine.act(*offered.groups()))
    assert engine.settings.batch == 200


def test_a_heavy_pinned_run_is_named():
    engine = Engine(HEAVY)
    engine.act("pin")
    assert "Unpin it" in words(views(engine.act("batch", "full"))["pace"].body)
