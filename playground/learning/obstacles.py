"""Why a fit has no standard errors, and which columns are at fault."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from playground.arrays import Floats, Mask
from playground.learning.bases import dependent_terms
from playground.learning.softmax import softmax
from playground.wording import listed

Terms = Sequence[tuple[int, ...]]
CERTAIN = 1e-9  # on the way to infinity, a probability this near to 0 or 1 is going all the way


@dataclass(frozen=True)
class Obstacle:
    cause: Literal["penalty", "empty class", "separation", "constant", "redundant"]
    columns: tuple[int, ...] = ()  # of X; none if no few are at fault
    classes: tuple[int, ...] = ()  # the empty ones, or those of three or more that are set apart
    alone: bool = False  # each of the columns separates by itself
    partly: bool = False  # of three or more classes, only some are separated from some others

    def sentence(self, column_names: Sequence[str], class_names: Sequence[str]) -> str:
        columns = listed(column_names[at] for at in self.columns)
        classes, several = listed(class_names[at] for at in self.classes), len(self.columns) > 1
        if self.cause == "penalty":
            return "A penalty pulls the weights towards 0, so the usual standard errors do not hold."
        if self.cause == "empty class":
            return f"No row is in {classes}, so there is no finite best fit."
        if self.cause == "constant":
            return f"{columns} never {'vary' if several else 'varies'}, and so cannot be told from the intercept."
        if self.cause == "redundant":
            what = columns if several else f"The powers of {columns}"
            return (
                f"{what} are redundant: one follows from the others, so their weights cannot be told apart."
            )
        if not self.columns:
            who = "The features separate"
        elif several:
            who = f"{columns} {'each' if self.alone else 'together'} separate"
        else:
            who = f"{columns} separates"
        whom = (
            f"{classes} from the other classes" if self.classes else "some of " * self.partly + "the classes"
        )
        return f"{who} {whom}, with no row on the wrong side, so the weights grow without limit."


Finder = Callable[[], Obstacle]  # the search is put off until someone asks


def redundancy(design: Floats, terms: Terms) -> Obstacle:
    flat = [at for at, term in enumerate(terms) if len(term) == 1 and not design[:, at].any()]
    if flat:
        return Obstacle("constant", _columns(flat, terms))
    return Obstacle("redundant", _columns(dependent_terms(design), terms))


def separation(design: Floats, y: Floats, Z: Floats, terms: Terms) -> Obstacle:
    """`Z` holds each class's scores, far along the way to infinity."""
    classes, P = Z.shape[1], softmax(Z)
    labels = range(classes) if classes > 2 else [1]
    lone = {label: _lone_separators(design, y == label, terms) for label in labels}
    if found := {label: each for label, each in lone.items() if each}:
        columns = _columns((at for each in found.values() for at in each), terms)
        return Obstacle("separation", columns, tuple(found) if classes > 2 else (), alone=True)
    if (Z.argmax(axis=1) == y).all():
        return Obstacle("separation")
    # The rows left in doubt lie on the dividing line, so there the columns that draw it depend on one another.
    apart, at_fault, anyway = [], set[int](), set(dependent_terms(design))
    for label in labels:
        in_doubt = np.abs(P[:, label] - 0.5) < 0.5 - CERTAIN
        drawing = set(dependent_terms(design[in_doubt])) - anyway if in_doubt.any() else set()
        if drawing or not in_doubt.any():
            apart.append(label)
            at_fault |= drawing
    named = tuple(apart) if classes > 2 and len(apart) < classes else ()
    return Obstacle("separation", _columns(at_fault, terms), named, partly=classes > 2)


def _lone_separators(design: Floats, own: Mask, terms: Terms) -> list[int]:
    """The columns with a value that has all of `own` on one side of it or at it, and the rest on the other."""
    inside, outside = design[own], design[~own]
    apart = (inside.min(axis=0) >= outside.max(axis=0)) | (inside.max(axis=0) <= outside.min(axis=0))
    return [at for at in np.flatnonzero(apart & (np.ptp(design, axis=0) > 0)).tolist() if len(terms[at]) == 1]


def _columns(positions: Iterable[int], terms: Terms) -> tuple[int, ...]:
    return tuple(sorted({column for at in positions for column in terms[at]}))
