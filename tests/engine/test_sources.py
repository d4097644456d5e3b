"""Choosing data: real sets, files and points placed by hand."""

import numpy as np
import pytest
from msgspec import structs
from sklearn.linear_model import LogisticRegression

from playground.engine.engine import Engine
from playground.engine.messages import Place
from playground.engine.sketching import UNDO_DEPTH
from playground.engine.workspace import Abilities
from playground.settings.settings import DEFAULTS
from tests.scenes import controls, file, finished, tick, use, views, words

RANDOM = np.random.default_rng(5)
HOURS, SLEEP = RANDOM.uniform(0, 9, (2, 60)).round(1)
COLUMNS = {
    "Hours": HOURS,
    "Sleep": SLEEP,
    "Age": RANDOM.integers(18, 40, 60),
    "Pass": 1 * (HOURS + RANDOM.normal(0, 2, 60) > 4),
}
COLUMNS["Late"] = np.where(SLEEP + RANDOM.normal(0, 3, 60) > 5, "yes", "no")


def csv(*names):
    return "\n".join(
        [",".join(names), *(",".join(map(str, row)) for row in zip(*map(COLUMNS.get, names), strict=True))]
    )


def go_to(engine, name):
    return (
        engine.act("upload", file=file(csv("Hours", "Sleep", "Pass")))
        if name == "file"
        else engine.act("source", name)
    )


def uploaded(content, query=""):
    engine = Engine(query)
    engine.act("upload", file=file(content))
    return engine


@pytest.mark.parametrize("name", ["cancer", "iris", "wine", "file"])
def test_real_data_ends_at_its_optimum_and_generated_data_gets_its_defaults_back(name):
    engine = Engine("")
    go_to(engine, name)
    engine.tick()
    X, y = engine.data.training_rows
    z = LogisticRegression(C=1e12, solver="newton-cg", tol=1e-10).fit(X, y).decision_function(X)
    assert engine.study().run.loss[-1] - np.mean(np.logaddexp(0, z) - y * z) < 1e-3
    assert ("Chosen" in words(views(engine.scene())["training"].body)) == (
        engine.settings.recipe != DEFAULTS.recipe or engine.settings.start != "tilted"
    )
    engine.act("source", "classification")
    assert engine.settings == DEFAULTS


def test_what_the_user_or_a_link_set_is_never_overridden():
    engine = Engine("lr=0.02")
    engine.act("epochs", 300)
    engine.act("source", "iris")
    assert (engine.settings.lr, engine.settings.epochs) == (0.02, 300)
    assert Engine("source=iris").settings == DEFAULTS.changed(source="iris")


def test_features_come_in_the_order_in_which_they_were_ticked():
    engine = Engine("source=wine")
    tick(engine, "alcohol", "alcohol")
    assert engine.data.feature_names == ("flavanoids", "alcohol")
    tick(engine, "alcohol")
    use(engine, "Against", "cultivar 2")
    assert (engine.data.X.shape, engine.data.class_names) == ((59 + 48, 1), ("cultivar 2", "cultivar 0"))


def test_each_new_file_starts_with_nothing_held_out():
    engine = uploaded(csv("Hours", "Sleep", "Pass"))
    engine.act("test", 0.3)
    tick(engine, "Hours", "Hours")
    assert engine.data.test.sum() == 18
    engine.act("upload", file=file(csv("Hours", "Pass")))
    assert not engine.data.test.any()


def test_another_label_keeps_the_chosen_features():
    engine = uploaded(csv("Hours", "Sleep", "Age", "Late", "Pass"))
    tick(engine, "Sleep", "Age")
    use(engine, "Label column", "Late")
    assert engine.data.feature_names == ("Hours", "Age")
    assert engine.data.y.tolist() == (COLUMNS["Late"] == "yes").tolist()
    use(engine, "Positive class, y = 1", "no")
    assert engine.data.y.tolist() == (COLUMNS["Late"] == "no").tolist()


def test_a_file_that_cannot_be_used_is_previewed_and_leaves_the_data_and_its_error_is_its_own():
    engine = uploaded(csv("Hours", "Pass"))
    data = engine.data
    engine.act("upload", file=file("a,b\n1.5,2.5\n3.5,4.25\n5.5,6.75\n", "first.csv"))
    shown = views(engine.act("show", "table"))
    assert "first.csv" in words(shown["file"].body)
    assert "4.25" in words(shown["table"].body)
    huge = structs.replace(file(b"", "huge.xls"), size=51 * 2**20)
    said = words(views(engine.act("upload", file=huge))["file"].body)
    assert "huge.xls: The file is larger than 50 MB" in said
    assert "first.csv" not in said
    use(engine, "Remove file")
    assert engine.data is data


def test_removing_the_file_stops_its_use():
    engine = uploaded(csv("Hours", "Pass"))
    scene = use(engine, "Remove file")
    assert (engine.settings, scene.files, scene.unsaved) == (DEFAULTS, [], False)


