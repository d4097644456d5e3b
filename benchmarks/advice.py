"""Press the verdict's button on random settings, and count how often it does what it should.

python -m benchmarks.advice [RUNS] [FIRST_SEED]
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from playground.analysis.advice import Advice, AdviceSearch
from playground.analysis.curves import curve_gain
from playground.analysis.diagnosis import Verdict, diagnose
from playground.analysis.problem import Problem, training_on
from playground.analysis.symptoms import TOLERANCE
from playground.analysis.tuning import tune
from playground.arrays import Floats
from playground.data.bundled import BUNDLED, column_names, load_bundled
from playground.data.dataset import Dataset
from playground.data.generated import SHAPES, generate
from playground.learning.features import FeatureMap
from playground.learning.models import model_for
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.optimum import best_fit
from playground.learning.starts import STARTS
from playground.learning.training import Recipe, Run

PRESSES = 3


class Case(NamedTuple):
    data: Dataset
    recipe: Recipe
    start: str = "tilted"

    def start_for(self, recipe: Recipe, name: str = "") -> Floats:
        X, y = self.data.training_rows
        features = FeatureMap.learn(X, recipe.standardize, recipe.degree, self.data.indicators)
        line = STARTS[name or self.start](X, y, recipe.seed, self.data.classes)
        return line if recipe.degree == 1 else model_for(self.data.classes).convert(features.from_line, line)


class Outcome(NamedTuple):
    problem: Problem
    run: Run
    verdict: Verdict

    @property
    def settled(self) -> bool:
        """At the optimum, or told truly that there is none."""
        if self.verdict in (Verdict.SEPARABLE, Verdict.PERCEPTRON_STOPPED):
            return self.problem.fit.weights is None
        near = self.run.objective[-1] - self.problem.fit.objective < TOLERANCE
        return bool(near) and self.verdict in (Verdict.CONVERGED, Verdict.SETTLING, Verdict.OVERFITTING)


class Press(NamedTuple):
    before: Outcome
    advice: Advice
    after: Outcome


def random_case(seed: int) -> Case:
    rng = np.random.default_rng([seed, 9])
    source = str(rng.choice([*SHAPES, *BUNDLED]))
    if source in BUNDLED:
        columns = rng.choice(len(column_names(source)), 2, replace=False)
        data = load_bundled(source, tuple(columns.tolist())).hold_out(0.2)
    else:
        points, flip = int(rng.choice([30, 100, 300, 300, 1000])), float(rng.choice([0, 0, 0.1]))
        data = generate(points, rng.uniform(0, 2), flip, seed, shape=source, separation=rng.uniform(0.5, 3))
    recipe = Recipe(
        learning_rate=float(f"{10 ** rng.uniform(-3, 2):.2g}"),
        epochs=int(rng.choice([10, 100, 300, 300, 300, 1000])),
        batch_size=int(rng.choice([0, 0, 0, 0, 20, 100])) or None,
        standardize=bool(rng.random() < 0.75),
        l2=float(rng.choice([0, 0, 0, 0, 0.001, 0.1])),
        degree=int(rng.choice([1, 1, 1, 1, 2, 3, 6])),
        optimizer=str(rng.choice(list(OPTIMIZERS))),
        seed=seed,
    )
    return Case(data, recipe, str(rng.choice(["tilted", *STARTS])))


def outcome(case: Case) -> Outcome:
    training = training_on(case.data, case.recipe, case.start_for(case.recipe))
    training.advance()
    recipe = training.recipe
    problem = Problem.of(case.data, recipe)
    verdicts = diagnose(training.run, problem.fit, problem.curve_gain).verdicts
    return Outcome(problem, training.run, Verdict(verdicts[-1]))


def presses(case: Case, now: Outcome) -> Iterator[Press]:
    """Follow the advice for as long as there is any, up to PRESSES times."""
    for _ in range(PRESSES):
        trials = AdviceSearch(now.problem, now.run, case.start_for)
        trials.advance()
        if trials.advice is None:
            return
        case = case._replace(recipe=replace(case.recipe, **trials.advice.changes))
        before, now = now, outcome(case)
        yield Press(before, trials.advice, now)


def tuned(data: Dataset) -> Case:
    case = Case(data, Recipe())
    changes = tune(
        data, case.recipe, case.start, {"learning_rate", "start", "epochs", "optimizer"}, case.start_for
    )
    start = changes.pop("start", case.start)
    return Case(data, replace(case.recipe, **changes), start)


def false_curves(rows: int, runs: int) -> list[bool]:
    """Whether a curve is said to fit better, for each of some data sets drawn from a linear model."""
    said = []
    for seed in range(runs):
        rng = np.random.default_rng([seed, rows])
        X = rng.normal(size=(rows, 2))
        y = (X @ rng.normal(0, 2, 2) + rng.logistic(size=rows) > 0).astype(np.int64)
        said.append(curve_gain(X, y, best_fit(X, y)) > 0)
    return said


def share(name: str, hits: list[bool]) -> None:
    print(f"| {name} | {sum(hits)} of {len(hits)} | {sum(hits) / max(len(hits), 1):.1%} |")


def sweep_advice(seeds: range) -> None:
    lowered, finite, settled, test_changes = [], [], [], []
    kinds: Counter[str] = Counter()
    for seed in seeds:
        case = random_case(seed)
        first = outcome(case)
        pressed = list(presses(case, first))
        if first.verdict not in (Verdict.CONVERGED, Verdict.SETTLING, Verdict.PERCEPTRON_STOPPED):
            settled.append(any(each.settled for each in (first, *(press.after for press in pressed))))
        for before, advice, after in pressed:
            kinds[" + ".join(advice.changes)] += 1
            if before.verdict == Verdict.SEPARABLE:
                finite.append(after.problem.fit.weights is not None)
            elif before.verdict != Verdict.OVERFITTING:
                lowered.append(after.run.loss[-1] < before.run.loss[-1])
            elif before.run.test_loss is not None and after.run.test_loss is not None:
                test_changes.append(after.run.test_loss[-1] - before.run.test_loss[-1])
    share("Presses that lower the training loss", lowered)
    share("Presses against separation that give a finite optimum", finite)
    changed = f"mean change {np.mean(test_changes):+.3g}, median {np.median(test_changes):+.3g}"
    share(
        f"Presses against overfitting that lower the test loss ({changed})",
        [each < 0 for each in test_changes],
    )
    share(f"Complaints settled within {PRESSES} presses", settled)
    for kind, count in kinds.most_common(8):
        print(f"| Presses that change {kind} | {count} | {count / kinds.total():.1%} |")


def sweep_tuning() -> None:
    pairs = [(name, pair) for name in BUNDLED for pair in combinations(range(len(column_names(name))), 2)]
    began = time.process_time()
    cases = [tuned(load_bundled(name, pair).hold_out(0.2)) for name, pair in pairs]
    each = (time.process_time() - began) / len(cases)
    ends = [outcome(case) for case in cases]
    arrived = [end.settled or end.verdict == Verdict.CURVE_FITS_BETTER for end in ends]
    share(f"Bundled column pairs that arrive once tuned, in {1000 * each:.0f} ms each", arrived)
    share(
        "Those that needed another optimizer", [case.recipe.optimizer != Recipe.optimizer for case in cases]
    )


def main(runs: int = 500, first_seed: int = 0) -> None:
    print("| | Count | Share |\n|---|---:|---:|")
    sweep_advice(range(first_seed, first_seed + runs))
    sweep_tuning()
    for rows in (12, 24, 40, 80, 240):
        share(f"“A curve fits better” on {rows} rows from a linear model", false_curves(rows, runs))


if __name__ == "__main__":
    with threadpool_limits(1):
        main(*map(int, sys.argv[1:]))
