"""A reload, Back and a lost connection all start a new engine from what the browser has kept."""

import pytest

from playground.engine.engine import Engine
from playground.engine.messages import Hello, Input, Place, Request
from playground.scene.study import Screen
from tests.scenes import download, file, reopened, report, use

TABLE = "Secret,Other,Pass\n71.25,3,no\n82.5,1,yes\n93.75,4,no\n104.5,1,yes\n60.5,9,yes\n"


def with_points():
    engine = Engine("n=20&lr=2&pins=lr:3")
    engine.act("source", "hand")
    engine.act("edit", place=Place(0.1, 1 / 3))
    report(engine, epoch=42)
    return engine


def with_upload():
    engine, table = Engine(""), file(TABLE, "marks.csv")
    engine.act("upload", file=table)
    return engine, table


def stored(engine):
    return "".join(each.text for each in engine.scene().keep.values() if not each.private)


@pytest.mark.parametrize("reload", [True, False])
def test_points_and_what_a_lesson_set_aside_come_back(reload):
    engine = with_points()
    settings, X = engine.settings, engine.data.X
    link = engine.act("lesson", "sigmoid/2").link
    again = reopened(engine, link if reload else None)
    assert (again.scene().link, again.state.notices, again.scene().unsaved) == (link, (), False)
    command = use(again, "Leave lesson").command
    assert (again.settings, again.data.X.tolist(), command.epoch) == (settings, X.tolist(), 42)


def test_another_link_in_the_same_tab_is_followed_and_the_points_wait():
    engine = with_points()
    again = reopened(engine, "source=moons")
    assert (again.settings.source, again.settings.lr) == ("moons", 0.5)
    use(again, "Place points")
    assert again.data.X.tolist() == engine.data.X.tolist()


def test_a_link_to_points_that_are_not_here_says_so():
    assert "do not travel" in Engine(with_points().scene().link).state.notices[0]


def test_reconnecting_leaves_the_playhead_and_applies_what_was_done_meanwhile():
    kept = {name: each.text for name, each in with_points().scene().keep.items()}
    again = Engine()
    scene = again.handle(Request(screen=Screen(epoch=42), inputs=[Input("lr", "7")], hello=Hello(None, kept)))
    assert (scene.command.number, again.screen.epoch, again.settings.lr, len(again.data.y)) == (0, 42, 7, 21)


def test_settings_chosen_for_real_data_are_not_taken_for_the_users_after_a_reload():
    engine = Engine("")
    link = engine.act("source", "iris").link
    assert reopened(engine, link).act("source", "classification").link == "v=2" != link


@pytest.mark.parametrize("through_experiment", [False, True])
def test_an_upload_outlasts_the_server_with_its_choices(through_experiment):
    engine, sent = with_upload()
    engine.act("assume.last_row", 5)
    engine.act("feature", 1)
    if through_experiment:
        engine.act("open", file=(sent := file(download(engine, "experiment.json"))))
    assert engine.scene().files == [sent.id]
    again = reopened(engine, files=[sent])
    assert (again.settings, again.state.notices) == (engine.settings, ())
    assert again.data.X.ravel().tolist() == [71.25, 82.5, 93.75, 104.5]


@pytest.mark.parametrize(
    ("name", "value"), [("release", ""), ("source", "moons"), ("lesson", "sigmoid"), ("source", "hand")]
)
def test_an_upload_is_never_stored_leaving_asks_first_and_its_loss_is_said(name, value):
    engine, _ = with_upload()
    scene = engine.act(name, value)
    assert scene.unsaved
    assert not any(secret in stored(engine) + scene.link for secret in ("Secret", "71.25", "marks", "yes"))
    assert "uploaded file is not here" in " ".join(reopened(engine, scene.link).state.notices)


def test_a_reload_in_mid_upload_is_said():
    engine = Engine()
    engine.handle(Request(hello=Hello("", interrupted=True)))
    assert "before your file had arrived" in engine.state.notices[0]


def test_what_cannot_be_read_back_is_said_and_the_link_is_followed():
    engine = Engine()
    engine.handle(Request(hello=Hello("lr=2", {"place": "{"})))
    assert (engine.settings.lr, len(engine.state.notices)) == (2, 1)
