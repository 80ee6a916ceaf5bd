"""The search for optimal weights, in as many bits as the means need. Nothing here is trusted.

With x the weight of an arm relative to the best arm's, p and q are the divergences from the best
arm and from that arm to their weighted mean. At the optimum every p + x q is the same, and the
ratios p / q add up to 1.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import mpmath
from scipy.optimize import brentq

from formal.numerics.families import Family

_SPARE_BITS = 80


def bits_needed(family: Family, top: Fraction, mean: Fraction, share: Fraction) -> int:
    """The precision for both divergences, where `share` is the smaller weight over their sum.

    A divergence is about the square of a distance, and is found as a difference of larger terms.
    """
    scale = 1 / (1 - top) if family.high == 1 else max(abs(top), abs(mean))
    lost = math.ceil(scale / ((top - mean) * share)).bit_length()
    return _SPARE_BITS + 2 * lost


class Bandit:
    """Arms of one family, of which one has the largest mean."""

    def __init__(self, family: Family, means: Sequence[Fraction]) -> None:
        self._family, self._means = family, means
        self._top = max(means)
        self._others = Counter(mean for mean in means if mean != self._top)
        self._mp = mpmath.MPContext()

    def optimal_weights(self) -> list[Fraction]:
        """The optimal weights, to about twelve digits."""
        second = max(self._others)

        def relative(log_x: float) -> dict[Fraction, Fraction]:
            level = self._level(second, log_x)
            return {
                mean: self._exp(log_x if mean == second else self._matching(mean, level, log_x))
                for mean in self._others
            }

        def excess(log_x: float) -> float:
            pairs = {mean: self._divergences(mean, x) for mean, x in relative(log_x).items()}
            return self._log(sum(self._others[mean] * p / q for mean, (p, q) in pairs.items()))

        x = relative(_root(excess, 0)) | {self._top: Fraction(1)}
        total = sum(x[mean] for mean in self._means)
        return [x[mean] / total for mean in self._means]

    def bounds(self, weights: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
        """The bounds on T* that these weights give, to about twenty digits."""
        lead = weights[self._means.index(self._top)]
        terms = [
            (weight, *self._divergences(mean, weight / lead))
            for mean, weight in zip(self._means, weights, strict=True)
            if mean != self._top
        ]
        lower = sum(1 / q for _, _, q in terms) / max(1, sum(p / q for _, p, q in terms))
        costs = [_exact(self._real(lead) * p + self._real(w) * q) for w, p, q in terms]
        return _exact(lower), 1 / min(costs)

    def _matching(self, mean: Fraction, level: float, start: float) -> float:
        return _root(lambda log_x: self._level(mean, log_x) - level, start)

    def _level(self, mean: Fraction, log_x: float) -> float:
        x = self._exp(log_x)
        p, q = self._divergences(mean, x)
        return self._log(p + self._real(x) * q)

    def _divergences(self, mean: Fraction, x: Fraction) -> tuple[Any, Any]:
        self._mp.prec = bits_needed(self._family, self._top, mean, min(x, Fraction(1)) / (1 + x))
        meet = (self._top + x * mean) / (1 + x)
        return self._divergence(self._top, meet), self._divergence(mean, meet)

    def _divergence(self, p: Fraction, q: Fraction) -> Any:
        return self._real(self._family.exact_divergence(p, q, self._exact_log))

    def _exact_log(self, value: Fraction) -> Fraction:
        return _exact(self._mp.log(self._real(value)))

    def _real(self, value: Fraction) -> Any:
        return self._mp.mpf(value.numerator) / value.denominator

    def _exp(self, value: float) -> Fraction:
        return _exact(self._mp.exp(value, prec=64))

    def _log(self, value: Any) -> float:
        return float(self._mp.log(value))


def _exact(value: Any) -> Fraction:
    return int(mpmath.sign(value)) * abs(int(value.man)) * Fraction(2) ** int(value.exp)


def _root(increasing: Callable[[float], float], start: float) -> float:
    """The zero of an increasing function, by doubling steps from `start`, then Brent's method."""
    step = -1.0 if increasing(start) > 0 else 1.0
    while increasing(start + step) * step < 0:
        start, step = start + step, 2 * step
    return float(brentq(increasing, start, start + step, xtol=1e-13))