def test_an_upload_is_still_there_after_a_look_at_other_data():
    engine = uploaded(csv("Hours", "Sleep", "Pass"))
    tick(engine, "Hours", "Hours")
    engine.act("source", "xor")
    use(engine, "Your own file")
    assert engine.data.feature_names == ("Sleep", "Hours")


def test_what_the_reader_assumed_can_be_overruled_and_the_columns_stay():
    engine = uploaded(csv("Hours", "Sleep", "Pass"))
    tick(engine, "Hours", "Hours")
    engine.act("assume.last_row", 41)
    assert engine.data.X.tolist() == np.c_[SLEEP, HOURS][:40].tolist()
    engine.act("assume.last_row", "soon")
    assert len(engine.data.y) == 40
    engine.act("assume.last_row", 31)
    assert (len(engine.data.y), engine.state.refused) == (30, None)


def test_a_host_that_reads_no_tables_says_so():
    scene = Engine("", Abilities(upload_bytes=0)).scene()
    assert "Your own file" not in controls(scene)
    assert "Uploading needs the Streamlit" in words(views(scene)["sources"].body)


def by_hand(features=2):
    engine = finished("n=20&epochs=5")
    engine.act("source", "hand")
    engine.act("new-points", features)
    return engine


def test_playback_starts_with_the_first_point_of_the_second_class():
    engine = by_hand()
    command = engine.act("edit", place=Place(1, 1)).command
    assert "each class" in words(views(engine.act("tool", 0))["verdict"].body)
    scene = engine.act("edit", place=Place(-1, -1))
    assert (scene.command.number, scene.command.play, scene.total) == (command.number + 1, True, 5)


def test_with_one_feature_the_height_gives_the_class_and_no_button_claims_to():
    engine = by_hand(1)
    for place in (Place(1, 0.9), Place(2, 0.1)):
        scene = engine.act("edit", place=place)
    assert engine.data.y.tolist() == [1, 0]
    assert [option.label for option in controls(scene)["Click to"].options] == ["Add", "Remove"]


def test_a_whole_drag_a_removal_and_clearing_are_each_one_step_to_undo():
    engine = Engine("n=20&epochs=2")
    engine.act("source", "hand")
    X = engine.data.X
    for x, held in ((1, True), (2, True), (3, False)):
        engine.act("edit", place=Place(x, 0, 4, dragged=True), held=held)
    assert engine.data.X[3].tolist() == [3, 0]
    engine.act("tool", "remove")
    engine.act("edit", place=Place(0, 0, 7))
    use(engine, "Clear")
    counts = []
    for _ in range(3):
        use(engine, "Undo")
        counts.append(len(engine.data.y))
    assert counts == [19, 20, 20]
    assert engine.data.X.tolist() == X.tolist()


def test_undo_is_bounded():
    engine = by_hand()
    for at in range(UNDO_DEPTH + 5):
        engine.act("edit", place=Place(at / 50, 0))
    assert len(engine.state.undo) == UNDO_DEPTH


def test_points_can_be_typed_and_untouched_lines_keep_their_digits():
    engine = Engine("n=20&epochs=2")
    engine.act("source", "hand")
    X, (lines, *_) = engine.data.X, views(engine.act("show", "table"))["table"].controls
    engine.act(lines.name, "\r\n".join([*lines.value.splitlines()[1:], "", "2.5, −1; 0"]))
    assert engine.data.X.tolist() == [*X[1:].tolist(), [2.5, -1]]
    for bad in ("1 2 3", "1 0", "a 2 1", "nan 1 1"):
        assert "notices" in views(engine.act(lines.name, f"0 0 1\n{bad}"))
        assert len(engine.data.y) == 20


def test_a_file_that_the_browser_could_not_read_is_not_called_empty():
    engine = Engine("")
    scene = engine.act("upload", file=structs.replace(file(b""), size=90))
    assert "could not read the file" in words(views(scene)["file"].body)


def test_the_line_on_a_files_picture_names_its_own_class():
    engine = Engine("")
    rows = (f"{at % 3},{'yes' if at % 5 < 2 else 'no'}" for at in range(30))
    scene = engine.act("upload", file=file("\n".join(["dose,cured", *rows])))
    said = "Each pie is the cases at one place. The S-curve is the model's probability of “cured = yes”."
    assert said in words(views(scene)["intro"].body)


def test_the_table_of_coefficients_is_not_offered_where_it_does_not_hold():
    def offer(query):
        return controls(Engine(query).act("menu", "export"))["Table of coefficients (CSV)"]

    assert not offer("").disabled
    assert offer("l2=0.1").disabled
    assert "penalty" in offer("l2=0.1").note


def test_a_class_is_named_with_its_column_if_any_class_needs_that():
    engine = Engine("")
    engine.act(
        "upload",
        file=file("height,sex\n" + "".join(f"{160 + at * 7 % 30},{'FM'[at % 2]}\n" for at in range(20))),
    )
    assert "sex = Fsex = M" in words(views(engine.scene())["boundary"].legend)
