import re

import pytest

from playground.analysis.diagnosis import Verdict
from playground.page.visitor import Visitor
from playground.settings.settings import PRESETS
from playground.views.verdict import WORDING, verdict


def last_sentence(**settings):
    """The verdict at the run's last epoch, with each number in full."""

    def filled(text):
        for part in text.parts:
            if isinstance(part, str):
                yield part
            elif "choice" in part:
                yield from filled(part["options"][int(part["choice"].args["table"][-1])])
            else:
                yield f"{part['number'].args['table'][-1]:g}"

    visitor = Visitor()
    visitor.change(**settings)
    visitor.study()
    visitor.bench.advance(lambda: False)
    return re.sub("<.*?>", "", "".join(filled(verdict(visitor.study()).body)))


def test_every_verdict_has_words():
    assert set(WORDING) == set(Verdict)


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({}, r"Converged at epoch 1\d\d"),
        (PRESETS["Too slow"], "Too slow.*Raise the Learning rate"),
        (PRESETS["Too fast"], r"Rate too high.*Lower the Learning rate below 23\.\d"),
        (PRESETS["Separable"], "Separable.*perfectly.*L2 penalty"),
        (PRESETS["Textbook"], "Still improving.*Add Epochs"),
        ({"lr": 100, "l2": 1}, r"Diverged after epoch \d+"),
        ({"batch": 1, "epochs": 60}, "Mini-batch noise.*Batch size"),
        ({"source": "circles"}, "A curve fits better.*Polynomial degree"),
        ({"source": "cancer", "standardize": False, "lr": 0.01}, "Too slow.*Standardise features"),
        ({"optimizer": "perceptron"}, "Never settles"),
        (PRESETS["Separable"] | {"optimizer": "perceptron"}, "Stopped at epoch"),
        (
            {
                "source": "moons",
                "n": 60,
                "noise": 1.5,
                "test": 0.4,
                "degree": 6,
                "optimizer": "newton",
                "epochs": 50,
            },
            "Overfitting.*degree",
        ),
    ],
)
def test_the_sentence_names_the_trouble_and_the_control(settings, sentence):
    assert re.match(sentence, last_sentence(**settings))
