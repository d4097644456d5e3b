import tomllib
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from playground.scene.theme import PALETTES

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
