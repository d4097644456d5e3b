"""Settings worth a look. Each goes on top of the defaults."""

from typing import Any, NamedTuple


class Example(NamedTuple):
    changes: dict[str, Any]
    caption: str  # what it changed, and what to watch


EXAMPLES = {
    "Too slow": Example(
        {"lr": 0.01}, "The rate is now 0.01. Watch how little the line has turned by the end."
    ),
    "Too fast": Example(
        {"lr": 100},
        "The rate is now 100. Watch the loss fall, leap up and fall again, without ever settling.",
    ),
    "Separable": Example(
        {"noise": 0.2, "separation": 3, "start": "zeros"},
        "The clouds now stand apart, and the weights start at 0. Watch the plane steepen after the line stops.",
    ),
    "Small batches": Example(
        {"n": 200, "informative": 1, "start": "zeros", "batch": 10, "lr": 0.01, "epochs": 10},
        "Each step now looks at 10 points, for 10 epochs. The line is right long before the loss is low.",
    ),
}
