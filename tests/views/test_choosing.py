"""The Choose tab, and the L1 penalty on the page."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from playground.analysis.reference import penalty_argument
from playground.analysis.validation import folds
from playground.engine.engine import Engine
from playground.engine.messages import Place
from playground.scene.scene import Command
from playground.scene.study import Screen
from playground.views.stage import stage
from tests.scenes import controls, download, finished, markup, use, views, words

SMALL = "tab=choose&n=80&noise=1.6&epochs=5"


def traces(engine, view, layer=1):
    return {trace["name"]: trace for trace in views(engine.scene())[view].layers[layer].traces}


def legend(engine, view="validation"):
    return words(views(engine.scene())[view].legend)


def their_fit(X, y, l2, degree):
    model = LogisticRegression(**penalty_argument(LogisticRegression, len(y) * l2), tol=1e-10, max_iter=2000)
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), model).fit(X, y)


def their_losses(engine, l2, degree):
    """On the training points, and on each fold."""
    X, y = engine.data.training_rows
    held_out = [
        log_loss(
            y[held], their_fit(np.delete(X, held, 0), np.delete(y, held), l2, degree).predict_proba(X[held])
        )
        for held in folds(y)
    ]
    return log_loss(y, their_fit(X, y, l2, degree).predict_proba(X)), np.array(held_out)


def test_the_curves_the_band_and_the_paths_are_scikit_learns():
    engine = finished(f"{SMALL}&degree=2&l2=0.045")
    drawn, (training, held_out) = traces(engine, "validation"), their_losses(engine, 0.1, 2)
    at = drawn["Training"]["x"] == -1
    assert_allclose(drawn["Training"]["y"][at], training, atol=1e-5)
    assert_allclose(drawn["Cross-validated"]["y"][at], held_out.mean(), atol=1e-5)
    band = drawn["Spread"]["y"][drawn["Spread"]["x"] == -1]
    assert_allclose(band, held_out.mean() + np.array([-1, 1]) * held_out.std(ddof=1) / 5**0.5, atol=1e-5)
    paths = [each for name, each in traces(engine, "paths").items() if name.startswith("u")]
    weights = their_fit(*engine.data.training_rows, 0.1, 2)[-1].coef_[0]
    assert_allclose([each["y"][each["x"] == -1][0] for each in paths], weights, atol=1e-4)
    # The model in use lies between two of the values tried, and has numbers of its own.
    training, held_out = their_losses(engine, 0.045, 2)
    assert f"training {training:.3f}cross-validated {held_out.mean():.3f}" in legend(engine)


def test_across_degrees_the_folds_take_the_place_of_the_paths():
    engine = finished(f"{SMALL}&vary=degree&degree=3&l2=0.03")
    cells = re.findall(r'lp-held">([\d.]+)', markup(views(engine.scene())["paths"].body))
    assert cells == [f"{loss:.3f}" for loss in their_losses(engine, 0.03, 3)[1]]


@pytest.mark.parametrize(
    ("vary", "tick", "value"), [("l2", "0.01", 0.01), ("l1", "0.1", 0.1), ("l1", "0", 0), ("degree", "4", 4)]
)
def test_a_click_at_a_tick_adopts_that_model(vary, tick, value):
    engine = Engine(f"{SMALL}&vary={vary}&l1=0.5")
    view = views(engine.scene())["validation"]
    axis = view.layers[0].layout["xaxis"]
    x = axis["tickvals"][axis["ticktext"].index(tick)]
    engine.act(view.gesture.name, place=Place(x=x, y=0.3))
    assert getattr(engine.study().run.recipe, vary) == value
    assert list(traces(engine, "validation")["In use"]["x"]) == [x, x]


def test_the_lowest_can_be_adopted_without_a_pointer():
    engine = finished(f"{SMALL}&degree=3&l2=30")
    curve = traces(engine, "validation")["Cross-validated"]
    button = re.search(
        r'data-input="(\w+)" value="([\d.]+)"', markup(views(engine.scene())["validation"].legend)
    )
    engine.act(*button.groups())
    assert np.log10(engine.settings.l2) == pytest.approx(curve["x"][np.nanargmin(curve["y"])])
    assert "Use it" not in legend(engine)
    assert next(each.label for each in views(engine.scene())["paths"].controls) == "L2 penalty"


def test_it_fills_in_between_scenes_and_a_drag_does_none_of_the_work():
    engine, seen = Engine(SMALL), set()
    while engine.busy:
        seen.add(int(np.isfinite(traces(engine, "validation")["Cross-validated"]["y"]).sum()))
        assert "Lowest" not in legend(engine)
        calls = iter(range(40, -1, -1))
        engine.tick(interrupted=lambda calls=calls: not next(calls, 0))
    assert 0 in seen
    assert len(seen) > 5
    done = traces(engine, "validation")["Cross-validated"]["y"]

    engine.act("l2", 0.045, held=True)
    assert_allclose(traces(engine, "validation")["Cross-validated"]["y"], done)
    for noise in (1.7, 1.8):
        engine.act("noise", noise, held=True)
        assert np.isnan(traces(engine, "validation")["Training"]["y"]).all()
        faint = traces(engine, "validation", layer=0)["Cross-validated"]
        assert faint["opacity"] < 0.5
        assert_allclose(faint["y"], done)
        assert not re.search(r"\d\.\d{3}", legend(engine))
    engine.act("release")
    engine.tick()
    assert not traces(engine, "validation", layer=0)


def test_a_closed_tab_costs_nothing():
    engine = Engine(SMALL)
    engine.act("show", "guide")
    assert engine.study().comparison is None
    assert not [each for each in engine.runs.searching if hasattr(each, "varied")]


def test_where_there_is_nothing_to_choose_it_says_why():
    assert "From degree 1, a fold has no best fit" in legend(
        finished(f"{SMALL}&noise=0&separation=5&vary=degree")
    )
    engine = finished(f"{SMALL}&optimizer=perceptron&l2=1")
    assert views(engine.scene())["validation"].gesture is None
    assert "Use it" not in legend(engine)
    assert controls(engine.scene())["L2 penalty"].note == "Perceptron rule does not use it."


def test_a_saved_page_has_the_curves_and_nothing_to_press():
    engine = finished(f"{SMALL}&l2=30")
    study = engine.study()
    study.screen = Screen(live=False)
    saved = views(stage(study, engine.layout, Command(1, 0, False)))["validation"]
    assert "Lowest" in words(saved.legend)
    assert "<button" not in markup(saved.legend)


def test_l1_is_in_links_pins_legends_and_the_history():
    engine = finished("l1=0.02&l2=0.5&epochs=5")
    use(engine, "Pin this run")
    use(engine, "L2 penalty", 0)
    again = finished(engine.scene().link)
    study = again.study()
    assert [(run.recipe.l1, run.recipe.l2) for run in (study.run, *study.pinned)] == [(0.02, 0), (0.02, 0.5)]
    start = study.run.loss[0] + 0.02 * np.abs(study.run.trained[0, 1:]).sum()
    assert f"Train + penalty {start:.3f}" in legend(again, "loss")
    assert "L2 0.5 + L1 0.02 (with penalty)" in legend(again, "loss")
    assert b"penalised_loss" in download(again, "history.csv")


def test_one_step_shrinks_by_what_it_says():
    engine = finished("tab=step&l1=0.1&lr=0.5&standardize=0&epochs=3&digits=1")
    html = markup(views(engine.scene())["step"].body)
    assert "λ₁ = 0.1" in html
    tables = [re.findall("<td>(.*?)</td>", each) for each in re.findall("<tbody>(.*?)</tbody>", html)]
    *_, before, by, new = np.hstack([np.reshape(each, (3, -1)) for each in tables]).astype(float).T
    assert list(by) == [0, 0.05, 0.05]
    assert_allclose(new, np.sign(before) * np.maximum(np.abs(before) - by, 0), atol=1e-6)
    assert_allclose(new, engine.study().run.trained[1], atol=1e-6)


def test_zero_weights_fade_from_the_formula_and_are_counted():
    engine = finished("tab=choose&vary=l1&seed=6&n=150&noise=1.5&test=0.4&useless=10&l1=0.06&start=random")
    formula, last = views(engine.scene())["formula"].body, engine.study().run.last
    assert "lp-zero" not in markup(formula, 0)
    assert re.findall(r'lp-zero">[^<]*·(x.)', markup(formula, last)) == ["x₃"]
    assert 'lp-zero">+ 9 more terms' in markup(formula, last)
    assert "10 of 12 weights at 0" in words(formula, last)
    assert "10 useless" in legend(engine, "paths")
    assert "10 of 12 exactly 0" in legend(engine, "paths")


def test_it_offers_no_degree_that_the_page_would_refuse():
    engine = finished(f"{SMALL}&vary=degree&useless=7&l2=1")
    assert list(traces(engine, "validation")["Training"]["x"]) == [1, 2]
    assert "A higher degree would make too many terms." in legend(engine)
    engine.act("degree", 3)
    assert "220 terms" in engine.study().obstacle


def test_other_useless_features_drop_what_was_set_for_the_old_ones():
    engine = finished("useless=1&start=hand&weights=1,2,3,4&case=1,2,3&epochs=5")
    assert (engine.settings.weights, engine.settings.case) == ((1, 2, 3, 4), (1, 2, 3))
    real = engine.data.X[:, :2]
    use(engine, "Useless features", 4)
    assert (engine.settings.weights, engine.settings.case, engine.data.X.shape[1]) == ((), (), 6)
    assert_allclose(engine.data.X[:, :2], real)


def test_a_line_is_not_called_best_for_moons_just_because_curves_can_split_them():
    engine = finished("tab=choose&vary=degree&source=moons&epochs=5")
    assert "Lowest" not in legend(engine)
    assert "Lowest" not in traces(engine, "validation")
    offer = markup(views(engine.scene())["validation"].legend)
    engine.act(*re.search(r'data-input="(\w+)" value="([\d.]+)">Add a slight', offer).groups())
    engine.tick()
    assert re.search("Lowest .* at degree [3-6]", legend(engine))


def test_the_loss_axis_of_a_table_is_close_round_both_curves():
    engine = finished("tab=choose&source=cancer&columns=8&epochs=1")
    low, high = views(engine.scene())["validation"].layers[0].layout["yaxis"]["range"]
    band, training = (traces(engine, "validation")[name]["y"] for name in ("Spread", "Training"))
    least, most = min(np.nanmin(band), training.min()), np.nanmax(band)
    assert low <= least < most <= high
    assert high - low < 2 * (most - least) < low
    assert views(finished(SMALL).scene())["validation"].layers[0].layout["yaxis"]["range"][0] == 0


def test_weights_at_zero_are_counted_only_where_l1_can_make_them():
    assert "exactly 0" not in legend(finished(SMALL), "paths")
    assert "0 of 2 exactly 0" in legend(finished(SMALL + "&vary=l1"), "paths")
