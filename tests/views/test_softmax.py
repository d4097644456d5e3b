"""More than two classes on the page. Expected values come from SciPy and scikit-learn."""

import csv
import io
import re
import warnings

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss, precision_recall_fscore_support
from statsmodels.api import MNLogit

from playground import generate, show, train
from playground.data.dataset import dataset
from playground.engine.engine import Engine
from playground.engine.messages import Place
from playground.errors import InputError
from playground.learning.optimizers import OPTIMIZERS
from playground.scene.wire import Packer
from playground.settings.settings import TABS
from tests.scenes import controls, download, file, finished, markup, report, use, views, words

EPOCH = 7


def table_of(classes, rows=90, seed=0):
    """A CSV with three numbers, a category of three levels and a label."""
    random, y = np.random.default_rng(seed), np.arange(rows) % classes
    X = random.normal(size=(rows, 3)) + np.column_stack([np.cos(y), np.sin(y), 0 * y]) * 2
    lines = (
        f"{a:.2f},{b:.2f},{c:.2f},{random.choice(['red', 'tan', 'jet'])},kind {'ABCDEFGH'[label]}"
        for (a, b, c), label in zip(X, y, strict=True)
    )
    return "\n".join(["a,b,c,coat,label", *lines])


def uploaded(text):
    engine = Engine("lr=0.5&start=tilted&epochs=5&optimizer=gd")  # given, so that no time goes on tuning them
    engine.act("upload", file=file(text))
    return engine


def cells(view, epoch=EPOCH):
    """Each row of a view's tables, as the words of its cells."""
    lines = re.findall(r"<tr>(.*?)</tr>", markup(view.body, epoch))
    return [
        [re.sub(r"<[^>]*>", "", cell) for cell in re.findall(r"<t[hd].*?>(.*?)</t[hd]>", line)]
        for line in lines
    ]


def scores_at(study, X, epoch=EPOCH):
    W = study.run.weights[epoch]
    return W[0] + X @ W[1:]


def test_the_first_screen_gains_nothing_and_the_slider_gives_the_best_fit_of_scikit_learn():
    engine = finished()
    group = views(engine.scene())["more-data-settings"]
    assert group.folded
    assert "Classes" in [each.label for each in group.controls]
    use(engine, "Classes", "4")
    engine.tick()
    study = Engine(engine.scene().link).study()
    X, y = study.data.training_rows
    reference = LogisticRegression(C=1e12, tol=1e-10, max_iter=2000).fit(X, y)
    assert study.fit.weights == pytest.approx(np.vstack([reference.intercept_, reference.coef_.T]), abs=1e-4)
    assert controls(engine.scene())["Two clusters per class"].note == "For two classes only."
    use(engine, "Data", "Moons")
    assert engine.data.classes == 2


@pytest.mark.parametrize("optimizer", ["gd", "adam"])
def test_one_point_goes_from_scores_to_pulls(optimizer):
    engine = finished(f"class_count=3&tab=point&point=1&test=0&epochs=9&optimizer={optimizer}")
    study, view = engine.study(), views(engine.scene())["point"]
    X, label = study.data.X, study.data.y[0]
    z = scores_at(study, X[0])
    miss, u = np.eye(3)[label] - softmax(z), (X[0] - X.mean(axis=0)) / X.std(axis=0)
    lines = cells(view)[1:]
    assert float(lines.pop(3)[1 + label]) == pytest.approx(-np.log(softmax(z)[label]), abs=1e-4)
    shown = np.array([[float(cell) for cell in line[1:4]] for line in lines])
    assert shown == pytest.approx(
        np.array([z, np.exp(z), softmax(z), miss, miss, *np.outer(u, miss)]), 1e-3, 1e-4
    )


def test_one_step_lists_the_weights_class_by_class():
    engine = finished("class_count=3&tab=step&standardize=0&digits=1&epochs=9")
    study, (_, *lines) = engine.study(), cells(views(engine.scene())["step"])
    X, y = study.data.training_rows
    slope = np.c_[np.ones(len(y)), X].T @ (softmax(scores_at(study, X), axis=1) - np.eye(3)[y]) / len(y)
    assert lines[5][0] == "w₂ of Class 1 (on x₂)"
    assert [float(line[2]) for line in lines] == pytest.approx(slope.T.ravel(), rel=1e-6)
    assert [float(line[-1]) for line in lines] == pytest.approx(
        study.run.weights[EPOCH + 1].T.ravel(), rel=1e-6
    )


