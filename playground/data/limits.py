"""The limits on a user's data that the page and the exports need without loading the reader."""

MAX_BYTES = 50 * 2**20
MAX_ROWS = 250_000
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")

TOO_MANY_BYTES = f"The file is larger than {MAX_BYTES // 2**20} MB. Save fewer rows or columns."
