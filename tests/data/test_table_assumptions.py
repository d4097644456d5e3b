"""What the reader assumes, says and lets the user overrule."""

import subprocess
import sys
from pathlib import Path

import pytest

from playground import load_table
from playground.data.table import TableError, read_table

HOURS = [1.5, 4, 2.5, 6, 3, 7]  # sum 24, mean 4
PASSED = [0, 0, 1, 1, 0, 1]
PLAIN = "hours,passed\n" + "".join(f"{x},{y}\n" for x, y in zip(HOURS, PASSED, strict=True))
NAMED = "".join(f"{who},{line}\n" for who, line in zip(["who", *"ABCDEF"], PLAIN.split(), strict=True))
SIDEWAYS = "hours,1.5,4,2.5,6,3,7\npassed,0,0,1,1,0,1\n"


def load(text, **choice):
    return load_table(text.encode(), **choice)


def values(holder):
    return {each.name: each.value for each in holder.assumptions}


def is_the_table(data):
    return (data.X.ravel().tolist(), data.y.tolist(), data.feature_names) == (HOURS, PASSED, ("hours",))


def test_a_clean_file_has_assumptions_but_no_notes():
    assumed = {"encoding": "utf-8", "sideways": "no", "header_row": "1", "last_row": "7", "decimal": "."}
    assert values(read_table(PLAIN.encode(), "")) == assumed
    assert load(PLAIN).notes == ()


@pytest.mark.parametrize(
    "text",
    [PLAIN, "Title\n\n" + NAMED + "Total,24,3\n", SIDEWAYS, PLAIN.partition("\n")[2], "x,y\n1,0\n2,1\n"],
)
def test_confirming_every_assumption_changes_nothing(text):
    table = read_table(text.encode(), "")
    again = read_table(text.encode(), "", values(table))
    assert (again.assumptions, again.preview(), again.notes) == (
        table.assumptions,
        table.preview(),
        table.notes,
    )


@pytest.mark.parametrize(
    "text",
    [
        PLAIN + "24,3\n",
        PLAIN + "24,3\n4,0.5\n",
        NAMED + ",24,3\n",
        NAMED + "Yhteensä,24,3\n",
        NAMED + "\nMin,1.5,0\nMax,7,1\n",
        NAMED + "Mean,4,0.5\nStd. dev.,2.1,0.55\nMax,7,1\n",
    ],
)
def test_summary_rows_are_left_out(text):
    data = load(text)
    assert is_the_table(data)
    assert "below the table, from row" in data.notes[0]


@pytest.mark.parametrize("text", [NAMED + "Max,5,1\n", NAMED + "G,7,1\n", PLAIN + "4,1\n", PLAIN + "24,0\n"])
def test_data_that_resemble_a_summary_are_kept(text):
    data = load(text)
    assert (len(data.y), data.notes) == (7, ())


def test_a_row_of_familiar_values_is_data_even_at_the_means():
    assert read_table(b"x,y\n" + b"1,0\n2,1\n3,2\n" * 2 + b"2,1\n", "").rows == 7


def test_rows_that_stand_apart_are_remarked_on_and_can_be_cut():
    text = NAMED + "\nBest,7,1\n"
    assert "the last row is 7" in load(text).notes[0]
    assert is_the_table(load(text, last_row=7))


def test_the_last_row_can_be_put_back():
    assert load(NAMED + "Max,7,1\n", last_row=8).ids[-1] == 8


def test_one_of_several_tables_can_be_chosen():
    text = "a,b,c\n" + "1,2,3\n" * 300 + PLAIN + "p,q,r,s\n5,6,7,8\n"
    assert is_the_table(load(text, header_row=302, last_row=308))


def test_a_first_row_can_be_data():
    data = load("yes,yes\nno,no\nyes,no\nno,no\n", header_row=0)
    assert data.ids.tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "text",
    [SIDEWAYS, "Table 3\n" + SIDEWAYS, SIDEWAYS.replace(",", " "), "who,A,B,C,D,E,F\n" + SIDEWAYS],
)
def test_a_sideways_table(text):
    data = load(text)
    assert is_the_table(data)
    assert "sideways" in data.notes[0]


