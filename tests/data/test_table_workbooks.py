"""Workbooks, written by openpyxl, by xlwt or by hand, and read by another library."""

import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt

from playground import load_table
from playground.data.limits import MAX_ROWS
from playground.data.table import TableError, read_table
from playground.data.table.limits import MAX_COLUMNS

ROWS = [["dose", "ill"], [1.234, False], [0.1 + 0.7, True], [1e-7, False], [40, True]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows=ROWS, top=1, left=1):
    book = openpyxl.Workbook()
    for row, cells in enumerate(rows, top):
        for column, cell in enumerate(cells, left):
            book.active.cell(row, column, cell)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_rows(xml, more_parts=None):
    """The small workbook with these rows after its own."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved(workbook()))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        parts = {name: old.read(name) for name in old.namelist()} | (more_parts or {})
        parts[SHEET] = parts[SHEET].replace(b"</sheetData>", xml + b"</sheetData>")
        for name, part in parts.items():
            new.writestr(name, part)
    return file.getvalue()


def test_a_table_away_from_the_corner_keeps_its_row_numbers():
    book = workbook(top=5, left=3)
    book.active["B2"] = "Spring trial"
    data = load_table(saved(book))
    assert data.X.ravel().tolist() == [1.234, 0.1 + 0.7, 1e-7, 40]
    assert (data.y.tolist(), data.ids.tolist()) == ([0, 1, 0, 1], [6, 7, 8, 9])
    assert (data.feature_names, data.class_names) == (("dose",), ("FALSE", "TRUE"))


def test_cover_sheets_and_hidden_sheets_are_skipped():
    book = workbook()
    book.active.title = "Results"
    book.create_sheet("About", 0).append(["Made by", "us"])
    old = book.create_sheet("Old", 0)
    old.sheet_state = "hidden"
    for row in [["x", "y"], [7.5, 0], [8.5, 1]]:
        old.append(row)
    book.active = 2
    assert load_table(saved(book)).notes == ("Read from the sheet “Results”.",)
    assert load_table(saved(book), sheet="Old").X.tolist() == [[7.5], [8.5]]
    with pytest.raises(TableError, match="no sheet “New”"):
        load_table(saved(book), sheet="New")


def test_the_content_decides_and_not_the_name():
    assert read_table(saved(workbook()), "data.csv").rows == 4
    assert read_table(b"x,y\n1,0\n2,1\n", "data.xlsx").rows == 2


def test_numbers_stored_as_text_and_missing_values():
    data = load_table(saved(workbook([*ROWS, [" 2.5", "true"], ["#N/A", True], [None, False]])))
    assert data.X.ravel().tolist()[-2:] == [40, 2.5]
    assert "Dropped 2 of 7 rows" in data.notes[0]


@pytest.mark.parametrize(
    ("cell", "message"),
    [("#DIV/0!", "#DIV/0!”, which is not a number"), (datetime.date(2024, 3, 1), "2024-03-01")],
)
def test_errors_and_dates_are_not_numbers(cell, message):
    with pytest.raises(TableError, match=f"Row 6 of column “dose” holds “{message}"):
        load_table(saved(workbook([*ROWS, [cell, True]])))


def test_decimal_commas_in_text_cells_never_turn_a_number_cell_into_thousands():
    with pytest.raises(TableError, match="one decimal mark"):
        load_table(saved(workbook([["x", "y"], [1.234, 0], ["2,5", 1], ["3,5", 0]])))


def test_a_far_cell_with_only_a_format_does_no_harm():
    assert read_table(with_rows(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>'), "").rows == 4


@pytest.mark.parametrize(
    ("row", "times", "message"),
    [
        (b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', 1, "row 1,048,576 and column 16,384"),
        (b'<row r="900000">' + b"<c/>" * 5000 + b"<c><v>1</v></c></row>", 1, "spans more than"),
        (b"<row><c><v>1</v></c></row>", MAX_ROWS + 1000, "more than 250,000 rows"),
        (b"<row><c><v>1</v></c><c/></row>", MAX_ROWS + 1000, "more than 250,000 rows"),
        (b"<row>" + b"<c><v>1</v></c>" * (MAX_COLUMNS + 1) + b"</row>", 1, "more than 1,000 columns"),
        (b" ", 151 * 2**20, "once it is unzipped"),
    ],
    ids=["sparse", "sparse without addresses", "long", "long and padded", "wide", "zipped"],
)
def test_small_files_that_hold_too_much(row, times, message):
    content = with_rows(row * times)
    assert len(content) < 2**20
    with pytest.raises(TableError, match=message):
        read_table(content, "")


def test_a_long_text_shown_in_many_cells_counts_each_time():
    texts = {"xl/sharedStrings.xml": b"<sst><si><t>" + b"a" * 30_000 + b"</t></si></sst>"}
    with pytest.raises(TableError, match="once it is unzipped"):
        read_table(with_rows(b'<row><c t="s"><v>0</v></c></row>' * 6_000, texts), "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (saved(workbook())[:900], "damaged"),
        (with_rows(b"<row>"), "damaged"),
        (with_rows(b"", {"xl/workbook.xml": b"not XML"}), "damaged"),
        (saved(workbook([])), "empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "damaged"),
    ],
    ids=["cut short", "broken sheet", "broken index", "empty", "old"],
)
def test_unreadable_workbooks(content, message):
    with pytest.raises(TableError, match=message):
        read_table(content, "")


def as_xls(rows=ROWS, style="General", sheets=1, corner=None):
    book = xlwt.Workbook()
    style = xlwt.easyxf(num_format_str=style)
    for number in range(sheets):
        sheet = book.add_sheet(f"Term {number}")
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell, style)
        if corner:
            sheet.write(*corner, 1)
    return saved(book)


def as_ods(rows=ROWS, kind="float", more=""):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="{kind}" office:value="{float(value)!r}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="One">{body}{more}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    return file.getvalue()


def repeated(rows, columns, attributes="", text=""):
    cell = (
        f'<table:table-cell table:number-columns-repeated="{columns}" {attributes}>{text}</table:table-cell>'
    )
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


def renamed(content, rename):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(rename(name), old.read(name))
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        as_xls(),
        as_ods(),
        as_ods(more=repeated(1_048_000, 16_384)),
        renamed(saved(workbook()), lambda name: name.replace("xl/", "XL/")),
        renamed(saved(workbook()), lambda name: name.replace("sheet1.xml", "Sheet1.XML")),
    ],
    ids=["xls", "ods", "ods with empty padding", "XL/", "Sheet1.XML"],
)
def test_every_kind_of_workbook_gives_the_same_data(content):
    data = load_table(content)
    assert (data.X.ravel().tolist(), data.y.tolist()) == ([1.234, 0.1 + 0.7, 1e-7, 40], [0, 1, 0, 1])
    assert (data.ids.tolist(), data.notes) == ([2, 3, 4, 5], ())


def test_long_texts_in_an_xls_run_across_records():
    rows = [[letter * 7_001, *row] for letter, row in zip("aбcдe", ROWS, strict=True)]
    assert read_table(as_xls(rows), "").preview()["a" * 200] == [row[0] for row in rows[1:]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: as_xls(corner=(65_535, 255)), "spans more than"),
        (lambda: as_xls(corner=(30_000, 200), sheets=2), "spans more than"),
        (lambda: as_xls([["б" * 9_000, "a" * 30_000]] * 4_500), "once it is unzipped"),
        (
            lambda: as_ods(more=repeated(10**5, 200, 'office:value-type="float" office:value="1"')),
            "spans more",
        ),
        (
            lambda: as_ods(more=repeated(999, 999, 'office:value-type="string"', "a" * 200)),
            "once it is unzipped",
        ),
        (lambda: as_xls()[:1_500], "damaged"),
    ],
    ids=["xls sparse", "xls sheets together", "xls texts", "ods repeats", "ods texts", "xls cut short"],
)
def test_other_kinds_are_measured_too(make, message):
    with pytest.raises(TableError, match=message):
        read_table(make(), "")


SHARES = [["share", "won"], [0.45, "no"], [0.6, "yes"]]


def with_percent_cells(style):
    book = workbook(SHARES)
    book.active["A2"].number_format = style
    return saved(book)


@pytest.mark.parametrize(
    "content",
    [
        *(
            make(style)
            for make in (with_percent_cells, lambda style: as_xls(SHARES, style))
            for style in ("0%", "0.0%")
        ),
        as_ods(SHARES, "percentage"),
    ],
    ids=["xlsx", "xlsx custom", "xls", "xls custom", "ods"],
)
def test_percentages_are_fractions_and_a_note_says_so(content):
    data = load_table(content)
    assert data.X.ravel().tolist() == [0.45, 0.6]
    assert "45% is 0.45" in data.notes[0]


def test_a_summary_sheet_gives_way_to_the_data_but_can_be_chosen():
    book = workbook([*ROWS, *ROWS[1:]])
    summary = book.create_sheet("Summary", 0)
    for row in [["ill", "mean"], [0, 0.6], [1, 20.4]]:
        summary.append(row)
    table = read_table(saved(book), "")
    sheet = table.assumptions[0]
    assert (table.rows, sheet.value, list(sheet.options)) == (8, "Sheet", ["Summary", "Sheet"])
    assert read_table(saved(book), "", {"sheet": "Summary"}).names == ("ill", "mean")


def test_a_sheet_that_fails_leaves_the_others_on_offer():
    book = workbook()
    book.create_sheet("Blank")
    with pytest.raises(TableError, match="empty") as error:
        read_table(saved(book), "", {"sheet": "Blank"})
    assert list(error.value.assumptions[0].options) == ["Sheet", "Blank"]


def test_the_decimal_mark_of_text_cells_can_be_named():
    content = saved(workbook([["x", "z", "y"], ["1,250", 1.125, 0], ["2,500", 2.375, 1]]))
    assert load_table(content, decimal=",").X.tolist() == [[1.25, 1.125], [2.5, 2.375]]
    assert load_table(content, decimal=".").X.tolist() == [[1250, 1.125], [2500, 2.375]]


def test_a_sideways_sheet_counts_the_columns_from_a():
    rows = [["dose", 1.5, 2.5, 0.5, 4, 3], ["ill", 0, 1, 0, 1, 1]]
    assert load_table(saved(workbook(rows, top=3, left=3))).ids.tolist() == [4, 5, 6, 7, 8]
