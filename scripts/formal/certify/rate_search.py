"""The search for an interval on a rate, a gap or a gain, and for its evidence."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from formal.certify.staircase import OneRate, Stairs, TwoRates
from formal.certify.terms import rounded
from formal.numerics import rates
from formal.numerics.rates import Sample, Staircase

Found = tuple[Fraction, Fraction, OneRate | TwoRates]
Scale = Callable[[Any], Any]
"""What is reported of a rate, as a fraction or an array. It rises with the rate."""

_PLACES = 12
_EMPTY = Sample(0, 0)


def _same(rate: Any) -> Any:
    return rate


def of_all(sample: Sample, tail: Fraction, scale: Scale = _same) -> Found:
    """Clopper and Pearson's interval. `tail` is the level of each end."""
    (low, blocks), (rest, _) = rates.lower_rate(sample, tail), rates.lower_rate(sample.misses, tail)
    lower, upper = rounded(low, _PLACES, up=False), rounded(1 - rest, _PLACES, up=True)
    evidence = OneRate.of(blocks=blocks, lower=lower, upper=upper)
    return scale(Fraction(lower)), scale(Fraction(upper)), evidence


def of_group(sample: Sample, tail: Fraction, scale: Scale = _same) -> Found:
    """One of two rates, from the test that also gives their gap."""
    return _both(
        rates.lower_of_two(lambda p, _: scale(p), sample, _EMPTY, tail),
        rates.lower_of_two(lambda _, q: -scale(q), _EMPTY, sample, tail),
    )


def of_gap(ours: Sample, theirs: Sample, tail: Fraction, scale: Scale = _same) -> Found:
    """The first less the second."""

    def gap(p: Any, q: Any) -> Any:
        return scale(p) - scale(q)

    return _both(
        rates.lower_of_two(gap, ours, theirs, tail), rates.lower_of_two(gap, theirs, ours, tail)
    )


def of_gain(wins: int, losses: int, size: int, tail: Fraction) -> Found:
    """The chance of a win less that of a loss."""
    return _both(
        rates.lower_gain(wins, losses, size, tail), rates.lower_gain(losses, wins, size, tail)
    )


def _both(lower: tuple[Fraction, Staircase], negated: tuple[Fraction, Staircase]) -> Found:
    evidence = TwoRates.of(below=Stairs.found(lower[1]), above=Stairs.found(negated[1]))
    return lower[0], -negated[0], evidence
