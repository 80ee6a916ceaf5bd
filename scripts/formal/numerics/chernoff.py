"""Chernoff's stopping rule: its thresholds, and the arm that it declares.

It runs after every reward, so it works on plain floats. Nothing here checks its arguments.
"""

from collections.abc import Callable, Sequence
from math import log, sqrt

from formal.numerics.families import Family

Threshold = Callable[[int, int, int], float]
"""Of the draws of all the arms, and of those of the two that are compared."""


def general_threshold(arms: int, delta: float, t: int) -> float:
    """Lean's `threshold`, which is proved for every family."""
    odds = log(arms - 1) - log(delta)
    b = 14 + 1.5 * (odds + log(t))
    return odds + log(9 / 4 * b * (sqrt(t) + b) ** 2)


def proved_threshold(family: str, arms: int, delta: float) -> Threshold:
    """Lean's `bernoulliThreshold`, `gaussianThreshold` or `pairThreshold`."""
    odds = log(arms - 1) - log(delta)
    if family == "bernoulli":
        return lambda t, n, m: odds + log(16 * n * m) / 2
    if family == "gaussian":
        return lambda t, n, m: (1 + 1 / min(n, m)) * (odds + log((n + 1) * (m + 1)) / 2)
    return lambda t, n, m: general_threshold(arms, delta, n + m)


def unproved_threshold(delta: float) -> Threshold:
    """log((log t + 1) / delta), of the paper's experiments. No theorem covers it."""
    return lambda t, n, m: log(log(t) + 1) - log(delta)


def declared(
    law: Family, threshold: Threshold, counts: Sequence[int], means: Sequence[float]
) -> int | None:
    """The arm that beats every other, if there is one."""
    if 0 in counts:
        return None
    top, t = max(means), sum(counts)
    best = means.index(top)
    n = counts[best]
    for arm, (m, mean) in enumerate(zip(counts, means, strict=True)):
        if arm != best and not (mean < top and law.statistic(n, m, top, mean) > threshold(t, n, m)):
            return None
    return best
