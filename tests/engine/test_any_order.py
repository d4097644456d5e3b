"""One visitor goes from each source of data straight to each other."""

import re
from itertools import pairwise, permutations

from playground.engine.engine import Engine
from playground.settings.settings import SOURCES
from tests.scenes import chosen, controls, file, markup, ticks, views, words
from tests.sources import FEATURES, FILES, PICKERS, terms


def euler_walk(places):
    """A route that goes once from each place straight to each other."""
    unused = {place: [other for other in places if other != place] for place in places}
    path, route = [places[0]], []
    while path:
        if unused[path[-1]]:
            path.append(unused[path[-1]].pop())
        else:
            route.append(path.pop())
    return route


def pickers(scene):
    listed = views(scene)["pickers"].controls if "pickers" in views(scene) else []
    found = {each.label: chosen(each) for each in listed if each.kind == "select" and each.name != "counted"}
    ticked = [name for name, (_, on) in ticks(scene).items() if on]
    return found | dict(zip(FEATURES[: len(ticked)], ticked, strict=True))


def choose(engine, label):
    if label in FILES:
        return engine.act("upload", file=file(FILES[label], f"{label}.csv"))
    return engine.act("source", next(name for name in SOURCES if SOURCES[name] == label))


def shown_source(scene):
    shown = views(scene)
    return words(shown["file"].body) if "file" in shown else SOURCES[controls(scene)["Data"].value]


def test_any_source_can_follow_any_other():
    engine, route = Engine("n=40&epochs=10&lr=0.5&tab=step"), euler_walk(list(PICKERS))
    assert set(pairwise(route)) == set(permutations(PICKERS, 2))
    for before, label in pairwise(route):
        scenes = {engine.settings.tab: choose(engine, label)}
        other = "step" if "coefficients" in scenes else "coefficients"
        scenes[other] = engine.act("tab", other)
        for scene in scenes.values():
            assert label in shown_source(scene), before
            assert pickers(scene) == PICKERS[label], (before, label)
            assert not [name for name in views(scene) if name == "notices" or name.endswith("-failed")]
        if terms(label):
            assert list(engine.data.feature_names) == terms(label), (before, label)
        table = markup(views(scenes["coefficients"])["coefficients"].body)
        heads = re.findall("<th[^>]*>([^<]*)", table)
        assert [term for term in terms(label) if term not in heads] == [], (before, label)
