import pytest

from playground.data.sketch import Sketch
from playground.engine.engine import Engine
from playground.engine.state import Upload
from tests.scenes import file


@pytest.fixture
def trained():
    """An engine whose runs have ended. `own` is its upload, or its points placed by hand."""

    def engine_with(own=None, **settings):
        engine = Engine()
        if isinstance(own, Sketch):
            engine.state.sketch, settings["source"] = own, "hand"
        elif own:
            engine.state.upload, settings["source"] = Upload(file(b""), data=own), "upload"
        engine.change(**{"n": 40, "epochs": 10} | settings)
        engine.tick()
        return engine

    return engine_with
