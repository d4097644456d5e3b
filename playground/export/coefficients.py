"""CSV of the table of coefficients, with every digit."""

from typing import Any

import numpy as np

from playground.analysis.reasons import why_no_inference
from playground.errors import InputError
from playground.export.tables import as_csv, as_text
from playground.scene.effects import effects, reference_class, terms
from playground.scene.study import Study


def why_no_coefficients(study: Study) -> str:
    """A sentence, or nothing if the file can be saved."""
    reason = why_no_inference(study.problem)
    return reason and f"There is no table of coefficients to save. {reason}"


@np.errstate(over="ignore")
def coefficients_csv(study: Study) -> bytes:
    if reason := why_no_coefficients(study):
        raise InputError(reason)
    fit, named, lines = study.fit, terms(study), list[dict[str, Any]]()
    names = study.data.class_names
    for own in effects(study):
        assert own.best is not None
        assert own.errors
        for term, estimate, error, z, p, (low, high) in zip(named, own.best, *own.errors, strict=True):
            line = {"term": as_text(term.full_name), "estimate": estimate, "standard_error": error, "z": z}
            line |= {"p_value": p, "low_95": low, "high_95": high}
            if study.run.features.degree == 1:
                ratios = np.exp([estimate, low, high])
                line |= zip(("odds_ratio", "odds_ratio_low_95", "odds_ratio_high_95"), ratios, strict=True)
            line |= {"class": as_text(names[own.label]), "against": as_text(names[reference_class(study)])}
            line |= {"rows": fit.counts.sum(), "deviance": fit.deviance, "null_deviance": fit.null_deviance}
            lines.append(line | {"aic": fit.aic})
    return as_csv([(heading, [line[heading] for line in lines]) for heading in lines[0]])
