"""The four exponential families, each as one record with its Kullback-Leibler divergence d.

Each d is written once, in terms of the entropy h(p, q) = p log(p / q) - p + q, which arrays, plain
floats and exact fractions each compute in their own way. The textbook formulas subtract nearly
equal numbers when two means are close, so the difference of the means is passed in beside them.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from formal.numerics._arguments import Array, plain_numbers, positive

# With s = u / (2 + u), u - log(1 + u) = s (u - s^2 (2/3 + 2 s^2/5 + ...)). These terms give double
# precision for |u| < 0.1.
_SERIES_RADIUS = 0.1
_SERIES = [2 / k for k in (13, 11, 9, 7, 5, 3)]


def _array_entropy(p: Array, q: Array, shift: Array) -> Array:
    """h, where shift = q - p and 0 log 0 = 0."""
    absent = p == 0
    far = shift - p * (np.log(q + absent) - np.log(p + absent))
    near = np.abs(shift) < _SERIES_RADIUS * p
    if not near.any():
        return np.asarray(far)
    u = shift * near / (p + absent)
    s = u / (2 + u)
    square, tail = s * s, np.zeros_like(s)
    for coefficient in _SERIES:
        tail = (tail + coefficient) * square
    return np.asarray(np.where(near, p * s * (u - tail), far))


def _float_entropy(p: float, q: float, shift: float) -> float:
    if abs(shift) < p / 2:
        return shift - p * math.log1p(shift / p)
    # Only rounding gives q = 0, and it must not count as infinite evidence.
    return shift if p == 0 else shift - p * math.log(q / p) if q > 0 else -math.inf


@dataclass(frozen=True)
class Mean:
    """Means, with their distances from 1 kept apart because `1 - value` can lose every digit."""

    value: Array
    complement: Array

    @classmethod
    def of(cls, value: ArrayLike) -> "Mean":
        array = np.asarray(value, dtype=np.float64)
        return cls(array, 1 - array)


@dataclass(frozen=True)
class Family:
    """An exponential family, whose means fill the open interval from `low` to `high`."""

    name: str
    low: float
    high: float
    formula: Callable[..., Any]
    """d(p, q), of h, p, q, 1 - p, 1 - q and (q - p) / sigma."""
    unit_variance: Callable[[Any, Any], Any]
    """The variance where sigma is 1, of the mean and of 1 less it."""
    means: str
    """What a mean is, in words."""
    rewards: str
    """What a reward is, in words."""
    ends: tuple[float, ...] = ()
    """The ends of the interval that an average can reach. d from them is finite."""
    discrete: bool = False
    sigma: Any = 1
    """The standard deviation of the Gaussian family, and 1 for the others."""

    def divergence(self, a: Mean, b: Mean, shift: Array) -> Array:
        """d(a, b) on arrays, given also b - a."""
        means = a.value, b.value, a.complement, b.complement
        return np.asarray(self.formula(_array_entropy, *means, shift / self.sigma))

    def float_divergence(self, p: float, shift: float) -> float:
        """d(p, p + shift) on plain floats, for what runs after every reward."""
        found: float = self.formula(
            _float_entropy, p, p + shift, 1 - p, 1 - p - shift, shift / self.sigma
        )
        return found

    def exact_divergence(
        self, p: Fraction, q: Fraction, log: Callable[[Fraction], Fraction]
    ) -> Fraction:
        """d(p, q), as exactly as the given logarithm."""

        def entropy(p: Fraction, q: Fraction, shift: Fraction) -> Fraction:
            return shift - p * log(q / p) if p else shift

        return Fraction(self.formula(entropy, p, q, 1 - p, 1 - q, (q - p) / self.sigma))

    def statistic(self, n: int, m: int, p: float, q: float) -> float:
        """Chernoff's Z, for n rewards that average p against m that average q."""
        step = (p - q) / (n + m)
        return n * self.float_divergence(p, -m * step) + m * self.float_divergence(q, n * step)

    def deviation(self, mean: Mean) -> Array:
        """The standard deviation of the distribution with that mean."""
        return np.asarray(self.sigma * np.sqrt(self.unit_variance(mean.value, mean.complement)))

    def variance(self, mean: float) -> float:
        """Its square, on plain floats."""
        found: float = self.sigma * self.sigma * self.unit_variance(mean, 1 - mean)
        return found

    def can_total(self, count: int, total: Any) -> bool:
        """Whether that many rewards can add up to this finite number."""
        within = total >= self.low and (self.high == math.inf or total <= count)
        return bool(within and (not self.discrete or total == int(total)))

    def require_means(self, means: Array, *, or_ends: bool = False) -> None:
        ends = self.ends if or_ends else ()
        outside = np.setdiff1d(means[~((self.low < means) & (means < self.high))], ends)
        if outside.size:
            raise ValueError(
                f"the mean {outside[0]} is out of range: {self.name} means lie in "
                f"{'[' if self.low in ends else '('}{self.low:g}, "
                f"{self.high:g}{']' if self.high in ends else ')'}"
            )


_BERNOULLI = Family(
    "bernoulli",
    low=0,
    high=1,
    formula=lambda h, p, q, p1, q1, shift: h(p, q, shift) + h(p1, q1, -shift),
    unit_variance=lambda p, p1: p * p1,
    means="strictly between 0 and 1",
    rewards="0 or 1",
    ends=(0, 1),
    discrete=True,
)
_GAUSSIAN = Family(
    "gaussian",
    low=-math.inf,
    high=math.inf,
    formula=lambda h, p, q, p1, q1, shift: shift * shift / 2,
    unit_variance=lambda p, p1: 1.0,
    means="any number",
    rewards="a finite number",
)
_POISSON = Family(
    "poisson",
    low=0,
    high=math.inf,
    formula=lambda h, p, q, p1, q1, shift: h(p, q, shift),
    unit_variance=lambda p, p1: p,
    means="positive",
    rewards="a whole number of at least 0",
    ends=(0,),
    discrete=True,
)
_EXPONENTIAL = Family(
    "exponential",
    low=0,
    high=math.inf,
    formula=lambda h, p, q, p1, q1, shift: h(1, p / q, -shift / q),
    unit_variance=lambda p, p1: p * p,
    means="positive",
    rewards="a finite number of at least 0",
)
FAMILIES = {each.name: each for each in (_BERNOULLI, _GAUSSIAN, _POISSON, _EXPONENTIAL)}


@plain_numbers
def family_named(name: str, sigma: float = 1.0) -> Family:
    """The family of that name. Only the Gaussian one depends on `sigma`."""
    positive("sigma", sigma)
    if not isinstance(name, str) or name not in FAMILIES:
        raise ValueError(f"unknown family {name!r}: choose one of {', '.join(FAMILIES)}")
    return replace(_GAUSSIAN, sigma=sigma) if name == "gaussian" else FAMILIES[name]
