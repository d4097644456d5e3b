"""Models of any columns on the page: choosing them, the slice that is drawn, and all that is done with it."""

import csv
import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.stats import chi2_contingency
from sklearn.metrics import log_loss

from playground import load_table
from playground.engine.actions.menus import EXPORTS
from playground.engine.engine import Engine
from playground.engine.messages import Place
from playground.settings.settings import TABS
from tests.scenes import chosen, controls, download, file, finished, reopened, report, use, views, words

RANDOM = np.random.default_rng(0)
AGE, FEE = RANDOM.uniform(20, 60, 240).round(1), RANDOM.uniform(5000, 9000, 240).round()
SEX, TOWN = RANDOM.choice(["female", "male"], 240), RANDOM.choice(["Bath", "Leeds", "York"], 240)
PASSED = RANDOM.logistic(size=240) < (AGE - 40) / 10 + 2 * (TOWN == "York") - (SEX == "male")
PEOPLE = "name,age,fee,sex,town,passed\n" + "".join(
    f"p{at},{age},{fee},{sex},{town},{int(y)}\n"
    for at, (age, fee, sex, town, y) in enumerate(zip(AGE, FEE, SEX, TOWN, PASSED, strict=True))
)
COUNTED = "sex,deck,lived,Freq\n" + "".join(
    f"{sex},{deck},{lived},{count}\n"
    for sex, deck, counts in [
        ("f", "A", (1, 19)),
        ("f", "B", (12, 8)),
        ("m", "A", (9, 11)),
        ("m", "B", (36, 4)),
    ]
    for lived, count in zip(("no", "yes"), counts, strict=True)
)
ALL_OF_CANCER = "source=cancer&columns=" + ",".join(map(str, range(30)))


def uploaded(content=PEOPLE, *inputs):
    engine = Engine("")
    engine.act("upload", file=file(content))
    for name, value in inputs:
        engine.act(name, value)
    engine.tick()
    assert not engine.state.notices
    assert not engine.state.refused
    return engine


def everything(*inputs):
    return uploaded(PEOPLE, ("features", "all"), *inputs)


def by_hand(W, age, fee, male, leeds, york):
    return W @ [1, age, fee, male, leeds, york]


def trace(engine, name, view="boundary"):
    return next(t for layer in views(engine.scene())[view].layers for t in layer.traces if t["name"] == name)


def at_end(track):
    return track.args["table"].values[-1]


MODELS = {
    "two of many": everything,
    "one of many": lambda: everything(("draw.1", "")),
    "steps": lambda: everything(("draw.1", 3)),
    "steps alone": lambda: everything(("draw.0", 3), ("draw.1", "")),
    "pies of many": lambda: everything(("draw.0", 2), ("draw.1", 3)),
    "curved": lambda: everything(("pin", ""), ("degree", 2)),
    "counted": lambda: uploaded(COUNTED),
    "thirty": lambda: finished(ALL_OF_CANCER),
}


@pytest.mark.parametrize("model", MODELS)
def test_every_tab_and_export_works(model):
    engine = MODELS[model]()
    for name, value in [
        ("rows", 1),
        ("add-case", ""),
        ("rows", 0),
        ("pin", ""),
        ("start", "hand"),
        ("threshold", 0.3),
    ]:
        assert not [each for each in views(engine.act(name, value)) if each.endswith(("failed", "waiting"))]
        assert not engine.state.notices
    engine.tick()
    for tab in TABS:
        assert not [each for each in views(engine.act("show", tab)) if each.endswith("failed")]
    for name in EXPORTS.keys() - (
        {"coefficients.csv"} if model == "thirty" else set()
    ):  # which are separable
        assert download(engine, name)
    again = Engine("")
    again.act("open", file=file(download(engine, "experiment.json"), "experiment.json"))
    assert again.settings == engine.settings
    assert again.data.features == engine.data.features
    engine.act("show", "guide")
    assert "? case" in [each.label for each in controls(report(engine, narrow=True))["Show"].options]


def test_columns_are_ticked_and_one_that_cannot_be_says_why():
    engine = uploaded(PEOPLE, ("feature", 4), ("feature", 2))
    assert engine.data.feature_names == ("age", "town: Leeds", "town: York")
    assert "which is not a number" in words(views(engine.scene())["features"].body)
    use(engine, "Reference for town", "York")
    assert engine.data.feature_names == ("age", "town: Bath", "town: Leeds")
    engine.act("feature", 1)
    engine.act("feature", 4)
    assert "needs a feature" in engine.state.notices[0]


def test_a_number_can_be_made_a_category():
    engine = uploaded("rank,y\n" + "1,0\n1,1\n2,0\n2,1\n2,1\n3,0\n3,0\n3,1\n")
    use(engine, "rank is a category", "1")
    assert_allclose(engine.study().fit.weights, [0, np.log(2), -np.log(2)], atol=1e-8)
    assert views(engine.scene())["boundary"].layers[-1].layout["xaxis"]["ticktext"] == ["1", "2", "3"]


