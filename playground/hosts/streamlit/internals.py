"""Every use of Streamlit's and Starlette's internals. One that has gone stops the server as it starts."""

from streamlit import net_util
from streamlit.web.server.server_util import get_display_address, get_url
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed


def origin_allowed(origin: str | None, host: str | None) -> bool:
    """As Streamlit judges its own WebSocket, so that its options on origins and hosts hold for ours too."""
    return _is_origin_allowed(origin, host)


def stay_offline() -> None:
    """To judge a foreign origin, Streamlit would ask an outside service for this machine's address."""
    for name in ("get_external_ip", "get_internal_ip"):
        if not callable(getattr(net_util, name, None)):
            raise RuntimeError(
                f"This version of Streamlit has no net_util.{name}. Install the one in pyproject.toml."
            )
        setattr(net_util, name, lambda: None)


def page_address(address: str) -> str:
    return get_url(get_display_address(address)) + "/"
