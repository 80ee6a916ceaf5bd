"""Optimal sampling weights for best-arm identification (Garivier and Kaufmann, Theorem 5)."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from formal.numerics._arguments import (
    Array,
    finite_array,
    nonnegative,
    plain_numbers,
    real,
    within_float_range,
)
from formal.numerics.families import Family, Mean, family_named

_TOLERANCE = 1e-12
_NEWTON_STEPS = 20
_EXTREME = "with means so close or so far apart, a divergence or the characteristic time"


@dataclass(frozen=True)
class Allocation:
    """The solution of the max-min problem."""

    weights: Array
    """w*, in the order in which the means were given."""
    characteristic_time: float
    """T*."""


class _Challengers:
    """The best arm against each of the others, at ratios x of their weights to its weight."""

    def __init__(self, family: Family, best: float, others: Array) -> None:
        self._family = family
        self._best = Mean.of(best)
        self._others = Mean.of(others)
        self._gaps = best - others

    def _meeting(self, x: Array | float) -> tuple[Array, Array, Mean, Array]:
        above_other = self._gaps / (1 + x)
        below_best = above_other * x
        mean = Mean(self._others.value + above_other, self._best.complement + below_best)
        p = self._family.divergence(self._best, mean, -below_best)
        return p, self._family.divergence(self._others, mean, above_other), mean, above_other

    def divergences(self, x: Array | float) -> tuple[Array, Array]:
        """The divergences p from the best arm and q from each other arm to their weighted mean."""
        return self._meeting(x)[:2]

    def cost(self, x: Array | float) -> Array:
        """The paper's g_a(x)."""
        p, q = self.divergences(x)
        return p + x * q

    def ratios(self, y: float) -> tuple[Array, float]:
        """Every x_a(y), and F(y).

        Each g_a is concave with derivative q, so Newton's method from 0 rises to its root. It
        starts just above 0 if the best mean is an end of its range, where q is infinite at 0.
        """
        x = np.full_like(self._gaps, 1e-100 if self._best.value in self._family.ends else 0)
        while True:
            p, q = self.divergences(x)
            step = (y - p) / q
            if (step <= x * (1 + _TOLERANCE)).all():
                return x, float((p / q).sum())
            x = np.maximum(x, step)

    def newton(self) -> tuple[Array, float] | None:
        """The optimal ratios and their level y, if Newton's method on all the equations settles.

        It takes 1 / g_a and 1 / sqrt(F) as linear in the 1 / x_a, which for two Gaussian arms they
        are. The derivative of q is -bend, and that of p is x bend.
        """
        closeness = (self._gaps.min() / self._gaps) ** 2
        x = closeness / (1 - closeness + np.linalg.norm(closeness))
        for _ in range(_NEWTON_STEPS):
            p, q, mean, above_other = self._meeting(x)
            bend = (above_other / self._family.deviation(mean)) ** 2 / (1 + x)
            g, f = p + x * q, (p / q).sum()
            pull = bend / q * (g / q) ** 2
            rate = (pull.sum() + 2 * f * (np.sqrt(f) - 1)) / (pull @ g)
            change = (rate * g - 1) * g / (x * q)
            x = x / np.clip(1 + change, 0.25, 4)
            if np.abs(change).max() < 1e-7:
                return x, float(1 / rate)
        return None


