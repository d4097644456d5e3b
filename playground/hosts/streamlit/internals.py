"""Every use of Streamlit's internals, but for selectors in page.css and mount.js. A missing one stops the start."""

from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType

from streamlit import config, net_util
from streamlit.config import get_config_files
from streamlit.web import cli
from streamlit.web.server.server_util import get_display_address, get_url
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed


def _replace(module: ModuleType, name: str, function: Callable[..., object]) -> None:
    if not callable(getattr(module, name, None)):
        raise RuntimeError(
            f"This Streamlit has no {module.__name__}.{name}. Install the one in pyproject.toml."
        )
    setattr(module, name, function)


def origin_allowed(origin: str | None, host: str | None) -> bool:
    """As Streamlit judges its own WebSocket, so that its options on origins and hosts hold for ours too."""
    return _is_origin_allowed(origin, host)


def stay_offline() -> None:
    """To judge a foreign origin, Streamlit would ask the network for this machine's addresses."""
    for name in ("get_external_ip", "get_internal_ip"):
        _replace(net_util, name, lambda: None)


def page_address(address: str) -> str:
    return get_url(get_display_address(address)) + "/"


def run(script: Path, flags: Sequence[str]) -> None:
    """`streamlit run`, except that the config beside the script gives way to the user's own."""

    def ours_first(name: str) -> list[str]:
        ours = (script.parent / ".streamlit" / name).resolve()
        return sorted(get_config_files(name), key=lambda file: Path(file).resolve() != ours)

    _replace(config, "get_config_files", ours_first)
    _replace(net_util, "get_external_ip", lambda: None)  # or its greeting may ask an outside service
    cli.main(["run", str(script), *flags], prog_name="streamlit")
