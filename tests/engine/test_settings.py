"""Controls that change settings, and what the playhead then does."""

import numpy as np
import pytest

from playground.engine.engine import Engine
from playground.learning.optimizers import OPTIMIZERS
from playground.settings.examples import EXAMPLES
from playground.settings.settings import DEFAULTS, LOOKING, SPECS
from tests.scenes import chosen, controls, finished, report, use, views, words

SLIDERS = {
    control.name: control for control in controls(Engine("").scene()).values() if control.kind == "slider"
}


def at_end(engine):
    report(engine, epoch=engine.scene().total, ended=True)
    return engine


def scores_at_start(engine, run=None):
    study = engine.study()
    run = run or study.run
    return run.features.basis(study.data.X) @ run.weights[0]


def test_a_number_means_the_same_as_its_text_and_a_position_is_another_thing():
    engine = Engine("")
    for value in (0.7, "0.7", " 0.7 "):
        engine.act("lr", value)
        assert engine.settings.lr == 0.7
    engine.act("lr", position=0.5)
    assert engine.settings.lr == 3.2


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("noise", 3, "Noise must be"),
        ("lr", "0,5", "with a point"),
        ("n", "", "Points"),
        ("source", "upload", "No file"),
    ],
)
def test_a_bad_value_changes_nothing_and_says_why(name, value, cause):
    engine = Engine("")
    assert cause in words(views(engine.act(name, value))["notices"].body)
    assert engine.settings == DEFAULTS
    assert "notices" not in views(engine.act("log", 1))


def test_every_numeric_setting_of_the_data_and_the_training_is_a_live_slider():
    assert SLIDERS.keys() >= {
        "n",
        "noise",
        "separation",
        "balance",
        "flip",
        "test",
        "lr",
        "epochs",
        "batch",
        "degree",
        "l2",
    }
    assert all(slider.help for slider in SLIDERS.values())


@pytest.mark.parametrize("name", SLIDERS)
def test_each_step_of_a_slider_is_another_value_that_comes_back_to_that_step(name):
    kind, (first, last, step) = SPECS[name].kind, SLIDERS[name].track
    positions = first + step * np.arange(round((last - first) / step) + 1)
    values = [kind.read(name, kind.write(kind.value_at(position))) for position in positions.tolist()]
    assert len(set(values)) == len(values)
    assert [kind.position(value) for value in values] == pytest.approx(positions, abs=step / 2.01)
    assert getattr(DEFAULTS, name) in values
    assert min(values) == kind.low


@pytest.mark.parametrize("name", SLIDERS)
def test_a_drag_retrains_at_the_playhead(name):
    engine = Engine("epoch=20")
    before, command, (first, last, _) = engine.study().run, engine.state.command, SLIDERS[name].track
    scene = engine.act(name, position=first + 0.83 * (last - first), held=True)
    assert engine.study().run is not before
    assert (scene.command, scene.ready > 20) == (command, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [("threshold", 0.3), ("point", 5), ("sigmoid", 1), ("log", 1), ("show", "scores"), ("present", 1)],
)
def test_looking_never_retrains_or_replays(name, value):
    engine = at_end(finished())
    run, command = engine.study().run, engine.state.command
    engine.act(name, value)
    assert engine.settings.of_scope(LOOKING) != DEFAULTS.of_scope(LOOKING)
    assert (engine.study().run, engine.state.command) == (run, command)


def test_a_run_that_had_ended_plays_again_on_release():
    engine = at_end(finished())
    command = engine.state.command
    assert engine.act("l2", 0.1, held=True).command == command
    assert (engine.act("l2", 0.1).command.epoch, engine.state.command.play) == (0, True)


def test_more_epochs_go_on_from_the_end():
    command = at_end(finished()).act("epochs", 1000).command
    assert (command.epoch, command.play) == (300, True)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_what_an_optimizer_ignores_says_so(optimizer):
    shown = controls(finished(optimizer=optimizer, epochs=2).scene())
    expected = {"newton": {"Learning rate", "Batch size"}, "perceptron": {"L2 penalty", "L1 penalty"}}.get(
        optimizer, set()
    )
    assert {
        label for label, each in shown.items() if each.disabled and "does not use" in each.note
    } == expected


def test_what_does_not_apply_to_the_data_is_hidden_and_a_choice_of_two_is_a_switch():
    clouds, moons, wine = (
        controls(Engine(f"source={name}").scene()) for name in ("classification", "moons", "wine")
    )
    assert clouds["Two clusters per class"].kind == clouds["Two informative features"].kind == "switch"
    assert [("Class separation" in each, "Points" in each) for each in (clouds, moons, wine)] == [
        (True, True),
        (False, True),
        (False, False),
    ]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_starts_from_the_defaults_keeps_the_tab_and_says_what_it_did(name):
    engine = Engine("source=moons&degree=3&tab=scores")
    scene = use(engine, name)
    assert engine.settings == DEFAULTS.changed(tab="scores", **EXAMPLES[name].changes)
    assert words(views(scene)["intro"].body) == EXAMPLES[name].caption
    assert "Each dot" in words(views(engine.act("seed", 1))["intro"].body)
    use(engine, "Reset")
    assert engine.settings == DEFAULTS


