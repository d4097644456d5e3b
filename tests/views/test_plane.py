import numpy as np
import pytest
from scipy.special import expit

from tests.scenes import finished, views


def layer_of(engine, name="plane"):
    [layer] = views(engine.scene())[name].layers
    return layer


def marks(layer, name):
    return [mark for mark in layer.traces if mark.get("name") == name]


def height(layer, value):
    profile = layer.layout["profile"]
    return np.interp(value, profile["values"], profile["heights"])


def test_bent_heights_are_probabilities_and_the_floor_is_the_threshold():
    layer = layer_of(finished(sigmoid=True, threshold=0.8))
    z = np.linspace(-30, 30, 1001)
    assert (height(layer, z) + 1) / 2 == pytest.approx(expit(z), abs=5e-4)
    [floor], [crossing] = marks(layer, "Floor"), marks(layer, "Boundary")
    assert floor["flat_at"] == crossing["levels"][0] == pytest.approx(np.log(4))


@pytest.mark.parametrize("threshold", [0.01, 0.5, 0.99])
@pytest.mark.parametrize("bent", [False, True])
def test_the_two_halves_of_the_sheet_meet_at_the_floor(threshold, bent):
    below, above = marks(layer_of(finished(sigmoid=bent, threshold=threshold, epochs=5)), "Score")
    assert expit([below["levels"][-1], above["levels"][0]]) == pytest.approx(threshold)
    for half in (below, above):
        assert (np.diff(half["levels"]) > 0).all()
        assert len(half["fills"]) == len(half["levels"]) - 1


def test_the_trained_plane_fits_its_axis_and_nearly_fills_it():
    engine = finished()
    study, layer = engine.study(), layer_of(engine)
    w0, w1, w2 = study.run.weights[-1]
    corners = np.array([w0 + w1 * x1 + w2 * x2 for x2 in study.frame[1] for x1 in study.frame[0]])
    assert 0.8 < np.abs(corners).max() / layer.layout["profile"]["values"][1] < 1
    low, high = np.reshape(layer.layout["extent"], (4, 2)).T
    assert ((low <= height(layer, corners)) & (height(layer, corners) <= high)).all()


def test_scaling_the_weights_in_the_lesson_leaves_the_axes_alone():
    engine = finished("lesson=plane&step=3")
    layouts = []
    for scale in ("1", "2"):
        engine.act("scale", scale)
        layouts.append(layer_of(engine, "scaled-plane"))
    once, twice = (marks(layer, "Boundary")[0]["values"].args["of"].args["table"].values for layer in layouts)
    assert twice == pytest.approx(2 * once)
    assert height(layouts[0], 3) == height(layouts[1], 3)
    assert layouts[0].layout["extent"] == layouts[1].layout["extent"]


def test_the_case_stands_at_its_place():
    assert not marks(layer_of(finished()), "Case")
    [case] = marks(layer_of(finished("case=1.5,-2")), "Case")
    assert (*case["x"], *case["y"], case["text"]) == (1.5, -2, "?")


def test_a_link_gives_the_angle_but_never_one_from_under_the_floor():
    assert layer_of(finished("camera=-100,40")).layout["camera"]["angle"] == (-100, 40)
    assert layer_of(finished("camera=10,-40")).layout["camera"]["angle"][1] > 0
