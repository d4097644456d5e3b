"""The linear algebra inside a step of Newton's method."""

import numpy as np

from playground.arrays import Floats


def solve(H: Floats, slope: Floats, ridge: float = 1e-10) -> Floats:
    """H⁻¹·slope. A unit diagonal and a tiny ridge keep H solvable on unscaled or repeated columns."""
    scale = np.sqrt(np.maximum(H.diagonal(), 1e-30))
    return np.linalg.solve(H / scale / scale[:, None] + ridge * np.eye(len(H)), slope / scale) / scale


def proximal_solve(H: Floats, slope: Floats, W: Floats, strengths: Floats) -> Floats:
    """The V that minimises slope·(V − W) + ½(V − W)ᵀH(V − W) + strengths·|V|, with exact zeros.

    While no weight changes sign this is a plain bowl. So solve that, hold at 0 any weight that would cross it,
    and at the bottom set free those whose slope is steeper than their strength.
    """
    H = H + np.diag(1e-10 * np.maximum(H.diagonal(), 1e-20))
    V, signs = W.copy(), np.sign(W) * (strengths > 0)
    for _ in range(20 + 5 * len(W)):
        free = (signs != 0) | (strengths == 0)
        tilt = slope + H @ (V - W) + strengths * signs
        step = np.zeros(len(W))
        step[free] = -solve(H[free][:, free], tilt[free], 0.0)
        crossing = signs * (V + step) < 0
        if crossing.any():
            share = np.divide(-V, step, out=np.ones(len(W)), where=crossing)
            first = crossing & (share == share.min())
            # Stopping at the first crossing always helps. Holding every crossing weight at once often helps more.
            moves = np.where(first, -V, share.min() * step), np.where(crossing, -V, step)
            careful, bold = (move @ (tilt + H @ move / 2) for move in moves)
            V = V + moves[int(bold < careful)]
            signs[crossing if bold < careful else first] = 0
        else:
            V = V + step
            tilt = slope + H @ (V - W)
            steep = ~free & (np.abs(tilt) > strengths * (1 + 1e-9))
            if not steep.any():
                break
            signs[steep] = -np.sign(tilt[steep])
    return V
