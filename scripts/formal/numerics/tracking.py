"""D-tracking: the weights to follow as the averages move, and the arm to draw next."""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt

from formal.numerics.allocation import optimal_allocation
from formal.numerics.families import family_named

_TIE = 1e-9
"""Weights are known to about this, so lags that differ by less than it times t count as equal."""
_NEWTON_STEPS = 12


def next_arm(counts: Sequence[int], weights: Sequence[float]) -> int:
    """Lean's `nextArm`: a starved arm, or else the first that lags furthest behind its weight."""
    t, least = sum(counts), min(counts)
    if (2 * least + len(counts)) ** 2 < 4 * t:
        return counts.index(least)
    lags = [t * weight - count for weight, count in zip(weights, counts, strict=True)]
    enough = max(lags) - _TIE * t
    return [lag >= enough for lag in lags].index(True)


class Targets:
    """Lean's `optimalWeights`, for means that move a little from one call to the next."""

    def __init__(self, family: str, sigma: float = 1.0) -> None:
        self._family, self._sigma = family_named(family, sigma), sigma
        self._ratios: list[float] = []

    def weights(self, means: Sequence[float]) -> list[float]:
        """w*. It is uniform at a tie for best, or if a mean is not one of the family."""
        top, arms = max(means), len(means)
        inside = self._family.low < min(means) and top < self._family.high
        if not inside or means.count(top) > 1:
            return [1 / arms] * arms
        best = means.index(top)
        try:
            ratios = self._newton(top, [*means[:best], *means[best + 1 :]])
        except (ArithmeticError, ValueError):
            ratios = [1.0] * (arms - 1)
            # Where T* overflows, floating point cannot tell the means from a tie.
            with suppress(ValueError):
                w = optimal_allocation(means, self._family.name, self._sigma).weights.tolist()
                ratios = [weight / w[best] for arm, weight in enumerate(w) if arm != best]
        self._ratios = ratios
        share = 1 / (1 + sum(ratios))
        weights = [x * share for x in ratios]
        weights.insert(best, share)
        return weights

    def _newton(self, top: float, others: list[float]) -> list[float]:
        """The steps of `optimal_allocation`, from the last solution and on plain floats."""
        if self._family.low == 0 and max(others) > (1 - 1e-6) * top:
            raise ArithmeticError("the plain formulas lose their digits at so small a gap")
        divergence, variance = self._family.float_divergence, self._family.variance
        ratios = self._ratios or [1.0] * len(others)
        for _ in range(_NEWTON_STEPS):
            f = pulls = moment = 0.0
            terms = []
            for x, mean in zip(ratios, others, strict=False):
                above = (top - mean) / (1 + x)
                p, q = divergence(top, -x * above), divergence(mean, above)
                g = p + x * q
                reach = g / q
                pull = above * above * reach * reach / (variance(mean + above) * (1 + x) * q)
                f += p / q
                pulls += pull
                moment += pull * g
                terms.append((x, g, reach / x))
            rate = (pulls + 2 * f * (sqrt(f) - 1)) / moment
            ratios, settled = [], True
            for x, g, stretch in terms:
                change = (rate * g - 1) * stretch
                if not -1e-5 < change < 1e-5:
                    settled, change = False, change if change > -0.9 else -0.9
                ratios.append(x / (1 + change))
            if settled:
                return ratios
        raise ArithmeticError("Newton's method did not settle")
