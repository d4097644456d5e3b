"""One HTML file that holds the player and a scene, and needs no server."""

import base64
import json
import re
from dataclasses import replace
from functools import cache

from playground.player import FOLDER, PLOTLY_JS
from playground.scene.study import Screen, Study
from playground.scene.wire import Packer
from playground.views.scene import Command, Layout, scene

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Logistic Playground</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 12px; background: {background}; --lp-height: calc(100vh - 24px); }}
{css}</style>
<body>
<script type="application/octet-stream" id="scene">{scene}</script>
<script>{plotly}</script>
<script type="importmap">{modules}</script>
<script type="module">import "player/standalone.js";</script>
</html>
"""


@cache
def _player() -> dict[str, str]:
    """The player's files. Inlined modules have no address to be relative to, so they import by name."""
    modules = {}
    for path in FOLDER.glob("*.js"):
        source = re.sub(rb'from "\./', b'from "player/', path.read_bytes())
        modules[f"player/{path.name}"] = "data:text/javascript;base64," + base64.b64encode(source).decode()
    css = (FOLDER / "player.css").read_text(encoding="utf-8")
    return {
        "modules": json.dumps({"imports": modules}),
        "css": css,
        "plotly": PLOTLY_JS.read_text(encoding="utf-8"),
    }


def webpage(study: Study, layout: Layout) -> str:
    """The run as far as it has been trained, playing from its start."""
    offline = replace(study, screen=Screen(study.screen.theme, live=False), sketch=None)
    shown = scene(offline, replace(layout, tabs=False), Command(1, 0, play=True))
    packed = base64.b64encode(Packer().pack(shown)).decode()
    return PAGE.format(scene=packed, background=study.palette.page, **_player())
