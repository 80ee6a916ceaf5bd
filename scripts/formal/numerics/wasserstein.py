"""The least and greatest risk of a linear classifier over a Wasserstein ball.

This is Theorem 3 of Shafieezadeh-Abadeh, Mohajerin Esfahani and Kuhn, in its closed form: a
fractional knapsack that buys misclassified samples, cheapest first, with the budget epsilon.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from formal.numerics._arguments import (
    Array,
    finite_array,
    nonnegative,
    plain_numbers,
    positive,
    probability,
    real,
    whole,
)


@dataclass(frozen=True)
class RiskBounds:
    """The best-case and worst-case probabilities of misclassification."""

    lower: float
    upper: float


@plain_numbers
def dual_norm(beta: ArrayLike, norm: float = 2) -> float:
    """The greatest value of beta . x over the unit ball of the p-norm, where p is `norm`."""
    real("norm", norm)
    if not norm >= 1:
        raise ValueError(f"norm must be at least 1 (math.inf is allowed), not {norm}")
    sizes = np.abs(finite_array("beta", beta, ndim=1, or_row=True))
    largest = float(sizes.max(initial=0))
    if norm == 1 or largest == 0:
        return largest
    # Dividing by the largest entry keeps the powers in range when the exponent is huge.
    return largest * float(np.linalg.norm(sizes / largest, ord=1 + 1 / (norm - 1)))


def _knapsack(margins: Array, beta_norm: float, kappa: float, epsilon: float) -> float:
    """How many of the samples can be given a nonpositive margin, the last one in part."""
    with np.errstate(divide="ignore", over="ignore"):  # with no hyperplane near, a flip is cheapest
        distances = np.sort(margins[margins > 0]) / beta_norm
    if epsilon == 0:  # a distance can round to zero, but is never free
        return margins.size - distances.size
    if epsilon >= kappa:
        return margins.size
    with np.errstate(over="ignore"):  # in units of epsilon, so that the budget is in range
        costs = np.minimum(distances, kappa) / epsilon
        spent = np.concatenate(([0.0], np.cumsum(costs)))
    bought = int(np.searchsorted(spent, margins.size, side="right")) - 1
    if bought == costs.size:
        return margins.size
    part = min(1.0, (margins.size - spent[bought]) / costs[bought])
    return float(margins.size - costs.size + bought + part)


def _signs(y: ArrayLike, classes: ArrayLike | None) -> Array:
    """The labels as -1 and +1."""
    if classes is not None:
        if np.shape(classes) != (2,) or len(set(pair := np.asarray(classes, dtype=object))) != 2:
            raise ValueError(f"classes must be two different labels, not {classes!r}")
        if np.ma.is_masked(y):
            raise ValueError("y has masked entries: remove them, or fill them")
        given = np.asarray(y, dtype=object)
        if (strays := given[(given != pair[0]) & (given != pair[1])]).size:
            raise ValueError(f"y holds {strays[0]!r}, which is none of the classes")
        y = given == pair[1]
    elif any(isinstance(each, str) for each in np.ravel(y)[:1]):
        raise ValueError("y holds strings: pass `classes`, with the negative label first")
    labels = finite_array("y", y, ndim=1)
    negative = -1 if (labels == -1).any() else 0
    if (others := labels[(labels != 1) & (labels != negative)]).size:
        raise ValueError(f"labels must be -1 or +1, or else 0 or 1, but y holds {others[0]:g}")
    return np.where(labels == 1, 1.0, -1.0)


@plain_numbers
def risk_bounds(
    x: ArrayLike,
    y: ArrayLike,
    beta: ArrayLike,
    *,
    kappa: float,
    epsilon: float,
    norm: float = 2,
    intercept: ArrayLike = 0.0,
    classes: ArrayLike | None = None,
) -> RiskBounds:
    """R_min and R_max of the score `x . beta + intercept`, over the ball of radius `epsilon`.

    `x` has one sample a row. `y` holds the labels: -1 and +1, 0 and 1, booleans, or the two
    `classes`, of which the second goes with a positive score. Moving a sample costs the p-norm of
    the move, where p is `norm`, and changing its label costs `kappa`. The model may be given as
    scikit-learn has it, with `beta` of the shape (1, n) and `intercept` of the shape (1,).
    """
    positive("kappa", kappa)
    nonnegative("epsilon", epsilon)
    labels = _signs(y, classes)
    if labels.size == 0:
        raise ValueError("there are no samples: y is empty")
    features = finite_array("x", x, ndim=2)
    weights = finite_array("beta", beta, ndim=1, or_row=True)
    bias = finite_array("intercept", intercept, ndim=0, or_row=True)
    if features.shape != (labels.size, weights.size):
        raise ValueError(
            f"the shapes disagree: x is {features.shape}, but y has {labels.size} labels and "
            f"beta has {weights.size} entries"
        )

    # Only the direction of the model matters, and scaling by a power of two rounds nothing.
    exponent = -math.frexp(np.abs(weights).max(initial=0))[1]
    weights = np.ldexp(weights, exponent)
    with np.errstate(over="ignore", invalid="ignore"):
        margins = labels * (features @ weights + np.ldexp(bias, exponent))
    if not np.isfinite(margins).all():
        raise ValueError("a margin y * (x . beta) is out of the range of floating point")
    ball = dual_norm(weights, norm), float(kappa), float(epsilon)
    # Both are counts over the same size, so that rounding cannot put them out of order.
    return RiskBounds(
        lower=(labels.size - _knapsack(-margins, *ball)) / labels.size,
        upper=_knapsack(margins, *ball) / labels.size,
    )


@plain_numbers
def confidence_radius(
    n: int, eta: float, kappa: float, feature_bound: float, *, intercept_bound: float = 0
) -> float:
    """A radius at which `risk_bounds` encloses the true risk, with probability 1 - `eta`.

    It holds for n samples whose Euclidean norm is surely at most `feature_bound`, for all
    classifiers at once whose intercept is at most `intercept_bound` times the norm of beta.
    """
    n = whole("n", n, least=1)
    probability("eta", eta)
    positive("kappa", kappa)
    nonnegative("feature_bound", feature_bound)
    nonnegative("intercept_bound", intercept_bound)
    reach = feature_bound + intercept_bound
    return (2 * reach + min(kappa, reach) * (1 + math.sqrt(-math.log(eta) / 2))) / math.sqrt(n)
