import pytest

from playground.engine.engine import Engine
from tests.scenes import controls, download, finished, report, use, views, words


@pytest.mark.parametrize(
    ("label", "name", "mime"),
    [
        ("Web page that plays offline (HTML)", "playground.html", "text/html"),
        ("Python script", "playground_run.py", "text/x-python"),
        ("Data with predictions (CSV)", "predictions.csv", "text/csv"),
        ("History of the run (CSV)", "history.csv", "text/csv"),
        ("Experiment file (JSON)", "experiment.json", "application/json"),
    ],
)
def test_an_export_is_sent_once_with_its_type(label, name, mime):
    engine = finished("epochs=5")
    assert not use(engine, "Export").command.play
    sent = use(engine, label).download
    assert (sent.name, sent.mime) == (name, mime)
    assert report(engine).download is None


def test_the_script_is_of_the_epoch_on_screen():
    assert b"20" in set(download(finished("epoch=20"), "playground_run.py").split()) - set(
        download(finished("epoch=30"), "playground_run.py").split()
    )


@pytest.mark.parametrize(
    ("copied", "said"), [("copied", "Link copied."), ("", "would not let the page copy")]
)
def test_share_shows_the_link_that_the_click_copied(copied, said):
    engine = Engine("lr=2")
    report(engine, epoch=17)
    scene = engine.act("share", copied)
    assert controls(scene)["Link"].value == controls(scene)["Share"].copies + "17" == "v=2&lr=2&epoch=17"
    assert said in words(views(scene)["share"].body)


def test_without_a_run_only_the_experiment_is_offered():
    engine = Engine("source=hand")
    assert [each.value for each in views(use(engine, "Export"))["exports"].controls] == ["experiment.json"]
