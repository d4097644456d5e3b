"""Text files as people save them. Expected values are written out, never taken from the reader."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground import load_table
from playground.data.table import TableError, read_table

X = [[1.5, 20], [-2.25, 35], [1300.75, 41], [4, 58]]
Y = [0, 1, 0, 1]
BODY = "1.5,20,0\n-2.25,35,1\n1300.75,41,0\n4,58,1\n"
PLAIN = "dose,age,ill\n" + BODY
EUROPEAN = PLAIN.replace(",", ";").replace(".", ",")
QUOTED = "".join(",".join(f'"{cell}"' for cell in line.split(",")) + "\n" for line in PLAIN.splitlines())


def load(text, **choice):
    return load_table(text.encode(), **choice)


def numbered(text, separator):
    return "".join(f'"{row}"{separator}{line}\n' for row, line in enumerate(text.splitlines(), 1))


SAME_TABLE = {
    "commas": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "aligned with spaces": "  " + PLAIN.replace(",", "   ").replace("\n", " \n  "),
    "aligned with tabs": PLAIN.replace(",", "\t").replace("4\t", "4\t\t"),
    "a space after commas": PLAIN.replace(",", ", "),
    "decimal commas": EUROPEAN,
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "quoted decimal commas": QUOTED.replace(".", ","),
    "thousands points": EUROPEAN.replace("1300", "1.300"),
    "thousands spaces": EUROPEAN.replace("1300", "1\xa0300"),
    "thousands commas": QUOTED.replace("1300", "1,300"),
    "typographic minus": PLAIN.replace("-", "−"),
    "exponents and plus signs": PLAIN.replace("1.5", "+15E-1"),
    "all quoted": QUOTED,
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "no last line end": PLAIN.strip(),
    "Excel's separator hint": "sep=;\n" + EUROPEAN,
    "a title": "\nTrial 7, spring\n\n" + PLAIN,
    "a padded title": "Trial 7,,\n,,\n" + PLAIN,
    "a title between spaces": "Results of the spring trial\n" + PLAIN.replace(",", " "),
    "export details": "Exported,2024-01-05\nRows,4\n" + PLAIN,
    "group names": "In,In,Out\n" + PLAIN,
    "units": "dose,age,ill\nmg,years,-\n" + BODY,
    "a rule": "dose,age,ill\n-,-,-\n" + BODY,
    "NumPy's header": "# " + PLAIN.replace(",", " "),
    "commented-out rows": "# by us too\n# " + PLAIN.replace(",", " ").replace("4 58", "# 9 9 0\n4 58"),
    "a separator after each row": "who,dose,age,ill\n" + numbered(BODY, ",").replace("\n", ",\n"),
    "a code fence": f"```csv\n{PLAIN}```\n",
    "totals and a source": PLAIN + "Total,154,2\n\nSource: our own\n",
    "empty rows": PLAIN.replace("\n", "\n,,\n \n"),
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},\n" for line in PLAIN.splitlines()),
    "an unnamed index": ",dose,age,ill\n" + numbered(BODY, ","),
    "a named index": "Patient ID,dose,age,ill\n" + numbered(BODY, ","),
    "R's row names": "dose age ill\n" + numbered(BODY.replace(",", " "), " "),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_same_data(form):
    data = load(SAME_TABLE[form])
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)
    assert (data.feature_names, data.label_name) == (("dose", "age"), "ill")


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        BODY.replace(",", "\t"),
        BODY.replace(",", " "),
        BODY.replace(",", ";").replace(".", ","),
        BODY.replace(",", " ").replace(".", ","),
        "A title\n\n" + BODY,
        BODY.replace(",0\n", ",no\n").replace(",1\n", ",yes\n"),
        numbered(BODY, ","),
        "0,1,2\n" + BODY,
    ],
)
def test_without_names_no_row_is_lost_or_gained(text):
    data = load(text)
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)


def test_numbers_name_columns_when_the_user_says_so():
    text = "2019,2020,trend\n1.5,2,up\n3,2.5,down\n4,6,up\n7,1,down\n"
    assert load(text).ids.tolist() == load(text, header_row=1).ids.tolist() == [2, 3, 4, 5]
    assert load(text, header_row=1).feature_names == ("2019", "2020")


def test_a_name_can_be_one_of_its_own_classes():
    data = load("links,spam\n1.5,spam\n2.5,ham\n3.5,spam\n4,ham\n")
    assert (data.label_name, data.y.tolist()) == ("spam", [1, 0, 1, 0])


def test_a_table_of_words_has_a_header():
    data = load("smoker,ill\nyes,yes\nno,no\nyes,no\nno,no\n", label="ill")
    assert (data.X.ravel().tolist(), data.y.tolist()) == ([1, 0, 1, 0], [1, 0, 0, 0])


def test_names_are_made_unique():
    table = read_table(b"x,x,,x (2),y\n1,2,3,4,0\n5,6,7,8,1\n", "")
    assert table.names == ("x", "x (3)", "Column 3", "x (2)", "y")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_encodings(encoding):
    data = load_table(PLAIN.replace("dose", "Größe €").replace("age", "Años").encode(encoding))
    assert (data.feature_names, data.X.tolist()) == (("Größe €", "Años"), X)


def test_ids_are_the_lines_an_editor_shows():
    data = load('Title\n\nname,x,y\n"two\nlines",1.5,0\n\n"Bo ""B"", Jr",2.5,1\nCy,,1\nDi,0.5,0\n')
    assert data.ids.tolist() == [4, 7, 9]
    assert any("1 of 4 rows" in note and "row 8" in note for note in data.notes)


def test_rows_outside_the_table_are_mentioned():
    above, units, below = load("Trial\ndose,age,ill\nmg,years,\n" + BODY + "Total,154,2\n").notes
    assert "row 1: “Trial”" in above
    assert "row 3: “mg years”" in units
    assert "row 8: “Total 154 2”" in below


def test_a_class_called_average_is_no_summary():
    assert load("grade,x\ngood,1.5\naverage,2\ngood,3\naverage,7\n").X.ravel().tolist() == [1.5, 2, 3, 7]


def test_short_rows_are_mentioned():
    data = load("y,x,remark\n0,1.5,fine\n1,2.5\n0,3.5,late\n1,4.5,early\n")
    assert data.X.ravel().tolist() == [1.5, 2.5, 3.5, 4.5]
    assert "Row 3 has 2 cells" in data.notes[0]


@pytest.mark.parametrize(
    ("text", "values", "said"),
    [
        ("x;z;y\n1,234;0,5;0\n2,500;1,25;1\n", [1.234, 2.5], ""),
        ("x;z;y\n1.234;0,5;0\n2.500;1,25;1\n", [1234, 2500], "read as thousands"),
        ('x,z,y\n"1,234",0.5,0\n"2,500",1.25,1\n', [1234, 2500], "read as thousands"),
        ("x;y\n1.234;0\n2.500;1\n", [1.234, 2.5], "read as a decimal point"),
        ("x,y\n45%,0\n7.5 %,1\n", [45, 7.5], "without its % sign"),
        ('x,y\n"$1,200.50",0\n-$3,1\n', [1200.5, -3], "without its $ sign"),
    ],
)
def test_numbers_that_need_their_context(text, values, said):
    data = load(text, label="y", features=["x"])
    assert data.X.ravel().tolist() == values
    assert said in " ".join(data.notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("x,y\n", "no rows of data"),
        ("x\n1\n2\n", "only one column"),
        ('{"x": [1, 2], "y": [0, 1]}', "does not hold a table"),
        (PLAIN.replace("35", "old"), "Row 3 of column “age” holds “old”, which is not a number"),
        (PLAIN.replace("1.5", "about 2"), "Row 2 of column “dose” holds “about 2”"),
        (BODY.replace("1.5", "lots"), "Row 1 of column “Column 1” holds “lots”"),
        ("x,z,y\n(1.5),2,0\n(2),3,1\n(3),5,0\n(4),7,1\n8,9,1\n", "Row 2 of column “x” holds “.1.5.”"),
        (PLAIN.replace("35", "-inf"), "Row 3 of column “age” .* not a finite number"),
        (PLAIN.replace("35", "1e999"), "Row 3 of column “age” .* not a finite number"),
        (PLAIN.replace("35", "1e200"), "Row 3 of column “age” .* too large"),
        ("x;y\n12;0\n1,234;1\n", "Row 3 of column “x” .* decimals or thousands"),
        (EUROPEAN.replace("-2,25", "-2.25"), "Row 3 of column “dose” .* one decimal mark"),
        ("x,y\n45%,0\n0.5,1\n", "Row 3 of column “x” .* one unit"),
        (PLAIN.replace("1300.75", "1,300.75"), "Row 4 has 4 cells, but the header has 3"),
        ("x,y\n1,5,0\n1,25,1\n3,5,1\n", "Row 2 has 3 cells, but the header has 2"),
        (PLAIN.replace(",35", "").replace(",", " "), "Row 3 has 2 cells.*Write NA"),
        (PLAIN.replace("-2.25", '"-2.25'), "Row 3 has a quotation mark that is never closed"),
        ('who,x,y\n"Al,1,0\n"Bo,2,1\nCy,3,0\n', "Row 2 has a quotation mark"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(TableError, match=message):
        load(text)


def test_a_binary_file_is_refused():
    with pytest.raises(TableError, match="does not hold a table"):
        read_table(bytes(range(256)) * 4, "picture.csv")


@settings(deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), min_size=4, max_size=12),
    st.sampled_from(",;\t "),
)
def test_what_the_csv_module_writes_comes_back_exactly(points, separator):
    file = io.StringIO()
    rows = [(*point, row % 2) for row, point in enumerate(points)]
    csv.writer(file, delimiter=separator).writerows([("a", "b", "y"), *rows])
    assert load(file.getvalue(), label="y", features=["a", "b"]).X.tolist() == [list(p) for p in points]


CELLS = ["0", "1", "2.5", "1,234", "", "NA", "-", "yes", "no", "id", "Total", '"', "inf", "5%", "(3)", " "]


@settings(deadline=None, max_examples=200)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=7), st.sampled_from(",;\t "))
def test_any_text_gives_two_classes_or_our_own_error(rows, separator):
    try:
        data = load("\n".join(map(separator.join, rows)))
    except TableError:
        return
    assert set(data.y.tolist()) == {0, 1}
    assert (abs(data.X) < 1e100).all()
