"""Classes, proposals and `load_table`."""

import io
import math
import subprocess
import sys
from pathlib import Path

import pytest

from playground import best_fit, load_table
from playground.data.table import Choice, TableError, read_table

FLOWERS = ["rose", "iris", "lily"] * 3


def labelled(labels):
    return ("x,kind\n" + "".join(f"{row}.5,{label}\n" for row, label in enumerate(labels))).encode()


def table_of(text):
    return read_table(text.encode(), "data.csv")


@pytest.mark.parametrize(
    ("labels", "class_names"),
    [
        (["0", "1", "0.0", "1.0"], ("0", "1")),
        (["-1", "+1", "-1.000e+00", "1"], ("-1", "1")),
        (["1", "2", "1", "2"], ("1", "2")),
        (["No", "Yes", " NO", "yes "], ("No", "Yes")),
        (["FALSE", "TRUE", "false", "true"], ("FALSE", "TRUE")),
        (["nein", "ja"] * 2, ("nein", "ja")),
        (["cat", "dog"] * 2, ("cat", "dog")),
        (["not admitted", "admitted"] * 2, ("not admitted", "admitted")),
        (["None", "Mild"] * 2, ("None", "Mild")),
        (["-", "+"] * 2, ("-", "+")),
    ],
)
def test_spellings_of_two_classes(labels, class_names):
    data = load_table(labelled(labels))
    assert (data.y.tolist(), data.class_names) == ([0, 1, 0, 1], class_names)
    is_arguable = class_names[1] in ("2", "dog", "admitted", "Mild")
    assert data.notes == (f"“{class_names[1]}” is taken as the positive class.",) * is_arguable


@pytest.mark.parametrize("pair", [("0", "1"), ("no", "yes"), ("False", "True"), ("-1.0", "1.0")])
@pytest.mark.parametrize("positive", [1, 1.0, "1", True, "YES"])
def test_any_way_of_saying_yes(pair, positive):
    assert load_table(labelled(pair * 2), positive=positive).y.tolist() == [0, 1, 0, 1]


def test_the_other_class_can_be_positive():
    assert load_table(labelled("1212"), positive=1).y.tolist() == [1, 0, 1, 0]
    assert load_table(labelled("1212"), negative=2).y.tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize("pair", [("0", "1"), ("1", "2"), ("no", "yes"), ("cat", "dog")])
def test_a_stray_remark_is_no_class(pair):
    content = labelled([*pair, "ask Jo", *pair])
    data = load_table(content)
    assert read_table(content, "").classes(1) == pair
    assert data.ids.tolist() == [2, 3, 5, 6]
    assert "Row 4 of column “kind” holds “ask Jo”" in data.notes[0]


@pytest.mark.parametrize("labels", [FLOWERS, ["no", "maybe", "yes"] * 3, "012012", ["1", "2", "3+"] * 3])
def test_every_class_is_kept_unless_one_is_named(labels):
    data = load_table(labelled(labels))
    assert data.class_names == tuple(sorted(set(labels)))
    assert [data.class_names[label] for label in data.y] == list(labels)
    assert "The label has 3 classes" in data.notes[0]


@pytest.mark.parametrize("strays", [["17"], ["2"], ["17", "0.5"]])
def test_a_stray_number_does_not_make_a_third_class(strays):
    content = labelled([*"01" * 10, *strays])
    with pytest.raises(TableError, match=f"Row 22 of column “kind” holds “{strays[0]}”"):
        load_table(content, "kind")
    assert len(load_table(content, "kind", positive=1, negative=0).y) == 20
    assert len(load_table(content, "kind", rare_words="keep").class_names) == 2 + len(strays)
    assert "rare_words" in [each.name for each in read_table(content, "").assumptions]


def test_one_against_the_rest():
    data = load_table(labelled(FLOWERS), positive="Iris")
    assert (data.y.tolist(), data.class_names) == ([0, 1, 0] * 3, ("not iris", "iris"))


def test_one_against_another():
    data = read_table(labelled(FLOWERS), "").dataset(Choice(1, (0,), "lily", "rose"))
    assert (data.ids.tolist(), data.y.tolist()) == ([2, 4, 5, 7, 8, 10], [0, 1] * 3)
    assert data.notes == ("Left out 3 rows of “iris”.",)


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "?", "-", "null", "#N/A", "None"])
def test_only_gaps_in_chosen_columns_drop_rows(gap):
    text = f"a,b,y\n1.5,{gap},0\n{gap},2,1\n3,4,{gap}\n5,6,1\n7,9,0\n"
    data = load_table(text.encode(), "y", ["a"])
    assert (data.ids.tolist(), data.X.ravel().tolist()) == ([2, 5, 6], [1.5, 5, 7])
    assert "Dropped 2 of 5 rows" in data.notes[0]


