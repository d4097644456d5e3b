"""One reader for uploads and for programs: bytes → Grid of cells → Table of columns → Dataset."""

from playground.data.table.assumptions import Assumption
from playground.data.table.choice import Choice
from playground.data.table.limits import TableError
from playground.data.table.loading import load_table
from playground.data.table.reading import read_table
from playground.data.table.table import Table

__all__ = ["Assumption", "Choice", "Table", "TableError", "load_table", "read_table"]
