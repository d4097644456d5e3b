"""What the benchmarks of the page share: a table to upload, the choice of cases, and the report."""

import numpy as np
import pandas as pd


def table(rows: int, columns: int = 2) -> bytes:
    """A CSV file of about 8.4 bytes a cell, whose label follows its first two columns."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, columns)).round(5)
    label = np.where(X[:, :2] @ [1, -2] + random.logistic(size=rows) > 0, "yes", "no")
    return (
        pd.DataFrame(X, columns=list("abcdefgh"[:columns])).assign(label=label).to_csv(index=False).encode()
    )


def wanted(name: str, words: list[str]) -> bool:
    return not words or any(word.lower() in name.lower() for word in words)


def spread(waits: list[float]) -> str:
    """The median and the 95th percentile."""
    return f"{np.median(waits):.0f} / {np.quantile(waits, 0.95):.0f}" if waits else "–"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
