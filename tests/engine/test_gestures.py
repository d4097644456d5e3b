"""Dragging the line, a point and the "?" case, on an engine."""

import numpy as np
import pytest

from playground import generate
from playground.data.moves import MAX_MOVES
from playground.engine.engine import Engine
from playground.engine.messages import Place
from playground.lessons.course import BUILT_IN
from playground.settings.links import LONGEST_VALUE, read_query
from tests.scenes import controls, download, file, finished, reopened, report, use, views, words


def looked_up(track, epoch):
    return track.args["table"].within((epoch, epoch))[0][0]


def handles(engine, view="boundary"):
    gesture = views(engine.scene())[view].gesture
    return [each for each in gesture.handles if each.name.endswith("-line")] if gesture else []


def carry(engine, handle, to, epoch=0, held=False):
    value = ",".join(str(each) for track in handle.carries for each in looked_up(track, epoch))
    return engine.act(handle.name, value, place=Place(*to, dragged=True), held=held)


def move(engine, id_, *path):
    for at, place in enumerate(path, 1):
        engine.act("pick", place=Place(*place, id_, dragged=True), held=at < len(path))


def test_the_line_is_taken_from_the_playhead_and_waits_until_it_is_let_go():
    engine = finished("threshold=0.8")
    report(engine, epoch=40)
    slopes, middle = engine.study().run.weights[40, 1:], handles(engine)[0]
    for place, held in (((0.5, 1), True), ((1, -1), True), ((1, -1), False)):
        command = carry(engine, middle, place, 40, held).command
        assert engine.study().run.weights[0] == pytest.approx([np.log(4) - slopes @ place, *slopes])
        assert (command.epoch, command.play) == (0, not held)


@pytest.mark.parametrize("query", ["", "standardize=0", "source=cancer", "threshold=0.3"])
@pytest.mark.parametrize("end", [1, 2])
def test_turning_keeps_the_middle_and_the_trained_length(query, end):
    engine = finished(query)
    run, taken = engine.study().run, handles(engine)
    pivot, place = looked_up(taken[0].at, 30), looked_up(taken[end].at, 30)
    carry(engine, taken[end], place, 30)
    assert engine.settings.weights == pytest.approx(run.weights[30])
    carry(engine, taken[end], 2 * pivot - place, 30)
    assert engine.settings.weights[1:] == pytest.approx(-run.weights[30, 1:])  # half a turn swaps the classes
    carry(engine, taken[end], target := pivot + np.array([1, 2]), 30)
    after = engine.study().run
    p = 1 / (1 + np.exp(-after.weights[0] @ [[1, 1], *zip(pivot, target, strict=True)]))
    assert p == pytest.approx([engine.settings.threshold] * 2)
    assert np.hypot(*after.trained[0, 1:]) == pytest.approx(np.hypot(*run.trained[30, 1:]))
    carry(engine, taken[end], pivot, 30)  # which gives no direction
    assert engine.settings.weights == pytest.approx(run.weights[30])


def test_with_one_feature_the_line_only_slides():
    engine = finished("source=cancer&columns=0&start=hand&weights=-22,1.5")
    assert {each.name for each in handles(engine)} == {"slide-line"}
    carry(engine, handles(engine)[0], (12, 0.9))
    assert engine.settings.weights == pytest.approx((-18, 1.5))


def test_a_line_from_other_data_is_refused():
    engine = finished()
    end = handles(engine)[1]
    engine.change(source="cancer", columns=(0,))
    carry(engine, end, (12, 0.9))
    assert "Take hold of it again" in engine.state.notices[0]
    assert not engine.settings.weights


@pytest.mark.parametrize("lesson", ["likelihood", "plane"])
def test_a_lesson_allows_only_what_its_step_is_about(lesson):
    for number in (1, 2, 3):
        engine, layout = Engine(f"lesson={lesson}&step={number}"), BUILT_IN.step(lesson, number).layout
        before = engine.settings
        move(engine, 1, (0, 0))
        engine.act("pick", place=Place(0, 0))
        assert (engine.settings.moved, engine.settings.case) == ((), ())
        taken = [each for name in layout.views for each in handles(engine, name)]
        assert bool(taken) == ("weights" in layout.controls)
        if taken:
            assert not carry(engine, taken[0], (0.3, 0.2)).command.play
            assert engine.settings.weights[1:] == pytest.approx(before.weights[1:])
            assert np.dot(engine.settings.weights, [1, 0.3, 0.2]) == pytest.approx(0)


def test_a_moved_point_is_an_offset_that_links_files_noise_and_the_split_keep():
    engine = finished()
    move(engine, 7, (0, 0), (1, 1), generate(seed=4).X[6] + (1.5, -2))
    engine.act("noise", 0.4)
    engine.act("test", 0.5)
    wanted = generate(seed=4, noise=0.4, test=0.5)
    X = wanted.X + np.outer(wanted.ids == 7, (1.5, -2))
    from_file = Engine("")
    from_file.act("open", file=file(download(engine, "experiment.json")))
    for each in (engine, Engine(engine.scene().link), reopened(engine), from_file):
        np.testing.assert_allclose(each.data.X, X)
        assert each.data.test.tolist() == wanted.test.tolist()


