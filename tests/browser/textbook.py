"""Plain NumPy and scikit-learn, to check the numbers on screen against."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from playground import generate

# A small run whose every number can be worked out here.
PLAIN = "n=60&seed=4&noise=1.5&test=0.2&start=zeros&lr=0.5&epochs=50"


def plain_data(noise=1.5):
    return generate(n=60, noise=noise, seed=4, test=0.2)


def sigma(z):
    return 1 / (1 + np.exp(-z))


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def descended(X, y, epochs, rate=0.5):
    """Gradient descent from zeros on standardised features, given back in the data's units."""
    U, W = with_ones((X - X.mean(axis=0)) / X.std(axis=0)), np.zeros(1 + X.shape[1])
    for _ in range(epochs):
        W -= rate * U.T @ (sigma(U @ W) - y) / len(y)
    slopes = W[1:] / X.std(axis=0)
    return np.append(W[0] - slopes @ X.mean(axis=0), slopes)


def fitted(X, y):
    model = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-12).fit(X, y)
    return np.append(model.intercept_, model.coef_)


def distance_from_line(points, weights):
    return np.abs(with_ones(points) @ weights) / np.hypot(*weights[1:])


def plain_weights(epochs, rate=0.5, noise=1.5):
    return descended(*plain_data(noise).training_rows, epochs, rate)
