"""The same quantities by general-purpose solvers, to check and to time the closed forms against."""

import math
from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.optimize import brentq, linprog

from formal.numerics._arguments import Array
from formal.numerics.best_arm import Allocation

Divergence = Callable[[float, float], float]

TEXTBOOK_DIVERGENCES: dict[str, Divergence] = {
    "bernoulli": lambda a, b: a * math.log(a / b) + (1 - a) * math.log((1 - a) / (1 - b)),
    "gaussian": lambda a, b: (a - b) ** 2 / 2,
    "poisson": lambda a, b: a * math.log(a / b) - a + b,
    "exponential": lambda a, b: a / b - 1 - math.log(a / b),
}
"""d as it is usually printed, which loses its digits when the means are close."""


def allocation_by_brentq(means: Array, d: Divergence) -> Allocation:
    """Theorem 5 read literally: a scalar root search for each x_a, inside one for y."""
    best = int(means.argmax())
    top, others = float(means[best]), np.delete(means, best).tolist()

    def mean(other: float, x: float) -> float:
        return (top + x * other) / (1 + x)

    def ratio(other: float, y: float) -> float:
        def excess(x: float) -> float:
            return d(top, mean(other, x)) + x * d(other, mean(other, x)) - y

        high = 1.0
        while excess(high) < 0:
            high *= 2
        return float(brentq(excess, 0, high))

    def imbalance(y: float) -> float:
        points = ((other, mean(other, ratio(other, y))) for other in others)
        return sum(d(top, m) / d(other, m) for other, m in points) - 1

    limit = d(top, max(others))
    y = brentq(imbalance, 0, 0.99 * limit, xtol=1e-12 * limit)
    x = np.insert([ratio(other, y) for other in others], best, 1.0)
    return Allocation(x / x.sum(), x.sum() / y)


def program_minimum(margins: Array, beta_norm: float, *, kappa: float, epsilon: float) -> float:
    """The minimum of (10a) by HiGHS, over (lambda, s, r, t). Negate the margins for (10b)."""
    count = margins.size
    eye, diagonal = sparse.eye_array(count), sparse.diags_array(margins)
    column = np.ones((count, 1))
    constraints = sparse.block_array(
        [
            [None, -eye, -diagonal, None],
            [-kappa * column, -eye, None, diagonal],
            [-column, None, beta_norm * eye, None],
            [-column, None, None, beta_norm * eye],
        ],
        format="csr",
    )
    result = linprog(
        np.concatenate(([epsilon], np.full(count, 1 / count), np.zeros(2 * count))),
        A_ub=constraints,
        b_ub=np.repeat([-1.0, 0.0], 2 * count),
        bounds=[(None, None)] + [(0, None)] * (3 * count),
        method="highs",
    )
    if not result.success:
        raise ArithmeticError(f"HiGHS did not solve the program: {result.message}")
    return float(result.fun)
