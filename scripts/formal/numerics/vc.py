"""Generalization bounds, from Hoeffding's inequality to the margin bound.

A `*_tail` bounds the probability that risk exceeds empirical risk by `epsilon` on `m` samples, and
is capped at 1. A `*_width` is the excess that holds with probability 1 - `delta`. A
`*_sample_size` is the least `m` from which on the width is at most `epsilon`. Shattering
coefficients are passed as logarithms, so nothing overflows.
"""

import math
from collections.abc import Callable
from fractions import Fraction

from formal.numerics._arguments import nonnegative, plain_numbers, positive, probability, whole

MARGIN_CONSTANT = 5
"""The constant c of the margin bound."""


def _tail(log_factor: float, rate: float, m: int, epsilon: float) -> float:
    m = whole("m", m, least=1)
    positive("epsilon", epsilon)
    return math.exp(min(0.0, log_factor - rate * m * epsilon * epsilon))


def _width(log_factor: float, rate: float, m: int, delta: float) -> float:
    m = whole("m", m, least=1)
    probability("delta", delta)
    return math.sqrt((log_factor - math.log(delta)) / (rate * m))


def _log_events(n: int, two_sided: bool) -> float:
    return math.log(whole("n", n, least=1) * (2 if two_sided else 1))


@plain_numbers
def hoeffding_tail(m: int, epsilon: float, *, two_sided: bool = False) -> float:
    """(3) and (4): exp(-2 m epsilon^2) for one loss in [0, 1], twice that on both sides."""
    return finite_class_tail(m, epsilon, 1, two_sided=two_sided)


@plain_numbers
def hoeffding_width(m: int, delta: float, *, two_sided: bool = False) -> float:
    """The width at which `hoeffding_tail` is delta."""
    return finite_class_width(m, delta, 1, two_sided=two_sided)


@plain_numbers
def finite_class_tail(m: int, epsilon: float, n: int, *, two_sided: bool = False) -> float:
    """The union bound over n losses."""
    return _tail(_log_events(n, two_sided), 2, m, epsilon)


@plain_numbers
def finite_class_width(m: int, delta: float, n: int, *, two_sided: bool = False) -> float:
    """The width at which `finite_class_tail` is delta."""
    return _width(_log_events(n, two_sided), 2, m, delta)


@plain_numbers
def uniform_deviation_tail(m: int, epsilon: float, log_patterns: float) -> float:
    """(7): 4 N exp(-m epsilon^2 / 8), where N is the shattering coefficient of 2m points.

    With the growth function for N, it is the two-sided bound of the 1971 paper's Theorem 2.
    """
    nonnegative("log_patterns", log_patterns)
    return _tail(log_patterns + math.log(4), 1 / 8, m, epsilon)


@plain_numbers
def uniform_deviation_width(m: int, delta: float, log_patterns: float) -> float:
    """(8): the width at which `uniform_deviation_tail` is delta."""
    nonnegative("log_patterns", log_patterns)
    return _width(log_patterns + math.log(4), 1 / 8, m, delta)


@plain_numbers
def sharp_deviation_tail(
    m: int, epsilon: float, log_patterns: float, *, two_sided: bool = False
) -> float:
    """N exp(-m epsilon^2 / 2), where N is the shattering coefficient of m points.

    On both sides, as in Theorem 2, it is twice that, with the growth function for N.
    """
    nonnegative("log_patterns", log_patterns)
    return _tail(log_patterns + _log_events(1, two_sided), 1 / 2, m, epsilon)


@plain_numbers
def sharp_deviation_width(
    m: int, delta: float, log_patterns: float, *, two_sided: bool = False
) -> float:
    """The width at which `sharp_deviation_tail` is delta."""
    nonnegative("log_patterns", log_patterns)
    return _width(log_patterns + _log_events(1, two_sided), 1 / 2, m, delta)


@plain_numbers
def log_growth_bound(m: int, h: int) -> float:
    """h (ln(m / h) + 1), which bounds ln N(m) for VC dimension h and m >= h >= 1."""
    h = whole("h", h, least=1)
    return h * (math.log(whole("m", m, least=h) / h) + 1)


@plain_numbers
def vc_width(m: int, delta: float, h: int, *, two_sided: bool = False) -> float:
    """(10) as printed, for VC dimension h and m >= h >= 1. Two sides get half of delta each."""
    return uniform_deviation_width(m, delta, log_growth_bound(m, h) + _log_events(1, two_sided))


