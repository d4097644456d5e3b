"""What the live controls and gestures do to a visitor."""

import numpy as np
import pytest

from playground.page.actions import act
from playground.page.visitor import UNDO_DEPTH, Visitor
from playground.views.landscape import chosen_weights


def visiting(**settings):
    visitor = Visitor()
    visitor.change(**{"n": 40, "epochs": 5} | settings)
    return visitor


def point_at(visitor, x, y, id_=None, dragged=False, held=False):
    act(visitor, "edit", {"x": x, "y": y, "id": id_, "dragged": dragged}, held)
    visitor.screen.dragging = held  # as the channel reports it


@pytest.mark.parametrize(
    ("name", "value"), [("noise", 3), ("threshold", 0), ("split", "all"), ("point", 1.5)]
)
def test_a_bad_value_changes_nothing(name, value):
    before = (visitor := visiting()).settings
    with pytest.raises(ValueError, match=name):
        act(visitor, name, value)
    assert visitor.settings == before


@pytest.mark.parametrize(
    ("name", "value"), [("threshold", 0.2), ("point", 7), ("split", "test"), ("up", "0")]
)
def test_looking_never_retrains(name, value):
    visitor = visiting()
    visitor.study()
    [before] = visitor.bench.trainings
    act(visitor, name, value)
    visitor.study()
    assert str(getattr(visitor.settings, name)) == str(value)
    assert visitor.bench.trainings[0] is before


def test_a_pinned_run_outlasts_a_change_of_rate_but_not_of_data():
    visitor = visiting()
    visitor.change(pins=(visitor.settings.pin._replace(optimizer="adam"),))
    visitor.study()
    live, pinned = visitor.bench.trainings
    act(visitor, "lr", -1)
    assert visitor.study().run.recipe.learning_rate == 0.1
    assert visitor.bench.trainings[0] is not live
    assert visitor.bench.trainings[1] is pinned
    act(visitor, "noise", 0.5)
    visitor.study()
    assert visitor.bench.trainings[1] is not pinned


@pytest.mark.parametrize("start", ["tilted", "random", "hand"])
def test_pinned_runs_with_other_terms_start_from_the_same_scores(start):
    visitor = visiting(start=start, weights=(1, 2, -3))
    pin = visitor.settings.pin
    visitor.change(pins=(pin._replace(degree=3), pin._replace(standardize=False)))
    study = visitor.study()
    live, *pinned = (run.features.basis(study.data.X) @ run.weights[0] for run in (study.run, *study.pinned))
    assert pinned == [pytest.approx(live)] * 2


def test_one_weight_is_set_by_hand_and_the_rest_stay():
    visitor = visiting()
    before = visitor.study().run.weights[0]
    act(visitor, "weight.1", 2.5)
    assert visitor.study().run.weights[0].tolist() == [before[0], 2.5, before[2]]
    assert (visitor.command.epoch, visitor.command.play) == (0, False)


def test_a_click_on_the_landscape_starts_there_with_the_rest_at_the_optimum():
    visitor = visiting(across=2, up=0)
    act(visitor, "start-at", {"x": 3.0, "y": -1.0})
    study = visitor.study()
    assert study.run.weights[0].tolist() == [-1, study.fit.weights[1], 3]


@pytest.mark.parametrize(("axis", "weight"), [("across", "2"), ("up", "1")])
def test_choosing_the_other_axis_weight_swaps_the_axes(axis, weight):
    act(visitor := visiting(), axis, weight)
    assert chosen_weights(visitor.study()) == (2, 1)


def test_playback_starts_with_the_first_point_of_the_second_class():
    visitor = visiting(source="hand")
    visitor.direct(3, play=False)
    point_at(visitor, 1, 1)
    assert "a point of each class" in visitor.study().obstacle
    assert not visitor.command.play
    act(visitor, "tool", "0")
    point_at(visitor, -1, -1)
    assert (visitor.command.epoch, visitor.command.play) == (0, True)
    assert visitor.study().fit.separable


def test_a_whole_drag_is_one_step_to_undo():
    visitor = visiting(source="hand")
    point_at(visitor, 1, 1)
    for x, held in ((2, True), (3, True), (4, False)):
        point_at(visitor, x, 0, id_=1, dragged=True, held=held)
        assert visitor.data.X.tolist() == [[x, 0]]
    act(visitor, "undo")
    assert visitor.data.X.tolist() == [[1, 1]]


def test_removing_and_clearing_can_be_undone():
    visitor = visiting(source="hand")
    for x in range(3):
        point_at(visitor, x, 0)
    act(visitor, "tool", "remove")
    point_at(visitor, 4, 4)
    point_at(visitor, 1, 0, id_=2)
    act(visitor, "clear")
    for left in ([], [0, 2], [0, 1, 2]):
        assert visitor.data.X[:, 0].tolist() == left
        act(visitor, "undo")


def test_undo_is_bounded():
    visitor = visiting(source="hand")
    for x in np.linspace(-1, 1, UNDO_DEPTH + 5):
        point_at(visitor, x, 0)
    for _ in range(UNDO_DEPTH + 5):
        act(visitor, "undo")
    assert len(visitor.data.y) == 5
