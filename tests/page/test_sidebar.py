"""The Streamlit part of the page, without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from playground.settings.settings import DEFAULTS, MAX_PINS, PRESETS, SOURCES

GOOD = b"a,b,label,other\n1.5,5,0,x\n2,3,1,x\n3,4,0,y\n4,1,1,y\n5,2,1,x\n"


def whole_page():
    from playground.page.main import page

    page()


def opened(**parameters):
    app = AppTest.from_function(whole_page, default_timeout=60)
    app.query_params.update(parameters)
    return ran(app)


def ran(changed):
    app = changed.run()
    assert not app.exception
    return app


def press(app, label):
    [button] = [each for each in app.button if each.label == label]
    return ran(button.click())


def visitor(app):
    return app.session_state["visitor"]


def with_file(app, content):
    ran(app.selectbox(key="source").set_value("upload"))
    return ran(app.file_uploader(key="file").set_value(("data.csv", content, "text/csv")))


@pytest.mark.parametrize("name", PRESETS)
def test_an_example_starts_from_the_defaults_and_keeps_the_tab(name):
    app = press(opened(degree="3", source="moons", tab="scores", epoch="9"), name)
    assert visitor(app).settings == DEFAULTS.changed(tab="scores", **PRESETS[name])
    assert (visitor(app).command.epoch, visitor(app).command.play) == (0, True)
    assert app.slider(key="degree").value == 1


def test_reset_keeps_nothing():
    app = press(opened(tab="scores", noise="2", pins="adam_0.1_full_0_1_1"), "Reset")
    assert visitor(app).settings == DEFAULTS


def test_widgets_show_a_link_and_change_the_settings():
    app = opened(n="77", batch="7")
    assert (app.select_slider(key="n").value, app.select_slider(key="batch").value) == (77, 7)
    ran(app.select_slider(key="batch").set_value(0))
    ran(app.toggle(key="standardize").set_value(False))
    press(app, "New sample")
    assert visitor(app).settings == DEFAULTS.changed(n=77, standardize=False, seed=DEFAULTS.seed + 1)


@pytest.mark.parametrize(
    "bad",
    [
        *({"n": text} for text in ("inf", "nan", "", "2.5", "-3", "1e999", "ten")),
        {"optimizer": "**sgd**"},
        {"pins": "gd_1"},
        {"epoch": "-1"},
        {"columns": "0,1,2"},
    ],
)
def test_a_bad_value_in_a_link_gets_a_notice_and_its_default(bad):
    app = opened(noise="0.3", **bad)
    assert visitor(app).settings == DEFAULTS.changed(noise=0.3)
    [notice] = app.warning
    assert "not understood" in notice.value
    assert "**" not in notice.value


def test_a_column_that_the_data_lacks_falls_back_to_its_usual_ones():
    app = opened(source="iris", columns="9,1")
    assert visitor(app).data.feature_names == ("petal length (cm)", "petal width (cm)")
    assert "columns" in app.warning[0].value


@pytest.mark.parametrize("source", [name for name in SOURCES if name not in ("upload", DEFAULTS.source)])
def test_every_source_can_be_chosen_and_trained_on(source):
    app = ran(opened().selectbox(key="source").set_value(source))
    assert visitor(app).settings.source == source
    assert visitor(app).study().run.last > 0
    assert visitor(app).data.test.any() == (source != "hand")


@pytest.mark.parametrize(
    ("optimizer", "disabled"), [("gd", []), ("newton", ["batch"]), ("perceptron", ["l2"])]
)
def test_settings_that_do_not_apply_are_disabled(optimizer, disabled):
    assert [each.key for each in opened(optimizer=optimizer).select_slider if each.disabled] == disabled


def test_pins_are_distinct_and_limited():
    app = opened()
    for rate in (1, 1, 2, 3):
        visitor(app).change(lr=rate)  # the live slider does not rerun the page
        press(app, "Pin this run")
    assert [pin.lr for pin in visitor(app).settings.pins] == [1, 2, 3][:MAX_PINS]
    assert [each.disabled for each in app.button if each.label == "Pin this run"] == [True]
    assert [pin.lr for pin in visitor(press(app, "Unpin 2")).settings.pins] == [1, 3]


def test_each_new_file_starts_with_nothing_held_out():
    app = with_file(opened(), GOOD)
    ran(app.slider(key="test").set_value(0.4))
    assert visitor(app).data.test.any()
    assert not visitor(with_file(app, GOOD + b"6,6,0,y\n")).data.test.any()


def test_another_label_keeps_the_chosen_features():
    app = with_file(opened(), GOOD)
    ran(app.selectbox(key="Feature x₁").set_value(1))
    assert visitor(app).data.feature_names == ("b", "a")
    data = visitor(ran(app.selectbox(key="label").set_value(3))).data
    assert (data.label_name, data.feature_names) == ("other", ("b", "a"))


def test_a_file_with_no_label_is_previewed_until_it_is_removed():
    app = with_file(opened(), GOOD)
    before = visitor(app).data
    with_file(app, b"u,v\n1,2\n3,4\n5,7\n")
    assert "No column can be the label" in app.error[0].value
    assert list(app.dataframe[0].value) == ["u", "v"]
    assert "label" not in [each.key for each in app.selectbox]
    ran(app.file_uploader(key="file").set_value(None))
    assert not app.error
    assert list(app.dataframe[0].value) == ["a", "b", "label", "other"]
    assert visitor(app).data is before


def test_an_upload_is_still_there_after_a_look_at_other_data():
    app = with_file(opened(), GOOD)
    for source in ("iris", "upload"):
        ran(app.selectbox(key="source").set_value(source))
    assert visitor(app).data.feature_names == ("a", "b")
    assert app.selectbox(key="label").value == 2
