import pytest

from playground.data.sketch import Sketch
from playground.page.visitor import Upload, Visitor


@pytest.fixture
def trained():
    """A visitor whose runs have ended. `own` is their upload, or their points placed by hand."""

    def visitor_with(own=None, **settings):
        visitor = Visitor()
        if isinstance(own, Sketch):
            visitor.sketch, settings["source"] = own, "hand"
        elif own:
            visitor.upload, settings["source"] = Upload(own), "upload"
        visitor.change(**{"n": 40, "epochs": 10} | settings)
        visitor.study()
        visitor.bench.advance(lambda: False)
        return visitor

    return visitor_with
