"""What the decision boundary has in common for any number of classes. It is drawn round the points of scatter.py."""

from collections.abc import Callable, Sequence

from playground.arrays import Floats, Ints
from playground.learning.features import FeatureMap
from playground.scene import charts
from playground.scene.charts import dots, key
from playground.scene.notation import pin_name
from playground.scene.readout import Text, join
from playground.scene.study import Study
from playground.scene.theme import PIN_DASHES
from playground.scene.tracks import Track
from playground.scene.view import Handle, Trace, View
from playground.views.case import case_controls, case_marks
from playground.views.handles import Wording, case_handles, hover
from playground.views.held import held_note
from playground.views.pies import mostly_wrong
from playground.views.scatter import class_keys, plot_of_points, rows_note

BANDS = (0.3, 0.9, 1.5, 2.1)  # the scores at which the shading deepens: p = 0.57, 0.71, 0.82, 0.89
CROWD = 1000  # above this many points they would hide the line, and marking them every frame would slow it

# A boundary's trace, from its name, weights, features, colour, width and dash.
Edge = Callable[[Study, str, Floats, FeatureMap, str, float, str], Trace]
# Those of some values, one for each drawn point, whose point is misclassified.
OfMistakes = Callable[[Study, Ints, Floats], Track]


def decision_view(
    study: Study,
    *,
    shading: list[Trace],
    moving: list[Trace],
    of_mistakes: OfMistakes,
    keys: list[Text],
    case: Text,
    wording: Callable[[Study, Ints], Wording],
    handles: Sequence[Handle] = (),
    band: Sequence[Trace] = (),
    with_points: Sequence[Trace] = (),
) -> View:
    view, chart, drawn = plot_of_points(study)
    [points] = view.layers
    points.traces += with_points
    if study.pies:
        wrong, view.span = mostly_wrong(study, study.pies)
    else:
        x, y = (of_mistakes(study, drawn, along) for along in study.places[drawn].T)
        colour, size = study.palette.tint(study.palette.bad, 0.8), 1.9 * charts.dot_size(study, len(drawn))
        wrong = dots("Misclassified", x, y, colour, size, "circle-open", 1.1)
    marks = chart.layer([wrong], paced=len(drawn) > CROWD or bool(study.pies))
    if len(drawn) > CROWD:
        view.layers = [chart.layer(shading), marks, points, chart.layer(moving)]
    else:
        view.layers = [chart.layer(shading + moving), marks, points]
    if band:
        view.layers.insert(1, chart.layer(list(band)))  # over the shading, and under every mark
    if marked := case_marks(study):
        view.layers.append(chart.layer(marked))
    view.legend = join([class_keys(study), *keys, rows_note(study, drawn), held_note(study), case])
    view.controls += case_controls(study)
    assert view.gesture
    view.gesture.handles[:0] = [*case_handles(study), *handles]
    view.gesture.hover = hover(study, drawn, wording(study, drawn))
    return view


def edges(study: Study, edge: Edge) -> list[Trace]:
    """The boundary of each pinned run, of the live run, and of the best fit."""
    run, palette = study.run, study.palette
    traces = [
        edge(study, pin_name(at), pin.weights, pin.features, palette.of_pin(at), 2.5, PIN_DASHES[at])
        for at, pin in enumerate(study.pinned)
    ]
    width = 1.5 if study.one_feature else 3
    traces.append(edge(study, "Boundary", run.weights, run.features, palette.ink, width, "solid"))
    if (best := study.fit.weights) is not None:
        traces.append(edge(study, "Best possible", best[None], run.features, palette.good, 2, "dash"))
    return traces


def tints(study: Study, label: int) -> list[str]:
    """A shade for each of BANDS."""
    return [study.palette.tint(study.palette.of_class(label), 0.05 * depth) for depth in (1, 2, 3, 4)]


def banded(study: Study, first: float, colours: list[str]) -> Trace:
    """What shades a contour in steps, from the score `first` to the last of BANDS."""
    levels = {"start": first, "end": BANDS[-1] + 1e-9, "size": BANDS[1] - BANDS[0], "showlines": False}
    scale = [[(at + edge) / len(colours), colour] for at, colour in enumerate(colours) for edge in (0, 1)]
    line = {"smoothing": int(not study.slice.stepped)}
    return {"name": "Shading", "contours": levels, "colorscale": scale, "showscale": False, "line": line}


def run_keys(study: Study) -> list[Text]:
    keys = [key("ring", "bad", "Mostly misclassified" if study.pies else "Misclassified")]
    if study.fit.weights is not None:
        keys.append(key("dash", "good", "Best possible"))
    return keys + [key(PIN_DASHES[at], f"pin{at}", pin_name(at)) for at in range(len(study.pinned))]
