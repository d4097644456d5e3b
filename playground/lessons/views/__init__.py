"""The views that only lessons use. Their dials are in lessons/dials.py."""

from collections.abc import Callable
from functools import partial

from playground.lessons.dials import LessonStudy
from playground.lessons.views import (
    bernoulli,
    family,
    hours,
    likelihood,
    scaling,
    sigmoid,
    sign,
    softmax,
    stems,
    straight_line,
)
from playground.scene.readout import say
from playground.scene.view import View
from playground.views.catalogue import by_model

FOR_TWO_CLASSES: dict[str, Callable[[LessonStudy], View]] = {
    "pass-mark": hours.pass_mark,
    "pass-rates": hours.pass_rates,
    "pass-curve": hours.pass_curve,
    "pass-chance": hours.pass_chance,
    "outlier-points": straight_line.unfitted,
    "points": straight_line.points,
    "labels": straight_line.labels,
    "least-squares": straight_line.straight,
    "s-curve": straight_line.curved,
    "steepness": sigmoid.steepness,
    "probability": sigmoid.probability,
    "odds": sigmoid.odds,
    "log-odds": sigmoid.log_odds,
    "slope": sigmoid.slope,
    "mirror": sigmoid.mirror,
    "mass": bernoulli.mass,
    "distribution": bernoulli.distribution,
    "draws": bernoulli.draws,
    "running-mean": bernoulli.running_mean,
    "point-mass": bernoulli.point_mass,
    "family": family.family,
    "derivation": family.derivation,
    "few-points": likelihood.few_points,
    "likelihood": likelihood.likelihood,
    "price": likelihood.price,
    "pull": likelihood.pull,
    "signed-boundary": sign.signed_boundary,
    "signed-loss": sign.signed_loss,
    "scaled-boundary": scaling.scaled_boundary,
    "scaled-plane": scaling.scaled_plane,
    "scaled-loss": scaling.scaled_loss,
    "stems": stems.stems,
}


def _needs_two(name: str, study: LessonStudy) -> View:
    """A link can swap a step's data."""
    return View(name, body=say("<p>This picture is drawn for two classes only.</p>"))


TEACHING_VIEWS: dict[str, Callable[[LessonStudy], View]] = {
    **{name: by_model(draw, partial(_needs_two, name)) for name, draw in FOR_TWO_CLASSES.items()},
    "length": scaling.length,
    **{f"softmax-of-{count}": partial(softmax.working, classes=count) for count in (2, 3)},
    **{f"shares-of-{count}": partial(softmax.curves, classes=count) for count in (2, 3)},
}
