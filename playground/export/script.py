"""A Python script that repeats a run, with its mathematics quoted from `playground.learning`."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable
from html import escape
from types import FunctionType

import numpy as np

from playground.analysis import reference
from playground.arrays import Floats, Ints
from playground.checks import check_number
from playground.data.dataset import Dataset
from playground.errors import InputError
from playground.learning import descent, features, model, optimizers
from playground.learning.training import Recipe, Training
from playground.scene.theme import PALETTES, SYMBOLS

HEADER = '''\
"""Logistic regression from scratch: a run saved from Logistic Playground.

It needs NumPy and scikit-learn, and Plotly for the picture. Run it whole, or a cell at a time.
"""

# %% Settings
{imports}

{settings}

# %% The training rows: each one's features, then its label
feature_names = {feature_names!r}
class_names = {class_names!r}
rows = """
{rows}
"""
table = np.array(rows.replace(";", " ").split(), dtype=float).reshape(-1, {columns})
X, y = table[:, :-1], table[:, -1].copy()

# %% The mathematics


{mathematics}


# %% Train
'''

LOOP = """\
history, memory = [W], {{}}
for epoch in range(epochs):
{steps}
    if diverged(W):
        print(f"Diverged in epoch {{epoch + 1}}.")
        break
    history.append(W)

weights = {weights}  # a row an epoch, the intercept first
weights[0] = start
loss = np.array([log_loss(design @ W, y).mean() for W in history])
shown = min(shown_epoch, len(history) - 1)
print(f"Weights at epoch {{shown}}:", weights[shown])
print(f"Loss at epoch {{shown}}:", loss[shown])
"""

COMPARISON = """
# %% The same problem, solved by scikit-learn
strength = penalty_argument(LogisticRegression, len(y) * l2)
reference = LogisticRegression(**strength, tol=1e-10, max_iter=1000).fit(design[:, 1:], y)
best = np.append(reference.intercept_, reference.coef_)
print("scikit-learn's weights:", {best})
print("scikit-learn's loss:", log_loss(design @ best, y).mean())
"""

PICTURE = """
# %% The picture
import plotly.graph_objects as go

