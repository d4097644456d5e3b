"""What opens under the header: Share, Export and Help. The Lessons menu has a file of its own."""

from functools import cache
from pathlib import Path

import numpy as np

from playground.engine.actions.menus import EXPORTS
from playground.engine.calls import write_call
from playground.engine.opening import link_of
from playground.engine.panels.lessons import LESSON_MENUS
from playground.engine.panels.table import layout_of
from playground.engine.workspace import Workspace
from playground.export.coefficients import why_no_coefficients
from playground.lessons.prose import markdown
from playground.scene.controls import Control, button
from playground.scene.layout import Layout
from playground.scene.readout import Text, join, say
from playground.scene.study import Points, Study
from playground.scene.view import View
from playground.settings.links import write_query
from playground.settings.settings import OWN_SOURCES
from playground.views.catalogue import READOUTS
from playground.views.stage import focused


def menu(workspace: Workspace, study: Points) -> list[View]:
    fill = {**LESSON_MENUS, "share": _share, "export": _export, "help": _help}.get(workspace.state.menu)
    return fill(workspace, study) if fill else []


def query_to_share(workspace: Workspace) -> str:
    """It ends where the epoch goes, which only the player knows at the moment of the click."""
    return write_query(link_of(workspace) | {"epoch": ""})


def _share(workspace: Workspace, study: Points) -> list[View]:
    if not workspace.abilities.links:
        return [_share_without_link(workspace)]
    epoch = workspace.screen.epoch
    done = (
        "Link copied."
        if workspace.state.link_copied
        else "This browser would not let the page copy. Copy the link from here."
    )
    body = say(
        "<p><b>{done}</b> It opens paused at epoch {epoch}, with every setting as it is now.</p>",
        done=done,
        epoch=epoch,
    )
    views = [
        View(
            "share",
            controls=[Control("link", "link", "Link", f"{query_to_share(workspace)}{epoch}")],
            body=body,
        )
    ]
    if workspace.settings.source in OWN_SOURCES:
        words = say(
            "<p>Your own data is not in the link. To share it, save an experiment file and send that.</p>"
        )
        views.append(View("share-data", controls=[_download("experiment.json")], body=words))
    return views


def _share_without_link(workspace: Workspace) -> View:
    body = say(
        "<p>A playground in a notebook has no link. To share it, save an experiment file and send that.</p>"
    )
    if workspace.settings.source not in OWN_SOURCES:
        call = say(
            "<p>Or put this in a cell, to open it with these settings:</p><p><code>{call}</code></p>",
            call=write_call(workspace),
        )
        body = join([body, call])
    return View("share", controls=[_download("experiment.json")], body=body, style="call")


def _download(name: str) -> Control:
    return button("export", EXPORTS[name].label, name, style="wide")


def _export(workspace: Workspace, study: Points) -> list[View]:
    trained = isinstance(study, Study)
    files = View(
        "exports",
        controls=[_download(name) for name, each in EXPORTS.items() if trained or not each.needs_run],
    )
    if not isinstance(study, Study):
        return [files]
    if reason := why_no_coefficients(study):
        table = next(each for each in files.controls if each.value == "coefficients.csv")
        table.disabled, table.note = True, reason
    if study.ready < study.total:
        files.body = say(
            '<p class="lp-note">Training is still going on. Files hold the epochs trained so far.</p>'
        )
    layout = layout_of(workspace)
    names = [focus] if (focus := focused(study, layout)) else list(layout.views)
    drawn = [view for name in names if name in layout.views and (view := layout.views[name](study)).layers]
    if not drawn:
        return [files]
    buttons = join(
        say('<button data-picture="{name}">{title}</button>', name=view.name, title=view.title)
        for view in drawn
    )
    body = say(
        '<p class="lp-note">PNG pictures for slides<span data-caption hidden>{caption}</span></p><p>{buttons}</p>',
        caption=_caption(study, layout),
        buttons=buttons,
    )
    return [files, View("pictures", body=body)]


def _caption(study: Study, layout: Layout) -> Text:
    """What a saved picture must say for itself, away from the transport and the formula."""
    epoch = [say("Epoch {epoch:d}", epoch=np.arange(study.total + 1))] * layout.training
    of_model = layout.training or "formula" in layout.readouts
    return join(epoch + [READOUTS["formula"](study).body] * of_model, ":\u2002")


@cache
def _help_text() -> Text:
    return Text((markdown(Path(__file__).with_name("help.md").read_text(encoding="utf-8")),))


def _help(workspace: Workspace, study: Points) -> list[View]:
    return [View("help", "How to read this", body=_help_text())]
