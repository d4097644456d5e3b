"""Softmax regression: model.py again, for more than two classes.

X is (rows, terms), y holds 0 … K − 1, and W is (terms, K), with a column a class. The scores are Z = XW.
Adding one vector to every column of W changes no probability.
"""

from itertools import combinations

import numpy as np

from playground.arrays import Floats, Mask


def scores(W: Floats, X: Floats) -> Floats:
    """Z = XW, stored class by class, which makes sums over the classes several times faster."""
    return (W.mT @ X.T).mT


def softmax(Z: Floats) -> Floats:
    """pₖ = exp(zₖ) / Σ exp(zⱼ), with each row's largest score taken off first so that nothing overflows"""
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def one_hot(y: Floats, classes: int) -> Mask:
    """Y, which has a 1 in each row at its own class"""
    return np.equal.outer(np.arange(classes), y).T


def log_loss(Z: Floats, y: Floats) -> Floats:
    """Each row's −log p of its own class, from Z so that it stays exact when p rounds to 0 or 1."""
    Y, below_top = one_hot(y, Z.shape[-1]), Z - Z.max(axis=-1, keepdims=True)
    own, rivals = (below_top * Y).sum(axis=-1), (np.exp(below_top) * ~Y).sum(axis=-1)
    return np.log1p(rivals + np.expm1(own)) - own


def penalty(W: Floats, l2: float, l1: float = 0.0) -> Floats:
    """(λ/2)‖w‖² + λ₁‖w‖₁, where w is W without its row of intercepts"""
    w = W[..., 1:, :]
    return l2 / 2 * (w**2).sum(axis=(-2, -1)) + l1 * np.abs(w).sum(axis=(-2, -1))


def gradient(W: Floats, X: Floats, y: Floats, l2: float) -> Floats:
    """Xᵀ(P − Y) / n + λw"""
    slope = X.T @ (softmax(scores(W, X)) - one_hot(y, W.shape[1])) / len(y)
    if l2:
        slope[1:] += l2 * W[1:]
    return slope


def mistakes_gradient(W: Floats, X: Floats, y: Floats) -> Floats:
    """The perceptron's: Xᵀ(calls − Y) / n, where a row's call is the class with its highest score"""
    calls = one_hot(scores(W, X).argmax(axis=1), W.shape[1])
    return X.T @ (1.0 * calls - one_hot(y, W.shape[1])) / len(y)


def hessian(Z: Floats, X: Floats, l2: float) -> Floats:
    """Between classes j and k, −Xᵀ diag(pⱼpₖ) X / n. Its rows and columns are in the order of W.ravel()."""
    P, terms, classes = softmax(Z), X.shape[1], Z.shape[1]
    blocks = np.zeros((classes, classes, terms, terms))
    for j, k in combinations(range(classes), 2):
        blocks[j, k] = blocks[k, j] = (X.T * (P[:, j] * P[:, k])) @ X / -len(X)
    # A class's own block has pₖ(1 − pₖ), which is the sum of its pⱼpₖ.
    blocks[range(classes), range(classes)] = -blocks.sum(axis=0)
    H = blocks.transpose(2, 0, 3, 1).reshape(terms * classes, -1)
    if l2:
        H[classes:, classes:] += l2 * np.eye(len(H) - classes)
    return H


def centred(W: Floats) -> Floats:
    """The W with the same probabilities in which each term's weights sum to 0."""
    return W - W.mean(axis=-1, keepdims=True)
