import ast
import inspect
import pickle
import subprocess
import sys
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import BaseEstimator

from playground import generate, train
from playground.analysis.problem import training_on
from playground.analysis.reference import penalty_argument
from playground.data.dataset import coded_dataset, dataset
from playground.data.feature import Feature
from playground.data.generated import SHAPES
from playground.export.script import script
from playground.learning import model
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.training import Recipe

DEFAULT = generate(seed=4)
HOURS = dataset(np.array([[1], [2], [2], [4], [5], [7]]), np.array([0, 0, 1, 0, 1, 1]), ("Hours",))
NAMES = [
    '"""\nraise SystemExit(3)\n# %%\n',
    "<b>{rows}</b> \\ $x$ %{y}",
    "');adam(\r#\u2028\0",
    "<a href=x>&lt;",
]
THREE, WIDE = generate(90, 2, classes=3), generate(90, 2, useless=3)
CODED = coded_dataset(
    [Feature("x"), Feature(NAMES[0], (NAMES[2], NAMES[1], "c"), reference=1)],
    np.column_stack([WIDE.X[:, 0], np.arange(90) % 3]), WIDE.y, WIDE.ids, ("no", "yes"), "y", (),
)  # fmt: skip
CHAOTIC = Recipe(learning_rate=100)
CASES = {
    **{name: (DEFAULT, Recipe(optimizer=name, l2=0.01)) for name in OPTIMIZERS},
    **{f"{name} in batches": (DEFAULT, Recipe(100, 30, 7, optimizer=name, seed=5)) for name in OPTIMIZERS},
    **{shape: (generate(shape=shape), replace(CHAOTIC, degree=6)) for shape in SHAPES},
    **{f"{name} with L1": (WIDE, Recipe(0.1, 20, optimizer=name, l1=0.03, l2=0.01)) for name in OPTIMIZERS},
    **{f"{name}, softmax": (THREE, Recipe(0.1, 20, optimizer=name, l2=0.01)) for name in OPTIMIZERS},
    "softmax with L1": (generate(90, 2, classes=4, useless=1), Recipe(1, 20, optimizer="newton", l1=0.03)),
    "softmax, curved": (THREE, Recipe(0.1, 9, 20, degree=2)),
    "categories": (CODED, Recipe(degree=2)),
    "chaotic": (DEFAULT, CHAOTIC),
    "unscaled": (DEFAULT, replace(CHAOTIC, standardize=False)),
    "batch 1": (DEFAULT, Recipe(100, 10, 1)),
    "diverging": (DEFAULT, Recipe(100, 30, 1, l2=1)),
    "no epochs": (DEFAULT, Recipe(np.float64(0.5), np.int64(0))),
    "many rows": (generate(5000), CHAOTIC),
    "by column": (replace(DEFAULT, X=np.asfortranarray(DEFAULT.X * 1e5 + 1e9)), CHAOTIC),
    "one feature": (HOURS, CHAOTIC),
    "one feature, curved": (HOURS, Recipe(degree=3, standardize=False)),
    "one class": (replace(HOURS, y=np.ones(6, dtype=int)), Recipe()),
    "constant column": (replace(DEFAULT, X=DEFAULT.X * [1, 0] + 0.1), CHAOTIC),
    "names": (replace(DEFAULT, feature_names=tuple(NAMES[:2]), class_names=tuple(NAMES[2:])), Recipe()),
}

# One process runs them all, since importing scikit-learn takes longer than any of them.
RUNNER = """
import pathlib, pickle, runpy, sys, warnings
import plotly.graph_objects as go
sys.modules["playground"] = None
go.Figure.show = lambda figure: None
warnings.simplefilter("error", RuntimeWarning)
warnings.simplefilter("error", FutureWarning)
results = {}
for path in pathlib.Path().glob("*.py"):
    left = runpy.run_path(path)
    results[path.stem] = {name: left.get(name) for name in ("weights", "loss", "best", "feature_names")}
    results[path.stem]["figure"] = left["figure"].to_dict()
pathlib.Path("results").write_bytes(pickle.dumps(results))
"""


