"""The table of coefficients, its plot, its file and the uncertainty that is drawn, against statsmodels."""

import csv
import html
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, logit
from statsmodels.discrete.discrete_model import Logit, MNLogit

from playground import load_table
from playground.analysis.problem import Problem, training_on
from playground.data.dataset import dataset
from playground.export.coefficients import coefficients_csv, why_no_coefficients
from playground.learning.features import with_ones
from playground.learning.training import Recipe
from playground.scene.study import Study
from playground.settings.settings import Settings
from playground.views.coefficients import coefficients
from playground.views.intervals import _ratio_ticks, intervals
from tests.scenes import finished, markup, use, views, words

RANDOM = np.random.default_rng(1)
PAY, TOWN = RANDOM.normal(3000, 600, 200).round(), RANDOM.integers(3, size=200)
X = np.column_stack([np.ones(200), PAY, TOWN == 1, TOWN == 2])
Y = RANDOM.random(200) < expit(X @ [-6, 0.002, 1.5, 0])
EXPECTED = Logit(Y, X).fit(disp=0, tol=1e-12)


def towns(y=Y, name="town"):
    lines = (
        f"{pay},{['Bath', 'Leeds', 'York'][town]},{int(own)}"
        for pay, town, own in zip(PAY, TOWN, y, strict=True)
    )
    return load_table("\n".join([f"pay,{name},moved", *lines]).encode(), "moved", ["pay", name])


def study_of(data, **recipe):
    recipe = Recipe(0.001, 2, **recipe)
    training = training_on(data, recipe)
    training.advance()
    return Study(
        settings=Settings(digits=True), data=data, problem=Problem.of(data, recipe), run=training.run
    )


def tables(view):
    """Each as its columns by heading."""
    found = []
    for table in re.findall("<table>.*?</table>", markup(view.body)):
        lines = [re.findall(r"<t[hd]\b.*?>(.*?)</t[hd]>", line) for line in table.split("</tr>")[:-1]]
        plain = [[html.unescape(re.sub("<.*?>", "", cell)) for cell in line] for line in lines]
        found.append({heading: cells for heading, *cells in zip(*plain, strict=True)})
    return found


def floats(cells):
    return np.squeeze([[float(part) for part in cell.split(" to ")] for cell in cells])


def traces(view):
    return {trace["name"]: trace for layer in view.layers for trace in layer.traces}


def test_the_table_is_the_best_fits_however_far_the_run_has_got():
    study = study_of(towns())
    [table] = tables(view := coefficients(study))
    assert table[""][1:] == ["w₁ (pay)", "w₂ (town: Leeds)", "w₃ (town: York)"]
    assert "its reference: town = Bath." in words(view.body)
    [of_file] = tables(coefficients(replace(study, settings=Settings(source="upload"))))
    assert of_file[""] == ["intercept", "pay", "town: Leeds", "town: York"]
    for heading, expected in {
        "This epoch": study.run.weights[0],
        "Estimate": EXPECTED.params,
        "Standard error": EXPECTED.bse,
        "z value": EXPECTED.tvalues,
        "p-value": EXPECTED.pvalues,
        "Odds ratio": np.exp(EXPECTED.params),
        "95% interval": np.exp(EXPECTED.conf_int()),
    }.items():
        assert_allclose(floats(table[heading]), expected, rtol=1e-5, err_msg=heading)
    figures = re.search(r"Deviance (\S+) Null deviance (\S+) AIC (\S+) on 200 points", words(view.body))
    assert_allclose(
        floats(figures.groups()), [-2 * EXPECTED.llf, -2 * EXPECTED.llnull, EXPECTED.aic], rtol=1e-6
    )