@pytest.mark.parametrize("split", ["train", "test"])
def test_scores_are_scikit_learns_and_no_threshold_moves_them(split):
    engine = finished(f"class_count=4&tab=scores&epochs=9&start=zeros&threshold=0.9&split={split}")
    study, shown = engine.study(), views(engine.scene())
    X, y = study.data.test_rows if split == "test" else study.data.training_rows
    calls = scores_at(study, X).argmax(axis=1)
    assert [list(map(int, line[1:])) for line in cells(shown["scores"])[1:]] == confusion_matrix(
        y, calls
    ).tolist()
    ratios = [[f"{each:.1%}" for each in ratio] for ratio in precision_recall_fscore_support(y, calls)[:3]]
    assert [line[1:] for line in cells(shown["roc"])[1:]] == ratios
    assert f"{np.mean(calls == y):.1%}" in words(shown["figures"].body, EPOCH)
    assert "Threshold" not in controls(engine.scene())
    assert "No threshold" in words(shown["boundary"].legend)


@pytest.mark.parametrize("more", ["", "&up=4", "&l1=0.01"])
def test_a_click_in_the_landscape_starts_just_there_with_the_loss_that_is_drawn(more):
    engine = finished(f"class_count=3&tab=landscape&epochs=9&l2=0.01{more}")
    contours = views(engine.scene())["landscape"].layers[0].traces[0]
    losses = []
    for at in (3, 20, 37):
        clicked = finished(engine.scene().link)
        clicked.act("start-at", place=Place(contours["x"][at], contours["y"][at]))
        start = next(
            each for each in views(clicked.scene())["landscape"].layers[0].traces if each["name"] == "Start"
        )
        assert (*start["x"], *start["y"]) == pytest.approx((contours["x"][at], contours["y"][at]))
        losses.append((clicked.study().run.objective[0], contours["z"][at, at] ** 2))
    assert np.corrcoef(np.transpose(losses))[0, 1] == pytest.approx(1, abs=1e-9)


def test_weights_set_by_hand_stay_where_they_are_put_and_keep_their_scores_at_another_degree():
    engine = finished("class_count=3&epochs=2")
    use(engine, "Start", "Set by hand")
    use(engine, "Start w₁ of Class 2", "1.5")
    assert controls(engine.scene())["Start w₁ of Class 2"].value == "1.50"
    loss = engine.study().run.loss[0]
    for change in ({"degree": 3}, {"standardize": False}):
        engine.change(**change)
        assert Engine(engine.scene().link).study().run.loss[0] == pytest.approx(loss)
    use(engine, "Classes", "2")
    assert not engine.settings.weights


def test_coefficients_are_those_of_statsmodels_against_the_class_that_is_chosen():
    engine = finished("class_count=3&tab=coefficients&epochs=2")
    use(engine, "Against", "Class 1")
    X, y = engine.data.training_rows
    reference = MNLogit(np.array([1, 0, 2])[y], np.c_[np.ones(len(y)), X]).fit(disp=0)
    lines = list(csv.DictReader(io.StringIO(download(engine, "coefficients.csv").decode("utf-8-sig"))))
    assert [(line["class"], line["against"]) for line in lines[::3]] == [
        ("Class 0", "Class 1"),
        ("Class 2", "Class 1"),
    ]
    for name, wanted in (("estimate", reference.params), ("standard_error", reference.bse)):
        assert [float(line[name]) for line in lines] == pytest.approx(wanted.T.ravel(), rel=1e-5)


def test_the_case_has_a_probability_for_each_class():
    engine = finished("class_count=3&case=1,-0.5&epochs=9")
    said = words(views(engine.scene())["boundary"].legend, EPOCH)
    p = softmax(scores_at(engine.study(), np.array([1, -0.5])))
    assert " ".join(f"Class {at}{each:.3f}" for at, each in enumerate(p)) in said


def test_the_sheet_of_a_case_ends_on_its_softmax_probability():
    engine = finished("source=iris&classes=0,1,2&case=4.8,1.7&epochs=9")
    run = engine.study().run
    z = np.array([1, 4.8, 1.7]) @ run.weights
    label = z[-1].argmax()
    said = words(views(engine.scene())["case"].body, EPOCH)
    assert f"Sum, z {z[EPOCH, label]:.3f}" in said.replace("−", "-")
    assert said.endswith(f"p, by softmax {softmax(z[EPOCH])[label]:.3f}")
    assert "σ" not in said


def test_links_to_iris_keep_two_classes_and_a_switch_gives_all_three():
    assert Engine("v=2&source=iris").data.class_names == ("the rest", "virginica")
    engine = Engine("source=iris&classes=1,0")
    assert engine.data.class_names == ("setosa", "versicolor")
    use(engine, "All 3 classes", "1")
    engine.tick()
    assert Engine(engine.scene().link).data.class_names == ("setosa", "versicolor", "virginica")
    said = words(views(engine.scene())["verdict"].body, engine.scene().total)
    assert "in part" in said
    use(engine, "All 3 classes", "0")
    assert engine.data.classes == 2


def test_a_file_keeps_up_to_six_classes_and_one_against_the_rest_stays_a_choice():
    engine = uploaded(table_of(6))
    again = Engine()
    again.act("open", file=file(download(engine, "experiment.json")))
    assert again.data.class_names == engine.data.class_names == tuple(f"kind {each}" for each in "ABCDEF")
    use(engine, "All 6 classes", "0")
    use(engine, "Positive class, y = 1", "kind C")
    assert engine.data.class_names == ("not kind C", "kind C")