def test_the_weights_of_the_separable_example_grow_as_it_says():
    run = finished(**EXAMPLES["Separable"].changes).study().run
    assert (np.diff(np.linalg.norm(run.weights[:, 1:], axis=1)) > 0).all()


def test_pins_are_distinct_limited_and_unpinned_by_what_they_are():
    engine = Engine("")
    for rate in (1, 2, 3):
        engine.act("lr", rate)
        use(engine, "Pin this run")
        assert controls(engine.scene())["Pin this run"].disabled
    unpin = controls(engine.scene())["Unpin 1"]
    for _ in range(2):
        engine.act(unpin.name, unpin.value)
    assert [run.recipe.learning_rate for run in engine.study().pinned] == [2, 3]


def test_a_pinned_run_outlasts_a_change_of_rate_but_not_of_data():
    engine = finished("pins=lr:2")
    (pinned,) = engine.study().pinned
    engine.act("lr", 1)
    assert engine.study().pinned[0] is pinned
    engine.act("noise", 0.4)
    engine.tick()
    assert engine.study().pinned[0].loss[-1] < pinned.loss[-1]


@pytest.mark.parametrize("start", ["tilted", "random", "hand&weights=1,-2,0.5"])
def test_pinned_runs_with_other_terms_start_from_the_same_scores(start):
    engine = finished(f"start={start}&epochs=2&pins=lr:1,degree:3~lr:1,standardize:0")
    for run in engine.study().pinned:
        assert scores_at_start(engine, run) == pytest.approx(scores_at_start(engine))


def test_one_weight_is_set_by_hand_and_the_rest_stay():
    engine = Engine("")
    before = engine.study().run.weights[0]
    use(engine, "Start", "Set by hand")
    command = use(engine, "Start w₁", "2.5").command
    assert engine.study().run.weights[0].tolist() == [before[0], 2.5, before[2]]
    assert (command.epoch, command.play) == (0, False)


def test_weights_set_by_hand_outlast_other_degrees_and_scaling():
    engine = Engine("start=hand&weights=1,-2,0.5&epochs=2")
    line = 1 + engine.data.X @ [-2, 0.5]
    for degree in (2, 6, 1):
        engine.act("degree", degree)
        assert scores_at_start(engine) == pytest.approx(line)
    assert engine.study().run.weights[0].tolist() == [1, -2, 0.5]

    engine.act("degree", 2)
    use(engine, "Start w₅", "3")
    curve, weights = scores_at_start(engine), engine.study().run.weights[0]
    assert weights[5] == 3
    for name, value in (("degree", 1), ("degree", 3), ("standardize", 0), ("standardize", 1), ("degree", 2)):
        engine.act(name, value)
        assert engine.settings.degree == 1 or scores_at_start(engine) == pytest.approx(curve)
    assert engine.study().run.weights[0] == pytest.approx(weights)


@pytest.mark.parametrize(("axis", "weight"), [("across", 2), ("up", 1)])
def test_choosing_the_other_axis_weight_swaps_the_axes(axis, weight):
    engine = Engine("")
    engine.act(axis, weight)
    assert (engine.settings.across, engine.settings.up) == (2, 1)


def test_a_point_that_does_not_exist_becomes_the_nearest_that_does():
    engine = Engine("tab=point")
    assert controls(engine.act("point", 9999))["Point"].value == "300"


@pytest.mark.parametrize("query", ["lr=0.01", "lr=100", "source=cancer&standardize=0&lr=0.01"])
def test_the_advice_button_applies_its_change_and_replays(query):
    engine = at_end(finished(query))
    before, label = engine.study().run.loss[-1], engine.study().trials.advice.label
    assert label in words(views(engine.scene())["verdict"].body, 300)
    command = engine.act("advice").command
    engine.tick()
    assert (command.epoch, command.play) == (0, True)
    assert engine.study().run.loss[-1] < before


def test_a_phones_tabs_in_a_lesson_are_not_the_names_of_its_views():
    scene = report(Engine("lesson=sigmoid&step=3"), narrow=True)
    assert [each.label for each in controls(scene)["Show"].options] == ["Probability", "Odds", "Log-odds"]


@pytest.mark.parametrize("name", [name for name in SLIDERS if SPECS[name].group])
def test_a_drag_puts_nothing_new_above_its_own_slider(name):
    def above(scene):
        names = [control.name for view in scene.regions["sidebar"] for control in view.controls]
        return names[: names.index(name)]

    engine = Engine("epochs=2")
    assert above(engine.scene()) == above(engine.act(name, position=SLIDERS[name].track[1], held=True))


def test_other_data_drops_a_start_that_was_set_by_hand():
    engine = Engine("start=hand&weights=1,2,3")
    assert chosen(controls(engine.act("source", "moons"))["Start"]) == "Tilted"
    assert Engine("source=moons&start=hand&weights=1,2,3").study().run.weights[0].tolist() == [1, 2, 3]
