"""Text files at each limit and just past it."""

import pytest

from playground.data.limits import MAX_BYTES, MAX_ROWS
from playground.data.table import TableError, read_table
from playground.data.table.limits import MAX_COLUMNS


def test_every_row_up_to_the_limit_is_used():
    table = read_table(b"Title\nx,y\n" + b"1.5,0\n2.5,1\n" * (MAX_ROWS // 2), "")
    data = table.dataset(table.propose())
    assert (len(data.y), data.X.sum(), data.ids[-1]) == (MAX_ROWS, 2 * MAX_ROWS, MAX_ROWS + 2)


@pytest.mark.parametrize(
    ("row", "extra"), [(b"1,0\n", 1), (b"1,0\n", 999), (b'"1",0\n', 999), (b"\n", 10**6)]
)
def test_too_many_rows(row, extra):
    with pytest.raises(TableError, match="more than 250,000 rows"):
        read_table(b"x,y\n" + row * (MAX_ROWS + extra), "")


def test_empty_padding_does_not_count():
    table = read_table(b"x,y" + b"," * 2000 + b"\n1,0\n2,1\n" + b",\n" * (MAX_ROWS + 999), "")
    assert (table.rows, table.names) == (2, ("x", "y"))


def wide(columns):
    return "".join(",".join([cell] * columns) + "\n" for cell in ("0.5", "1.5")).encode()


def test_columns_up_to_the_limit():
    assert len(read_table(wide(MAX_COLUMNS), "").names) == MAX_COLUMNS


@pytest.mark.parametrize("columns", [MAX_COLUMNS + 1, 100_000])
def test_too_many_columns(columns):
    with pytest.raises(TableError, match="more than 1,000 columns"):
        read_table(wide(columns), "")


@pytest.mark.parametrize("separator", [b",", b" "])
def test_too_many_cells_are_refused_before_they_are_parsed(separator, monkeypatch):
    monkeypatch.delattr("playground.data.table.text.collect")
    with pytest.raises(TableError, match="more than 10,000,000 cells"):
        read_table((separator.join([b"1"] * 100) + b"\n") * 100_001, "")


def test_quoted_cells_count_too(monkeypatch):
    monkeypatch.setattr("playground.data.table.grid.MAX_CELLS", 6)
    assert read_table(b'"1",0\n' * 3, "").rows == 3
    with pytest.raises(TableError, match="cells"):
        read_table(b'"1",0\n' * 4, "")


def test_too_many_bytes():
    with pytest.raises(TableError, match="larger than 50 MB"):
        read_table(bytes(MAX_BYTES + 1), "")


def test_a_huge_cell_is_named():
    with pytest.raises(TableError, match="Row 3 has a cell of more than"):
        read_table(b"x,y\n1,0\n2," + b"a" * 200_000, "")
