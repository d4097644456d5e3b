"""The widget itself. It needs anywidget, so it is imported only when one is wanted."""

from pathlib import Path

from anywidget import AnyWidget

from playground.data.dataset import Dataset
from playground.engine.engine import Engine
from playground.hosts.notebook.displays import Displays
from playground.learning.training import Run
from playground.settings.settings import Settings


class Playground(AnyWidget):
    """Its synced state is only mount.js and a height, as a notebook may save that state for every widget."""

    _esm = Path(__file__).with_name("mount.js").read_text(encoding="utf-8")

    def __init__(self, engine: Engine, height: int) -> None:
        super().__init__(layout={"height": f"{height}px"})
        self._displays = Displays(engine, self.send)
        self.on_msg(lambda _, message, buffers: self._displays.receive(message, buffers))

    @property
    def data(self) -> Dataset:
        """The points on screen."""
        with self._displays.engine() as engine:
            return engine.data

    @property
    def settings(self) -> Settings:
        """The settings on screen, as attributes with the names that links use."""
        with self._displays.engine() as engine:
            return engine.settings

    @property
    def run(self) -> Run:
        """The whole run on screen. If it is still being trained, this finishes it first."""
        return self._displays.finished_run()

    def __repr__(self) -> str:
        return "Logistic Playground. Run this cell in Jupyter to use it."
