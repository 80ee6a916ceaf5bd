"""Chernoff's stopping rule: its statistic, its thresholds, and the arm that it declares.

It runs after every reward, so it works on plain floats. Nothing here checks its arguments.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import log, log1p, sqrt

Threshold = Callable[[int, int, int], float]
"""Of the draws of all the arms, and of those of the two that are compared."""


@dataclass(frozen=True)
class Law:
    """One of the four families, on plain floats."""

    divergence: Callable[[float, float], float]
    """d(p, p + shift), of p and the shift."""
    variance: Callable[[float], float]

    @classmethod
    def of(cls, family: str, sigma: float = 1.0) -> "Law":
        return {
            "bernoulli": cls(_bernoulli, lambda p: p * (1 - p)),
            "gaussian": cls(lambda p, s: (s / sigma) * (s / sigma) / 2, lambda p: sigma * sigma),
            "poisson": cls(lambda p, s: s - p * log1p(s / p) if p else s, lambda p: p),
            "exponential": cls(_exponential, lambda p: p * p),
        }[family]

    def statistic(self, n: int, m: int, p: float, q: float) -> float:
        """Z, for n rewards that average p against m that average q."""
        step = (p - q) / (n + m)
        return n * self.divergence(p, -m * step) + m * self.divergence(q, n * step)


def _bernoulli(p: float, shift: float) -> float:
    if 0 < p < 1:
        return -p * log1p(shift / p) - (1 - p) * log1p(shift / (p - 1))
    return -log1p(-abs(shift))


def _exponential(p: float, shift: float) -> float:
    # Only rounding gives an average of 0, and it must not count as infinite evidence.
    return log1p(shift / p) - shift / (p + shift) if p else -math.inf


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
    law: Law, threshold: Threshold, counts: Sequence[int], means: Sequence[float]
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
