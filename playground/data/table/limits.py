"""What the reader refuses, and its error."""

from typing import TYPE_CHECKING

from playground.data.limits import MAX_ROWS
from playground.errors import InputError

if TYPE_CHECKING:
    from playground.data.table.assumptions import Assumption

MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000

# Titles, headers and footnotes do not count as rows, but they are known only after parsing.
MAX_ROWS_WITH_TITLES = MAX_ROWS + 200

# A spreadsheet can pad a small table with empty cells up to its own size.
SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384

PASSWORD = "The workbook has a password. Save a copy without one."
TOO_MANY_CELLS = f"The file has more than {MAX_CELLS:,} cells. Save fewer rows or columns."
TOO_MANY_ROWS = f"The file has more than {MAX_ROWS:,} rows. Save a sample of them."
TOO_MANY_COLUMNS = f"The file has more than {MAX_COLUMNS:,} columns. Save only the ones you need."


class TableError(InputError):
    """A file, or a choice of its columns, that cannot be used. Plain text that may quote the file."""

    assumptions: tuple["Assumption", ...] = ()  # made before the reading failed; overruling one may mend it
