"""One reader for uploads and for programs: bytes → Grid of cells → Table of columns → Dataset."""

from playground.data.table.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, SUFFIXES, TableError
from playground.data.table.loading import load_table
from playground.data.table.reading import read_table
from playground.data.table.table import Choice, Table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "SUFFIXES",
    "Choice",
    "Table",
    "TableError",
    "load_table",
    "read_table",
]
