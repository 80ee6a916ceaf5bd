"""The Kullback-Leibler divergence d of four exponential families, accurate at tiny gaps.

The textbook formulas subtract nearly equal numbers when the two means are close. Here the
difference of the means is passed in, so that it is never recovered by a subtraction.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from formal.numerics._arguments import Array, positive

# (u - log(1 + u)) / u^2 = 1/2 - u/3 + u^2/4 - ..., to double precision for |u| < 0.1.
_SERIES_RADIUS = 0.1
_SERIES = [(-1) ** k / (k + 2) for k in reversed(range(15))]


def _entropy(p: Array, q: Array, shift: Array) -> Array:
    """p log(p/q) - p + q, where shift = q - p."""
    near = np.abs(shift) < _SERIES_RADIUS * p
    u = np.where(near, shift, 0.0) / p
    return np.where(near, shift * u * np.polyval(_SERIES, u), shift - p * (np.log(q) - np.log(p)))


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

    def require_means(self, means: Array) -> None:
        outside = means[~((self.low < means) & (means < self.high))]
        if outside.size:
            raise ValueError(
                f"the mean {outside[0]} is out of range: {self.name} means lie in the open "
                f"interval ({self.low:g}, {self.high:g})"
            )


def _bernoulli(a: Mean, b: Mean, shift: Array) -> Array:
    return _entropy(a.value, b.value, shift) + _entropy(a.complement, b.complement, -shift)


def _poisson(a: Mean, b: Mean, shift: Array) -> Array:
    return _entropy(a.value, b.value, shift)


def _exponential(a: Mean, b: Mean, shift: Array) -> Array:
    return _entropy(np.ones_like(shift), a.value / b.value, -shift / b.value)


FAMILY_NAMES = ("bernoulli", "gaussian", "poisson", "exponential")


def family_named(name: str, sigma: float = 1.0) -> Family:
    """The family of that name. Only the Gaussian one depends on `sigma`."""
    positive("sigma", sigma)
    match name:
        case "bernoulli":
            return Family(name, 0, 1, _bernoulli)
        case "gaussian":
            return Family(name, -math.inf, math.inf, lambda a, b, shift: (shift / sigma) ** 2 / 2)
        case "poisson":
            return Family(name, 0, math.inf, _poisson)
        case "exponential":
            return Family(name, 0, math.inf, _exponential)
    raise ValueError(f"unknown family {name!r}: choose one of {', '.join(FAMILY_NAMES)}")