def test_counted_rows_are_proposed_and_can_be_declined():
    engine = uploaded(COUNTED)
    assert (len(engine.data.y), chosen(controls(engine.scene())["Each row is"])) == (
        100,
        "As many cases as Freq",
    )
    use(engine, "Each row is", "One case")
    assert len(engine.data.y) == 8


def test_successes_out_of_trials_can_be_declined_and_chosen_again():
    engine = uploaded("dose,died,tested\n1,2,50\n2,11,40\n3,22,50\n4,41,45\n")
    assert (len(engine.data.y), engine.data.y.sum()) == (185, 76)
    use(engine, "Each row is", "One case")
    use(engine, "Each row is", "So many out of tested")
    assert (len(engine.data.y), engine.data.y.sum(), engine.state.refused) == (185, 76, None)


def test_rows_at_one_place_show_their_number_and_their_mix():
    engine = uploaded(COUNTED)
    layout = views(engine.scene())["boundary"].layers[-1].layout
    assert {(each["x"], each["y"]): each["text"] for each in layout["annotations"]} == {
        (0, 0): "<b>95%</b> of 20",
        (0, 1): "<b>40%</b> of 20",
        (1, 0): "<b>55%</b> of 20",
        (1, 1): "<b>10%</b> of 40",
    }
    assert np.isnan(at_end(trace(engine, "Misclassified")["x"])).all()
    engine.act("threshold", 0.99)  # now all are called "no", which is wrong of most on deck A
    rings = trace(engine, "Misclassified")
    assert rings["y"][~np.isnan(at_end(rings["x"]))].tolist() == [0, 0]


def test_one_feature_shows_the_observed_shares():
    shares = trace(everything(("draw.1", "")), "Observed share")
    youngest = AGE.min() + np.ptp(AGE) / 10 >= AGE
    assert (shares["x"][0], shares["y"][0]) == pytest.approx((AGE[youngest].mean(), PASSED[youngest].mean()))


def test_the_line_is_where_the_whole_model_crosses_with_the_others_held():
    engine = everything(("draw.1", 2), ("hold.1", 8000), ("hold.3", 2), ("reference.3", "male"))
    for name, value in [("hold.1", 8000), ("hold.3", 2)]:
        engine.act(name, value)
    engine.tick()
    line, W = trace(engine, "Boundary"), engine.study().run.weights[-1]
    for age, male in zip(at_end(line["x"]), at_end(line["y"]), strict=True):
        assert by_hand(W, age, 8000, 1 - male, 0, 1) == pytest.approx(0, abs=1e-9)
    assert "fee held at 8000 and town held at York" in words(views(engine.scene())["boundary"].legend)


def test_mistakes_and_heights_are_the_whole_models():
    engine = everything()
    W = engine.study().run.weights[-1]
    z = by_hand(W, 0, 0, 0, 0, 0) + W[1:] @ [AGE, FEE, SEX == "male", TOWN == "Leeds", TOWN == "York"]
    for track in (
        trace(engine, "Misclassified")["x"].args["of"],
        trace(engine, "Stems 0", "plane")["values"],
    ):
        assert_allclose(track.args["basis"].reshape(240, -1) @ at_end(track.args["of"]), z, atol=1e-9)
    engine.act("rows", 1)
    track = trace(engine, "Class 1", "rows")["x"]
    assert_allclose(track.args["basis"].reshape(-1, 6) @ at_end(track.args["of"]), z[PASSED], atol=1e-9)


def test_sliding_the_line_leaves_the_held_features_weights():
    engine = everything(("hold.3", 2), ("hold.2", 1))
    W = engine.study().run.weights[-1]
    engine.act("slide-line", ",".join(map(str, [0, *W])), place=Place(30, 6000, dragged=True))
    assert_allclose(engine.settings.weights[1:], W[1:])
    assert by_hand(np.array(engine.settings.weights), 30, 6000, 1, 0, 1) == pytest.approx(0, abs=1e-9)


def test_the_case_takes_every_feature_and_shares_out_z():
    engine = everything(("add-case", ""))
    for at, value in enumerate((50, 7000, 1, 2)):
        engine.act(f"type-case.{at}", value)
    W, shown = engine.study().run.weights[-1], views(engine.scene())
    said = words(shown["case"].body, 10_000)
    for share in (50 * W[1], 7000 * W[2], W[3], W[5], W[0]):
        assert f"{share:+.3f}" in said
    p = 1 / (1 + np.exp(-by_hand(W, 50, 7000, 1, 0, 1)))
    assert f"p = {p:.3f}" in words(shown["boundary"].legend, 10_000)
    assert "sex held at male and town held at York" in words(shown["boundary"].legend)


