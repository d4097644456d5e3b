"""Logistic regression: the probability, the loss and its derivatives.

X is (rows, terms) with a leading column of ones, y holds 0 and 1, and W is (terms,).
The score is z = XW. The objective is the mean log loss plus (λ/2)‖w‖², where w is W without its intercept.
"""

import numpy as np

from playground.arrays import Floats


@np.errstate(over="ignore")  # e⁻ᶻ may overflow to infinity, which rightly gives 0
def sigmoid(z: Floats) -> Floats:
    """p = σ(z) = 1 / (1 + e⁻ᶻ)"""
    return 1.0 / (1.0 + np.exp(-z))


def logit(p: float) -> float:
    """z = log(p / (1 − p)), the inverse of σ"""
    return float(np.log(p / (1 - p)))


def log_loss(z: Floats, y: Floats) -> Floats:
    """Each row's −y·log p − (1 − y)·log(1 − p), from z so that it stays exact when p rounds to 0 or 1."""
    wrongness = (1 - 2 * y) * z
    return np.maximum(wrongness, 0) + np.log1p(np.exp(-np.abs(z)))


def penalty(W: Floats, l2: float) -> Floats:
    """(λ/2)‖w‖²"""
    return l2 / 2 * (W[..., 1:] ** 2).sum(axis=-1)


def objective(W: Floats, X: Floats, y: Floats, l2: float) -> float:
    return float(log_loss(X @ W, y).sum() / len(y) + penalty(W, l2))


def gradient(W: Floats, X: Floats, y: Floats, l2: float) -> Floats:
    """Xᵀ(p − y) / n + λw"""
    slope = (sigmoid(X.dot(W)) - y).dot(X) / len(y)
    if l2:
        slope[1:] += l2 * W[1:]
    return slope


def hessian(W: Floats, X: Floats, l2: float) -> Floats:
    """Xᵀ diag(p(1 − p)) X / n + λ on each weight but the intercept"""
    return hessian_at_scores(X @ W, X, l2)


def hessian_at_scores(z: Floats, X: Floats, l2: float) -> Floats:
    p = sigmoid(-np.abs(z))  # the smaller of p and 1 − p, which does not round to 1
    H = (X.T * (p * (1 - p))) @ X / len(X)
    if l2:
        H[1:, 1:] += l2 * np.eye(len(H) - 1)
    return H
