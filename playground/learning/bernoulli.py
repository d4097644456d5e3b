"""A label as a Bernoulli variable: 1 with probability p, else 0."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.learning.model import sigmoid


def mass(y: Ints | Floats, p: Floats | float) -> Floats:
    """P(y) = pʸ(1 − p)¹⁻ʸ"""
    return np.power(p, y) * np.power(1 - p, 1 - y)


@np.errstate(under="ignore")
def likelihood(log_masses: Floats) -> float:
    """∏ P(yᵢ) as a computer holds it: 0 once it is too small for a float."""
    return float(np.exp(log_masses.sum()))


def distribution(t: Floats, p: float) -> Floats:
    """F(t) = P(y ≤ t)"""
    return np.select([t < 0, t < 1], [0.0, 1 - p], 1.0)


def draw(p: float, count: int, seed: int) -> Floats:
    """Random labels. Under one seed, more draws extend the list and a higher p only turns 0s into 1s."""
    return (np.random.default_rng([seed, 3]).random(count) < p).astype(float)


def running_mean(labels: Floats) -> Floats:
    return np.cumsum(labels) / np.arange(1, len(labels) + 1)


def log_partition(eta: float) -> float:
    """a(η) = log(1 + e^η), which is −log(1 − p)"""
    return float(np.logaddexp(0, eta))


def family_mass(y: int, eta: float) -> float:
    """b(y)·exp(η·T(y) − a(η)), with b(y) = 1 and T(y) = y"""
    return float(np.exp(eta * y - log_partition(eta)))


def odds(z: Floats) -> Floats:
    """p / (1 − p) = eᶻ"""
    return np.exp(z)


def sigmoid_slope(z: Floats) -> Floats:
    """σ′(z) = p(1 − p), which is also the label's variance"""
    return sigmoid(z) * sigmoid(-z)