def test_a_dragged_point_moves_only_along_the_drawn_features():
    engine = finished("source=iris&columns=0,1,2,3&drawn=2,0")
    engine.act("pick", place=Place(3, 6, 1, dragged=True))
    engine.act("draw.0", 3)
    engine.act("pick", place=Place(1, 6, 1, dragged=True))
    assert_allclose(engine.data.X[0], [6, 3.5, 3, 1])
    assert_allclose(Engine(engine.scene().link).data.X, engine.data.X)


def test_too_many_terms_are_refused_with_the_way_out():
    assert "496 terms" in Engine(ALL_OF_CANCER + "&degree=2").study().obstacle
    assert "Unpin" in Engine(ALL_OF_CANCER + "&pins=lr:1,degree:6").study().obstacle


def test_unused_columns_are_listed_with_the_loss_that_each_would_save():
    def loss(*columns):
        X = np.column_stack(columns)
        return log_loss(PASSED, sm.Logit(PASSED, sm.add_constant(X)).fit(disp=0).predict())

    shown = views(uploaded().scene())
    saved = loss(AGE, FEE) - loss(AGE, FEE, TOWN == "Leeds", TOWN == "York")
    assert f"townsaves {saved:.3f}" in words(shown["features"].body)
    assert words(shown["unused"].body).startswith("Adding town")


def test_an_uploads_values_stay_out_of_links_and_storage_but_outlast_a_lost_connection():
    engine = everything(("hold.1", 7654), ("add-case", ""), ("type-case.0", 43.21), ("start", "hand"))
    scene = engine.act("menu", "share")
    public = [scene.link, *(each.text for each in scene.keep.values() if not each.private)]
    public += [
        each.value + each.copies for each in controls(scene).values() if each.copies or each.kind == "link"
    ]
    assert not [text for text in public for name in ("held=", "case=", "weights=") if name in text]
    assert reopened(engine, files=[engine.state.upload.file]).settings == engine.settings


def test_predictions_name_each_rows_levels():
    lines = csv.DictReader(download(everything(), "predictions.csv").decode("utf-8-sig").splitlines())
    assert [(line["sex"], line["town"]) for line in lines] == list(zip(SEX, TOWN, strict=True))


def test_one_of_a_counted_rows_cases_is_picked_and_goes_by_its_rows_number():
    engine = uploaded(COUNTED)
    gesture = views(engine.scene())["boundary"].gesture
    engine.act("pick", place=Place(1, 1, int(gesture.ids[(gesture.x == 1) & (gesture.y == 1)][0])))
    assert controls(engine.act("show", "point"))["Point"].value == "8"  # the file's line "m,B,no,36"
    assert "sex = m, deck = B" in words(views(engine.scene())["point"].body)


def test_points_to_edit_are_copied_from_the_picture():
    engine = everything(("draw.0", 1), ("draw.1", 0), ("source", "hand"))
    assert_allclose(engine.data.X, np.column_stack([FEE, AGE]))


@pytest.mark.parametrize(("lean", "helps"), [(4, False), (6, True)])
def test_a_category_of_many_levels_is_judged_against_luck_as_a_likelihood_ratio_test_would(lean, helps):
    counts = [(25 + side * lean, 25 - side * lean) for side in (1, -1) * 4]
    assert (chi2_contingency(counts, lambda_="log-likelihood").pvalue < 0.05) == helps
    lines = (f"1,level{at},{y},{count}" for at, pair in enumerate(counts) for y, count in enumerate(pair))
    engine = uploaded("\n".join(["x,group,y,count", *lines]))
    assert engine.data.feature_names == ("x",)
    assert words(views(engine.scene())["unused"].body).startswith("Adding group") == helps


def test_the_page_leaves_to_its_pickers_what_a_program_is_told_in_notes():
    assert not everything().data.notes
    assert not uploaded(PEOPLE, ("label", 4)).data.notes
    assert load_table(PEOPLE.encode(), "town", ["sex"]).notes == (
        "In column “sex”, “male” is 1 and “female” is 0.",
        "The label has 3 classes: “Bath”, “Leeds” and “York”.",
    )


def test_each_slice_of_a_pie_holds_the_shape_of_its_class():
    def outlines(shape):
        paths = shape["path"].split("Z")[:-1]
        return [np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", path), dtype=float) for path in paths]

    engine = uploaded("sex,lived,Freq\nf,no,30\nf,yes,10\nm,no,0\nm,yes,20\n")
    layers = views(engine.scene())["boundary"].layers
    no, yes, symbols, whole, symbol = (shape for layer in layers for shape in layer.layout.get("shapes", ()))
    circle, diamond = outlines(symbols)
    assert (len(circle), len(diamond)) == (12, 4)
    # “no” takes the first three quarters, clockwise from the top.
    assert (np.sign(circle) == [1, -1]).all()
    assert (np.sign(diamond) == [-1, 1]).all()
    assert no["fillcolor"] != yes["fillcolor"] == whole["fillcolor"]
    assert_allclose(outlines(symbol), [[[0, 5], [5, 0], [0, -5], [-5, 0]]])
