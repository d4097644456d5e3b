"""Which features the pictures draw, and where they hold the others."""

import numpy as np

from playground.scene.charts import note
from playground.scene.controls import Control, select
from playground.scene.notation import shortened, value_text
from playground.scene.readout import Text
from playground.scene.study import Points

MOST_NAMED = 2
STEPS = 100  # at least, along a slider


def drawn_controls(study: Points) -> list[Control]:
    names = {at: shortened(feature.name, 40) for at, feature in enumerate(study.data.features)}
    across, up = (*study.slice.drawn, "")[:2]
    others = {"": "Nothing: the S-curve"} | {str(at): name for at, name in names.items() if at != across}
    return [select("draw.0", "Draw across", names, across), select("draw.1", "Draw up", others, up)]


def held_controls(study: Points) -> list[Control]:
    controls = []
    for at in study.slice.others:
        feature, value = study.data.features[at], float(study.slice.held[at])
        name, label = f"hold.{at}", shortened(feature.name, 22)
        if feature.levels:
            controls.append(select(name, label, dict(enumerate(feature.levels)), int(value)))
            continue
        low, high = study.extents[at].tolist()
        step = 10.0 ** np.floor(np.log10((high - low) / STEPS))
        track = float(np.floor(low / step) * step), float(np.ceil(high / step) * step), float(step)
        controls.append(
            Control("slider", name, label, value_text(feature, value), position=value, track=track)
        )
    return controls


def held_note(study: Points, points: str = "Mistakes are the whole model's.") -> Text:
    """`points` says what the held features mean for the points in this picture."""
    if not (others := study.slice.others):
        return Text()
    features, held = study.data.features, study.slice.held
    if len(others) <= MOST_NAMED:
        what = " and ".join(
            f"{shortened(features[at].name)} held at {shortened(value_text(features[at], held[at]))}"
            for at in others
        )
    elif study.case is not None:
        what = f"{len(others)} other features held as in the ? case"
    else:
        chosen = len(study.settings.held) == len(features)  # any other number of values is passed over
        what = f"{len(others)} other features held at {'your' if chosen else 'typical'} values"
    return note(f"Drawn with {what}. {points}")