def test_sentences_and_the_plot_name_levels_and_take_a_step_that_matters():
    study, steps = study_of(towns()), np.array([100, 1, 1])
    said, ratios = words(coefficients(study).body), np.exp(EXPECTED.params[1:] * steps)
    assert f"Raising pay by 100 multiplies the odds of “moved = 1” by {ratios[0]:.2f} (" in said
    assert f"Changing town from Bath to Leeds multiplies the odds of “moved = 1” by {ratios[1]:.3g} (" in said
    assert "Where pay is 0 and town is Bath," in said
    assert said.count("cannot tell") == sum(EXPECTED.pvalues[1:] > 0.05) == 1
    bars = traces(plot := intervals(study))["95% interval"]["x"].reshape(3, 3)[:, :2]
    assert_allclose(bars, EXPECTED.conf_int()[1:] * steps[:, None], rtol=1e-6)
    across, up = (plot.layers[0].layout[name] for name in ("xaxis", "yaxis"))
    assert up["ticktext"][:2] == ["pay + 100", "town: Leeds against Bath"]
    assert_allclose(floats(across["ticktext"]), np.exp(across["tickvals"]), rtol=5e-3)


def test_odds_too_large_for_a_float_are_written_as_a_power():
    [table] = tables(coefficients(study_of(dataset(PAY[:, None] - 1e6, Y * 1))))
    assert table["Odds ratio"][0] == f"e{Logit(Y, with_ones(PAY[:, None] - 1e6)).fit(disp=0).params[0]:.5g}"


def test_the_file_holds_the_table_and_keeps_names_as_text():
    lines = list(
        csv.DictReader(io.StringIO(coefficients_csv(study_of(towns(name="=town"))).decode("utf-8-sig")))
    )
    assert lines[2]["term"] == "'=town: Leeds against Bath"
    headings = "estimate", "standard_error", "p_value", "low_95", "odds_ratio_high_95", "aic"
    low, high = EXPECTED.conf_int().T
    expected = EXPECTED.params, EXPECTED.bse, EXPECTED.pvalues, low, np.exp(high), [EXPECTED.aic] * 4
    assert_allclose([[float(line[name]) for line in lines] for name in headings], expected, rtol=1e-5)


def test_three_classes_have_a_table_each_against_the_first():
    study, expected = study_of(dataset(PAY[:, None], TOWN)), MNLogit(TOWN, X[:, :2]).fit(disp=0)
    shown = tables(view := coefficients(study))
    assert_allclose([floats(each["Estimate"]) for each in shown], expected.params.T, rtol=1e-5)
    assert_allclose([floats(each["Standard error"]) for each in shown], expected.bse.T, rtol=1e-5)
    assert "“Class 2” against “Class 0”" in words(view.body)
    assert_allclose(traces(plot := intervals(study))["Estimate"]["x"], 100 * expected.params[1], rtol=1e-5)
    assert "Against Class 0" in words(plot.legend)
    assert not plot.controls  # the band needs two classes


@pytest.mark.parametrize(
    ("study", "named", "headings"),
    [
        (lambda: study_of(towns(Y | (TOWN == 2))), "town is York", []),
        (lambda: study_of(towns(), l2=0.1), "penalty", ["Estimate"]),
        (lambda: study_of(dataset(np.column_stack([PAY, 12 * PAY]), Y * 1)), "x₁ and x₂ are redundant", []),
    ],
)
def test_where_inference_does_not_hold_none_is_shown_and_the_cause_is_named(study, named, headings):
    view = coefficients(study := study())
    assert list(tables(view)[0]) == ["", "This epoch", *headings]
    assert named in words(view.body)
    assert "95% interval" not in traces(intervals(study))
    assert ("Estimate" in traces(intervals(study))) == bool(headings)
    assert named in why_no_coefficients(study)
    with pytest.raises(ValueError, match=named):
        coefficients_csv(study)


def test_a_curved_fit_has_intervals_for_its_weights_and_no_odds_ratios():
    [table] = tables(coefficients(study_of(dataset(PAY[:, None], Y * 1), degree=2)))
    u = (PAY - PAY.mean()) / PAY.std()
    assert "Odds ratio" not in table
    assert_allclose(
        floats(table["95% interval"]), Logit(Y, np.vander(u, 3, True)).fit(disp=0).conf_int(), 1e-5
    )


def expected_intervals(engine, places):
    X, y = engine.data.training_rows
    return Logit(y, with_ones(X)).fit(disp=0).get_prediction(with_ones(places), which="linear").conf_int()


