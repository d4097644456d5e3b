"""The Bernoulli distribution as an exponential family, and the sigmoid that falls out of it."""

import numpy as np

from playground.learning.bernoulli import family_mass, log_partition, odds
from playground.learning.model import logit, sigmoid
from playground.lessons.dials import LessonStudy
from playground.scene.charts import note
from playground.scene.readout import Text, join, say, table
from playground.scene.view import View


def _over(top: str, bottom: str) -> str:
    return f'<span class="lp-fraction"><span>{top}</span><span>{bottom}</span></span>'


def _formula(markup: str) -> Text:
    return say(f'<span class="lp-formula lp-unbroken">{markup}</span>')


ODDS, E_ETA = _over("p", "1 − p"), "e<sup>η</sup>"


def family(study: LessonStudy) -> View:
    p = study.dials.p
    eta = logit(p)
    a = log_partition(eta)
    parts = [
        ("base measure", "b(y) = 1", say("1")),
        ("sufficient statistic", "T(y) = y", say("0 or 1")),
        ("natural parameter", f"η = log {ODDS}", say("<b>{eta:.3f}</b>", eta=eta)),
        ("log-partition", "a(η) = −log(1 − p)", say("<b>{a:.3f}</b>", a=a)),
    ]
    rebuilt = [
        [
            say("P({y}) = 1 · exp({eta:.3f} · {y} − {a:.3f})", y=y, eta=eta, a=a),
            say("<b>{mass:.2f}</b>", mass=family_mass(y, eta)),
        ]
        for y in (0, 1)
    ]
    body = [
        say("<p>{form}</p>", form=_formula("P(y) = b(y) · exp(η · T(y) − a(η))")),
        table(["Part", "Name", "Now"], [[_formula(form), note(name), now] for name, form, now in parts]),
        table(["Put back together", "Gives"], rebuilt),
    ]
    return View("family", "Bernoulli as an exponential family", body=join(body))


def derivation(study: LessonStudy) -> View:
    """Each line with the value of its right side, which shows that it still holds."""
    p = study.dials.p
    eta = logit(p)
    grown = float(odds(np.array(eta)))
    lines = [
        (f"η = log {ODDS}", "The natural parameter", eta),
        (f"{E_ETA} = {ODDS}", "Undo the log", p / (1 - p)),
        (f"{E_ETA} − p·{E_ETA} = p", "Multiply by 1 − p", p),
        (f"{E_ETA} = p·(1 + {E_ETA})", "Gather the terms in p", p * (1 + grown)),
        (f"p = {_over(E_ETA, f'1 + {E_ETA}')}", f"Divide by 1 + {E_ETA}", grown / (1 + grown)),
        (
            f"p = {_over('1', '1 + e<sup>−η</sup>')} = σ(η)",
            f"Divide top and bottom by {E_ETA}",
            sigmoid(np.array(eta)),
        ),
    ]
    shown = [
        [_formula(formula), note(say(move)), say("<b>{value:.3f}</b>", value=value)]
        for formula, move, value in lines[: study.dials.lines]
    ]
    return View("derivation", "From η back to p", body=table(["Line", "The move", "Both sides are"], shown))