@dataclass(frozen=True)
class _Model:
    family: Family
    means: Array
    best: int

    @classmethod
    def of(cls, means: ArrayLike, family: str, sigma: float, *, or_ends: bool = False) -> "_Model":
        law = family_named(family, sigma)
        values = finite_array("means", means, ndim=1)
        if values.size < 2:
            raise ValueError(f"at least two arms are needed, but means has {values.size}")
        law.require_means(values, or_ends=or_ends)
        best = np.flatnonzero(values == values.max())
        if best.size > 1:
            raise ValueError(
                f"arms {best[0]} and {best[1]} tie for best, at the mean {values.max()}: "
                "the best arm must be unique"
            )
        return cls(law, values, int(best[0]))

    def challengers(self) -> _Challengers:
        return _Challengers(self.family, self.means[self.best], np.delete(self.means, self.best))

    def runner_up(self) -> _Challengers:
        return _Challengers(self.family, self.means[self.best], np.sort(self.means)[-2:-1])

    def bracketed(self) -> tuple[Array, float]:
        """The optimal ratios and their level y, by a slower search that cannot go astray."""
        challengers, runner_up = self.challengers(), self.runner_up()

        # The unknown is log x_2, which ranges over the whole line and keeps y = g_2(x_2) below D.
        @cache
        def solve(log_x: float) -> tuple[float, Array, float]:
            y = float(runner_up.cost(math.exp(log_x))[0])
            return y, *challengers.ratios(y)

        def log_f(log_x: float) -> float:
            return float(np.log(solve(log_x)[2]))

        low = high = 0.0
        while log_f(high) < 0:
            low, high = high, high + 1
        while log_f(low) >= 0:
            low, high = low - 2, low
        y, ratios, _ = solve(brentq(log_f, low, high, xtol=1e-10))
        return ratios, y


@plain_numbers
def optimal_allocation(means: ArrayLike, family: str, sigma: float = 1.0) -> Allocation:
    """The optimal weights w* and the characteristic time T*.

    `family` is "bernoulli", "gaussian", "poisson" or "exponential", and `sigma` is the standard
    deviation of Gaussian arms. The means may come in any order, but one must be the greatest. A
    Bernoulli mean of 0 or 1, or a Poisson mean of 0, gives the limit as the mean tends to it.
    """
    model = _Model.of(means, family, sigma, or_ends=True)
    with within_float_range(_EXTREME):
        solution = None
        with suppress(FloatingPointError):
            solution = model.challengers().newton()
        ratios, y = solution or model.bracketed()
        x = np.insert(ratios, model.best, 1.0)
        return Allocation(x / x.sum(), float(x.sum() / y))


@plain_numbers
def transport_cost(weights: ArrayLike, means: ArrayLike, family: str, sigma: float = 1.0) -> float:
    """The cost c(w) of the cheapest alternative model, by Lemma 3."""
    return float(pairwise_costs(weights, means, family, sigma).min())


@plain_numbers
def pairwise_costs(weights: ArrayLike, means: ArrayLike, family: str, sigma: float = 1.0) -> Array:
    """The terms of Lemma 3's minimum: one for each arm but the best, in the order given."""
    model = _Model.of(means, family, sigma, or_ends=True)
    w = finite_array("weights", weights, ndim=1)
    if w.shape != model.means.shape:
        raise ValueError(f"there are {w.size} weights for {model.means.size} means")
    nonnegative("each weight", w.min())
    if w[model.best] == 0:
        return np.zeros(w.size - 1)
    with within_float_range(_EXTREME):
        ratios = np.delete(w, model.best) / w[model.best]
        costs = model.challengers().cost(np.where(ratios > 0, ratios, 1))
        return np.where(ratios > 0, w[model.best] * costs, 0)


@plain_numbers
def largest_level(means: ArrayLike, family: str, sigma: float = 1.0) -> float:
    """D, the divergence from the best arm to the second best. F is defined on [0, D)."""
    model = _Model.of(means, family, sigma)
    second, first = np.sort(model.means)[-2:]
    with within_float_range(_EXTREME):
        return float(model.family.divergence(Mean.of(first), Mean.of(second), second - first))


@plain_numbers
def balance(y: float, means: ArrayLike, family: str, sigma: float = 1.0) -> float:
    """The paper's F(y), for y in [0, D). The optimal weights are found where it is 1."""
    real("y", y)
    limit = largest_level(means, family, sigma)
    if not 0 <= y < limit:
        raise ValueError(f"y must lie in [0, {limit}), not {y}")
    with within_float_range(_EXTREME):
        return _Model.of(means, family, sigma).challengers().ratios(y)[1]