@plain_numbers
def sharp_vc_width(m: int, delta: float, h: int, *, two_sided: bool = False) -> float:
    """The width for VC dimension h from the sharp bound: under half of `vc_width`."""
    return sharp_deviation_width(m, delta, log_growth_bound(m, h), two_sided=two_sided)


@plain_numbers
def margin_shatter_bound(radius: float, weight_norm: float, margin: float) -> float:
    """(12): how many points within `radius` can be shattered with this margin, at most."""
    nonnegative("radius", radius)
    nonnegative("weight_norm", weight_norm)
    positive("margin", margin)
    # Exact, since a product in floating point could vanish although the ratio is large.
    square = (Fraction(radius) * Fraction(weight_norm) / Fraction(margin)) ** 2
    return float(square) if square < 2**1023 else math.inf


@plain_numbers
def margin_width(m: int, delta: float, radius: float, weight_norm: float, margin: float) -> float:
    """(11): the excess of the risk over the fraction of margin errors, for m >= 2."""
    log_m = math.log(whole("m", m, least=2))
    capacity = margin_shatter_bound(radius, weight_norm, margin) * log_m**2
    return _width(capacity, 1 / MARGIN_CONSTANT, m, delta)


@plain_numbers
def fixed_margin_width(
    m: int, delta: float, radius: float, weight_norm: float, margin: float
) -> float:
    """The smaller excess that holds when the margin is chosen before the sample, for m >= 1."""
    ratio = margin_shatter_bound(radius, weight_norm, margin)
    steps = math.ceil(4 * ratio) if math.isfinite(4 * ratio) else math.inf
    return _width(steps * math.log(4 * whole("m", m, least=1) + 1), 1 / 2, m, delta)


def _sample_size(width: Callable[[int], float], epsilon: float, *, least: int) -> int:
    positive("epsilon", epsilon)
    # Every width falls from m = 8 on; the margin bound's can rise below e^2.
    low = high = max(least, 8)
    while width(high) > epsilon:
        if high > 1e300:
            raise ValueError(f"epsilon = {epsilon} is too small: it needs over 1e300 samples")
        low, high = high + 1, 2 * high
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if width(middle) <= epsilon else (middle + 1, high)
    while high > least and width(high - 1) <= epsilon:
        high -= 1
    return high


@plain_numbers
def hoeffding_sample_size(epsilon: float, delta: float, *, two_sided: bool = False) -> int:
    """The sample size for `hoeffding_width`."""
    return finite_class_sample_size(epsilon, delta, 1, two_sided=two_sided)


@plain_numbers
def finite_class_sample_size(
    epsilon: float, delta: float, n: int, *, two_sided: bool = False
) -> int:
    """The sample size for `finite_class_width`."""
    return _sample_size(
        lambda m: finite_class_width(m, delta, n, two_sided=two_sided), epsilon, least=1
    )


@plain_numbers
def vc_sample_size(epsilon: float, delta: float, h: int, *, two_sided: bool = False) -> int:
    """The sample size for `vc_width`."""
    return _sample_size(
        lambda m: vc_width(m, delta, h, two_sided=two_sided), epsilon, least=whole("h", h, least=1)
    )


@plain_numbers
def sharp_vc_sample_size(epsilon: float, delta: float, h: int, *, two_sided: bool = False) -> int:
    """The sample size for `sharp_vc_width`."""
    least = whole("h", h, least=1)
    return _sample_size(
        lambda m: sharp_vc_width(m, delta, h, two_sided=two_sided), epsilon, least=least
    )


@plain_numbers
def margin_sample_size(
    epsilon: float, delta: float, radius: float, weight_norm: float, margin: float
) -> int:
    """The sample size for `margin_width`."""
    return _sample_size(
        lambda m: margin_width(m, delta, radius, weight_norm, margin), epsilon, least=2
    )


@plain_numbers
def fixed_margin_sample_size(
    epsilon: float, delta: float, radius: float, weight_norm: float, margin: float
) -> int:
    """The sample size for `fixed_margin_width`."""
    return _sample_size(
        lambda m: fixed_margin_width(m, delta, radius, weight_norm, margin), epsilon, least=1
    )
