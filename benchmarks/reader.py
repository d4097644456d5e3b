"""Time and memory from a file's bytes to a Dataset, beside plain pandas. Run: python -m benchmarks.reader

Each measurement has a fresh process, with its imports done. Memory is the peak growth of that process.
"""

import io
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import numpy as np
import openpyxl
import pandas as pd
import psutil

from playground.data.table import TableError, read_table


def frame(rows: int, columns: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    features = pd.DataFrame(random.normal(size=(rows, columns - 1)).round(5)).add_prefix("x")
    return features.assign(label=random.choice(["no", "yes"], rows))


def as_csv(rows: int, columns: int, **style: str) -> bytes:
    return frame(rows, columns).to_csv(index=False, **style).encode()


def as_xlsx(rows: int, columns: int) -> bytes:
    data, book, file = frame(rows, columns), openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [list(data.columns), *data.itertuples(index=False)]:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def files() -> Iterator[tuple[str, int, int, bytes]]:
    for rows, columns in [(25_000, 3), (100_000, 3), (250_000, 3), (100_000, 20), (250_000, 20)]:
        yield "csv", rows, columns, as_csv(rows, columns)
    for rows in (1_000, 5_000):
        yield "csv", rows, 1_000, as_csv(rows, 1_000)
    yield "decimal commas", 100_000, 3, as_csv(100_000, 3, sep=";", decimal=",")
    for rows in (25_000, 100_000, 250_000):
        yield "xlsx", rows, 3, as_xlsx(rows, 3)
    yield "csv, refused", 300_000, 3, as_csv(300_000, 3)
    for kind, columns in [("digits", 40), ("digits, refused", 100)]:
        yield (
            kind,
            250_000,
            columns,
            b"".join(b",".join([digit] * columns) + b"\n" for digit in (b"0", b"1")) * 125_000,
        )


def ours(kind: str, content: bytes) -> None:
    with suppress(*([TableError] if "refused" in kind else [])):
        table = read_table(content, "")
        table.dataset(table.propose())


def baseline(kind: str, content: bytes) -> None:
    if kind == "xlsx":
        pd.read_excel(io.BytesIO(content), engine="calamine")
    else:
        pd.read_csv(io.BytesIO(content), **({"sep": ";", "decimal": ","} if kind == "decimal commas" else {}))


def measure(read: Callable[[str, bytes], None], kind: str, content: bytes) -> tuple[float, float]:
    """Seconds and megabytes."""
    read("csv", b"x,y\n1.5,no\n2.5,yes\n")
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.005):
            sizes.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    try:
        read(kind, content)
        return time.perf_counter() - start, (max(*sizes, process.memory_info().rss) - sizes[0]) / 2**20
    finally:
        done.set()
        watcher.join()


def main() -> None:
    print("| File | Rows × columns | Size, MB | Time, s | µs a cell | Memory, MB | pandas, s | pandas, MB |")
    print("|---|" + "---:|" * 7)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for kind, rows, columns, content in files():
            seconds, memory = pool.submit(measure, ours, kind, content).result()
            plain_seconds, plain_memory = pool.submit(measure, baseline, kind, content).result()
            print(
                f"| {kind} | {rows:,} × {columns:,} | {len(content) / 2**20:.1f} | {seconds:.2f} "
                f"| {seconds / rows / columns * 1e6:.2f} | {memory:.0f} "
                f"| {plain_seconds:.2f} | {plain_memory:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