def test_sideways_can_be_overruled_both_ways():
    assert load("x,1.5,2.5,4\ny,0,1,0\n", sideways=True).X.ravel().tolist() == [1.5, 2.5, 4]
    assert read_table(SIDEWAYS.encode(), "", {"sideways": "no", "header_row": "0"}).rows == 2


def test_a_gap_between_spaces_is_refused_sideways_too():
    with pytest.raises(TableError, match="Write NA"):
        load(SIDEWAYS.replace(",4", "").replace(",", " "))


def test_single_quotes_enclose_cells():
    data = load("'hours, in all','passed'\n1.5,'no'\n'2.5','yes'\n")
    assert (data.feature_names, data.class_names) == (("hours, in all",), ("no", "yes"))


def test_an_apostrophe_is_no_quotation_mark():
    table = read_table(b"who,x,y\n't Hart,1.5,0\nO'Neil,2.5,1\n", "")
    assert table.preview()["who"] == ["'t Hart", "O'Neil"]


@pytest.mark.parametrize("sign", "$£")
def test_a_comma_in_dollars_or_pounds_marks_thousands(sign):
    assert load(f'pay,y\n"{sign}51,900",0\n"{sign}7,250",1\n').X.ravel().tolist() == [51_900, 7_250]


@pytest.mark.parametrize(
    ("cell", "mark", "number"),
    [("1,250", ",", 1.25), ("1,250", ".", 1250), ("1.250", ",", 1250), ("1.250", ".", 1.25)],
)
def test_the_decimal_mark_can_be_named(cell, mark, number):
    assert load(f"x;y\n{cell};0\n3;1\n", decimal=mark).X.ravel().tolist() == [number, 3]


def test_a_named_decimal_mark_is_never_set_aside():
    with pytest.raises(TableError, match="“2,5”, which is not a number"):
        load("x;y\n2,5;0\n3;1\n4;0\n", decimal=".")


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Часы"), ("shift_jis", "時間"), ("koi8-r", "Часы")]
)
def test_an_encoding_that_is_a_guess_is_remarked_on_and_can_be_named(encoding, name):
    content = PLAIN.replace("hours", name).encode(encoding)
    assert "choose its encoding" in load_table(content).notes[0]
    data = load_table(content, encoding=encoding)
    assert (data.feature_names, data.notes) == ((name,), ())


def test_rare_words_can_be_kept():
    content = ("x,y\n" + "1.5,no\n2.5,yes\n" * 10 + "3.5,maybe\n" * 2).encode()
    assert values(read_table(content, ""))["rare_words"] == "drop"
    assert values(read_table(content, "", {"rare_words": "keep"}))["rare_words"] == "keep"
    assert len(load_table(content).y) == 20
    assert load_table(content, positive="maybe", rare_words="keep").y.tolist() == [0] * 20 + [1] * 2


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("encoding", "klingon", "cannot be read in the encoding “klingon”"),
        ("encoding", "utf-32", "cannot be read in the encoding"),
        ("encoding", "zlib", "cannot be read in the encoding"),
        ("header_row", "99", "Row 99 is empty"),
        ("header_row", "7", "no rows of data"),
        ("header_row", "-1", "must be a row's number"),
        ("last_row", "1", "no rows of data"),
        ("last_row", "end", "must be a row's number"),
        ("decimal", ";", "no decimal “;”"),
    ],
)
def test_a_bad_overrule_is_refused_and_can_be_changed(name, value, message):
    with pytest.raises(TableError, match=message) as error:
        read_table(PLAIN.encode(), "", {name: value})
    assert name in values(error.value)


@pytest.mark.parametrize(
    ("name", "message"), [("sheet", "not a workbook"), ("colour", "cannot be overruled")]
)
def test_an_overrule_that_does_not_apply(name, message):
    with pytest.raises(TableError, match=message):
        read_table(PLAIN.encode(), "", {name: "x"})


def test_the_limits_load_without_the_reader():
    code = "import sys, playground.data.limits; print({'pandas', 'pyarrow'} & set(sys.modules))"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "set()"
