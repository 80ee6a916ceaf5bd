"""The Kullback-Leibler divergence d of four exponential families, accurate at tiny gaps.

The textbook formulas subtract nearly equal numbers when the two means are close. Here the
difference of the means is passed in, so that it is never recovered by a subtraction.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from formal.numerics._arguments import Array, plain_numbers, positive

# With s = u / (2 + u), u - log(1 + u) = s (u - s^2 (2/3 + 2 s^2/5 + ...)). These terms give double
# precision for |u| < 0.1.
_SERIES_RADIUS = 0.1
_SERIES = [2 / k for k in (13, 11, 9, 7, 5, 3)]


def _entropy(p: Array, q: Array, shift: Array) -> Array:
    """p log(p/q) - p + q, where shift = q - p and 0 log 0 = 0."""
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
    divergence: Callable[[Mean, Mean, Array], Array]
    """d(a, b), given also b - a."""
    deviation: Callable[[Mean], Array | float] = lambda mean: 1.0
    """The standard deviation of the law with that mean."""
    ends: tuple[float, ...] = ()
    """The ends of the interval that an average can reach. d from them is finite."""

    def require_means(self, means: Array, *, or_ends: bool = False) -> None:
        ends = self.ends if or_ends else ()
        outside = np.setdiff1d(means[~((self.low < means) & (means < self.high))], ends)
        if outside.size:
            raise ValueError(
                f"the mean {outside[0]} is out of range: {self.name} means lie in "
                f"{'[' if self.low in ends else '('}{self.low:g}, "
                f"{self.high:g}{']' if self.high in ends else ')'}"
            )


def _bernoulli(a: Mean, b: Mean, shift: Array) -> Array:
    return _entropy(a.value, b.value, shift) + _entropy(a.complement, b.complement, -shift)


def _poisson(a: Mean, b: Mean, shift: Array) -> Array:
    return _entropy(a.value, b.value, shift)


def _exponential(a: Mean, b: Mean, shift: Array) -> Array:
    return _entropy(np.ones_like(shift), a.value / b.value, -shift / b.value)


FAMILY_NAMES = ("bernoulli", "gaussian", "poisson", "exponential")


@plain_numbers
def family_named(name: str, sigma: float = 1.0) -> Family:
    """The family of that name. Only the Gaussian one depends on `sigma`."""
    positive("sigma", sigma)
    match name if isinstance(name, str) else None:
        case "bernoulli":
            return Family(name, 0, 1, _bernoulli, lambda m: np.sqrt(m.value * m.complement), (0, 1))
        case "gaussian":
            return Family(
                name,
                -math.inf,
                math.inf,
                lambda a, b, shift: (shift / sigma) ** 2 / 2,
                lambda m: sigma,
            )
        case "poisson":
            return Family(name, 0, math.inf, _poisson, lambda m: np.sqrt(m.value), (0,))
        case "exponential":
            return Family(name, 0, math.inf, _exponential, lambda m: m.value)
    raise ValueError(f"unknown family {name!r}: choose one of {', '.join(FAMILY_NAMES)}")
