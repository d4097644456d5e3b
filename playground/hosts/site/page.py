"""The page itself: index.html, the player, and the default run to replay while Python loads."""

import gzip
from collections.abc import Iterator
from html import escape
from pathlib import Path

from playground.assets import ICON, LIVE_MODULES, NOT_LOADED, font, plotly_js, styles
from playground.engine.engine import Engine
from playground.hosts.site import stored, worker
from playground.lessons.course import BUILT_IN, Course
from playground.scene.study import Screen
from playground.scene.theme import PALETTES

HERE = Path(__file__).parent
MARK = '<meta name="generator" content="logistic-playground publish">'
WORDS = {
    "loading": "Loading the playground…",
    "waiting": "Still loading. Your change will apply in a moment.",
    "replay-only": "This is only a replay, so the settings cannot be changed.",
    "not-loaded": NOT_LOADED,
    "no-wasm": "The playground needs WebAssembly, which this browser lacks or has turned off.",
    "not-served": "This page works only from a web server. To try it, run “python -m http.server” in its folder.",
    "failed": "Something went wrong in the playground. Reload the page to go on.",
}


def page_files(course: Course) -> Iterator[tuple[str, bytes]]:
    for path in (*LIVE_MODULES, *sorted(HERE.glob("*.js")), ICON):
        yield path.name, path.read_bytes()
    yield "font.woff2", font()
    yield stored.PLOTLY, plotly_js().encode()
    for narrow in (False, True):
        for screen in (Screen("light", narrow=narrow), Screen("dark", narrow=narrow)):
            name = f"replay-{screen.theme}-{'narrow' if narrow else 'wide'}.bin"
            yield name, gzip.compress(worker.opening(course, screen), mtime=0)


def index(course: Course, folder: str) -> str:
    modules = [path.name for path in LIVE_MODULES] + ["download.js"]
    return (
        (HERE / "index.html")
        .read_text(encoding="utf-8")
        .format(
            mark=MARK,
            title="Logistic Playground" if course.id == BUILT_IN.id else escape(course.title),
            folder=folder,
            css=styles(),
            preloads="\n".join(f'<link rel="modulepreload" href="{folder}/{name}">' for name in modules),
            link=escape(Engine("", course=course).scene().link),
            words=" ".join(f'data-{name}="{escape(text)}"' for name, text in WORDS.items()),
            **PALETTES,
        )
    )