def test_seven_classes_are_one_against_the_rest():
    engine = uploaded(table_of(7))
    assert controls(engine.scene())["All 7 classes"].disabled
    assert "6 is the limit" in words(views(engine.act("every-class", "1"))["file"].body)
    assert engine.data.classes == 2


def test_a_row_of_sums_is_no_third_class():
    engine = uploaded("\n".join(["x,y", *(f"{at * 1.5},{at % 2}" for at in range(60)), "3,30"]))
    assert engine.data.classes == 2
    engine.act("every-class", "1")
    assert engine.data.classes == 2


def test_a_third_class_comes_and_goes_with_its_points():
    engine = finished("n=20")
    use(engine, "Place points")
    use(engine, "Click to", "Add class 2")
    engine.act("edit", place=Place(1, 1))
    assert engine.study().run.weights.shape[1:] == (3, 3)
    use(engine, "Undo")
    assert engine.study().run.weights.shape[1:] == (3,)
    engine.act("typed-points", "0 0 0\n1 0 1\n0 1 2")
    assert engine.data.y.tolist() == [0, 1, 2]
    engine.act("typed-points", "0 0 0\n1 0 1\n0 1 3")
    assert "0, 1 or 2" in engine.state.notices[0]


def test_the_tables_have_a_column_a_class():
    engine = finished("class_count=3&epochs=9&optimizer=adam")
    report(engine, epoch=EPOCH)
    lines, history = (
        list(csv.DictReader(io.StringIO(download(engine, name).decode("utf-8-sig"))))
        for name in ("predictions.csv", "history.csv")
    )
    z, p = (np.array([[float(line[f"{name}_{at}"]) for at in range(3)] for line in lines]) for name in "zp")
    W = np.array([[float(history[EPOCH][f"w{term}_{at}"]) for at in range(3)] for term in range(3)])
    assert z == pytest.approx(W[0] + engine.data.X @ W[1:])
    assert [int(line["predicted"]) for line in lines] == z.argmax(axis=1).tolist()
    trained = ~engine.data.test
    assert float(history[EPOCH]["loss"]) == pytest.approx(log_loss(engine.data.y[trained], p[trained]))


def test_show_plays_three_classes_and_refuses_seven(caplog):
    data = generate(60, classes=3)
    assert show(data, train(*data.training_rows, epochs=3)).html
    assert not caplog.records
    seven = dataset(data.X, np.arange(60) % 7)
    with pytest.raises(InputError, match="up to 6 classes"):
        show(seven, train(seven.X, seven.y, epochs=3))


@settings(max_examples=50, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    classes=st.integers(3, 6),
    features=st.sampled_from([(0,), (0, 1), (3,), (0, 3), (0, 1, 2, 3)]),
    narrow=st.booleans(),
    cased=st.booleans(),
    changes=st.fixed_dictionaries(
        {
            "tab": st.sampled_from(list(TABS)),
            "optimizer": st.sampled_from(list(OPTIMIZERS)),
            "l1": st.sampled_from([0, 0.02, 10]),
            "l2": st.sampled_from([0, 0.1, 100]),
            "lr": st.sampled_from([0.3, 100]),
            "degree": st.integers(1, 2),
            "epochs": st.sampled_from([1, 40]),
            "test": st.sampled_from([0, 0.3]),
            "point": st.integers(0, 9),
            "start": st.sampled_from(["tilted", "zeros", "random", "hand"]),
            "drawn": st.sampled_from([(), (0,), (3, 0)]),
            **dict.fromkeys(("sigmoid", "rows", "uncertainty", "standardize"), st.booleans()),
        }
    ),
)
def test_any_classes_features_tab_optimizer_and_penalty_give_a_scene_with_the_right_loss(
    classes, features, narrow, cased, changes
):
    engine = uploaded(table_of(classes, rows=48))
    for at in [*(each for each in features if each > 1), *(each for each in (0, 1) if each not in features)]:
        engine.act("feature", str(at))
    engine.act("pin")
    engine.change(**changes)
    report(engine, narrow=narrow)
    if cased:
        engine.act("add-case")
    with warnings.catch_warnings(action="error"):
        engine.tick()
        scene = engine.scene()
        Packer().pack(scene)
    assert not [name for name in views(scene) if name.endswith("-failed")]
    assert not engine.state.notices
    study = engine.study()
    assert (study.data.classes, len(study.data.features)) == (classes, len(features))
    X, y = study.data.training_rows
    z = study.basis(X) @ study.run.weights[-1]
    loss = np.mean(np.logaddexp.reduce(z, axis=1) - z[range(len(y)), y])
    assert study.run.loss[-1] == pytest.approx(loss, rel=1e-6, abs=1e-9)
