"""Exact confidence bounds on one rate, on two, on a paired gain and on the area under a curve.

A `level` is the chance that one end is wrong. Each search returns its bound with the evidence that
the checkers of `Foundation/Statistics` take, and leaves room for their error.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import betaincinv, expit, rel_entr

STEPS = 12
"""The most points of a staircase. Any number more would narrow an interval by about 3%."""

_COARSE = 3
"""Blocks to a standard deviation in a staircase, where a hundredth of one is not missed."""
_SHARES = expit(np.linspace(-12, 12, 1001))

Function = Callable[[Any, Any], Any]
"""Of two rates, as arrays or as fractions. It rises in the first and falls in the second."""


class Sample(NamedTuple):
    """How many trials succeeded, out of how many."""

    hits: int
    size: int

    @property
    def misses(self) -> "Sample":
        """The same trials, with the failures counted."""
        return Sample(self.size - self.hits, self.size)

    @property
    def deviation(self) -> float:
        """About the standard deviation of the count."""
        return math.sqrt(self.hits * (self.size - self.hits) / max(self.size, 1))


class Blocks(NamedTuple):
    """Lean's `BinomialBlocks`."""

    size: int
    negligible: int


class Staircase(NamedTuple):
    """Lean's `Staircase`."""

    first: Blocks
    second: Blocks
    cut: Fraction
    points: list[tuple[Fraction, Fraction]]

    def corners(self) -> list[tuple[Fraction, Fraction]]:
        """Every plausible pair lies beyond one of these."""
        return corners(self.points)


def corners(points: list[tuple[Fraction, Fraction]]) -> list[tuple[Fraction, Fraction]]:
    """Those that some rejected points leave, as Lean's `Staircase.cornersFrom` has them."""
    lows = [Fraction(0), *(p for p, _ in points)]
    highs = [*(q for _, q in points), Fraction(1)]
    return [(p, q) for p, q in zip(lows, highs, strict=True) if p < 1 and q > 0]


def difference(p: Any, q: Any) -> Any:
    """The `Function` of a gap."""
    return p - q


def first_rate(p: Any, q: Any) -> Any:
    """The `Function` of the first rate alone."""
    return p


def minus_second_rate(p: Any, q: Any) -> Any:
    """The `Function` whose lower bound, negated, is an upper bound on the second rate."""
    return -q


def blocks(sample: Sample, level: Fraction, fineness: int) -> tuple[Blocks, float]:
    """A walk with so many blocks to a standard deviation, and the most that it inflates a tail."""
    # Under a rate whose tail is at the level, the count's deviation differs by at most this.
    drift = math.sqrt(-math.log(level) / 2)
    least, most = max(sample.deviation - drift, 1), sample.deviation + drift + 1
    found = Blocks(max(1, int(least / fineness)), math.ceil(20 * fineness**2 * most))
    return found, 1 + 0.4 * (found.size**2 - 1) / least**2 + most / found.negligible


def lower_rate(sample: Sample, level: Fraction) -> tuple[Fraction, Blocks]:
    """Clopper and Pearson's lower end, less at most 2e-5. The upper is 1 minus that of `misses`."""
    error = (sample.deviation + 1) / max(sample.size, 1)
    walk, inflation = blocks(sample, level, max(8, math.ceil(150 * math.sqrt(error))))
    if sample.hits == 0:
        return Fraction(0), walk
    return Fraction(_lowest(sample, np.array([float(level) / inflation]))[0]), walk


def fisher_cut(level: Fraction) -> Fraction:
    """Nearly the largest product of two p-values that Fisher's method rejects at the level."""
    target = math.log(level) - 1e-4
    log_cut = brentq(lambda t: t + math.log(1 - t) - target, 2 * target - 10, 0)
    unit = 10 ** (5 - math.floor(log_cut / math.log(10)))
    return Fraction(math.floor(math.exp(log_cut) * unit), unit)


