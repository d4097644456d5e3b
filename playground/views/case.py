"""The "?" case: its mark, its values to type, x → z → p, and each feature's share of z."""

from collections.abc import Callable

import numpy as np

from playground.arrays import Floats
from playground.learning.model import sigmoid
from playground.scene import charts, icons
from playground.scene.charts import dots
from playground.scene.controls import Control, button, select
from playground.scene.notation import shortened, symbol, value_text, weight_formats
from playground.scene.readout import Text, join, number, say
from playground.scene.study import Study
from playground.scene.tracks import rows
from playground.scene.view import Trace, View
from playground.views.uncertainty import case_interval


def case_terms(study: Study, case: Floats) -> Floats:
    """What the shown weights multiply."""
    return study.basis(study.data.encode(case))[0]


def case_places(study: Study, case: Floats) -> Floats:
    """Where it is drawn, a row an epoch if that changes: with one feature it rides on the highest curve."""
    place = case[None, study.slice.drawn]
    if not study.one_feature:
        return place
    p = study.probabilities(study.data.encode(case))[:, 0, -study.columns :].max(axis=1)
    return np.column_stack([np.full_like(p, place[0, 0]), p])


def case_marks(study: Study) -> list[Trace]:
    if study.case is None:
        return []
    return [case_badge(study, case_places(study, study.case))]


def case_badge(study: Study, places: Floats) -> Trace:
    x, y = (rows(each, glide=True) for each in places.T)
    palette, size = study.palette, charts.type_size(study)
    mark = dots("? case", x, y, palette.accent, 1.7 * size)
    mark["marker"]["line"] = {"width": 2, "color": palette.card}
    font = {"color": palette.card, "size": size + 2, "weight": 700}
    return mark | {"mode": "markers+text", "text": "?", "textfont": font}


def _typed(study: Study, case: Floats, at: int, label: str, style: str = "") -> Control:
    feature, name = study.data.features[at], f"type-case.{at}"
    if feature.levels:
        return select(name, label, dict(enumerate(feature.levels)), int(case[at]), style=style)
    return Control("field", name, label, value_text(feature, case[at]), style=style)


def case_controls(study: Study) -> list[Control]:
    if study.case is None:
        return [button("add-case", "Add a ? case", style="quiet faint")] * study.offers_case
    fields = [
        _typed(study, study.case, at, f"? {symbol(study, feature)}", "short")
        for at, feature in enumerate(study.data.features)
        if len(study.data.features) <= 2 and not study.data.categories
    ]
    return fields + [button("case", "Remove the ? case", icon=icons.CLOSE, style="icon")] * study.offers_case


def case_readout(study: Study) -> Text:
    def chain(weights: Floats, case: Floats) -> Text:
        z = weights @ case_terms(study, case)
        return say("z = {z:.2f} → p = <b>{p:.3f}</b>", z=z, p=sigmoid(z))

    return case_line(study, chain, case_interval)


def case_line(
    study: Study, chain: Callable[[Floats, Floats], Text], interval: Callable[[Study, Floats], Text]
) -> Text:
    """`chain` tells what some weights, a row an epoch, make of a case."""
    if (case := study.case) is None:
        return Text()

    features, best = study.data.features, study.fit.weights
    values = ", ".join(
        shortened(value_text(feature, value))
        if feature.levels
        else value_text(feature, value).replace("-", "−")
        for feature, value in zip(features, case, strict=True)
    )
    frame = np.array(study.frame[: len(study.slice.drawn)])
    # A drag to the edge is rounded.
    away = np.abs(case[list(study.slice.drawn)] - frame.mean(axis=1)) > 0.502 * np.ptp(frame, axis=1)
    return say(
        '<div class="lp-case"><span><em>?</em> {x}{away} → {now}</span> <span>{best}</span></div>',
        x={1: f"x = {values}", 2: f"x = ({values})"}.get(len(features), "case"),
        away=", off the picture" * bool(away.any()),
        now=chain(study.run.weights, case),
        best="There is no best fit"
        if best is None
        else say(
            "Best fit: {chain}{interval}",
            chain=chain(best[None], case),
            interval=interval(study, study.data.encode(case)[0]),
        ),
    )


def shares_of_z(study: Study, case: Floats, weights: Floats) -> dict[int | None, Floats]:
    """What each feature adds to the intercept, at every epoch. Products of different features are under None."""
    owner = [at for at, feature in enumerate(study.data.features) for _ in feature.column_names]
    parts, shares = weights * case_terms(study, case), dict[int | None, Floats]()
    for term, part in zip(study.run.features.terms[1:], parts.T[1:], strict=True):
        owners = {owner[column] for column in term}
        whose = owners.pop() if len(owners) == 1 else None
        shares[whose] = shares.get(whose, 0) + part
    return shares


def case_sheet(study: Study) -> View:
    if (case := study.case) is None:
        return View("case", "The ? case", case_controls(study), body=say("<p>There is no case yet.</p>"))
    p = sigmoid(study.run.weights @ case_terms(study, case))
    return ledger(study, case, study.run.weights, "z", "p = σ(z)", p)


def ledger(study: Study, case: Floats, weights: Floats, score: str, p_name: str, p: Floats) -> View:
    """A line a feature: its control, and beside that its share of the score that `weights` give. Then p."""
    features, formats = study.data.features, weight_formats(study, 3)

    def entry(name: Text | str, working: Text | str, share: Floats, format_: str = "+.3f") -> Text:
        line = '<li>{name} <span class="lp-note">{working}</span> <b>{share}</b></li>'
        return say(line, name=name, working=working, share=number(share, format_))

    lines = []
    for at, share in shares_of_z(study, case, weights).items():
        if at is None:
            lines.append(entry("Products", "", share))
            continue
        feature, working = features[at], Text()
        if feature.levels:
            against = shortened(feature.levels[feature.reference], 16)
            working = say(
                "{words}", words="the reference" if case[at] == feature.reference else f"against {against}"
            )
        elif study.run.features.degree == 1:
            working = say(
                "× {weight}", weight=number(weights[:, 1 + feature.start], formats[1 + feature.start])
            )
        # A saved page has no controls to name the line.
        named = say(
            '<span class="{style}">{name} = {value}</span>',
            style="lp-spoken" * study.screen.live,
            name=shortened(feature.name),
            value=shortened(value_text(feature, case[at])),
        )
        lines.append(entry(named, working, share))
    z = weights @ case_terms(study, case)
    lines += [
        entry("Intercept", "", weights[:, 0]),
        entry("Sum, z", "", z, ".3f"),
        entry(p_name, "", p, ".3f"),
    ]
    return View(
        "case",
        f"The ? case, and each feature's share of {score}",
        [_typed(study, case, at, shortened(feature.name, 40)) for at, feature in enumerate(features)],
        body=say("<ul>{lines}</ul>", lines=join(lines)),
        style="ledger",
    )
