"""The search for an endpoint of the exact binomial interval, in the kernel's own arithmetic."""

import math
from bisect import bisect_left
from fractions import Fraction
from math import isqrt

from formal.data.errors import InputError

MAX_TRIALS = 100_000_000
MAX_FUEL = 40_000
PLACES = 8


def require_work(n: int, k: int, level: Fraction) -> None:
    """Refuse a tail whose terms would not fit in the kernel's memory."""
    if n > MAX_TRIALS:
        raise InputError(f"the number of examples is past the limit of {MAX_TRIALS:,}")
    if fuel(n, k, level) > MAX_FUEL:
        raise InputError(f"for {n:,} examples, so high a confidence is past the limit")


def fuel(n: int, k: int, level: Fraction) -> int:
    """How many terms on each side of the k-th reach some four deviations past the endpoint."""
    deviations = isqrt(3 * (level.denominator // level.numerator).bit_length() // 2) + 4
    return deviations * (isqrt((k + 1) * (n - k + 1) // n) + 1) + 30


def upper_endpoint(n: int, k: int, level: Fraction) -> Fraction:
    """The least decimal of `PLACES` places that passes `upperCheck`."""
    unit = 10**PLACES
    least = bisect_left(range(unit), True, key=lambda u: _passes(n, k, level, u, unit - u))
    return Fraction(least, unit)


def is_upper_endpoint(n: int, k: int, level: Fraction, rate: Fraction) -> bool:
    """Lean's `isUpperEndpoint`, for a rate strictly between 0 and 1."""
    return k < n and _passes(n, k, level, rate.numerator, rate.denominator - rate.numerator)


def most_failures(n: int, level: Fraction, rate: Fraction) -> int:
    """The greatest count of which the rate is an upper endpoint, or -1 if there is none."""
    counts = range(min(n, math.floor(n * rate) + 1))
    return bisect_left(counts, True, key=lambda k: not is_upper_endpoint(n, k, level, rate)) - 1


def fewest_trials(level: Fraction, rate: Fraction) -> int:
    """How many trials it takes for the rate to be an upper endpoint of no failure at all."""
    return math.ceil(math.log(level) / math.log1p(-float(rate)))


def _passes(n: int, k: int, level: Fraction, rate: int, rest: int) -> bool:
    if rate == 0:
        return False
    steps = fuel(n, k, level)
    last = max(k - steps, 0)
    weight, above = 2**64, 0
    for j in range(k, min(k + steps, n)):
        weight = weight * (n - j) * rate // ((j + 1) * rest)
        above += weight
        if weight >> 4096:  # far in the tail, where the numbers would only grow
            break
    budget = level.numerator * above // (level.denominator - level.numerator)
    weight, below = 2**64, 0
    for j in range(k, last, -1):
        below += weight
        if below > budget:
            return False
        weight = -(-weight * j * rest // ((n + 1 - j) * rate))
    x, y = (n + 1 - last) * rate, last * rest
    return y < x and below - (-weight * x // (x - y)) <= budget
