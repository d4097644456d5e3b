"""One HTML file that holds the player and a scene, and needs no server."""

import base64
import json
import re
from dataclasses import replace
from functools import cache

from playground import assets
from playground.scene.layout import Layout
from playground.scene.notation import describe_recipe
from playground.scene.readout import say
from playground.scene.scene import Command
from playground.scene.study import Screen, Study
from playground.scene.view import View
from playground.scene.wire import Packer
from playground.settings.settings import SOURCES
from playground.views.stage import stage

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Logistic Playground</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 0; background: {background}; }}
{css}</style>
<body>
<script type="application/octet-stream" id="scene">{scene}</script>
<script>{plotly}</script>
<script type="importmap">{modules}</script>
<script type="module">import "player/standalone.js";</script>
</html>
"""


@cache
def inlined_player() -> dict[str, str]:
    """The player's files. Inlined modules have no address to be relative to, so they import by name."""
    modules = {}
    for path in assets.PLAYER.glob("*.js"):
        source = re.sub(rb'from "\./', b'from "player/', path.read_bytes())
        modules[f"player/{path.name}"] = "data:text/javascript;base64," + base64.b64encode(source).decode()
    css = assets.styles()
    return {
        "modules": json.dumps({"imports": modules}),
        "css": css,
        "plotly": assets.plotly_js(),
    }


def _caption(study: Study, named: bool) -> str:
    """There are no controls to read the settings from."""
    settings = study.settings
    data = [SOURCES[settings.source], f"noise {settings.noise:g}" * settings.generated] * named
    return (
        ", ".join(filter(None, [*data, f"{len(study.data.y):,} points"]))
        + ". "
        + ", ".join(filter(None, describe_recipe(study.run.recipe).values()))
        + "."
    )


def webpage(study: Study, layout: Layout, name_data: bool = True) -> str:
    """The run as far as it has been trained, playing from its start if there is a transport."""
    offline = replace(study, screen=Screen(study.screen.theme, live=False), sketch=None)
    shown = stage(offline, layout, Command(1, 0, play=layout.training))
    shown.total = shown.ready
    shown.regions["controls"] = [
        View("caption", body=say("<p>{caption}</p>", caption=_caption(study, name_data)))
    ]
    packed = base64.b64encode(Packer().pack(shown)).decode()
    return PAGE.format(scene=packed, background=study.palette.page, **inlined_player())
