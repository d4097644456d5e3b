"""The Lessons menu."""

from playground.engine.workspace import Workspace
from playground.scene.readout import join, say
from playground.scene.study import Points
from playground.scene.view import View
from playground.views.stage import remark

ENTRY = (
    '<button class="lp-entry" data-input="lesson" value="{name}">'
    "<b>{at}. {title}</b><span>{optional}{summary}</span></button>"
)


def lessons(space: Workspace, study: Points) -> list[View]:
    entries = (
        say(
            ENTRY,
            name=name,
            at=at,
            title=lesson.file.title,
            optional="Optional depth. " * lesson.file.optional,
            summary=lesson.file.summary,
        )
        for at, (name, lesson) in enumerate(space.course.catalogue()[0].items(), 1)
    )
    return [
        *(remark(f"fault-{at}", fault, "bad") for at, fault in enumerate(space.course.faults())),
        View("lessons", body=join(entries)),
    ]
