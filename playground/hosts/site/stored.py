"""What the browser cannot make for want of scikit-learn and Plotly's package. Each is a file, fetched when wanted."""

import gzip
import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from types import SimpleNamespace
from typing import Any

import numpy as np

from playground import assets
from playground.data import bundled, generated
from playground.data.generated import MAX_CLOUDS, Pool, make_pool

PLOTLY = "plotly.js"
SEEDED = "classification"  # the one shape that scikit-learn draws afresh for each seed
FIXED = ("moons", "circles")  # it gives these the same pool whatever the seed; other shapes need only NumPy
# Informative features, clusters a class, and classes: all that `generate` accepts.
VARIANTS = [(1, 1, 2), (2, 2, 2), *((2, 1, classes) for classes in range(2, MAX_CLOUDS + 1))]


def _pool_file(shape: str, *arguments: int) -> str:
    return f"data/{'-'.join(map(str, (shape, *arguments))) if shape == SEEDED else shape}.bin"


def _pack(*values: Any) -> bytes:
    """A site reads only what was published with it, so a pickle is safe."""
    return gzip.compress(pickle.dumps(values, 4), 1, mtime=0)


def data_files(seeds: Iterable[int]) -> Iterator[tuple[str, bytes]]:
    wanted = [(SEEDED, seed, *variant) for seed, variant in product(seeds, VARIANTS)]
    for arguments in [*wanted, *((shape, 0, 2, 1, 2) for shape in FIXED)]:
        yield _pool_file(*arguments), _pack(*make_pool(*arguments))
    for name in bundled.BUNDLED:
        table = bundled._load(name)
        names = ([str(each) for each in table[key]] for key in ("feature_names", "target_names"))
        yield f"data/{name}.bin", _pack(table.data, table.target.astype(np.int64), *names)


def stand_in(fetch: Callable[[str], bytes]) -> None:
    """From now on, this process reads those files in place of making what they hold."""

    def read(name: str) -> Any:
        return pickle.loads(gzip.decompress(fetch(name)))

    def pool(shape: str, *arguments: int) -> Pool:
        stored = shape in (SEEDED, *FIXED)
        return Pool(*read(_pool_file(shape, *arguments))) if stored else make_pool(shape, *arguments)

    def table(name: str) -> SimpleNamespace:
        keys = ("data", "target", "feature_names", "target_names")
        return SimpleNamespace(**dict(zip(keys, read(f"data/{name}.bin"), strict=True)))

    vars(generated).update(make_pool=pool)
    vars(bundled).update(_load=cache(table))
    vars(assets).update(plotly_js=lambda: fetch(PLOTLY).decode())
