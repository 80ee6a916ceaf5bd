"""The search for a rival at the optimum, by Newton's method. Nothing here is trusted.

It works in floating point, on features that are centred and divided by their range. Where that is
not near enough, as with features of very different sizes, exact gradients refine the result.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from formal.certify.kinds.optimum.bounds import TOLERANCE, Lines, Losses
from formal.certify.scoring import Sample
from formal.data.decimals import MAX_EXPONENT
from formal.data.linear import Affine

_Array = NDArray[np.float64]

_STEPS, _REFINEMENTS = 200, 5
_PLACES, _FINE_PLACES = 15, 45


class _Problem:
    """The objective in the coordinates `u`: a score is `u[0] + u[1:] . (x - middles) / spans`."""

    def __init__(self, sample: Sample, rule: Affine, l2: Fraction, intercept: bool) -> None:
        self.rule, self.l2, self.intercept = rule, l2, intercept
        self.middles, self.spans = list[Fraction](), list[Fraction]()
        root = Fraction(2) ** ((l2.numerator.bit_length() - l2.denominator.bit_length()) // 2)
        rows = np.empty((len(sample), len(sample.features) + 1))
        rows[:, 0] = intercept
        for j, column in enumerate(sample.features):
            zero = (column.value(0) - rule.centers[j]) * rule.factors[j]
            step, median = rule.factors[j] / 10**column.places, median_low(column.digits)
            reach = max(median, max(column.digits) - median)
            typical = zero + step * median
            middle = typical * intercept
            span = max(abs(typical - middle) + abs(step) * reach, root)
            shares = np.array([(each - median) / (reach or 1) for each in column.digits])
            rows[:, j + 1] = float((typical - middle) / span) + float(step * reach / span) * shares
            self.middles.append(middle)
            self.spans.append(span)
        rows *= 2 * np.array(sample.labels.digits)[:, None] - 1
        self.rows = rows[np.lexsort(rows.T)]  # so that no rounding depends on their order
        self.penalty = np.array([1 - intercept, *(float(l2 / span**2) for span in self.spans)])

    def value(self, u: _Array) -> float:
        return float(np.logaddexp(0, -self.rows @ u).mean() + self.penalty @ u**2 / 2)

    def slopes(self, u: _Array) -> _Array:
        return np.exp(-np.logaddexp(0, self.rows @ u))

    def step(self, u: _Array, gradient: _Array) -> _Array:
        curvature = self.slopes(u) * self.slopes(-u) / len(self.rows)
        hessian = (self.rows.T * curvature) @ self.rows + np.diag(self.penalty)
        scale = 1 / np.sqrt(np.diag(hessian) + 1e-300)
        even = hessian * scale * scale[:, None] + 1e-14 * np.eye(len(u))  # features may coincide
        return np.asarray(-scale * np.linalg.solve(even, scale * gradient))

    def solve(self) -> _Array:
        u, last = np.zeros(len(self.penalty)), math.inf
        for _ in range(_STEPS):
            value = self.value(u)
            gradient = self.penalty * u - self.slopes(u) @ self.rows / len(self.rows)
            step = self.step(u, gradient)
            decrement = float(-gradient @ step)
            near = decrement <= 1e-12 * value
            if value < 1e-60 or (near and decrement >= last / 2):
                break
            length = 1.0
            while not near and length > 1e-12 and self.value(u + length * step) > value:
                length /= 2
            u, last = u + length * step, decrement
        return u

    def rival(self, u: Sequence[Fraction], places: int) -> Affine:
        """The model at `u`, in decimals that keep that many places of each coordinate."""
        weights = []
        for each, span in zip(u[1:], self.spans, strict=True):
            size = math.ceil(math.log10(span.numerator) - math.log10(span.denominator))
            weights.append(round(each / span, min(places + size, MAX_EXPONENT)))
        intercept = u[0] - sum(w * x for w, x in zip(weights, self.middles, strict=True))
        return replace(self.rule, weights=weights, intercept=round(intercept, places))

    def exact_gradient(self, rival: Losses) -> _Array:
        _, balance, features = Lines.of(rival, balanced=False).means
        terms = zip(rival.rule.weights, features, self.middles, self.spans, strict=True)
        slopes = [(self.l2 * w - x + middle * balance) / span for w, x, middle, span in terms]
        return np.array([-balance * self.intercept, *slopes], dtype=float)


def best_lines(sample: Sample, rule: Affine, l2: Fraction, *, intercept: bool) -> Lines:
    """The lines of a rival whose objective is, if possible, the dual bound but for rounding."""
    problem = _Problem(sample, rule, l2, intercept)
    start = problem.solve()
    u, found = [Fraction(each) for each in start.tolist()], list[tuple[Fraction, Lines]]()
    for places in [_PLACES] + [_FINE_PLACES] * _REFINEMENTS:
        rival = Losses.of(sample, problem.rival(u, places))
        lines = Lines.of(rival, balanced=intercept)
        width = rival.objective(l2)[1] - lines.dual(l2)
        found = [min([*found, (width, lines)], key=lambda each: each[0])]
        if width < 3 * TOLERANCE:
            break
        weights = rival.rule.weights
        middle = sum(w * x for w, x in zip(weights, problem.middles, strict=True))
        u = [rival.rule.intercept + middle, *map(Fraction.__mul__, weights, problem.spans)]
        step = problem.step(start, problem.exact_gradient(rival))
        u = [each + Fraction(move) for each, move in zip(u, step.tolist(), strict=True)]
    return found[0][1]
