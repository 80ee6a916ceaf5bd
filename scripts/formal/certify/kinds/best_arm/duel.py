"""Chernoff's statistic and threshold for two arms, in many digits. Nothing here is trusted."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import mpmath

from formal.certify.kinds.best_arm.tallies import Tallies

BITS = 192
"""Counts up to 1e15 leave an absolute error far below `ROOM`, here and in the kernel."""
ROOM = Fraction(1, 10**30)

_mp = mpmath.MPContext()
_mp.prec = BITS


@dataclass(frozen=True)
class Duel:
    """The first arm of the greatest average, against the arm that it is furthest from beating."""

    leader: int
    rival: int
    statistic: Fraction
    threshold: Fraction | None
    """None if the rival was not drawn."""

    @classmethod
    def of(cls, tallies: Tallies) -> "Duel":
        counts, averages = tallies.counts, tallies.averages()
        arms = range(len(counts))
        leader = max(arms, key=lambda arm: (counts[arm] > 0, averages[arm]))
        others = [arm for arm in arms if arm != leader]
        if unseen := [arm for arm in others if not counts[arm]]:
            return cls(leader, unseen[0], Fraction(0), None)
        pairs = [
            (
                _statistic(tallies, leader, arm)
                if averages[arm] < averages[leader]
                else Fraction(0),
                _threshold(tallies, counts[leader], counts[arm]),
                arm,
            )
            for arm in others
        ]
        statistic, threshold, rival = min(pairs, key=lambda pair: pair[0] - pair[1])
        return cls(leader, rival, statistic, threshold)


def _statistic(tallies: Tallies, a: int, b: int) -> Fraction:
    n, m, averages = tallies.counts[a], tallies.counts[b], tallies.averages()
    pooled = (n * averages[a] + m * averages[b]) / (n + m)
    first, second = (tallies.law.exact_divergence(averages[arm], pooled, _log) for arm in (a, b))
    return n * first + m * second


def _threshold(tallies: Tallies, n: int, m: int) -> Fraction:
    odds = (len(tallies.counts) - 1) / (1 - Fraction(tallies.confidence))
    if tallies.family == "bernoulli":
        return _log(16 * n * m * odds**2) / 2
    if tallies.family == "gaussian":
        return (1 + Fraction(1, min(n, m))) * _log((n + 1) * (m + 1) * odds**2) / 2
    b = 14 + 3 * _log(odds * (n + m)) / 2
    return _log(9 * odds * b * (_exact(_mp.sqrt(n + m)) + b) ** 2 / 4)


def _log(value: Fraction) -> Fraction:
    return _exact(_mp.log(_mp.mpf(value.numerator) / value.denominator))


def _exact(value: Any) -> Fraction:
    return Fraction(int(_mp.ldexp(value, BITS)), 2**BITS)
