"""A Python script that repeats a run, with its mathematics quoted from `playground.learning`."""

from collections.abc import Iterable
from html import escape

import numpy as np

from playground.analysis.problem import training_on
from playground.arrays import Floats, Ints
from playground.checks import check_number
from playground.data.dataset import Dataset
from playground.export.quoting import mathematics
from playground.learning.training import Recipe
from playground.scene.theme import PALETTES, SYMBOLS

HEADER = '''\
"""{title} from scratch: a run saved from Logistic Playground.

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
{coding}

# %% The mathematics


{mathematics}


# %% Train
'''

CODING = """\
values, y = table[:, :-1], table[:, -1].copy()

# %% Categories: a row holds its level's position in this list
levels = {{
{levels}
}}
# A number is one column of X. A category has a 0/1 column for each level but its reference.
X = np.column_stack([
{columns}
]).astype(float)
indicators = {indicators!r}  # the 0/1 columns, which are left out of powers and products"""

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
{centring}loss = np.array([log_loss(design @ W, y).mean() for W in history])
shown = min(shown_epoch, len(history) - 1)
print(f"Weights at epoch {{shown}}:", weights[shown])
print(f"Loss at epoch {{shown}}:", loss[shown])
"""

COMPARISON = """
# %% The same problem, solved by scikit-learn
strength = penalty_argument(LogisticRegression, len(y) * {strength})
reference = LogisticRegression(**strength, {solver}).fit(design[:, 1:], y)
best = {stacked}
print("scikit-learn's weights:", {best})
print("scikit-learn's loss:", log_loss(design @ best, y).mean())
"""

PICTURE = """
# %% The picture
import plotly.graph_objects as go

figure = go.Figure(layout={{"xaxis_title": {x_title!r}, "yaxis_title": {y_title!r}}})
for label, name, symbol, colour in zip(range({classes}), {names!r}, {symbols!r}, {colours!r}):
    marker = {{"symbol": symbol, "color": colour}}
    points = {points}[y == label][:2500]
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

REGIONS = """\
across, up = np.linspace(X.min(axis=0), X.max(axis=0), 200).T
grid = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
calls = ({terms} @ history[shown]).argmax(axis=1).reshape(200, 200)
colours = [trace.marker.color for trace in figure.data]
shading = {{"colorscale": colours, "zmin": 0, "zmax": len(colours) - 1, "opacity": 0.2, "showscale": False}}
figure.add_heatmap(x=across, y=up, z=calls, name="Calls", **shading)"""

S_CURVE = """\
z = np.linspace(min(design @ history[shown]), max(design @ history[shown]), 200)
figure.add_scatter(x=z, y=sigmoid(z), name="Probability", mode="lines")"""

LOSS_PICTURE = """
# %% The picture
import plotly.graph_objects as go

figure = go.Figure(go.Scatter(y=loss), layout={"xaxis_title": "Epoch", "yaxis_title": "Loss"})
figure.show()
"""

COLOURS = tuple(map(PALETTES["light"].of_class, range(len(SYMBOLS))))


def script(data: Dataset, recipe: Recipe, start: Floats, epoch: int | None = None) -> str:
    """Source that trains on `data.training_rows` from `start`, which is in the units of `run.weights`.

    It prints and draws `epoch`, by default the last.
    """
    epoch = recipe.epochs if epoch is None else epoch
    check_number("epoch", epoch, 0, whole=True)
    y = data.training_rows[1]
    training = training_on(data, recipe, start, test=False)
    recipe = training.recipe  # checked as for a run, and without what does not apply
    cells = _training(data, recipe)
    if len(np.unique(y)) == data.classes:
        cells += _comparison(data, recipe)
    # The only user's text is the names. They enter through repr(), and are never searched or formatted again.
    unnamed = cells + _picture(data, recipe, [""] * data.classes, [""] * (data.X.shape[1] + 1))
    quoted = mathematics(unnamed, training.objective)
    tools = [name for name in ("combinations", "combinations_with_replacement") if f"{name}(" in quoted]
    imports = [f"from itertools import {', '.join(tools)}\n"] if tools else []
    header = HEADER.format(
        title="Softmax regression" if data.classes > 2 else "Logistic regression",
        imports="\n".join(
            [
                *imports,
                "import numpy as np",
                "from sklearn.linear_model import LogisticRegression",
            ]
        ),
        settings=_settings(recipe, start, min(epoch, recipe.epochs)),
        feature_names=[str(feature.name) for feature in data.features],
        class_names=[str(name) for name in data.class_names],
        rows=_rows(data.values[~data.test], y),
        columns=len(data.features) + 1,
        coding=_coding(data),
        mathematics=quoted,
    )
    return header + cells + _picture(data, recipe, data.class_names, [*data.feature_names, data.label_name])


def _coding(data: Dataset) -> str:
    if not data.categories:
        return "X, y = table[:, :-1], table[:, -1].copy()"
    levels, columns = [], []
    for at, feature in enumerate(data.features):
        name, names = str(feature.name), [str(level) for level in feature.levels]
        if not names:
            columns.append(f"    values[:, {at}],  # {name!r}")
            continue
        levels.append(f"    {at}: {names!r},  # {name!r}, against {names[feature.reference]!r}")
        columns += [
            f"    values[:, {at}] == levels[{at}].index({names[level]!r})," for level in feature.coded_levels
        ]
    return CODING.format(levels="\n".join(levels), columns="\n".join(columns), indicators=data.indicators)


