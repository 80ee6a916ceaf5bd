"""How many more rows would decide an experiment, if the averages and variances stayed the same."""

from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction

from formal.numerics.bounded_mean import Moments
from formal.numerics.experiment.rule import Rule
from formal.numerics.experiment.search import decision, difference

MAX_COUNT = 10**12
"""The most rows of an arm. Floating point holds the search's digits up to here."""

_GROWTH = 1.03


def further_rows(
    rule: Rule, arms: list[Moments], arm: int, margin: Fraction | None, *, once: bool
) -> int | None:
    """The rows of all arms, split as so far, that would decide one arm against the control.

    It has two digits. None if either has no row, or if no size up to `MAX_COUNT` an arm decides.
    """
    pair, rows = (arms[arm], arms[0]), sum(each.count for each in arms)
    if not all(each.count for each in pair):
        return None

    def grown(each: Moments, factor: float) -> Moments:
        count = round(each.count * factor)
        share = Fraction(count, each.count)
        total = Fraction(round(each.total * share)) if rule.once else each.total * share
        return Moments(count, total, each.squares * share)

    def decides(step: int) -> bool:
        factor = _GROWTH**step
        tuned = replace(rule, planned=round(rows * factor)) if once and rule.range else rule
        ends = difference(tuned, grown(pair[0], factor), grown(pair[1], factor))
        return decision(ends.lower, ends.upper, margin) != "undecided"

    # Far beyond its planned size a bet widens again, so the search goes outward in strides.
    passed, step = 0, 32
    while max(each.count for each in pair) * _GROWTH**step <= MAX_COUNT:
        if decides(step):
            least = bisect_left(range(step), True, passed + 1, key=decides)
            return max(1, int(float(f"{rows * (_GROWTH**least - 1):.2g}")))
        passed, step = step, step + 96
    return None
