"""One visitor's state. The Streamlit page and the live channel both change it, through `change`."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import urlencode
from weakref import WeakValueDictionary

from playground.bench import Bench
from playground.data.bundled import BUNDLED, load_bundled
from playground.data.dataset import Dataset
from playground.data.sketch import Sketch
from playground.data.table import Choice, Table
from playground.errors import InputError
from playground.export.experiment import Experiment
from playground.learning.training import Training
from playground.lessons.library import layout_for
from playground.scene.study import Points, Screen, Study
from playground.scene.view import View
from playground.settings.links import read_link, write_link
from playground.settings.settings import DEFAULTS, OWN_SOURCES
from playground.views import takeaways
from playground.views.scene import Command, Layout, scene

UNDO_DEPTH = 100
FIRST_LOOK = 0.02  # seconds of training before the first picture; the rest goes on ahead of the playhead
TO_PLAYHEAD = 0.08  # or this long, to reach a playhead that is further on
FIRST_EPOCHS = 1000  # ahead of the playhead at most: tabulating and sending more would slow a drag
# Settings that no Streamlit widget shows, each with a value that stands for any.
LIVE_ONLY = {
    name: getattr(DEFAULTS, name)
    for name in ("noise", "lr", "weights", "threshold", "point", "split", "sigmoid", "log",
                 "across", "up", "tool", "focus")
}  # fmt: skip

# By secret token. A visitor lasts as long as their Streamlit session or their live channel holds them.
VISITORS: "WeakValueDictionary[str, Visitor]" = WeakValueDictionary()


@dataclass(frozen=True)
class Upload:
    data: Dataset
    table: Table | None = None  # None if it came from an experiment file, which holds only the chosen columns
    choice: Choice | None = None
    name: str = "an experiment file"


class Visitor:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe()
        self.lock = threading.RLock()
        self.settings = DEFAULTS
        self.screen = Screen()
        self.bench = Bench()
        self.sketch = Sketch.empty()
        self.undo: list[Sketch] = []
        self.upload: Upload | None = None
        self.notices: list[str] = []
        self.command = Command(1, 0, play=True)
        self.popover = ""  # "lessons", "share" or "export", while one is open
        self.on_change: Callable[[], None] = lambda: None  # the live channel listens here
        VISITORS[self.token] = self

    @property
    def layout(self) -> Layout:
        return layout_for(self.settings)

    @property
    def own(self) -> Dataset | Sketch | None:
        if self.settings.source == "upload" and self.upload:
            return self.upload.data
        return self.sketch if self.settings.source == "hand" else None

    @property
    def data(self) -> Dataset:
        with self.lock:
            return self.bench.data(self.settings, self.own)

    def change(self, **changes: Any) -> None:
        """The one way to change settings. A bad value raises ValueError and changes nothing."""
        with self.lock:
            settings = self.settings.changed(**changes)
            if settings.source in BUNDLED:
                load_bundled(settings.source, settings.columns, settings.classes)
            if settings.source == "upload" and not self.upload:
                raise InputError("No file has been uploaded.")
            self.settings, self.notices = settings, []
        self.on_change()

    def direct(self, epoch: int | None, play: bool, only_at_end: bool = False) -> None:
        """Move the playhead."""
        with self.lock:
            self.command = Command(self.command.number + 1, epoch, play, only_at_end)
            if epoch is not None and not only_at_end:
                self.screen.epoch = epoch
        self.on_change()

    def edit(self, sketch: Sketch, undoable: bool = True) -> None:
        with self.lock:
            if undoable:
                self.undo = [*self.undo[1 - UNDO_DEPTH :], self.sketch]
            self.sketch = sketch
        self.on_change()

    def follow_link(self, parameters: Mapping[str, str]) -> None:
        """Take the link's settings. A bad one stays as it was, with a notice."""
        link, notices = read_link(parameters), []
        values = link.values
        if values.get("source") == "upload":
            values = {
                name: value for name, value in values.items() if name not in ("source", "test", "weights")
            }
            notices.append(
                "The uploaded data is not here. It stays in the server's memory for one visit, so a link, a reload "
                "or a restart cannot bring it back. Upload the file again, or open an experiment file."
            )
        try:
            self.change(**values)
        except ValueError as fault:
            link.faults.append(str(fault))
            self.change(**values | {"columns": (), "classes": ()})
        if link.faults:
            notices.append(
                f"Part of this link was not understood, and defaults stand in for it. {' '.join(link.faults)}"
            )
        self.notices = notices
        if link.epoch is not None:
            self.direct(link.epoch, play=False)

    def experiment(self) -> Experiment:
        with self.lock:
            return Experiment(self.settings, self.screen.epoch, self.own)

    def restore(self, experiment: Experiment) -> None:
        with self.lock:
            if isinstance(experiment.own, Dataset) and not (
                self.upload and self.upload.data is experiment.own
            ):
                self.upload = Upload(experiment.own)
            self.change(**vars(experiment.settings))
            if isinstance(experiment.own, Sketch):
                self.edit(experiment.own)
            self.direct(experiment.epoch, play=False)

    def study(self) -> Points:
        """What there is to draw, after a short spell of training if any is owed."""
        with self.lock:
            settings, data, bench = self.settings, self.data, self.bench
            sketch = self.sketch if settings.source == "hand" else None
            points = Points(
                settings=settings,
                data=data,
                screen=self.screen,
                memo=bench.memo,
                sketch=sketch,
                can_undo=bool(self.undo),
            )
            try:
                problem = bench.set_up(settings, data)
            except ValueError as obstacle:
                return replace(points, obstacle=str(obstacle))
            self._begin_training()
            run, *pinned = (training.run for training in bench.trainings)
            return Study(**vars(points), problem=problem, run=run, pinned=tuple(pinned))

    def _begin_training(self) -> None:
        began = time.perf_counter()

        def long_enough(training: Training) -> bool:
            allowed = FIRST_LOOK if training.last > self.screen.epoch else TO_PLAYHEAD
            return time.perf_counter() - began > allowed or training.last > self.screen.epoch + FIRST_EPOCHS

        for training in self.bench.unfinished:
            if training.last == 0:
                training.advance(partial(long_enough, training))

    def scene(self) -> dict[str, Any]:
        with self.lock:
            study = self.study()
            shown = scene(study, self.layout, self.command)
            shown["link"] = urlencode(write_link(self.settings), safe=",~")
            panels = shown["panels"]
            if self.popover == "lessons":
                # Nothing is drawn: a span of one epoch makes the player report the playhead to come back to.
                panels["lessons"] = {"takeaway": [View("playhead", span=(self.screen.epoch,) * 2)]}
            if self.popover == "share":
                panels["share"] = {"takeaway": [takeaways.share(study, shown["link"], self.command.number)]}
            if self.popover == "export":
                panels["export"] = {"takeaway": [takeaways.pictures(study, panels)]}
            return shown

    def shown_by_page(self) -> object:
        """What the Streamlit part of the page depends on. It is rerun when a live control changes this."""
        settings = self.settings if self.settings.lesson else replace(self.settings, **LIVE_ONLY)
        checking = bool(self.settings.lesson and self.bench.unfinished)
        return (
            settings,
            self.sketch if settings.source in OWN_SOURCES else None,
            tuple(self.notices),
            checking,
        )