def _settings(recipe: Recipe, start: Floats, epoch: int) -> str:
    unused = "  # not used by this optimizer" * ("learning_rate" in recipe.method.ignores)
    lines = [
        f"learning_rate = {float(recipe.learning_rate)!r}{unused}",
        f"epochs = {int(recipe.epochs)}",
        f"shown_epoch = {int(epoch)}  # the one to print and draw",
        f"l2 = {float(recipe.l2)!r}",
    ]
    if recipe.l1:
        lines.append(f"l1 = {float(recipe.l1)!r}")
    if recipe.batch_size:
        lines += [f"batch_size = {int(recipe.batch_size)}", f"seed = {int(recipe.seed)}"]
    if recipe.degree > 1:
        lines.append(f"degree = {int(recipe.degree)}")
    return "\n".join([*lines, f"start = np.array({np.asarray(start, dtype=float).tolist()!r})"])


def _rows(X: Floats, y: Ints) -> str:
    """Every digit is kept, as a chaotic run would magnify any rounding. A line takes as many rows as fit."""
    columns = [map(repr, column.tolist()) for column in (*X.astype(float).T, y.astype(int))]
    rows = list(map(" ".join, zip(*columns, strict=True)))
    width = max(map(len, rows)) + 1
    across = max(1, 110 // (width + 1))
    cells = [f"{row};".rjust(width) for row in rows]
    return "\n".join(" ".join(cells[first : first + across]) for first in range(0, len(cells), across))


def _training(data: Dataset, recipe: Recipe) -> str:
    lines = ["centre, spread = scaling(X)"] if recipe.standardize else []
    lines.append(f"design = {_terms('X', data, recipe)}")
    lines += [f"W = {_converted('from_data_units', 'start', data, recipe)}", "objective = Objective()"]
    if recipe.l2:
        lines.append('np.seterr(over="ignore", invalid="ignore")  # the loop stops if the weights overflow')
    step = f"W, memory = {recipe.method.step.__name__}(W, memory, {{}}, learning_rate, objective)"
    steps = "    " + step.format("design, y")
    if recipe.batch_size:
        steps = "    for X_batch, y_batch in batches(design, y, batch_size, seed, epoch):\n        "
        steps += step.format("X_batch, y_batch")
    weights = _converted("to_data_units", "np.array(history)", data, recipe)
    centring = "weights = centred(weights)\n" * (data.classes > 2 and not recipe.l1)
    return "\n".join([*lines, LOOP.format(steps=steps, weights=weights, centring=centring)])


def _comparison(data: Dataset, recipe: Recipe) -> str:
    softmax = data.classes > 2
    l1_solver = 'l1_ratio=l1 / (l1 + l2), solver="saga", tol=1e-8, max_iter=5000, random_state=0'
    return COMPARISON.format(
        strength="(l1 + l2)" if recipe.l1 else "l2",
        solver=l1_solver if recipe.l1 else "tol=1e-10, max_iter=1000",
        stacked="np.vstack([reference.intercept_, reference.coef_.T])"
        if softmax
        else "np.append(reference.intercept_, reference.coef_)",
        best=_converted("to_data_units", "best", data, recipe),
    )


def _converted(function: str, weights: str, data: Dataset, recipe: Recipe) -> str:
    if not recipe.standardize or recipe.degree > 1:
        return weights
    turn = ".mT" * (data.classes > 2)  # the conversion wants the terms last
    return f"{function}({weights}{turn}, centre, spread){turn}"


def _terms(points: str, data: Dataset, recipe: Recipe) -> str:
    scaled = f"({points} - centre) / spread" if recipe.standardize else points
    if recipe.degree == 1:
        return f"with_ones({scaled})"
    return f"polynomial({scaled}, degree{', indicators' * bool(data.categories)})"


def _picture(data: Dataset, recipe: Recipe, class_names: Iterable[str], columns: list[str]) -> str:
    """`columns` names the features and then the label. Plotly reads HTML, so they are escaped."""
    count, points = data.X.shape[1], "X"
    if data.classes > 2:
        if count != 2 or data.classes > len(COLOURS):
            return LOSS_PICTURE
        model = REGIONS
    elif count > 2:  # each row at its own score
        model, points, columns = S_CURVE, "(design @ history[shown])[:, None]", ["Score z", columns[-1]]
    else:
        model = CURVE if count == 1 else BOUNDARY
    return PICTURE.format(
        x_title=_plain(columns[0]),
        y_title=_plain(columns[1]),
        classes=data.classes,
        names=tuple(map(_plain, class_names)),
        symbols=SYMBOLS[: data.classes],
        colours=COLOURS[: data.classes],
        points=points,
        heights="points[:, 1]" if count == 2 else "np.full(len(points), label)",
        model=model.format(terms=_terms("grid", data, recipe)),
    )


def _plain(name: str) -> str:
    # Dollar signs would start TeX, and %{…} a template.
    return escape(str(name), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")