def start_for(data, recipe):
    return np.random.default_rng(0).normal(size=training_on(data, recipe).run.weights.shape[1:])


def source_of(case):
    return script(*CASES[case], start_for(*CASES[case]))


def run_of(case):
    data, recipe = CASES[case]
    training = training_on(data, recipe, start_for(data, recipe))
    training.advance()
    return training.run


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    for case in CASES:
        (folder / f"{case}.py").write_text(source_of(case), encoding="utf-8")
    done = subprocess.run([sys.executable, "-I", "-c", RUNNER], cwd=folder, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads((folder / "results").read_bytes())


@pytest.mark.parametrize("case", CASES)
def test_the_script_repeats_the_run(results, case):
    run = run_of(case)
    assert results[case]["weights"].shape == run.weights.shape
    assert_allclose(results[case]["weights"], run.weights, rtol=1e-12, atol=1e-9)
    assert_allclose(results[case]["loss"], run.loss, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("case", ["newton", "newton with L1", "newton, softmax"])
def test_scikit_learn_is_given_the_same_problem(results, case):
    run = run_of(case)
    assert_allclose(results[case]["best"], run.model.centred(run.trained[-1]), atol=1e-5)


def test_it_prints_the_epoch_at_the_playhead(capsys):
    start = np.array([1.0, -2.0, 0.5])
    exec(script(DEFAULT, Recipe(), start, 20).split("# %% The picture")[0], {})
    short = train(*DEFAULT.training_rows, epochs=20, start=start)
    assert f"Weights at epoch 20: {short.weights[-1]}\nLoss at epoch 20: " in capsys.readouterr().out


def test_the_penalty_is_spelt_as_each_version_of_scikit_learn_wants():
    class Old(BaseEstimator):
        def __init__(self, C=1.0):
            self.C = C

    class New(BaseEstimator):
        def __init__(self, alpha=1.0):
            self.alpha = alpha

    assert [penalty_argument(Old, strength) for strength in (0, 4)] == [{"C": np.inf}, {"C": 0.25}]
    assert [penalty_argument(New, strength) for strength in (0, 4)] == [{"alpha": 0}, {"alpha": 4}]


def test_names_stay_text(results):
    figure = results["names"]["figure"]
    labels = [figure["layout"][axis]["title"]["text"] for axis in ("xaxis", "yaxis")]
    labels += [trace["name"] for trace in figure["data"][:2]]
    assert results["names"]["feature_names"] == NAMES[:2]
    assert [unescape(label) for label in labels] == NAMES
    assert not set("<>$") & set("".join(labels))
    assert len(source_of("names").splitlines()) == len(source_of("chaotic").splitlines())


def test_only_the_last_cell_needs_plotly_and_none_needs_the_playground():
    *cells, picture = source_of("moons").split("\n# %%")
    nodes = list(ast.walk(ast.parse("\n#".join(cells))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {node.names[0].name for node in nodes if isinstance(node, ast.Import)}
    assert modules == {"itertools", "numpy", "sklearn.linear_model"}
    assert "import plotly" in picture


def test_it_quotes_the_mathematics_that_the_run_needs_and_no_more():
    source = source_of("chaotic")
    assert inspect.getsource(model.gradient).split("\n", 1)[1] in source
    defined = {node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}
    assert defined & {*OPTIMIZERS, "hessian", "batches", "polynomial"} == {"gd"}


def test_what_cannot_be_written_is_refused():
    with pytest.raises(ValueError, match="start must hold 3"):
        script(DEFAULT, Recipe(), np.zeros(2))


def test_categories_are_coded_in_the_script_by_name(results):
    assert "values[:, 1] == levels[1].index('c')" in source_of("categories")
    assert results["categories"]["feature_names"] == ["x", NAMES[0]]
