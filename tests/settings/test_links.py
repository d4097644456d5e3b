"""Links and experiment files keep their meaning. The files in version_*/ were saved once and are never remade."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from playground.lessons.dials import Dials, Progress
from playground.settings.kinds import Number
from playground.settings.links import OMITTED, read_link, read_query, write_link
from playground.settings.settings import DEFAULTS, TRAINING, Settings
from playground.settings.spec import setting
from tests.scenes import file, finished, views, words

SAVED = Path(__file__).parents[1] / "version_1"
NUMBERS = json.loads((SAVED / "numbers.json").read_text())
RECORDED = {
    f"{folder.name}/recorded/{name}.json": recorded
    for folder in sorted(SAVED.parent.glob("version_*"))
    for name, recorded in json.loads((folder / "recorded.json").read_text(encoding="utf-8")).items()
}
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
    pins=(DEFAULTS.changed(optimizer="adam", lr=0.001, l2=1e-5, standardize=False).pin, DEFAULTS.pin),
    present=True,
    camera=(-120.5, 40),
)


def opened(path):
    engine = finished()
    engine.act("open", file=file(path.read_bytes()))
    engine.tick()
    return engine


def numbers_at_playhead(engine):
    study, epoch = engine.study(), engine.state.command.epoch
    runs = (study.run, *study.pinned)
    return [
        epoch,
        *(each for run in runs for each in (*run.weights[epoch], run.loss[epoch], run.test_loss[epoch])),
    ]


def test_a_link_holds_every_setting_exactly():
    engine = finished(finished(**vars(UNUSUAL)).scene().link)
    assert (engine.settings, engine.state.notices) == (UNUSUAL, ())


def test_a_link_holds_only_what_differs():
    assert finished().scene().link == "v=2"
    assert finished("noise=1.3&pins=adam_0.1_full_0_2_1").scene().link == (
        "v=2&noise=1.3&pins=lr:0.1,optimizer:adam,degree:2"
    )


def test_links_that_name_no_version_leave_out_what_they_always_have():
    today = DEFAULTS.texts() | Dials().texts() | Progress().texts()
    assert {name: today[name] for name in OMITTED} == OMITTED


def test_a_changed_default_is_written_out():
    @dataclass(frozen=True)
    class Later(Settings):
        noise: float = setting(1.7, TRAINING, "Noise", Number(0, 2))
        decay: float = setting(0.0, TRAINING, "Decay", Number(0, 1))

    assert write_link(Later()) == {"v": "2", "noise": "1.7"}
    assert write_link(Later(noise=1, decay=0.5)) == {"v": "2", "decay": "0.5"}


def test_other_sites_parameters_are_passed_over():
    engine = finished("utm_source=mail&embed=true&lr=2&epoch=7")
    assert (engine.settings, engine.state.notices) == (DEFAULTS.changed(lr=2), ())
    assert (engine.state.command.epoch, engine.state.command.play) == (7, False)


def test_a_newer_link_is_followed_with_a_warning():
    link = read_link(read_query("v=99&lr=2"))
    assert link.texts["lr"] == "2"
    assert "newer version" in link.faults[0]


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        ("lr=fast", "lr"),
        ("lr=nan", "lr"),
        ("n=20.5", "n"),
        ("source=mars", "source"),
        ("pins=gd_1", "pins"),
        ("pins=lr:1000", "pinned run's lr"),
        ("epoch=-1", "epoch"),
        ("lesson=../x", "lesson"),
        ("start=hand&weights=1,2", "3 for a line here, not 2"),
    ],
)
def test_a_bad_value_gets_a_notice_and_its_default(bad, named):
    engine = finished(f"noise=0.5&{bad}")
    assert engine.settings == DEFAULTS.changed(noise=0.5)
    assert named in words(views(engine.scene())["notices"].body)


def test_a_column_that_the_data_lacks_falls_back_to_its_usual_ones():
    engine = finished("source=iris&columns=9")
    assert engine.data.feature_names == ("petal length (cm)", "petal width (cm)")
    assert "columns" in engine.state.notices[0]


def test_the_first_version_1_link_and_experiment_give_their_numbers():
    engine = finished((SAVED / "link.txt").read_text().strip())
    assert (engine.state.notices, engine.settings.tab) == ((), "scores")
    assert numbers_at_playhead(engine) == pytest.approx(NUMBERS["link"], rel=1e-9)
    assert numbers_at_playhead(opened(SAVED / "experiment.json")) == pytest.approx(
        NUMBERS["experiment"], rel=1e-9
    )


def check_recorded(engine, recorded):
    study, epoch = engine.study(), recorded["epoch"]
    assert not engine.state.notices
    assert (study.settings.tab, study.settings.threshold) == (recorded["tab"], recorded["threshold"])
    assert [list(study.data.feature_names), list(study.data.class_names), len(study.data.y)] == [
        recorded[name] for name in ("features", "classes", "rows")
    ]
    for run, then in zip((study.run, *study.pinned), recorded["runs"], strict=True):
        assert [*run.weights[epoch].flat, run.loss[epoch]] == pytest.approx(
            [*then["weights"], then["loss"]], rel=1e-9
        )
    if recorded["solved"]:
        assert words(views(engine.scene())["lesson-outcome"].body).startswith("Right.")


@pytest.mark.parametrize("name", RECORDED)
def test_every_released_version_opens_whole_and_can_be_saved_again(name):
    recorded = RECORDED[name]
    engines = [opened(SAVED.parent / name)]
    if recorded["link"]:
        engines.append(finished(recorded["link"]))
    for engine in engines:
        assert (engine.state.command.epoch, engine.state.command.play) == (recorded["epoch"], False)
        check_recorded(engine, recorded)
    if recorded["link"]:
        check_recorded(finished(engine.scene().link), recorded)