def test_undo_takes_back_one_whole_drag():
    engine = finished()
    assert not {"Undo", "Put all points back"} & controls(engine.scene()).keys()
    original = engine.data.X
    move(engine, 7, (0, 0), (1, 1))
    move(engine, 7, (2, 0), (2, 2))
    move(engine, 9, (0, 3))
    use(engine, "Undo")
    assert engine.data.X[[6, 8]] == pytest.approx(np.array([(2, 2), original[8]]), abs=0.01)
    use(engine, "Undo")
    assert engine.data.X[6] == pytest.approx((1, 1), abs=0.01)
    use(engine, "Put all points back")
    assert engine.data.X.tolist() == original.tolist()


def test_undo_also_takes_back_putting_all_points_back():
    engine, pictures = finished(), []
    for id_ in (7, 9, None, 11, None):
        pictures.append(engine.data.X.tolist())
        move(engine, id_, (0, 3)) if id_ else use(engine, "Put all points back")
    assert controls(engine.scene())["Put all points back"].disabled
    for before in reversed(pictures):
        use(engine, "Undo")
        assert engine.data.X.tolist() == before
    assert "Undo" not in controls(engine.scene())


@pytest.mark.parametrize(
    ("name", "value", "same_points"),
    [
        ("noise", 0.3, True),
        ("lr", 2, True),
        ("resample", "", False),
        ("source", "moons", False),
        ("example", "", False),
    ],
)
def test_points_that_were_put_back_are_moved_again_only_in_the_same_data(name, value, same_points):
    engine = finished("moved=7:1:1")
    use(engine, "Put all points back")
    assert ("Undo" in controls(engine.act(name, value))) == same_points
    assert ("moved=7:1:1" in engine.act("undo-move").link) == same_points


@pytest.mark.parametrize(("name", "value"), [("source", "moons"), ("feature", "5")])
def test_other_features_clear_the_moves_and_the_case(name, value):
    engine = finished("source=cancer&moved=3:1:1&case=14,20")
    assert engine.settings.moved
    engine.act(name, value)
    assert (engine.settings.moved, engine.settings.case) == ((), ())


def test_the_most_moves_fit_in_a_link_and_one_more_is_refused():
    longest = "~".join(f"{999_000 + at}:-1.2345678e-100:-1.2345678e-100" for at in range(MAX_MOVES))
    assert len(read_query(Engine("moved=" + longest).scene().link)["moved"]) <= LONGEST_VALUE
    engine = Engine("epochs=1&moved=" + "~".join(f"{at + 1}:1:1" for at in range(MAX_MOVES)))
    move(engine, 1, (0, 0))
    assert engine.data.X[0] == pytest.approx((0, 0), abs=0.01)
    before = engine.settings
    move(engine, 200, (0, 0))
    assert engine.settings == before
    assert f"At most {MAX_MOVES} points" in engine.state.notices[0]


@pytest.mark.parametrize("bad", ["moved=3", "moved=x:1:1", "moved=3:nan:1", "moved=3:1:far", "case=1,1e21"])
def test_a_bad_link_says_so(bad):
    engine = Engine(bad)
    assert bad.partition("=")[0] in engine.state.notices[0]
    assert (engine.settings.moved, engine.settings.case) == ((), ())


def test_the_case_is_added_typed_and_removed():
    engine = finished("start=hand&weights=1,2,-1")
    use(engine, "Add a ? case")
    use(engine, "? x₁", "0.5")
    scene = use(engine, "? x₂", "−40")
    assert "x = (0.5, −40), off the picture" in words(views(scene)["boundary"].legend)
    assert "z = 42.00" in words(views(scene)["boundary"].legend)
    use(engine, "? x₂", "many")
    assert engine.settings.case == (0.5, -40)
    assert "must be a number" in engine.state.notices[0]
    use(engine, "Remove the ? case")
    assert engine.study().case is None


def test_a_click_on_nothing_lets_go_of_the_picked_point_before_it_drops_the_case():
    engine = finished("point=5")
    engine.act("pick", place=Place(1, 2))
    assert (engine.settings.point, engine.settings.case) == (0, ())
    engine.act("pick", place=Place(1.00004, 2))
    engine.act("pick", "move-case", place=Place(1.1, 2, id=5))  # a click on the case itself
    assert (engine.settings.point, engine.settings.case) == (0, (1, 2))


def test_with_one_feature_the_case_rides_on_the_s_curve():
    view = views(finished("source=cancer&columns=0&start=hand&weights=-15,1&case=17").scene())["boundary"]
    assert looked_up(view.gesture.handles[0].at, 0) == pytest.approx([17, 1 / (1 + np.exp(-2))])


@pytest.mark.parametrize("query", ["degree=6&case=1e20,-1e20", "source=cancer&columns=0&degree=6&case=1e20"])
def test_a_huge_case_spoils_no_view(query):
    assert not [name for name in views(finished(query + "&epochs=5").scene()) if name.endswith("-failed")]


def test_the_plane_gives_the_case_s_numbers_when_the_boundary_is_not_there_to():
    for focus in ("", "plane"):
        plane = views(finished(f"start=hand&weights=1,2,-1&case=3,1&epochs=5&focus={focus}").scene())["plane"]
        assert ("z = 6.00" in words(plane.legend)) == bool(focus)


@pytest.mark.parametrize(("source", "kept"), [("moons", False), ("iris", True)])
def test_another_seed_keeps_a_move_only_if_the_point_is_still_there(source, kept):
    engine = Engine(f"source={source}&seed=9&moved=7:1:1")
    assert engine.settings.moved
    engine.act("seed", 10)
    assert bool(engine.settings.moved) == kept
