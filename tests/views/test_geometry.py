import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.scene.charts import thinned
from playground.scene.geometry import Lines

FRAME = ((-2.0, 6.0), (100.0, 300.0))
CORNERS = np.array([[x, y] for x in FRAME[0] for y in FRAME[1]])


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([0.0, -1.4, 2.0]))
def test_a_line_is_drawn_exactly_when_it_crosses_the_frame(seed, level):
    rng = np.random.default_rng(seed)
    weights = rng.normal(size=(50, 3)) * [8, 1, 0.04] * rng.integers(0, 2, (50, 3))
    lines = Lines(weights, FRAME)
    at_corners = weights[:, :1] + weights[:, 1:] @ CORNERS.T
    crosses = (at_corners.min(axis=1) < level) & (at_corners.max(axis=1) > level)
    assert np.array_equal(lines.in_sight(level), crosses)
    for x, y in (lines.ends(level), lines.clipped_ends(level)):
        z = weights[:, :1] + weights[:, 1:2] * x + weights[:, 2:] * y
        assert z[crosses] == pytest.approx(level, abs=1e-9)
        assert np.isnan(z[~crosses]).all()
    x, y = lines.clipped_ends(level)
    assert np.maximum(np.abs(x - 2) / 4, np.abs(y - 200) / 100)[crosses] == pytest.approx(1, abs=1e-3)


def test_rounding_dust_neither_tilts_a_vertical_line_nor_makes_a_line():
    x, _ = Lines(np.array([[-2.1972246, 1.0986123, 5e-17], [0, 1e-17, -3e-19]]), FRAME).ends(0)
    assert x[0] == pytest.approx([2, 2])
    assert np.isnan(x[1]).all()


@pytest.mark.parametrize(("intercept", "shaded"), [(1.0, True), (0.0, False)])
def test_a_level_plane_is_shaded_everywhere_or_nowhere(intercept, shaded):
    x, _ = Lines(np.array([[intercept, 0, 0]]), FRAME).beyond(0.3)
    assert (x.min() < -2 and x.max() > 6) if shaded else np.ptp(x) == 0


def test_thinning_keeps_both_sides_of_an_oscillation_and_every_spike():
    loss = np.tile([1.0, 3.0], 5000)
    loss[7001] = 50
    epochs, values = thinned(loss)
    assert len(epochs) < 1300
    assert np.array_equal(values, loss[epochs])
    assert {0, 7001, 9999} <= set(epochs)
    assert 0.4 < np.mean(values == 1) < 0.6
