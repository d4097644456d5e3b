"""Driving an engine as the player does, and reading its scenes."""

import html
import itertools
import re

from msgspec import structs

from playground.engine.engine import Engine
from playground.engine.messages import File, Hello, Request

_file_ids = itertools.count(1)


def finished(query="", **changes):
    """An engine whose runs and trials have ended."""
    engine = Engine(query)
    if changes:
        engine.change(**changes)
        engine.act("release")
    engine.tick()
    return engine


def report(engine, **screen):
    """What the browser would say of itself, such as `epoch`, `ended` or `narrow`."""
    return engine.handle(Request(screen=structs.replace(engine.screen, **screen)))


def file(content, name="data.csv"):
    content = content.encode() if isinstance(content, str) else content
    return File(next(_file_ids), name, len(content), len(content), content)


def download(engine, name):
    return engine.act("export", name).download.content.tobytes()


def reopened(engine, query=None, files=()):
    """A new engine for the same tab: after a reload of `query`, or without one after a lost connection."""
    kept = {
        name: each.text for name, each in engine.scene().keep.items() if query is None or not each.private
    }
    again = Engine()
    again.handle(Request(screen=engine.screen, hello=Hello(query, kept, list(files))))
    return again


def views(scene):
    return {view.name: view for region in scene.regions.values() for view in region}


def controls(scene):
    """By label."""
    return {control.label: control for view in views(scene).values() for control in view.controls}


def chosen(control):
    """The words of a list's chosen option."""
    return {option.value: option.label for option in control.options}[control.value]


def use(engine, label, value=None):
    """Work the control with that label, which must be on screen. A list takes the words of an option."""
    control = controls(engine.scene())[label]
    assert not control.disabled
    if control.kind in ("select", "segments"):
        value = {option.label: option.value for option in control.options}[value]
    return engine.act(control.name, control.value if value is None else value)


def ticks(scene):
    """The columns that can be ticked, by name: each one's position, and whether it is."""
    listed = markup(views(scene)["features"].body) if "features" in views(scene) else ""
    found = re.findall(
        r'aria-checked="(\w+)" aria-label="([^"]*)" data-input="feature" value="(\d+)"', listed
    )
    return {html.unescape(name): (at, ticked == "true") for ticked, name, at in found}


def tick(engine, *names):
    """Click each of these columns in the list of features."""
    for name in names:
        engine.act("feature", ticks(engine.scene())[name][0])


def markup(text, epoch=0):
    """A readout's HTML at an epoch, with its numbers as Python formats them."""

    def looked_up(track):
        values, _ = track.args["table"].within((epoch, epoch))
        return values[0, 0]

    def written(part):
        if isinstance(part, str):
            return part
        if "choice" in part:
            return markup(part["options"][int(looked_up(part["choice"]))], epoch)
        return format(float(looked_up(part["number"])), part["format"].replace("d", ".0f"))

    return "".join(map(written, text.parts))


def words(text, epoch=0):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup(text, epoch).replace("</p>", " "))).split())
