"""The buttons in the Share and Export popovers that the browser itself answers."""

from playground.scene.readout import join, say
from playground.scene.study import Points
from playground.scene.view import View


def share(study: Points, link: str, opening: int) -> View:
    """`opening` differs each time the popover opens, which is what makes the player copy the link again."""
    epoch = study.screen.epoch
    body = say(
        '<p><button data-copy="{link}&amp;epoch={epoch}" value="{opening}">Copy link</button></p>'
        '<p class="lp-note">It opens paused at epoch {epoch}, with every setting as it is now.</p>',
        link=link,
        epoch=epoch,
        opening=opening,
    )
    return View("share", body=body, span=(epoch, epoch))


def pictures(study: Points, panels: dict[str, dict[str, list[View]]]) -> View:
    buttons = [
        say(
            '<button data-picture="{panel} {name}">{title}</button>',
            panel=panel,
            name=view.name,
            title=view.title,
        )
        for panel, groups in panels.items()
        for views in groups.values()
        for view in views
        if view.layers
    ]
    epoch = study.screen.epoch
    body = say(
        '<p class="lp-note">PNG pictures, at epoch {epoch}</p><p>{buttons}</p>',
        epoch=epoch,
        buttons=join(buttons),
    )
    # A span of one epoch makes the player report the playhead, which the other exports need.
    return View("pictures", body=body, span=(epoch, epoch))
