"""`playground.widget`."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from playground.checks import check_number
from playground.data.dataset import Dataset
from playground.engine.calls import open_call
from playground.engine.engine import Engine
from playground.engine.workspace import Abilities

if TYPE_CHECKING:
    from playground.hosts.notebook.live import Playground

NO_ANYWIDGET = (
    "playground.widget needs anywidget, which is in the extra `notebook`. "
    "Run `%pip install anywidget` in a cell, and then reload the browser tab."
)


def widget(data: Dataset | None = None, *, height: int = 640, **settings: Any) -> "Playground":
    """The live playground, on `data` if it is given. Settings have the names that links use, as in `noise=0.5`.

    End a cell with it. Its `data`, `run` and `settings` are whatever is on screen.
    """
    if not find_spec("anywidget"):
        raise ModuleNotFoundError(NO_ANYWIDGET, name="anywidget")
    from playground.hosts.notebook.live import Playground

    check_number("height", height, 480, whole=True)
    engine = Engine(abilities=Abilities(links=False))
    open_call(engine, data, settings)
    return Playground(engine, height)
