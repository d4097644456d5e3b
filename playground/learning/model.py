"""Logistic regression: the probability, the loss and its derivatives.

X is (rows, terms) with a leading column of ones, y holds 0 and 1, and W is (terms,).
The score is z = XW. Training minimises the mean log loss plus a penalty on w, which is W without its intercept.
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


def penalty(W: Floats, l2: float, l1: float = 0.0) -> Floats:
    """(λ/2)‖w‖² + λ₁‖w‖₁"""
    w = W[..., 1:]
    return l2 / 2 * (w**2).sum(axis=-1) + l1 * np.abs(w).sum(axis=-1)


def gradient(W: Floats, X: Floats, y: Floats, l2: float) -> Floats:
    """Xᵀ(p − y) / n + λw"""
    slope = (sigmoid(X.dot(W)) - y).dot(X) / len(y)
    if l2:
        slope[1:] += l2 * W[1:]
    return slope


def mistakes_gradient(W: Floats, X: Floats, y: Floats) -> Floats:
    """The perceptron's: Xᵀ(call − y) / n, where a row's call is 1 if z ≥ 0 and else 0"""
    call = X.dot(W) >= 0
    return (call - y).dot(X) / len(y)


def hessian(z: Floats, X: Floats, l2: float) -> Floats:
    """Xᵀ diag(p(1 − p)) X / n + λ on each weight but the intercept"""
    p = sigmoid(-np.abs(z))  # the smaller of p and 1 − p, which does not round to 1
    H = (X.T * (p * (1 - p))) @ X / len(X)
    if l2:
        H[1:, 1:] += l2 * np.eye(len(H) - 1)
    return H