def test_the_band_is_where_the_interval_includes_the_threshold_and_narrows_with_more_points():
    shares = []
    for n in (50, 1000):
        engine = finished(n=n, noise=2, threshold=0.7, uncertainty=True, epochs=1)
        band = traces(views(engine.scene())["boundary"])["Uncertainty"]
        low, high = expected_intervals(engine, np.reshape(np.meshgrid(band["x"], band["y"]), (2, -1)).T).T
        inside = np.abs(band["z"].args["of"].args["table"].values[0]) < band["contours"]["value"][1]
        assert (inside == ((low < logit(0.7)) & (logit(0.7) < high))).all()
        shares.append(inside.mean())
    assert shares[0] > 3 * shares[1] > 0


def test_the_s_curve_and_the_case_have_the_interval_of_p():
    engine = finished("source=iris&columns=0&case=6.5&uncertainty=1&epochs=1")
    band = traces(view := views(engine.scene())["boundary"])["Uncertainty"]
    low, high = expit(expected_intervals(engine, band["x"][: len(band["x"]) // 2, None])).T
    assert_allclose(band["y"], np.append(low, high[::-1]), rtol=1e-6)
    assert "{:.3f} to {:.3f}".format(*expit(expected_intervals(engine, np.array([[6.5]])))[0]) in words(
        view.legend
    )


def test_the_switch_draws_the_band_until_a_penalty_takes_it_away():
    engine = finished(tab="coefficients", epochs=1)
    assert "Uncertainty" not in traces(views(engine.scene())["boundary"])
    assert "Uncertainty" in traces(views(use(engine, "Uncertainty", 1))["boundary"])
    view = views(engine.act("l2", 0.1))["boundary"]
    assert "Uncertainty" not in traces(view)
    assert "No band: it does not hold under a penalty" in words(view.legend)


def test_the_band_and_the_case_hold_the_other_features_where_the_case_has_them():
    engine = finished("source=iris&classes=2,1&columns=0,1,2&drawn=2&case=6,3,5&uncertainty=1&epochs=1")
    band = traces(view := views(engine.scene())["boundary"])["Uncertainty"]
    places = np.array([[6, 3, petal] for petal in band["x"][: len(band["x"]) // 2]])
    low, high = expit(expected_intervals(engine, places)).T
    assert_allclose(band["y"], np.append(low, high[::-1]), rtol=1e-4)
    low, high = expit(expected_intervals(engine, np.array([[6.0, 3, 5]])))[0]
    assert f"{low:.3f} to {high:.3f}" in words(view.legend)


def test_an_odds_ratio_near_1_is_told_from_the_ends_of_its_interval():
    x = PAY / 12
    study = replace(study_of(dataset(x[:, None], Y * 1)), settings=Settings())
    [table], expected = tables(coefficients(study)), Logit(Y, with_ones(x[:, None])).fit(disp=0)
    assert table["Odds ratio"][1] == f"{np.exp(expected.params[1]):.3f}"
    assert table["95% interval"][1] == "{:.3f} to {:.3f}".format(*np.exp(expected.conf_int()[1]))


def test_a_narrow_plot_of_odds_ratios_has_round_ticks():
    across = intervals(study_of(dataset(PAY[:, None] / -200, Y * 1))).layers[0].layout["xaxis"]
    assert across["ticktext"][-4:] == ["0.7", "0.8", "0.9", "1"]
    assert_allclose(floats(across["ticktext"]), np.exp(across["tickvals"]))


@pytest.mark.parametrize(
    ("ends", "ticks"),
    [
        ((0.9999, 1.00045), "0.9999 1 1.0001 1.0002 1.0003 1.0004"),
        ((0.9, 2.3), "1 1.5 2"),
        ((0.9, 4), "1 1.5 2 3"),
        ((0.04, 1.8), "0.05 0.1 0.2 0.5 1"),
        ((0.004, 8), "0.01 0.03 0.1 0.3 1 3"),
        ((0.5, 2e9), "1 100 10000 10<sup>6</sup> 10<sup>8</sup>"),
    ],
)
def test_odds_ratios_have_round_ticks_at_any_width(ends, ticks):
    low, high = np.log(ends)
    assert _ratio_ticks((low - 1e-9, high), 7)["ticktext"] == ticks.split()
