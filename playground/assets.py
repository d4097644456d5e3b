"""Where the files that a browser needs are."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

PLAYER = Path(__file__).parent / "player"
ICON = PLAYER / "icon.svg"
# standalone.js is only for an exported page.
LIVE_MODULES = [path for path in sorted(PLAYER.glob("*.js")) if path.name != "standalone.js"]
NOT_LOADED = (
    "The playground could not be loaded. Check the connection and reload the page, or try a newer browser."
)


def _installed(package: str) -> Path:
    spec = find_spec(package)
    assert spec
    assert spec.origin
    return Path(spec.origin).parent


def font() -> bytes:
    """Streamlit's own, for which the page is laid out. Some systems' fonts are far wider."""
    return next(_installed("streamlit").glob("static/static/media/SourceSansVF-Upright*.woff2")).read_bytes()


@cache
def plotly_js() -> str:
    """Plotly's bundle with only scatter and contour traces, which is a quarter of it.

    Each module in it follows those that it needs, and the last registers every kind of trace. So all that lies
    between contour and that last one can go. pyproject.toml pins the version; one laid out otherwise stays whole.
    """
    whole = (_installed("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    last = re.compile(r"var [\w$]+=([\w$]+)\(\([\w$,]+\)=>\{var [\w$]+=([\w$]+)\(\);[\w$]+\.register\(\[.*")
    entry = last.search(whole, whole.rindex(".register([") - 100)
    if not entry:
        return whole
    module = re.compile(rf"var ([\w$]+)={re.escape(entry[1])}\(")
    at = whole.index('moduleType:"trace",name:"contour"')
    contour, after, core = module.findall(whole, 0, at)[-1], module.search(whole, at), entry[2]
    assert after
    return _with_short_memory(
        f"{whole[: after.start()]}{core}().register({contour}());return {core}()}})();{whole[entry.end() :]}"
    )


def _with_short_memory(plotly: str) -> str:
    """Plotly keeps the size of each tick label at each place that it has had, up to 10,000 of them in 5 MB."""
    return re.sub(r"(savedBBoxes=\{\};var [\w$]+=0,[\w$]+=)1e4", r"\g<1>300", plotly)


def styles() -> str:
    return "".join(path.read_text(encoding="utf-8") for path in sorted(PLAYER.glob("*.css")))
