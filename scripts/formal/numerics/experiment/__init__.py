"""The rule of `formal certify experiment` in floating point, for planning and simulation.

Nothing here is checked by the kernel. The first arm is the control.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from formal.numerics._arguments import Array, plain_numbers, positive, probability, whole
from formal.numerics.bounded_mean import Moments
from formal.numerics.experiment.planning import MAX_COUNT, further_rows
from formal.numerics.experiment.rule import Rule
from formal.numerics.experiment.search import Decision, Ends, RatioEnds, decision, search

__all__ = ["Analysis", "analyze", "decided"]

_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True)
class Analysis:
    """Intervals that hold at once. All but `means` have an entry for each arm after the control."""

    means: list[tuple[float, float]]
    differences: list[tuple[float, float]]
    ratios: list[tuple[float, float]]
    """An end that is not bounded is infinite."""
    decisions: list[Decision]
    further_rows: list[int | None]
    """For an undecided arm, about how many more rows in all would decide it, if any would."""


@plain_numbers
def analyze(
    counts: ArrayLike,
    totals: ArrayLike,
    squares: ArrayLike | None = None,
    *,
    range: tuple[float, float] | None = None,
    planned: int | None = None,
    once: bool = False,
    margin: float | None = None,
    confidence: float = 0.95,
) -> Analysis:
    """The findings, from each arm's number of rewards, their sum and the sum of their squares.

    Rewards are 0 or 1, and need no `squares`, unless `range` is given.
    """
    n, x, xx = _sums(counts, totals, squares, range)
    if n.ndim != 1 or (n != n.round()).any() or (range is None and (x != x.round()).any()):
        raise ValueError("counts, and totals of 0s and 1s, must be a whole number for each arm")
    if once and planned is not None:
        raise ValueError("give once or planned, not both")
    if margin is not None:
        positive("margin", margin)
    arms = [Moments(int(a), Fraction(b), Fraction(c)) for a, b, c in zip(n, x, xx, strict=True)]
    rule = _rule([arm.count for arm in arms], confidence, range, planned, once)
    found, room = search(rule, arms), None if margin is None else Fraction(str(margin))
    decisions = [decision(a.difference.lower, a.difference.upper, room) for a in found.others]
    return Analysis(
        [_floats(found.control), *(_floats(each.mean) for each in found.others)],
        [_floats(each.difference) for each in found.others],
        [_floats(each.ratio) for each in found.others],
        decisions,
        [
            further_rows(rule, arms, arm, room, once=once) if each == "undecided" else None
            for arm, each in enumerate(decisions, 1)
        ],
    )


@plain_numbers
def decided(
    counts: ArrayLike,
    totals: ArrayLike,
    squares: ArrayLike | None = None,
    *,
    range: tuple[float, float] | None = None,
    planned: int | None = None,
    confidence: float = 0.95,
) -> NDArray[np.int_]:
    """At many looks at once, 1 for an arm that is higher than the control, -1 for lower, else 0.

    The last axis is the arms', and the result has none for the control. It is the rule that holds
    at all times, without the staircase that makes a certificate's interval up to 1% wider.
    """
    n, x, xx = _sums(counts, totals, squares, range)
    rule = _rule([0] * n.shape[-1], confidence, range, planned, False)
    low, width, size = float(rule.low), float(rule.high - rule.low), np.maximum(n, 1)
    summary = np.stack([n, (x / size - low) / width, (xx / size - (x / size) ** 2) / width**2])
    arm, control = np.broadcast_arrays(summary[..., 1:], summary[..., :1])
    sign = np.sign(arm[1] - control[1]).astype(int) * (arm[0] * control[0] > 0)
    ahead, behind = np.where(sign > 0, arm, control), np.where(sign > 0, control, arm)
    needed = -math.log(rule.level)
    # The pooled average is one common mean, so only where the bets beat it can they beat all.
    likely = sign != 0
    pooled = behind[0][likely] / (arm[0] + control[0])[likely]
    likely[likely] = _evidence(rule, ahead[:, likely], behind[:, likely], pooled) >= needed
    likely[likely] = _least_evidence(rule, ahead[:, likely], behind[:, likely]) >= needed
    return np.asarray(sign * likely)


def _evidence(rule: Rule, ahead: Array, behind: Array, share: Array) -> Array:
    """The log of both bets against the mean that lies this share of the way between the arms."""
    gap = ahead[1] - behind[1]
    first = rule.log_bet(ahead[0], ahead[1], ahead[2], share * gap)
    return first + rule.log_bet(behind[0], 1 - behind[1], behind[2], (1 - share) * gap)


def _least_evidence(rule: Rule, ahead: Array, behind: Array) -> Array:
    """Its least value, by golden-section search."""
    left, right = np.zeros_like(ahead[0]), np.ones_like(ahead[0])
    for _ in range(16):
        inner, outer = right - _GOLDEN * (right - left), left + _GOLDEN * (right - left)
        lower = _evidence(rule, ahead, behind, inner) < _evidence(rule, ahead, behind, outer)
        left, right = np.where(lower, left, inner), np.where(lower, outer, right)
    return _evidence(rule, ahead, behind, (left + right) / 2)


def _sums(
    counts: ArrayLike,
    totals: ArrayLike,
    squares: ArrayLike | None,
    bounds: tuple[float, float] | None,
) -> tuple[Array, Array, Array]:
    if (squares is None) != (bounds is None):
        raise ValueError("give both squares and range, or neither for rewards of 0 and 1")
    given = counts, totals, totals if squares is None else squares
    n, x, xx = np.broadcast_arrays(*(np.asarray(each, dtype=float) for each in given))
    low, high = (0, 1) if bounds is None else bounds
    if not -math.inf < low < high < math.inf:
        raise ValueError(f"range must be two finite numbers, the lower first, not {bounds}")
    if n.ndim == 0 or n.shape[-1] < 2:
        raise ValueError("counts must have two arms or more on its last axis")
    if not ((n >= 0) & (n <= MAX_COUNT) & (n * low <= x) & (x <= n * high)).all():
        raise ValueError("counts must be from 0 to 1e12, and totals what the range can give")
    if not (np.isfinite(xx) & (n * xx >= x**2 * (1 - 1e-9))).all():
        raise ValueError("squares must be sums of the squares of the rewards")
    return n, x, xx


def _rule(
    counts: list[int],
    confidence: float,
    bounds: tuple[float, float] | None,
    planned: int | None,
    once: bool,
) -> Rule:
    probability("confidence", confidence)
    size = None if planned is None else whole("planned", planned, least=1)
    ends = None if bounds is None else (Fraction(float(bounds[0])), Fraction(float(bounds[1])))
    return Rule.of(counts, Fraction(str(confidence)), ends, size, once)


def _floats(ends: Ends | RatioEnds | None) -> tuple[float, float]:
    if ends is None:
        return -math.inf, math.inf
    return float(ends.lower), math.inf if ends.upper is None else float(ends.upper)
