"""The least and greatest risk of a linear classifier over a Wasserstein ball.

This is Theorem 3 of Shafieezadeh-Abadeh, Mohajerin Esfahani and Kuhn, in its closed form: a
fractional knapsack that buys misclassified samples, cheapest first, with the budget epsilon.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from formal.numerics._arguments import Array, finite_array, nonnegative, positive


@dataclass(frozen=True)
class RiskBounds:
    """The best-case and worst-case probabilities of misclassification."""

    lower: float
    upper: float


def dual_norm(beta: ArrayLike, norm: float = 2) -> float:
    """The greatest value of beta . x over the unit ball of the p-norm, where p is `norm`."""
    if not norm >= 1:
        raise ValueError(f"norm must be at least 1 (math.inf is allowed), not {norm}")
    sizes = np.abs(finite_array("beta", beta, ndim=1))
    largest = float(sizes.max(initial=0))
    if norm == 1 or largest == 0:
        return largest
    # Dividing by the largest entry keeps the powers in range when the exponent is huge.
    return largest * float(np.linalg.norm(sizes / largest, ord=1 + 1 / (norm - 1)))


def _knapsack(margins: Array, beta_norm: float, kappa: float, epsilon: float) -> float:
    """The greatest fraction of the samples whose margin can be made nonpositive."""
    costs = np.minimum(np.sort(margins[margins > 0]) / beta_norm, kappa)
    spent = np.concatenate(([0.0], np.cumsum(costs)))
    budget = margins.size * epsilon
    bought = int(np.searchsorted(spent, budget, side="right")) - 1
    if bought == costs.size:
        return 1.0
    part = (budget - spent[bought]) / costs[bought]
    return float((margins.size - costs.size + bought + part) / margins.size)


def risk_bounds(
    x: ArrayLike, y: ArrayLike, beta: ArrayLike, *, kappa: float, epsilon: float, norm: float = 2
) -> RiskBounds:
    """R_min and R_max of the classifier `beta`, over the ball of radius `epsilon` about the data.

    `x` has one sample a row and `y` holds the labels, -1 or +1. Moving a sample costs the p-norm of
    the move, where p is `norm`, and changing its label costs `kappa`.
    """
    positive("kappa", kappa)
    nonnegative("epsilon", epsilon)
    labels = finite_array("y", y, ndim=1)
    if labels.size == 0:
        raise ValueError("there are no samples: y is empty")
    features = finite_array("x", x, ndim=2)
    weights = finite_array("beta", beta, ndim=1)
    if features.shape != (labels.size, weights.size):
        raise ValueError(
            f"the shapes disagree: x is {features.shape}, but y has {labels.size} labels and "
            f"beta has {weights.size} entries"
        )
    others = labels[np.abs(labels) != 1]
    if others.size:
        raise ValueError(f"labels must be -1 or +1, but y holds {others[0]:g}")

    # Only the direction of beta matters, and scaling by a power of two rounds nothing.
    weights = np.ldexp(weights, -math.frexp(np.abs(weights).max(initial=0))[1])
    with np.errstate(over="ignore", invalid="ignore"):
        margins = labels * (features @ weights)
    if not np.isfinite(margins).all():
        raise ValueError("a margin y * (x . beta) is out of the range of floating point")
    beta_norm = dual_norm(weights, norm)
    return RiskBounds(
        lower=1 - _knapsack(-margins, beta_norm, kappa, epsilon),
        upper=_knapsack(margins, beta_norm, kappa, epsilon),
    )