def test_a_feature_of_two_words_gives_the_log_odds_ratio():
    rows = ["female,1"] * 3 + ["Female,0"] + ["male,1"] + ["MALE ,0"] * 2 + ["male,1"] * 2 + ["male,0"] * 4
    data = load_table("\n".join(["sex,lived", *rows]).encode(), "lived", ["sex"])
    # The odds are 3 to 1 for women and 3 to 6 for men.
    assert best_fit(data.X, data.y).weights == pytest.approx([math.log(3), math.log(0.5 / 3)])
    assert data.notes == ("In column “sex”, “male” is 1 and “female” is 0.",)


def test_a_constant_column_is_remarked_on_but_not_proposed():
    text = "one,x,y\n1,2.5,0\n1,3.5,1\n1,0.5,0\n"
    assert table_of(text).propose().features == (1,)
    assert "“one” has one value throughout" in load_table(text.encode(), "y", ["one", "x"]).notes[0]


def test_the_proposal_prefers_measurements_and_skips_row_numbers():
    table = table_of(
        "CaseId,Survived,Deck,Name,Sex,Age,Fee\n"
        + "".join(f"{n},{n % 2},{n % 3},P{n},{'mf'[n % 4 > 1]},{20 + 3 * n},{n}.5\n" for n in range(1, 25))
    )
    assert table.propose() == Choice(1, (5, 6), "1")
    assert table.propose(4) == Choice(4, (5, 6), "m")
    assert (table.label_columns, table.feature_columns) == ((1, 2, 4), (0, 1, 2, 4, 5, 6))


def test_case_numbers_without_a_header_are_not_proposed():
    table = table_of("90417,a,1.5,7.5\n31022,b,2.5,3.5\n77310,a,0.5,4.5\n58001,b,3.5,6.5\n")
    assert table.propose() == Choice(1, (2, 3), "b")


def test_an_id_is_the_last_resort_and_is_remarked_on():
    rows = b"1,0\n2,0\n3,1\n4,0\n5,1\n"
    assert load_table(b"hours,pass\n" + rows).notes == ()
    assert load_table(b"id,pass\n" + rows).notes == ("Column “id” may only number the rows.",)


def test_a_name_steers_the_proposal_but_hides_no_column():
    table = table_of("NO,NO2,alert\n62,7.9,1\n48,4.9,0\n57,7.6,1\n12,4.1,0\n")
    assert (table.feature_columns, table.propose().features) == ((0, 1, 2), (1,))


def test_the_preview_keeps_the_spelling_and_the_gaps():
    table = table_of("x,y\n1.50,no\n,Yes\n3,no\n")
    assert (table.rows, table.preview(2)) == (3, {"x": ["1.50", ""], "y": ["no", "Yes"]})


def test_sources_and_ways_to_name_columns(tmp_path):
    content = b"a,b,c,y\n1,2,3,0\n4,5,6,1\n"
    path = tmp_path / "data.csv"
    path.write_bytes(content)
    for source in (path, str(path), content, io.BytesIO(content)):
        data = load_table(source, label=3, features=["C", 0, "b"])
        assert (data.X.tolist(), data.feature_names) == ([[3, 1, 2], [6, 4, 5]], ("c", "a", "b"))
        assert not data.test.any()


@pytest.mark.parametrize(
    ("source", "choice", "message"),
    [
        (labelled("1111"), {}, "only one class, “1”"),
        (labelled(["1", "1", "1", "see note"]), {"label": "kind"}, "only one class"),
        (labelled(range(100)), {"label": "kind"}, "more than 30 different values"),
        (b"x,y\n1.5,0\n,1\n2,0\n", {}, "No complete row is left in class “1”"),
        (b"who,y\nAl,0\nBo,1\nCy,0\n", {}, "no column of numbers.*Row 2 of column “who”"),
        (labelled(FLOWERS), {"negative": "iris"}, "3 classes.*Name one as positive"),
        (labelled("0101"), {"label": "sort"}, "no column “sort”. The columns are “x” and “kind”"),
        (labelled("0101"), {"label": 2}, "from 0 to 1"),
        (labelled("0101"), {"positive": 7}, "no class “7”"),
        (labelled("0101"), {"positive": 1, "negative": "1"}, "both the positive and the negative"),
        (labelled("0101"), {"features": []}, "at least one feature"),
        (labelled("0101"), {"features": ["x", 0]}, "chosen twice"),
        (labelled("0101"), {"label": 1, "features": [1]}, "cannot be a feature too"),
        (io.StringIO("x,y"), {}, "binary mode"),
        ("no such file.csv", {}, "cannot be opened"),
    ],
)
def test_refusals_name_the_cause(source, choice, message):
    with pytest.raises(TableError, match=message):
        load_table(source, **choice)


def test_importing_the_package_leaves_the_reader_unloaded():
    code = "import sys, playground; print({'bs4', 'pyarrow', 'python_calamine'} & set(sys.modules))"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "set()"
