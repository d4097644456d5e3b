"""One point leaves nothing out of its working."""

import re

import numpy as np
import pytest

from tests.scenes import controls, finished, views, words


def working(engine, epoch=40):
    return words(views(engine.scene())["point"].body, epoch)


def test_every_term_of_the_score_is_written_and_they_add_up():
    text = working(finished(tab="point", source="moons", degree=4))
    first, rest, total = re.search(r"z = (-?[\d.]+) (.*?) = (-?[\d.]+)", text).groups()
    terms = np.array(re.findall(r"(\S+) × \((\S+)\)", rest), dtype=float)
    assert len(terms) == 14
    assert float(first) + terms.prod(axis=1).sum() == pytest.approx(float(total), abs=2e-3)


def test_it_says_that_the_log_is_natural_and_names_a_moved_threshold():
    usual = working(finished(tab="point"))
    assert "natural log" in usual
    assert "threshold" not in usual
    p = float(re.search(r"\) = ([\d.]+), so", usual)[1])
    assert 0.02 < p < 0.98
    assert re.search(
        "below the threshold 0.99, .* called Class 0", working(finished(tab="point", threshold=0.99))
    )
    assert re.search(
        "above the threshold 0.01, .* called Class 1", working(finished(tab="point", threshold=0.01))
    )


def test_u_is_explained_for_a_test_point():
    engine = finished(tab="point", degree=2)
    engine.act("point", engine.data.ids[engine.data.test][0])
    assert "test point" in working(engine)
    assert "u₁ = (x₁" in working(engine)


def test_a_number_past_the_last_point_gives_way_to_the_point_shown():
    assert controls(finished(tab="point").act("point", 9999))["Point"].value == "300"
