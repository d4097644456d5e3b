"""Time the Python API, and print a Markdown table: python -m benchmarks.core"""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from statistics import median
from timeit import timeit

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from statsmodels.discrete.discrete_model import Logit
from threadpoolctl import threadpool_limits

from benchmarks.advice import tuned
from playground import Dataset, best_fit, generate, train
from playground.analysis.curves import curve_gain
from playground.analysis.diagnosis import diagnose
from playground.arrays import Floats
from playground.data.dataset import dataset
from playground.export.script import script
from playground.learning.features import with_ones
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.training import Recipe, Training

RATE, EPOCHS = 0.5, 300


def milliseconds(job: Callable[[], object]) -> float:
    """The median of up to 25 calls, or of as many as fit in half a second."""
    times: list[float] = []
    while len(times) < 25 and sum(times) < 0.5:
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


def network_history(data: Dataset) -> Floats:
    """A network with no hidden layer is scikit-learn's full-batch gradient descent on this model."""
    X = StandardScaler().fit_transform(data.X)
    model = MLPClassifier(
        (), solver="sgd", alpha=0, batch_size=len(X), learning_rate_init=RATE, momentum=0, shuffle=False
    )
    model.partial_fit(X, data.y, classes=[0, 1])  # makes the weights, which then start from zero as ours do
    model.coefs_[0][:], model.intercepts_[0][:] = 0, 0
    history = [np.zeros(3)]
    for _ in range(EPOCHS):
        model.partial_fit(X, data.y)
        history.append(np.append(model.intercepts_[0], model.coefs_[0]))
    return np.array(history)


def stochastic_history(data: Dataset) -> Floats:
    X = StandardScaler().fit_transform(data.X)
    model = SGDClassifier("log_loss", alpha=0, learning_rate="constant", eta0=RATE, random_state=0)
    fits = (model.partial_fit(X, data.y, classes=[0, 1]) for _ in range(EPOCHS))
    return np.array([np.append(fit.intercept_, fit.coef_) for fit in fits])


def longest_wait(data: Dataset, recipe: Recipe) -> float:
    """The most milliseconds between two chances to pause."""
    training, asked = Training(data.X, data.y, recipe), [time.perf_counter()]

    def should_pause() -> bool:
        asked.append(time.perf_counter())
        return asked[-1] - asked[0] > 0.5

    asked[0] = time.perf_counter()
    training.advance(should_pause)
    return 1000 * max(later - sooner for sooner, later in pairwise(asked))


def large_table(rows: int) -> Dataset:
    rng = np.random.default_rng(0)
    X = rng.normal([40, 5000], [12, 900], (rows, 2))
    z = (X - [40, 5000]) @ [0.1, -0.002]
    return dataset(X, (z + rng.logistic(size=rows) > 0).astype(np.int64))


def timings(data: Dataset) -> Iterator[tuple[str, float]]:
    X, y = data.X, data.y
    for name in OPTIMIZERS:
        yield f"`train`, {name}, 300 epochs", milliseconds(partial(train, X, y, optimizer=name))
    yield "`train`, degree 6, 300 epochs", milliseconds(partial(train, X, y, degree=6))
    for size in (10, 1):
        yield f"`train`, batch {size}, 1 epoch", milliseconds(partial(train, X, y, epochs=1, batch_size=size))
    for degree in (1, 6):
        yield f"`best_fit`, degree {degree}", milliseconds(partial(best_fit, X, y, degree=degree))
    fit = best_fit(X, y)
    yield "`curve_gain`", milliseconds(partial(curve_gain, X, y, fit))
    yield "`diagnose`, 300 epochs", milliseconds(partial(diagnose, train(X, y), fit, 0))
    yield "`tune`", milliseconds(partial(tuned, data))
    yield "`script`", milliseconds(partial(script, data, Recipe(), np.zeros(3)))
    yield "Longest wait to pause, batch 1", longest_wait(data, Recipe(batch_size=1))
    yield "Longest wait to pause, full batch", longest_wait(data, Recipe())
    yield "Longest wait to pause, newton", longest_wait(data, Recipe(optimizer="newton"))


def against_statsmodels(rows: int, columns: int) -> str:
    """Processor time, taken in turns. statsmodels' model is built beforehand, and only its `fit` is timed."""
    rng = np.random.default_rng(0)
    standard = rng.normal(size=(rows, columns))
    y = (standard @ rng.normal(size=columns) * 2 / columns**0.5 + rng.logistic(size=rows) > 0).astype(
        np.int64
    )
    X = 5 + standard * rng.uniform(1, 9, columns)
    model = Logit(y, with_ones(X))
    jobs = (lambda: best_fit(X, y).standard_errors, lambda: model.fit(disp=0).bse)
    np.testing.assert_allclose(jobs[0](), jobs[1](), rtol=1e-5)
    times = [
        [timeit(job, timer=time.process_time, number=1) for job in jobs] for _ in range(5 + 100_000 // rows)
    ]
    ours, theirs = 1000 * np.median(times, axis=0)
    return f"| {rows:,} × {columns} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f}× | 2× |"


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    tables = [*(generate(n, seed=11) for n in (20, 300, 5000)), large_table(250_000)]
    columns = [dict(timings(data)) for data in tables]
    print("| Milliseconds |", " | ".join(f"{len(data.y):,} rows" for data in tables), "|")
    print("|---|" + "---:|" * len(tables))
    for job in columns[0]:
        print(f"| {job} |", " | ".join(f"{column[job]:,.1f}" for column in columns), "|")

    data = tables[1]
    np.testing.assert_allclose(network_history(data), train(data.X, data.y, RATE, EPOCHS).trained, atol=1e-9)
    print("\n| 300 rows, 300 epochs | `train`, ms | scikit-learn an epoch at a time, ms | Ratio | Target |")
    print("|---|---:|---:|---:|---:|")
    for name, size, baseline, target in (
        ("Full batch (`MLPClassifier`, same weights)", None, network_history, "10×"),
        ("Batch 1 (`SGDClassifier`)", 1, stochastic_history, "none"),
    ):
        ours = milliseconds(partial(train, data.X, data.y, RATE, EPOCHS, size))
        theirs = milliseconds(partial(baseline, data))
        print(f"| {name} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f}× | {target} |")

    print(
        "\n| Rows × features | `best_fit` with standard errors, ms | statsmodels' `Logit.fit`, ms | Ratio | Target |"
    )
    print("|---|---:|---:|---:|---:|")
    print(against_statsmodels(400, 5), against_statsmodels(100_000, 30), sep="\n")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
