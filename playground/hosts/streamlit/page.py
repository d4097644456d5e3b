"""The Streamlit page: a frame and a theme for the player, which gets all else over the live channel."""

from pathlib import Path

import streamlit as st

from playground.assets import ICON, NOT_LOADED
from playground.hosts.streamlit.line import PIECE
from playground.hosts.streamlit.server import player_folder

STYLE, MOUNT = (
    Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("page.css", "mount.js")
)
UNREACHABLE = (
    "The playground cannot reach its server. If there is a proxy in between, it must pass WebSockets on."
)


def page() -> None:
    st.set_page_config("Logistic Playground", ICON.read_text(encoding="utf-8"), layout="wide")
    player = st.components.v2.component("player", js=MOUNT, css=STYLE, isolate_styles=False)
    player(
        key="player",
        data={"folder": player_folder(), "piece": PIECE, "unreachable": UNREACHABLE, "notLoaded": NOT_LOADED},
    )
