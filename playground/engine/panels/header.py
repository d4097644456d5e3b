"""The title, the buttons that open the menus, and the notices under them."""

from playground.engine.panels.menus import query_to_share
from playground.engine.workspace import Workspace
from playground.lessons.course import BUILT_IN
from playground.scene import icons
from playground.scene.controls import Control, button
from playground.scene.notation import class_phrase, shortened
from playground.scene.readout import Text, join, say
from playground.scene.study import Points
from playground.scene.view import View
from playground.settings.examples import EXAMPLES
from playground.settings.settings import DEFAULTS, LOOKING, SPECS


def header(workspace: Workspace, study: Points) -> list[View]:
    state = workspace.state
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
            copies=query_to_share(workspace) if workspace.abilities.links else "",
        ),
        opens("export", "Export", icons.EXPORT),
        opens("help", "Help", icons.HELP),
    ]
    if not study.screen.narrow:
        controls.insert(3, button("present", "Present", 1, icon=icons.PRESENT, style="quiet"))
    elif not state.progress.lesson:
        controls.insert(0, opens("settings", "Settings", icons.SETTINGS))
    intro = [] if state.progress.lesson else [View("intro", body=_intro(workspace, study))]
    return [View("header", "Logistic Playground", controls), *intro]


def _intro(workspace: Workspace, study: Points) -> Text:
    """What the picture shows, or what the example on screen has changed."""
    looking = DEFAULTS.of_scope(LOOKING) | {"pins": ()}
    differing = {
        name: value
        for name in SPECS.keys() - looking
        if (value := getattr(workspace.settings, name)) != getattr(DEFAULTS, name)
    }
    for example in EXAMPLES.values():
        if example.changes == differing:
            return say("<p>{caption}</p>", caption=example.caption)
    return say(
        '<p>{intro} <button class="lp-inline" data-input="lesson" value="">Start here</button></p>',
        intro=f"{workspace.course.title}." if workspace.course.id != BUILT_IN.id else _picture(study),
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


def notices(workspace: Workspace, study: Points) -> list[View]:
    if not workspace.state.notices:
        return []
    body = join(say('<p role="alert">{notice}</p>', notice=notice) for notice in workspace.state.notices)
    return [
        View("notices", controls=[button("dismiss", "Dismiss", icon=icons.CLOSE, style="icon")], body=body)
    ]
