"""The findings of an experiment, each with the staircase that shows it. Nothing here is trusted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from formal.numerics import rates
from formal.numerics.bounded_mean import Moments
from formal.numerics.experiment.rule import Rule, Steps

Decision = Literal["higher", "lower", "equivalent", "undecided"]

_DIGITS = 4
"""An end is rounded outward to so many digits of the interval's width."""


@dataclass(frozen=True)
class Ends:
    """An interval, and the staircases for its two ends."""

    lower: Fraction
    upper: Fraction
    steps: tuple[Steps, Steps]


@dataclass(frozen=True)
class RatioEnds:
    """The same for a ratio, which may have no upper end."""

    lower: Fraction
    upper: Fraction | None
    steps: tuple[Steps, Steps]


@dataclass(frozen=True)
class Comparison:
    """The findings on an arm other than the control."""

    mean: Ends
    difference: Ends
    ratio: RatioEnds | None
    """None where the control's mean may be negative, or both means may be 0."""


@dataclass(frozen=True)
class Found:
    """All the findings."""

    control: Ends
    partners: tuple[int, int]
    """For each end of the control's mean, the position in `others` of the arm that shows it."""
    others: list[Comparison]


def search(rule: Rule, arms: Sequence[Moments]) -> Found:
    """The first arm is the control."""
    control, *others = arms
    with_each = [_mean(rule, control, arm) for arm in others]
    low = max(range(len(others)), key=lambda arm: with_each[arm].lower)
    high = min(range(len(others)), key=lambda arm: with_each[arm].upper)
    steps = with_each[low].steps[0], with_each[high].steps[1]
    base = Ends(with_each[low].lower, with_each[high].upper, steps)
    comparisons = []
    for arm in others:
        mean = _mean(rule, arm, control)
        defined = base.lower > 0 or (base.lower == rule.low == 0 < mean.lower)
        gap = difference(rule, arm, control)
        ratio = _ratio(rule, arm, control, base, gap) if defined else None
        comparisons.append(Comparison(mean, gap, ratio))
    return Found(base, (low, high), comparisons)


def difference(rule: Rule, arm: Moments, control: Moments) -> Ends:
    """The arm's mean less the control's."""
    down = rule.staircase(rates.difference, arm, control)
    up = rule.staircase(rates.difference, control, arm)
    lower = min(x - y for x, y in rule.corners(down))
    upper = max(x - y for y, x in rule.corners(up))
    return Ends(*_outward(lower, upper), (down, up))


def decision(lower: Fraction, upper: Fraction, margin: Fraction | None) -> Decision:
    """What an interval for the difference says."""
    if margin is not None and -margin <= lower and upper <= margin:
        return "equivalent"
    return "higher" if lower > 0 else "lower" if upper < 0 else "undecided"


def _mean(rule: Rule, arm: Moments, other: Moments) -> Ends:
    down = rule.staircase(rates.first_rate, arm, other)
    up = rule.staircase(rates.minus_second_rate, other, arm)
    lower, upper = _outward(
        min(x for x, _ in rule.corners(down)), max(x for _, x in rule.corners(up))
    )
    return Ends(max(lower, rule.low), min(upper, rule.high), (down, up))


def _ratio(rule: Rule, arm: Moments, control: Moments, base: Ends, gap: Ends) -> RatioEnds:
    """It tries the difference's staircases too, so that the two agree on which arm is ahead."""

    def angle(p: Any, q: Any, if_negative: Fraction) -> Any:
        """It rises with the ratio of the means at these shares of the range, and stays finite."""
        width = rule.high - rule.low
        x, y = (float(rule.low / width) + np.asarray(share, dtype=float) for share in (p, q))
        return np.arctan2(x, np.where(x < 0, float(if_negative / width), np.maximum(y, 0)))

    def least(steps: Steps) -> Fraction:
        return min(x / (y if x >= 0 else base.lower) for x, y in rule.corners(steps))

    def most(steps: Steps) -> Fraction | float:
        if base.lower == 0 or any(y <= 0 for y, _ in rule.corners(steps)):
            return math.inf
        return max(x / (y if x >= 0 else base.upper) for y, x in rule.corners(steps))

    down = rule.staircase(lambda p, q: angle(p, q, base.lower), arm, control, rates.STEPS)
    up = rule.staircase(lambda q, p: -angle(p, q, base.upper), control, arm, rates.STEPS)
    down, up = max(down, gap.steps[0], key=least), min(up, gap.steps[1], key=most)
    lower, upper = least(down), most(up)
    if isinstance(upper, float):
        return RatioEnds(_outward(lower, lower + abs(lower))[0], None, (down, up))
    return RatioEnds(*_outward(lower, upper), (down, up))


def _outward(lower: Fraction, upper: Fraction) -> tuple[Fraction, Fraction]:
    width = upper - lower or Fraction(1)
    power = math.floor(math.log10(width.numerator) - math.log10(width.denominator))
    unit = Fraction(10) ** (power + 1 - _DIGITS)
    return math.floor(lower / unit) * unit, math.ceil(upper / unit) * unit
