"""The rules of `Formal.Certificate.Experiment`, and the staircases that their checker takes."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from formal.numerics import rates
from formal.numerics._arguments import Array
from formal.numerics.bounded_mean import Moments, log_variance_bet, stakes_for

Points = list[tuple[Fraction, Fraction]]
Steps = Points | rates.Staircase
"""Lean's `Steps`: the excluded pairs of means, as shares of the range."""

_STEPS = 24
"""The most points of a staircase. Any number more would narrow an interval by under 1%."""
_SLACK = 1e-3
"""What the logarithm of the bets is given to spare, for the rounding here and in the kernel."""
_LEAST_LOG = -4900
"""The kernel takes a bet for nothing once its logarithm is a little below this."""
_SHARES = np.cos(np.linspace(0, np.pi / 2, 401)) ** 2


@dataclass(frozen=True)
class Rule:
    """How an experiment is read. None of it may depend on the rewards."""

    arms: int
    """With the control."""
    confidence: Fraction
    range: tuple[Fraction, Fraction] | None = None
    """None for rewards of 0 and 1."""
    planned: int | None = None
    once: bool = False
    """Lean's `Rule.once`, which is for rewards of 0 and 1."""

    @classmethod
    def of(
        cls,
        counts: list[int],
        confidence: Fraction,
        bounds: tuple[Fraction, Fraction] | None,
        planned: int | None,
        once: bool,
    ) -> "Rule":
        """One look at bounded rewards is a bet that was planned for just that many rows."""
        if once and bounds:
            return cls(len(counts), confidence, bounds, sum(counts))
        return cls(len(counts), confidence, bounds, planned, once)

    @property
    def low(self) -> Fraction:
        """The least reward."""
        return self.range[0] if self.range else Fraction(0)

    @property
    def high(self) -> Fraction:
        """The greatest reward."""
        return self.range[1] if self.range else Fraction(1)

    @property
    def level(self) -> Fraction:
        """The share of the risk for each comparison with the control."""
        return (1 - self.confidence) / (self.arms - 1)

    def log_bet(
        self, count: ArrayLike, average: ArrayLike, variance: ArrayLike, gap: ArrayLike
    ) -> Array:
        """The log of the bet against a mean `gap` below the average, on the scale of [0, 1]."""
        size = None if self.planned is None else self.planned // self.arms
        if self.range:
            stakes = stakes_for(10**7 if size is None else size)
            return log_variance_bet(stakes, count, variance, gap) - math.log(2)
        return log_centred_bet(1000 if size is None else max(1, size // 6), count, average, gap)

    def staircase(
        self, function: rates.Function, first: Moments, second: Moments, steps: int = _STEPS
    ) -> Steps:
        """Excluded pairs of means that keep a function of the two as high as can be."""
        if self.once:
            samples = (rates.Sample(int(each.total), each.count) for each in (first, second))
            return rates.lower_of_two(function, next(samples), next(samples), self.level / 2)[1]
        p, rest = _boundary(self, first, second)
        return [
            (rates.below(p[i], first.count), 1 - rates.below(rest[i], second.count))
            for i in rates.choose(function, p, 1 - rest, steps)
        ]

    def corners(self, steps: Steps) -> Points:
        """Each plausible pair has a first mean no lower, and a second no higher, than one here."""
        shares = rates.corners(steps.points if isinstance(steps, rates.Staircase) else steps)
        width = self.high - self.low
        return [(self.low + width * p, self.low + width * q) for p, q in shares]


def log_centred_bet(prior: float, count: ArrayLike, average: ArrayLike, gap: ArrayLike) -> Array:
    """Lean's `logCentred`, against the mean `average - gap`. It is infinite where the bet is."""
    n, rate, d = (np.asarray(each, dtype=float) for each in (count, average, gap))
    size = n + prior
    with np.errstate(divide="ignore", invalid="ignore"):
        ones, zeros, excess = size * (rate - d), size * (1 - rate + d), n * d
        divergence = (ones + excess) * np.log1p(excess / ones)
        divergence += (zeros - excess) * np.log1p(-excess / zeros)
    return np.asarray(np.where(excess == 0, 0, divergence) - np.log1p(n / prior) / 2)


@lru_cache(maxsize=4)
def _boundary(rule: Rule, first: Moments, second: Moments) -> tuple[Array, Array]:
    """Pairs against which the bets just win: the first mean, and 1 less the second."""
    arms = [
        (first.count, *first.scaled(rule.low, rule.high)),
        (second.count, *(-second).scaled(-rule.high, -rule.low)),
    ]
    least = [float(rule.log_bet(*arm, 0)) for arm in arms]
    if min(least) < _LEAST_LOG:
        return np.empty(0), np.empty(0)
    needed = _SLACK - math.log(rule.level) - sum(least)
    # At the two ends one arm earns it all, against any mean of the other.
    shares = np.r_[_SHARES[:-1], 0]
    p = np.where(shares > 0, _beaten(rule, *arms[0], least[0] + shares * needed), 1)
    rest = np.where(shares < 1, _beaten(rule, *arms[1], least[1] + (1 - shares) * needed), 1)
    reached = (p > 0) & (rest > 0)
    return p[reached], rest[reached]


def _beaten(rule: Rule, count: int, average: float, variance: float, logs: Array) -> Array:
    """The highest means against which the bet reaches these logarithms, or 0 for none."""
    near, far = np.zeros_like(logs), np.full_like(logs, average)
    for _ in range(50):
        middle = (near + far) / 2
        won = rule.log_bet(count, average, variance, middle) >= logs
        near, far = np.where(won, near, middle), np.where(won, middle, far)
    return average - far
