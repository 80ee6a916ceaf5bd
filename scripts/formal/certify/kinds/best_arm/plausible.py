"""Whether the rewards plainly contradict their family. This is floating point, and proves nothing.

Only a wider spread or a longer tail than the family's counts, since a narrower one makes the rule
more cautious. Each test refuses true members of the family with a chance below `LEVEL`.
"""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from scipy.special import chdtrc, gammaln, log_ndtr, logsumexp

from formal.numerics.families import Family

LEVEL = 1e-6

Arm = Mapping[Decimal, int]
"""How often each reward was seen."""

_SHAPES = 2.0 ** np.arange(-12, 10, 0.5)[:, None]


def contradiction(family: Family, arms: Sequence[Arm]) -> str | None:
    """What is wrong, if anything plainly is."""
    test = {"gaussian": _gaussian, "poisson": _poisson, "exponential": _exponential}[family.name]
    with np.errstate(all="ignore"):
        return test(arms, family)


def _mean(arm: Arm) -> Fraction:
    return sum(Fraction(x) * times for x, times in arm.items()) / Fraction(sum(arm.values()))


def _scaled(arm: Arm, origin: Fraction, unit: Fraction) -> tuple[Any, Any]:
    """The distinct rewards in other units, cut off before floats overflow, and their counts."""
    most = Fraction(10**100)
    values = [float(max(-most, min((Fraction(x) - origin) / unit, most))) for x in arm]
    return np.array(values), np.array([*arm.values()])


def _gaussian(arms: Sequence[Arm], family: Family) -> str | None:
    """A chi-squared test of the variance, and a union bound on the furthest reward."""
    scaled = [_scaled(arm, _mean(arm), family.sigma) for arm in arms]
    rows = sum(times.sum() for _, times in scaled)
    squares, freedom = sum(z * z @ times for z, times in scaled), rows - len(arms)
    if freedom and chdtrc(freedom, squares) < LEVEL:
        return f"their standard deviation is {math.sqrt(squares / freedom):.3g} times sigma"
    furthest = max(abs(z).max() for z, _ in scaled)
    if log_ndtr(-furthest) < math.log(LEVEL / (2 * rows)):
        return f"a reward lies {furthest:.3g} times sigma from the average of its arm"
    return None


def _poisson(arms: Sequence[Arm], family: Family) -> str | None:
    """Given its total, an arm is multinomial. The rival is negative binomial, of any shape."""
    evidence = []
    for arm in filter(_mean, arms):
        x, times = _scaled(arm, Fraction(0), Fraction(1))
        n, total = times.sum(), x @ times
        # Gamma functions of larger numbers lose the digits that matter. The counts are then normal.
        if total > 1e9:
            z, _ = _scaled(arm, _mean(arm), Fraction(math.sqrt(total / n)))
            evidence.append(-np.log(2 * np.sqrt(chdtrc(max(n - 1, 1), z * z @ times))))
            continue
        a = _SHAPES * total / n
        rising = (gammaln(a + x) - gammaln(a)) @ times
        ratio = rising + (gammaln(n * a) - gammaln(n * a + total))[:, 0] + total * math.log(n)
        evidence.append(logsumexp(ratio) - math.log(len(ratio)))
    if _strong(evidence):
        return "their variance is well above their mean, which a poisson distribution's equals"
    return None


def _exponential(arms: Sequence[Arm], family: Family) -> str | None:
    """Given its total, an arm is uniform on a simplex. The rival is gamma, of a shape below 1."""
    places = min(int(x.as_tuple().exponent) for arm in arms for x in arm)
    rounding, evidence, a = Fraction(10) ** min(places, 0) / 2, [], 1 / (1 + _SHAPES[:, 0])
    for arm in filter(_mean, arms):
        x, times = _scaled(arm, Fraction(0), _mean(arm))
        n = times.sum()
        # A reward of 0 was rounded down, from about half of the last decimal place.
        slack = float(min(rounding / _mean(arm), Fraction(10**100)))
        if n > 1 and (n - 1) * np.log1p(-x.max() / n) < math.log(LEVEL / (n * len(arms))):
            return f"a reward is {x.max():.3g} times the average of its arm"
        x = np.maximum(x, max(slack, 1e-300))
        logs = np.log(x / (x @ times)) @ times
        ratio = gammaln(n * a) - n * gammaln(a) - gammaln(n) + (a - 1) * logs
        evidence.append(logsumexp(ratio) - math.log(len(ratio)))
    return "too many of them are near 0 or far above the average" if _strong(evidence) else None


def _strong(evidence: Sequence[float]) -> bool:
    """Whether the logarithms of independent e-values refute the family, together or one alone."""
    bar = math.log((1 + len(evidence)) / LEVEL)
    return max([sum(evidence), *evidence]) > bar
