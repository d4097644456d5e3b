"""A small picture of each data set. Its points are on file, so that drawing the sidebar loads none of them.

`python -m playground.engine.panels.thumbnails` writes the file again.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from playground.data.bundled import BUNDLED, load_bundled
from playground.data.generated import SHAPES, generate
from playground.data.sketch import bounds
from playground.settings.settings import DEFAULTS

FILE = Path(__file__).with_suffix(".json")
DOTS, SIDE = 70, 60


def outlines() -> dict[str, list[str]]:
    """For each source, an SVG path a class."""
    sets = {shape: generate(noise=0.5, seed=DEFAULTS.seed, shape=shape) for shape in SHAPES}
    paths = {}
    for name, data in (sets | {name: load_bundled(name) for name in BUNDLED}).items():
        rows = data.sample(DOTS)
        low, high = bounds(data.X[rows]).T
        places = np.round(SIDE * (data.X[rows] - low) / (high - low)).astype(int)
        paths[name] = [
            "".join(f"M{x} {SIDE - y}h0" for x, y in places[data.y[rows] == label]) for label in (0, 1)
        ]
    return paths


@cache
def thumbnail(source: str) -> str:
    paths = json.loads(FILE.read_text(encoding="utf-8"))[source]
    strokes = "".join(
        f'<path d="{path}" stroke="var(--lp-class{label})"/>' for label, path in enumerate(paths)
    )
    return f'<svg viewBox="0 0 {SIDE} {SIDE}" aria-hidden="true">{strokes}</svg>'


if __name__ == "__main__":
    FILE.write_text(json.dumps(outlines(), indent=1) + "\n", encoding="utf-8")
