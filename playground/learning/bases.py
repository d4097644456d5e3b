"""Other columns that give the same scores as a design, and on which Newton's method keeps its digits."""

import numpy as np

from playground.arrays import Floats
from playground.learning.features import scaling

THIN = 1e-9  # a direction narrower than this share of the widest is redundant


def whiten(design: Floats) -> tuple[Floats, Floats]:
    """Uncorrelated unit columns that span the same scores, and the matrix that maps their weights back."""
    columns, centre, spread = _standardised(design)
    sizes, axes = _principal_axes(columns)
    keep = sizes > THIN * sizes.max()
    return _change_of_basis(columns, axes[:, keep] / sizes[keep], centre, spread)


def rotate(design: Floats) -> tuple[Floats, Floats]:
    """Like `whiten`, but only centring and turning the columns, which leaves the penalty as it is."""
    centre, _ = scaling(design[:, 1:])
    columns = design[:, 1:] - centre
    order = np.argsort(-np.abs(columns).max(axis=0))  # largest first, or it drowns the small ones
    axes = np.empty((len(order), len(order)))
    axes[order] = _principal_axes(columns[:, order])[1]
    return _change_of_basis(columns, axes, centre, np.ones(len(centre)))


def centre_only(design: Floats) -> tuple[Floats, Floats]:
    """Like `rotate`, without the turn, which would change an L1 penalty."""
    centre = np.append(0, scaling(design[:, 1:])[0])
    back = np.eye(len(centre))
    back[0] -= centre
    return design - centre, back


def dependent_terms(design: Floats) -> list[int]:
    """The terms that are constant, or can be worked out from the others."""
    sizes, axes = _principal_axes(_standardised(design)[0])
    shares = np.linalg.norm(axes[:, sizes <= THIN * sizes.max()], axis=1)
    return (1 + np.flatnonzero(shares > 1e-6)).tolist()


def _standardised(design: Floats) -> tuple[Floats, Floats, Floats]:
    centre, spread = scaling(design[:, 1:])
    columns = (design[:, 1:] - centre) / spread
    columns[:, spread < 1e-12] = 0  # constant but for rounding, as is the square of a column of ±1
    return columns, centre, spread


def _principal_axes(columns: Floats) -> tuple[Floats, Floats]:
    """The deviation along each principal axis, and the axes as columns."""
    variances, axes = np.linalg.eigh(columns.T @ columns / len(columns))
    if variances[0] > 1e-10 * variances[-1]:
        return np.sqrt(variances), axes
    # Squaring has lost the thinnest directions. The slower SVD keeps them.
    _, sizes, rows = np.linalg.svd(np.linalg.qr(columns, mode="r"))
    return np.pad(sizes, (0, len(rows) - len(sizes))) / len(columns) ** 0.5, rows.T


def _change_of_basis(columns: Floats, axes: Floats, centre: Floats, spread: Floats) -> tuple[Floats, Floats]:
    basis = np.ones((len(columns), 1 + axes.shape[1]), order="F")
    np.matmul(axes.T, columns.T, out=basis.T[1:])
    back = np.eye(1 + len(axes), 1 + axes.shape[1])
    back[1:, 1:] = axes / spread[:, None]
    back[0, 1:] = -centre @ back[1:, 1:]
    return basis, back