def lower_of_two(
    function: Function, first: Sample, second: Sample, level: Fraction
) -> tuple[Fraction, Staircase]:
    """A lower bound on a function of two rates, from Fisher's method.

    Bounds on any number of functions hold at once. For an upper bound, exchange the samples.
    """
    cut = fisher_cut(level)
    walk, loose = blocks(first, cut, _COARSE)
    other_walk, other_loose = blocks(second, cut, _COARSE)
    shares = np.r_[1, _SHARES[::-1], 0]
    if first.hits == 0 or second.misses.hits == 0:
        shares = np.array([1.0] * (first.hits > 0) + [0.0] * (second.misses.hits > 0))
    # Rejected points, each with its share of the logarithm of the cut for the first rate.
    p, rest = np.ones_like(shares), np.ones_like(shares)
    p[shares > 0] = _lowest(first, float(cut) ** shares[shares > 0] / loose)
    rest[shares < 1] = _lowest(second.misses, float(cut) ** (1 - shares[shares < 1]) / other_loose)
    chosen = choose(function, p, 1 - rest)
    points = [(below(p[i], first.size), 1 - below(rest[i], second.size)) for i in chosen]
    stairs = Staircase(walk, other_walk, cut, points)
    return min(function(*corner) for corner in stairs.corners()), stairs


def lower_gain(wins: int, losses: int, size: int, level: Fraction) -> tuple[Fraction, Staircase]:
    """A lower bound on the chance of a win less that of a loss. For the upper, exchange them."""
    first, second = Sample(wins, size), Sample(losses, size - wins)
    return lower_of_two(lambda p, q: p - (1 - p) * q, first, second, level)


def lower_by_chernoff(mean: Fraction, size: int, level: Fraction) -> tuple[Fraction, Fraction]:
    """Chernoff's lower bound on a mean in [0, 1], and the exponent that shows it.

    The upper bound is 1 minus that of `1 - mean`.
    """
    seen, needed = float(mean), (1e-4 - math.log(level)) / max(size, 1)

    def excess(theta: float) -> float:
        return float(rel_entr(seen, theta) + rel_entr(1 - seen, 1 - theta)) - needed

    least = 1e-9
    if size == 0 or seen <= least or excess(least) <= 0:
        return Fraction(0), Fraction(0)
    theta = brentq(excess, least, seen, xtol=1e-15)
    exponent = math.log(seen * (1 - theta) / (max(1 - seen, 1e-20) * theta))
    return Fraction(math.floor(theta * 10**12), 10**12), Fraction(f"{exponent:.8e}")


def _lowest(sample: Sample, tails: NDArray[np.float64]) -> NDArray[np.float64]:
    """The rates under which so many hits or more have these chances."""
    return np.asarray(betaincinv(sample.hits, sample.size - sample.hits + 1, tails))


def below(rate: float, size: int) -> Fraction:
    """A short decimal just below the rate, which is positive."""
    unit = 10 ** (4 + math.ceil(math.log10(max(size, 1 / rate))))
    return Fraction(math.floor(Fraction(rate) * unit), unit)


def choose(
    function: Function, p: NDArray[np.float64], q: NDArray[np.float64], steps: int = STEPS
) -> list[int]:
    """At most `steps` of the rejected points, which make the least corner as high as can be."""

    def greedy(bound: float) -> list[int] | None:
        chosen: list[int] = []
        low = 0.0
        while low < 1 and function(low, 1.0) < bound:
            allowed = np.flatnonzero((p > low) & ((q <= 0) | (function(low, q) >= bound)))
            if len(chosen) == steps or allowed.size == 0:
                return None
            chosen.append(int(allowed[-1]))
            low = p[chosen[-1]]
        return chosen

    low, high = float(function(0.0, 1.0)), float(function(1.0, 0.0))
    best: list[int] = []
    for _ in range(45):
        middle = (low + high) / 2
        if (found := greedy(middle)) is None:
            high = middle
        else:
            low, best = middle, found
    return best
