import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

from playground import generate
from playground.export.tables import as_text, history_csv, predictions_csv


def read(content):
    return pd.read_csv(io.BytesIO(content))


def test_predictions_follow_the_history_the_epoch_and_the_threshold(trained):
    study = trained(threshold=0.3, l2=0.1, standardize=False).study()
    rows, then = read(predictions_csv(study, 4)), read(history_csv(study)).set_index("epoch").loc[4]
    assert rows[["x₁", "x₂"]].to_numpy() == pytest.approx(study.data.X, rel=1e-12)
    p = 1 / (1 + np.exp(-then.w0 - then.w1 * rows["x₁"] - then.w2 * rows["x₂"]))
    assert rows.p.tolist() == pytest.approx(p.tolist())
    assert rows.predicted.tolist() == (p >= 0.3).tolist()
    for split, loss in (("train", then.loss), ("test", then.test_loss)):
        assert log_loss(rows.y[rows.split == split], p[rows.split == split]) == pytest.approx(loss)
    assert then.penalised_loss == pytest.approx(then.loss + 0.05 * (then.w1**2 + then.w2**2))


def test_an_epoch_past_a_diverged_run_gives_its_last(trained):
    study = trained(lr=100, l2=100, epochs=100).study()
    assert set(read(predictions_csv(study, 100)).epoch) == {study.run.last} != {100}


def test_a_feature_named_like_a_result_keeps_its_own_column(trained):
    data = replace(generate(n=20), feature_names=("y", "row"))
    rows = read(predictions_csv(trained(data).study(), 0))
    assert rows[["y (feature)", "row (feature)"]].to_numpy() == pytest.approx(data.X)
    assert np.array_equal(rows.y, data.y)


def test_no_cell_is_a_formula_where_the_list_separator_is_a_semicolon(trained):
    data = replace(generate(n=20), class_names=("x;=1+1;", 'y;"@A1'), feature_names=("a\n=1", "b; -A1"))
    text = predictions_csv(trained(data).study(), 0).decode("utf-8-sig")
    cells = [cell.strip(' "') for line in text.splitlines() for cell in line.split(";")]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_names_cannot_become_formulas_or_split_a_row(trained):
    names, classes = ("=1+1", 'a";b,\nc'), ("@SUM(A1)", "-2+3")
    data = replace(generate(n=20), feature_names=names, class_names=classes)
    rows = read(predictions_csv(trained(data).study(), 0))
    assert list(rows)[1:3] == ["'=1+1", names[1]]
    assert set(rows["class"]) == {"'" + name for name in classes}


@pytest.mark.parametrize(
    ("text", "guarded"), [(" =A1", True), ("\tx", True), ("+A1", True), ("-1", False), ("a=b", False)]
)
def test_only_what_a_spreadsheet_would_run_is_guarded(text, guarded):
    assert as_text(text) == "'" * guarded + text
