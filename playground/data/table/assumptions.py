"""What the reader assumes about a file, and the user's word against it."""

from collections.abc import Mapping
from dataclasses import dataclass

from playground.data.table.limits import TableError
from playground.wording import listed, quoted

# Each depends on those before it: a header row is a row of one sheet.
LABELS = {
    "sheet": "Sheet",
    "encoding": "Encoding",
    "sideways": "Each variable is",
    "header_row": "Header row (0 for none)",
    "last_row": "Last row",
    "decimal": "Decimal mark",
    "rare_words": "Rare words in the label",
}


@dataclass(frozen=True)
class Assumption:
    name: str
    label: str
    value: str  # what was used, whether assumed or overruled
    options: dict[str, str] | None  # the words for each value; None for a whole number


class Assumptions:
    """Settles each question as the reading comes to it, and keeps the answers."""

    def __init__(self, overrules: Mapping[str, str]) -> None:
        if unknown := [name for name in overrules if name not in LABELS]:
            known = listed(map(quoted, LABELS), len(LABELS))
            raise TableError(f"{quoted(unknown[0])} cannot be overruled, only {known}.")
        self.overrules = overrules
        self._made: dict[str, Assumption] = {}

    @property
    def made(self) -> tuple[Assumption, ...]:
        return tuple(self._made[name] for name in LABELS if name in self._made)

    def record(self, name: str, value: object, options: dict[str, str] | None = None) -> None:
        self._made[name] = Assumption(name, LABELS[name], str(value), options)

    def choose(self, name: str, options: dict[str, str], assumed: str) -> str:
        value = self.overrules.get(name, assumed)
        self.record(name, value if value in options else assumed, options)
        if value not in options:
            raise TableError(
                f"There is no {name} {quoted(value)}. Choose from {listed(map(quoted, options), 30)}."
            )
        return value

    def row_number(self, name: str, assumed: int) -> int | None:
        """The user's number, if there is one. `assumed` stands on record until the reader knows better."""
        text = self.overrules.get(name, str(assumed)).strip()
        is_number = text.isdecimal() and len(text) < 10
        self.record(name, int(text) if is_number else assumed)
        if not is_number:
            raise TableError(f"The {name.replace('_', ' ')} must be a row's number, not {quoted(text)}.")
        return int(text) if name in self.overrules else None
