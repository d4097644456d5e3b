"""Links and experiment files keep their meaning. The files in version_1/ were saved once and are never remade."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest

from playground.export.experiment import read_experiment
from playground.page.visitor import Visitor
from playground.settings.links import read_link, write_link
from playground.settings.settings import DEFAULTS, SPECS, Pin

SAVED = Path(__file__).parent / "version_1"
NUMBERS = json.loads((SAVED / "numbers.json").read_text())
UNUSUAL = DEFAULTS.changed(
    source="wine",
    columns=(3,),
    classes=(2, 0),
    lr=1 / 3,
    batch=7,
    degree=2,
    standardize=False,
    start="hand",
    weights=(1e22, -1e-7, 0.1 + 0.2),
    pins=(Pin("adam", 0.001, 0, 1e-5, 2, False), Pin("gd", 100, 5, 0, 1, True)),
    present=True,
)


def parameters_of(query):
    return dict(parse_qsl(query, keep_blank_values=True))


def numbers_at_playhead(visitor):
    visitor.study()
    visitor.bench.advance(lambda: False)
    study, epoch = visitor.study(), visitor.command.epoch
    runs = (study.run, *study.pinned)
    return [
        epoch,
        *(each for run in runs for each in (*run.weights[epoch], run.loss[epoch], run.test_loss[epoch])),
    ]


@pytest.mark.parametrize("settings", [DEFAULTS, UNUSUAL])
def test_a_link_holds_every_setting_exactly(settings):
    link = read_link(parameters_of(urlencode(write_link(settings))))
    assert not link.faults
    assert link.values == {name: getattr(settings, name) for name in SPECS}


def test_other_sites_parameters_are_passed_over():
    link = read_link({"utm_source": "mail", "embed": "true", "lr": "2", "epoch": "7"})
    assert (link.values, link.epoch, link.faults) == ({"lr": 2}, 7, [])


def test_a_newer_link_is_followed_with_a_warning():
    link = read_link({"v": "2", "lr": "2"})
    assert link.values == {"lr": 2}
    assert "newer version" in link.faults[0]


@pytest.mark.parametrize("defaults", [DEFAULTS, UNUSUAL])
def test_a_version_1_link_gives_its_numbers_whatever_the_defaults(defaults):
    visitor = Visitor()
    visitor.settings = defaults
    visitor.follow_link(parameters_of((SAVED / "link.txt").read_text().strip()))
    assert not visitor.notices
    assert visitor.settings.tab == "scores"
    assert numbers_at_playhead(visitor) == pytest.approx(NUMBERS["link"], rel=1e-9)


def test_a_version_1_experiment_gives_its_numbers():
    visitor = Visitor()
    visitor.restore(read_experiment((SAVED / "experiment.json").read_bytes()))
    assert numbers_at_playhead(visitor) == pytest.approx(NUMBERS["experiment"], rel=1e-9)
