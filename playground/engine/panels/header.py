"""The title and its menus, and the notices under them."""

from functools import cache
from pathlib import Path

import numpy as np

from playground.engine.actions.takeaways import EXPORTS
from playground.engine.calls import write_call
from playground.engine.opening import link_of
from playground.engine.panels.lessons import LESSON_MENUS
from playground.engine.panels.table import layout_of
from playground.engine.workspace import Workspace
from playground.lessons.course import BUILT_IN
from playground.lessons.prose import markdown
from playground.scene import icons
from playground.scene.controls import Control, button
from playground.scene.layout import Layout
from playground.scene.notation import class_phrase, shortened
from playground.scene.readout import Text, join, say
from playground.scene.study import Points, Study
from playground.scene.view import View
from playground.settings.examples import EXAMPLES
from playground.settings.links import write_query
from playground.settings.settings import DEFAULTS, LOOKING, OWN_SOURCES, SPECS
from playground.views.catalogue import READOUTS
from playground.views.stage import focused


def header(space: Workspace, study: Points) -> list[View]:
    state = space.state
    if state.settings.present:
        return [
            View("header", controls=[button("present", "Leave (Esc)", 0, icon=icons.CLOSE, style="quiet")])
        ]

    def opens(name: str, label: str, icon: str) -> Control:
        return button("menu", label, name, icon=icon, style="quiet", pressed=state.menu == name)

    controls = [
        opens("lessons", "Lessons", icons.LESSONS),
        button(
            "share",
            "Share",
            icon=icons.SHARE,
            style="quiet",
            pressed=state.menu == "share",
            copies=_query(space) if space.abilities.links else "",
        ),
        opens("export", "Export", icons.EXPORT),
        opens("help", "Help", icons.HELP),
    ]
    if not study.screen.narrow:
        controls.insert(3, button("present", "Present", 1, icon=icons.PRESENT, style="quiet"))
    elif not state.progress.lesson:
        controls.insert(0, opens("settings", "Settings", icons.SETTINGS))
    intro = [] if state.progress.lesson else [View("intro", body=_intro(space, study))]
    return [View("header", "Logistic Playground", controls), *intro]


def _intro(space: Workspace, study: Points) -> Text:
    """What the picture shows, or what the example on screen has changed."""
    looking = DEFAULTS.of_scope(LOOKING) | {"pins": ()}
    differing = {
        name: value
        for name in SPECS.keys() - looking
        if (value := getattr(space.settings, name)) != getattr(DEFAULTS, name)
    }
    for example in EXAMPLES.values():
        if example.changes == differing:
            return say("<p>{caption}</p>", caption=example.caption)
    return say(
        '<p>{intro} <button class="lp-inline" data-input="lesson" value="">Start here</button></p>',
        intro=f"{space.course.title}." if space.course.id != BUILT_IN.id else _picture(study),
    )


def _picture(study: Points) -> str:
    kinds = study.data.classes
    marks = f"Each dot is a case of one of {'two' if kinds == 2 else kinds} kinds."
    if study.pies:
        marks = "Each pie is the cases at one place."
    if kinds > 2:
        return f"{marks} The model changes its call at each boundary."
    if study.one_feature:
        return f"{marks} The S-curve is the model's probability of “{shortened(class_phrase(study, 1))}”."
    return f"{marks} The line is where the model changes its call."


def _query(space: Workspace) -> str:
    return write_query(link_of(space) | {"epoch": ""})


def notices(space: Workspace, study: Points) -> list[View]:
    if not space.state.notices:
        return []
    body = join(say('<p role="alert">{notice}</p>', notice=notice) for notice in space.state.notices)
    return [
        View("notices", controls=[button("dismiss", "Dismiss", icon=icons.CLOSE, style="icon")], body=body)
    ]


def menu(space: Workspace, study: Points) -> list[View]:
    fill = {**LESSON_MENUS, "share": _share, "export": _export, "help": _help}.get(space.state.menu)
    return fill(space, study) if fill else []


def _share(space: Workspace, study: Points) -> list[View]:
    if not space.abilities.links:
        return [_share_without_link(space)]
    epoch = space.screen.epoch
    done = (
        "Link copied."
        if space.state.link_copied
        else "This browser would not let the page copy. Copy the link from here."
    )
    body = say(
        "<p><b>{done}</b> It opens paused at epoch {epoch}, with every setting as it is now.</p>",
        done=done,
        epoch=epoch,
    )
    views = [View("share", controls=[Control("link", "link", "Link", f"{_query(space)}{epoch}")], body=body)]
    if space.settings.source in OWN_SOURCES:
        words = say(
            "<p>Your own data is not in the link. To share it, save an experiment file and send that.</p>"
        )
        views.append(View("share-data", controls=[_download("experiment.json")], body=words))
    return views


def _share_without_link(space: Workspace) -> View:
    body = say(
        "<p>A playground in a notebook has no link. To share it, save an experiment file and send that.</p>"
    )
    if space.settings.source not in OWN_SOURCES:
        call = say(
            "<p>Or put this in a cell, to open it with these settings:</p><p><code>{call}</code></p>",
            call=write_call(space),
        )
        body = join([body, call])
    return View("share", controls=[_download("experiment.json")], body=body, style="call")


def _download(name: str) -> Control:
    return button("export", EXPORTS[name].label, name, style="wide")


def _export(space: Workspace, study: Points) -> list[View]:
    trained = isinstance(study, Study)
    files = View(
        "exports",
        controls=[_download(name) for name, each in EXPORTS.items() if trained or not each.needs_run],
    )
    if not isinstance(study, Study):
        return [files]
    if study.ready < study.total:
        files.body = say(
            '<p class="lp-note">Training is still going on. Files hold the epochs trained so far.</p>'
        )
    layout = layout_of(space)
    names = [focus] if (focus := focused(study, layout)) else list(layout.views)
    drawn = [view for name in names if name in layout.views and (view := layout.views[name](study)).layers]
    if not drawn:
        return [files]
    buttons = join(
        say('<button data-picture="{name}">{title}</button>', name=view.name, title=view.title)
        for view in drawn
    )
    body = say(
        '<p class="lp-note">PNG pictures for slides. <span data-caption>{caption}</span></p><p>{buttons}</p>',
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


def _help(space: Workspace, study: Points) -> list[View]:
    return [View("help", "How to read this", body=_help_text())]