figure = go.Figure(layout={{"xaxis_title": {x_title!r}, "yaxis_title": {y_title!r}}})
for label, name, symbol, colour in zip((0, 1), {names!r}, {symbols!r}, {colours!r}):
    marker = {{"symbol": symbol, "color": colour}}
    points = X[y == label][:2500]
    figure.add_scatter(x=points[:, 0], y={heights}, name=name, mode="markers", marker=marker)
{model}
figure.show()
"""

CURVE = """\
grid = np.linspace(X.min(axis=0), X.max(axis=0), 200)
z = {terms} @ history[shown]
figure.add_scatter(x=grid[:, 0], y=sigmoid(z), name="Probability", mode="lines")"""

BOUNDARY = """\
across, up = np.linspace(X.min(axis=0), X.max(axis=0), 200).T
grid = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
z = {terms} @ history[shown]
boundary = {{"type": "constraint", "operation": "=", "value": 0}}
figure.add_contour(x=across, y=up, z=z.reshape(200, 200), name="Boundary", contours=boundary)"""


def script(data: Dataset, recipe: Recipe, start: Floats, epoch: int | None = None) -> str:
    """Source that trains on `data.training_rows` from `start`, which is in the units of `run.weights`.

    It prints and draws `epoch`, by default the last.
    """
    epoch = recipe.epochs if epoch is None else epoch
    check_number("epoch", epoch, 0, whole=True)
    X, y = data.training_rows
    if X.shape[1] > 2:
        raise InputError(f"The script draws one or two features, not {X.shape[1]}.")
    recipe = Training(X, y, recipe, start).recipe  # checked as for a run, and without what does not apply
    cells = _training(recipe)
    if y.min() < y.max():
        cells += COMPARISON.format(best=_shown("best", recipe))
    # The only user's text is the names. They enter through repr(), and are never searched or formatted again.
    unnamed = cells + _picture(recipe, ["", ""], [""] * (X.shape[1] + 1))
    imports = ["from itertools import combinations_with_replacement\n"] if recipe.degree > 1 else []
    header = HEADER.format(
        imports="\n".join(
            [*imports, "import numpy as np", "from sklearn.linear_model import LogisticRegression"]
        ),
        settings=_settings(recipe, start, min(epoch, recipe.epochs)),
        feature_names=[str(name) for name in data.feature_names],
        class_names=[str(name) for name in data.class_names],
        rows=_rows(X, y),
        columns=X.shape[1] + 1,
        mathematics=_mathematics(unnamed),
    )
    return header + cells + _picture(recipe, data.class_names, [*data.feature_names, data.label_name])


def _settings(recipe: Recipe, start: Floats, epoch: int) -> str:
    unused = "  # not used by this optimizer" * ("learning_rate" in recipe.method.ignores)
    lines = [
        f"learning_rate = {float(recipe.learning_rate)!r}{unused}",
        f"epochs = {int(recipe.epochs)}",
        f"shown_epoch = {int(epoch)}  # the one to print and draw",
        f"l2 = {float(recipe.l2)!r}",
    ]
    if recipe.batch_size:
        lines += [f"batch_size = {int(recipe.batch_size)}", f"seed = {int(recipe.seed)}"]
    if recipe.degree > 1:
        lines.append(f"degree = {int(recipe.degree)}")
    return "\n".join([*lines, f"start = np.array({np.asarray(start, dtype=float).tolist()!r})"])


def _rows(X: Floats, y: Ints) -> str:
    """Every digit is kept, as a chaotic run would magnify any rounding. A line takes as many rows as fit."""
    columns = [map(repr, column.tolist()) for column in (*X.astype(float).T, (y == 1).astype(int))]
    rows = list(map(" ".join, zip(*columns, strict=True)))
    width = max(map(len, rows)) + 1
    across = max(1, 110 // (width + 1))
    cells = [f"{row};".rjust(width) for row in rows]
    return "\n".join(" ".join(cells[first : first + across]) for first in range(0, len(cells), across))


def _training(recipe: Recipe) -> str:
    lines = ["centre, spread = scaling(X)"] if recipe.standardize else []
    lines.append(f"design = {_terms('X', recipe)}")
    lines.append("W = from_data_units(start, centre, spread)" if _converts(recipe) else "W = start")
    if recipe.l2:
        lines.append('np.seterr(over="ignore", invalid="ignore")  # the loop stops if the weights overflow')
    step = f"W, memory = {recipe.method.step.__name__}(W, memory, {{}}, learning_rate, l2)"
    steps = "    " + step.format("design, y")
    if recipe.batch_size:
        steps = "    for X_batch, y_batch in batches(design, y, batch_size, seed, epoch):\n        "
        steps += step.format("X_batch, y_batch")
    return "\n".join([*lines, LOOP.format(steps=steps, weights=_shown("np.array(history)", recipe))])


def _converts(recipe: Recipe) -> bool:
    return recipe.standardize and recipe.degree == 1


def _shown(trained: str, recipe: Recipe) -> str:
    return f"to_data_units({trained}, centre, spread)" if _converts(recipe) else trained


def _terms(points: str, recipe: Recipe) -> str:
    scaled = f"({points} - centre) / spread" if recipe.standardize else points
    return f"polynomial({scaled}, degree)" if recipe.degree > 1 else f"with_ones({scaled})"


def _picture(recipe: Recipe, class_names: Iterable[str], columns: list[str]) -> str:
    """`columns` names the features and then the label. Plotly reads HTML, so they are escaped."""
    one_feature = len(columns) == 2
    return PICTURE.format(
        x_title=_plain(columns[0]),
        y_title=_plain(columns[1]),
        names=tuple(map(_plain, class_names)),
        symbols=SYMBOLS,
        colours=(PALETTES["light"].class0, PALETTES["light"].class1),
        heights="np.full(len(points), label)" if one_feature else "points[:, 1]",
        model=(CURVE if one_feature else BOUNDARY).format(terms=_terms("grid", recipe)),
    )


def _plain(name: str) -> str:
    # Dollar signs would start TeX, and %{…} a template.
    return escape(str(name), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def _mathematics(code: str) -> str:
    """The source of our functions that `code` calls, of those that they call, and of their constants."""
    functions: list[FunctionType] = []
    constants: dict[str, float] = {}

    def visit(source: str, known: dict[str, object]) -> None:
        for name in (node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)):
            value = known.get(name)
            if isinstance(value, float):
                constants[name] = value
            elif isinstance(value, FunctionType) and value not in functions:
                visit(_source(value), inspect.unwrap(value).__globals__)
                functions.append(value)

    modules = [model, features, optimizers, descent, reference]
    visit(code, {name: value for module in modules for name, value in vars(module).items()})
    order = [module.__name__ for module in modules]
    functions.sort(key=lambda function: order.index(function.__module__))
    assignments = "\n".join(f"{name} = {value!r}" for name, value in sorted(constants.items()))
    return "\n\n\n".join(filter(None, [assignments, *map(_source, functions)]))


def _source(function: Callable[..., object]) -> str:
    """The function as written, comments included, without the type hints, which name our own types."""
    source = inspect.getsource(function)
    (definition,) = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    for argument in definition.args.args:
        argument.annotation = None
    lines = source.splitlines()
    signature = f"def {definition.name}({ast.unparse(definition.args)}):"
    body = [re.sub(r"^( +\w+): [^=]+ = ", r"\1 = ", line) for line in lines[definition.body[0].lineno - 1 :]]
    return "\n".join([*lines[: definition.lineno - 1], signature, *body])
