"""Confidence bounds on a bounded mean, by the bet of `Formal.Betting.varianceBet`."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import logsumexp

from formal.numerics._arguments import Array

SLACK = 1e-6
"""What the logarithm of a bet is given to spare, so that rounding never undoes a bound."""


@dataclass(frozen=True)
class Moments:
    """The count, the sum and the sum of squares of some numbers."""

    count: int
    total: Fraction
    squares: Fraction

    def __neg__(self) -> "Moments":
        return Moments(self.count, -self.total, self.squares)

    def scaled(self, low: Fraction, high: Fraction) -> tuple[float, float]:
        """The mean and the variance of the numbers, once `[low, high]` is mapped to [0, 1]."""
        if not self.count:
            return 0.0, 0.0
        mean, width = Fraction(self.total) / self.count, high - low
        return float((mean - low) / width), float((self.squares / self.count - mean**2) / width**2)


def stakes_for(size: int) -> int:
    """How many stakes suit so many values."""
    return max(1, ((size // 9).bit_length() - 1) // 2)


def log_variance_bet(stakes: int, count: ArrayLike, variance: ArrayLike, gap: ArrayLike) -> Array:
    """The log of the bet against a mean `gap` below the average, for values in [0, 1]."""
    stake = 0.5 ** np.arange(1, stakes + 1)
    penalty = stake**2 * (1 / 2 + stake / (3 * (1 - stake)))
    n, v, d = (np.asarray(each, dtype=float)[..., None] for each in (count, variance, gap))
    gains = n * (stake * d - penalty * (v + d**2))
    return np.asarray(logsumexp(gains, axis=-1) - math.log(stakes))


def mean_lower(values: Moments, low: Fraction, high: Fraction, level: Fraction) -> Fraction:
    """A lower bound that fails with probability at most `level`, for values in `[low, high]`.

    `Formal.isMeanLower` accepts it, and any smaller number down to `low`.
    """
    mean, variance = values.scaled(low, high)
    needed = math.log(level.denominator) - math.log(level.numerator) + SLACK

    def surplus(gap: float) -> float:
        bet = log_variance_bet(stakes_for(values.count), values.count, variance, gap)
        return float(bet) - needed

    if surplus(mean) <= 0:
        return low
    gap = brentq(surplus, 0, mean, xtol=1e-300, rtol=1e-12)
    return max(low, Fraction(values.total) / values.count - Fraction(gap) * (high - low))


def mean_upper(values: Moments, low: Fraction, high: Fraction, level: Fraction) -> Fraction:
    """The upper bound that `Formal.isMeanUpper` accepts."""
    return -mean_lower(-values, -high, -low, level)


def mean_interval(
    values: Moments, low: Fraction, high: Fraction, level: Fraction
) -> tuple[Fraction, Fraction]:
    """The interval that `Formal.isMeanInterval` accepts. Each end has half of the level."""
    return mean_lower(values, low, high, level / 2), mean_upper(values, low, high, level / 2)
