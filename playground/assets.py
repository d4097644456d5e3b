"""Where the files that a browser needs are."""

from importlib.util import find_spec
from pathlib import Path

PLAYER = Path(__file__).parent / "player"


def plotly_js() -> Path:
    spec = find_spec("plotly")
    assert spec
    assert spec.origin
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def styles() -> str:
    return "".join(path.read_text(encoding="utf-8") for path in sorted(PLAYER.glob("*.css")))
