import tomllib
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from playground.data.limits import ON_PAGE
from playground.scene.theme import PALETTES, SYMBOLS

CONFIG = tomllib.loads((Path(__file__).parents[2] / ".streamlit/config.toml").read_text(encoding="utf-8"))
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def linear(colour):
    return (np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255) ** 2.2


@pytest.mark.parametrize("theme", PALETTES)
def test_streamlit_and_the_player_share_their_colours(theme):
    ours = PALETTES[theme]
    assert CONFIG["theme"][theme] == {
        "primaryColor": ours.accent,
        "backgroundColor": ours.page,
        "secondaryBackgroundColor": ours.card,
        "textColor": ours.ink,
        "borderColor": ours.rule,
    }


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("theme", PALETTES)
def test_the_classes_and_the_card_stay_far_apart_for_colour_blind_readers(theme, vision):
    palette = PALETTES[theme]
    colours = (palette.class0, palette.class1, palette.card)
    seen = [np.clip(VISION[vision] @ linear(colour), 0, 1) ** (1 / 2.2) for colour in colours]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 0.5


def lab(rgb):
    """CIELAB, in which a distance of about 2 is just noticeable."""
    shares = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]) @ rgb
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("theme", PALETTES)
def test_all_six_classes_differ_in_shape_and_for_colour_blind_readers_in_colour(theme, vision):
    palette, labels = PALETTES[theme], range(ON_PAGE.classes)
    colours = (*map(palette.of_class, labels), palette.card)
    seen = [lab(np.clip(VISION[vision] @ linear(colour), 0, 1)) for colour in colours]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 17
    assert len({SYMBOLS[label] for label in labels}) == 6
