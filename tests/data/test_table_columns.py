"""Categories, counted rows and DataFrames."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

from playground import best_fit, load_table
from playground.data.sketch import Sketch
from playground.data.table import Choice, TableError, read_table

TOWNS = b"age,town,rank,y\n31,York,10,0\n45,bath,2,1\n28,Leeds,2,0\n52,york,9,1\n39,Leeds,10,1\n,Hull,9,0\n"
COUNTS = b"Dose,Died,Count\n1,yes,10\n1,no,30\n2,yes,40\n2,no,20\n3,yes,0\n3,no,0\n"
OUT_OF = b"Dose,Tested,Died\n1,40,10\n2,60,40\n"


def column(*cells):
    return ("x,y\n" + "".join(f"{cell},{row % 2}\n" for row, cell in enumerate(cells))).encode()


def test_a_category_takes_a_column_for_each_used_level_but_the_first():
    data = load_table(TOWNS, "y", ["town", "age", "rank"], categories=["rank"])
    assert data.feature_names == ("town: Leeds", "town: York", "age", "rank: 9", "rank: 10")
    assert data.X[:3].tolist() == [[0, 1, 31, 0, 1], [0, 0, 45, 0, 0], [1, 0, 28, 0, 0]]
    assert [(each.name, each.levels, each.columns) for each in data.features] == [
        ("town", ("bath", "Leeds", "York"), slice(0, 2)),
        ("age", (), slice(2, 3)),
        ("rank", ("2", "9", "10"), slice(3, 5)),
    ]


@pytest.mark.parametrize(("reference", "york"), [("bath", [0, 1]), ("leeds", [0, 1]), ("York", [0, 0])])
def test_values_are_the_same_whatever_the_reference(reference, york):
    data = load_table(TOWNS, "y", ["age", "town"], reference={"town": reference}).hold_out(0.3)
    assert data.values.tolist() == [[31, 2], [45, 0], [28, 1], [52, 2], [39, 1]]
    assert np.array_equal(data.encode(data.values), data.X)
    assert data.case({"town": "York", "age": 3}).tolist() == [[3, *york]]


@pytest.mark.parametrize("case", [{"age": 3}, {"age": 3, "town": "Hull"}, {"age": "old", "town": "York"}])
def test_a_case_that_the_data_cannot_have_is_refused(case):
    with pytest.raises(ValueError, match=r"town|age"):
        load_table(TOWNS, "y", ["age", "town"]).case(case)


def test_two_words_are_a_category_whose_negation_is_the_reference():
    data = load_table(column("insured", "uninsured", "insured", "insured"), "y")
    assert (data.feature_names, data.features[0].levels) == (("x",), ("uninsured", "insured"))
    assert data.X.ravel().tolist() == [1, 0, 1, 1]


def test_a_rare_word_among_words_is_a_level_with_a_note():
    data = load_table(column(*"mfmf", "other"))
    assert data.features[0].levels == ("f", "m", "other")
    assert "Row 6 of column “x” holds “other”" in data.notes[0]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([1, 2, 3, 1, 2, "two"], "Row 7 of column “x” holds “two”"),
        ([1.5, 2.5, "low", "low", "low"], "holds “low”, which is not a number"),
        (["Al", "Bo", "Cy", "Di"], "words that recur"),
        ([f"w{n}" for n in range(31)] * 2, "2 to 30 different words"),
        (["", "NA", "", ""], "no values"),
    ],
)
def test_a_column_that_cannot_be_a_feature_says_why(cells, cause):
    content = column(*cells).replace(b"\n,", b"\nNA,")
    assert cause in read_table(content, "").why_not_feature(0)
    with pytest.raises(TableError, match=cause):
        load_table(content, "y", ["x"])


def test_thirty_levels_and_words_among_numbers_on_request():
    assert load_table(column(*[f"w{n}" for n in range(30)] * 2), "y").X.shape == (60, 29)
    assert load_table(column(1, 2, "3+", 1, 2, 1), "y", categories="x").features[0].levels == ("1", "2", "3+")


def test_the_page_takes_fewer_terms_than_a_program():
    frame = pd.DataFrame({f"c{at}": [f"w{n}" for n in range(30)] * 2 for at in range(7)} | {"y": [0, 1] * 30})
    table = read_table(frame.to_csv(index=False).encode(), "")
    assert table.dataset(Choice(7, tuple(range(6)))).X.shape == (60, 174)
    with pytest.raises(TableError, match="more than 200 terms"):
        table.dataset(Choice(7, tuple(range(7))))
    assert load_table(frame, "y", range(7)).X.shape == (60, 203)


def test_a_sketch_keeps_a_category_until_a_point_leaves_its_levels():
    sketch = Sketch.of(load_table(TOWNS, "y", ["town", "age"]))
    assert sketch.move(0, np.array([1, 0, 7.5])).points.values[0].tolist() == [1, 7.5]
    assert sketch.move(0, np.array([0.5, 0, 7.5])).points.values[0].tolist() == [0.5, 0, 7.5]


@pytest.mark.parametrize(
    ("content", "choice"),
    [(COUNTS, {}), (COUNTS, {"count": "Count"}), (OUT_OF, {}), (OUT_OF, {"label": "Died", "trials": 1})],
)
def test_counted_rows_give_the_observed_shares(content, choice):
    data = load_table(content, **choice)
    assert Counter(zip(data.X[:, 0], data.y, strict=True)) == {(1, 1): 10, (1, 0): 30, (2, 1): 40, (2, 0): 20}
    intercept, slope = best_fit(data.X, data.y).weights
    assert [intercept + slope, intercept + 2 * slope] == pytest.approx(logit([1 / 4, 2 / 3]))
    assert "100 cases" in data.notes[0]


def test_repeats_share_a_row_number_but_not_a_side_of_the_split():
    data = load_table(COUNTS).hold_out(0.3)
    assert Counter(data.ids) == {2: 10, 3: 30, 4: 40, 5: 20}
    assert [data.test[data.ids == row].sum() for row in (2, 3, 4, 5)] == pytest.approx([3, 9, 12, 6], abs=1)
    assert len(set(data.X[data.sample(20), 0])) == 2
    assert len(set(Sketch.of(data).points.ids)) == 100


@pytest.mark.parametrize("choice", [{"count": False}, {"features": ["Dose", "Count"]}])
def test_counting_can_be_turned_off(choice):
    data = load_table(COUNTS, **choice)
    assert data.X.shape == (6, 2)
    assert data.notes == ("Column “Count” is used as a feature, but may count cases.",)


@pytest.mark.parametrize(
    "content",
    [
        b"Age,Count,Ill\n31,250,0\n45,180,1\n28,310,0\n52,150,1\n",
        b"Sex,Count,Ill\nm,250,0\nm,180,1\nf,310,0\nf,150,1\nf,170,1\n",
        b"Cases,Total,Outcome\n3,9,0\n4,8,1\n5,7,0\n2,9,1\n",
    ],
)
def test_a_name_alone_does_not_make_a_count(content):
    assert load_table(content).X.shape == (content.count(b"\n") - 1, 2)


@pytest.mark.parametrize(
    ("content", "choice", "message"),
    [
        (COUNTS.replace(b"40", b"1e15"), {}, "250,000 is the limit"),
        (OUT_OF.replace(b"60", b"249961"), {}, "250,001 cases"),
        (COUNTS.replace(b"40", b"-1"), {"count": 2}, "Row 4.*not a count"),
        (COUNTS.replace(b"40", b"0.5"), {"count": 2}, "Row 4.*not a count"),
        (OUT_OF, {"label": "Tested", "trials": "Died"}, "Row 2 has 40.*only 10"),
        (OUT_OF, {"trials": "Tested"}, "as the label"),
        (OUT_OF, {"positive": 10}, "no classes to choose"),
        (OUT_OF, {"label": 2, "features": 0, "trials": 1, "count": 1}, "not by both"),
        (COUNTS, {"features": [0, 2], "count": 2}, "counts the cases"),
        (TOWNS, {"features": ["age", "town"], "reference": {"town": "Hull"}}, "no level “Hull”"),
        (TOWNS, {"features": ["age"], "categories": ["rank"]}, "not among the features"),
        (column(*range(40)), {"categories": "x"}, "more than 30 different values"),
        (pd.DataFrame(), {}, "empty"),
        (pd.DataFrame({"x": [1]}), {"sheet": "A"}, "for files"),
        (pd.DataFrame({"x": [1, np.inf, 3], "y": [0, 1, 1]}), {}, "Row 2.*not a finite"),
    ],
)
def test_refusals_name_the_cause(content, choice, message):
    with pytest.raises(TableError, match=message):
        load_table(content, **choice)


def test_a_frame_keeps_its_digits_its_order_of_levels_and_its_gaps():
    frame = pd.DataFrame(
        {
            "x": [1 / 3, 1e-300, -2e22, 0.1, 5],
            "size": pd.Categorical(["low", "high", "mid", "low", "mid"], ["low", "mid", "high", "vast"]),
            "rank": pd.Categorical([2, 1, 2, 1, 1]),
            "kids": pd.array([1, 2, 0, None, 3], "Int64"),
            "owns": pd.array([True, False, True, True, None], "boolean"),
            "y": [True, False, False, True, True],
        },
        index=list("vwxyz"),
    )
    data = load_table(frame, "y", range(5))
    assert data.feature_names == ("x", "size: mid", "size: high", "rank", "kids", "owns")
    assert data.X.tolist() == [[1 / 3, 0, 0, 1, 1, 1], [1e-300, 0, 1, 0, 2, 0], [-2e22, 1, 0, 1, 0, 1]]
    assert (data.y.tolist(), data.ids.tolist()) == ([1, 0, 0], [1, 2, 3])


def test_a_named_index_gives_columns():
    counts = pd.DataFrame({"dose": [1, 1, 1, 2, 2, 2, 2], "y": [0, 0, 1, 0, 1, 1, 1]}).value_counts()
    data = load_table(counts.to_frame())
    assert sorted(zip(data.X[:, 0], data.y, strict=True)) == [(1, 0), (1, 0), (1, 1), (2, 0), *[(2, 1)] * 3]


def test_the_column_before_a_closing_count_is_the_last_one_and_so_the_label():
    data = load_table(b"smoker,ill,count\nyes,yes,30\nyes,no,20\nno,yes,5\nno,no,45\n")
    assert (data.label_name, data.feature_names, len(data.y), data.y.sum()) == ("ill", ("smoker",), 100, 35)
