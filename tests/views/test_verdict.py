import re
from html import unescape

import pytest

from benchmarks.advice import Case, outcome
from playground import generate
from playground.analysis.advice import AdviceSearch
from playground.analysis.diagnosis import Verdict
from playground.data.bundled import load_bundled
from playground.learning.training import Recipe
from playground.scene.study import Screen, Study
from playground.settings.settings import Settings
from playground.views.verdict import WORDING, verdict

DEFAULT = generate(seed=4)
APART = generate(seed=4, noise=0.2, separation=3)


def study_of(data, recipe, **settings):
    case = Case(data, recipe)
    problem, run, _ = outcome(case)
    trials = AdviceSearch(problem, run, case.start_for)
    trials.advance()
    return Study(settings=Settings(**settings), data=data, problem=problem, run=run, trials=trials)


def sentence(study, epoch=-1):
    """The verdict at an epoch, with its button in square brackets."""

    def at(track):
        table = track.args["table"].values[:, 0]
        return table[min(epoch, len(table) - 1)]

    def filled(text):
        for part in text.parts:
            if isinstance(part, str):
                yield part
            elif "choice" in part:
                yield from filled(part["options"][int(at(part["choice"]))])
            else:
                yield format(at(part["number"]), part["format"])

    html = "".join(filled(verdict(study).body))
    html = re.sub('<button data-advice data-input="advice">(.*)</button>', r"[\1]", html)
    return unescape(re.sub("<.*?>", "", html))


def test_every_verdict_has_words():
    assert set(WORDING) == set(Verdict)


@pytest.mark.parametrize(
    ("data", "recipe", "expected"),
    [
        (DEFAULT, Recipe(), r"Converged at epoch 1\d\d: .* loss\."),
        (DEFAULT, Recipe(0.01), r"Too slow: .* \[Try rate 6\]"),
        (DEFAULT, Recipe(100), r"Rate too high: above 23\.\d, .* \[Try rate 6\]"),
        (DEFAULT, Recipe(100, l2=1), r"Diverged after epoch \d+.* \[Try rate 0\.\d\]"),
        (DEFAULT, Recipe(batch_size=4, epochs=60), r"Mini-batch noise.*\]"),
        (DEFAULT, Recipe(epochs=2, optimizer="newton"), r"Still improving.* \[Go on to 20 epochs\]"),
        (APART, Recipe(), r"Separable.* \[Try L2 penalty .*\]"),
        (APART, Recipe(0.001), r"Too slow: the loss is .* separable\. \[Try rate .*\]"),
        (APART, Recipe(optimizer="perceptron"), r"Stopped at epoch \d+: with no training mistakes left, .*"),
        (generate(shape="circles"), Recipe(), r"A curve fits better.* \[Try degree 2.*\]"),
        (
            generate(shape="circles", noise=0),
            Recipe(optimizer="perceptron"),
            r"Never settles: no straight boundary splits.* \[Switch to .*\]",
        ),
        (
            load_bundled("cancer"),
            Recipe(0.01, standardize=False),
            r"Too slow on unscaled.* \[Standardise.*\]",
        ),
        (
            generate(60, 1.5, shape="moons", test=0.4),
            Recipe(degree=6, optimizer="newton", epochs=50),
            r"Overfitting.* \[Try (degree|L2).*\]",
        ),
    ],
)
def test_the_sentence_names_the_trouble_and_its_cure_in_two_lines(data, recipe, expected):
    said = sentence(study_of(data, recipe))
    assert re.fullmatch(expected, said)
    assert len(said) <= 135


def test_a_run_that_is_only_unfinished_gets_advice_at_its_end():
    study = study_of(DEFAULT, Recipe(epochs=60))
    assert ["[" in sentence(study, epoch) for epoch in (0, 59, 60)] == [False, False, True]


def test_there_is_no_button_without_advice_or_a_way_to_take_it():
    study = study_of(DEFAULT, Recipe(0.01))
    study.screen = Screen(live=False)
    assert sentence(study).endswith("loss.")
    study.screen, study.trials.advice = Screen(), None
    assert sentence(study).endswith("No change that was tried helps.")
    study.trials = None
    assert sentence(study).endswith("loss.")


def test_the_perceptron_says_which_threshold_it_is_right_at():
    study = study_of(APART, Recipe(optimizer="perceptron"), threshold=0.9)
    assert "no training mistakes left at its own threshold of 0.5" in sentence(study)
