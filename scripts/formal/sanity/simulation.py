"""Judging a claim about a probability by simulation."""

import numpy as np
from scipy import stats

from formal.numerics._arguments import Array
from formal.sanity.check import Trial, at_most

FALSE_ALARM = 1e-9
"""The chance that one simulation reports a true bound as violated."""


def rarely_exceeds(values: Array, width: float, delta: float, **instance: object) -> Trial:
    """The values exceed the width no more often than a rate of delta can explain."""
    allowed = int(stats.binom.isf(FALSE_ALARM, values.size, delta))
    observed = float(np.sort(values)[-allowed - 1])
    return at_most(observed, width, tolerance=0, delta=delta, **instance)


def rarely_happens(count: int, repeats: int, chance: float, **instance: object) -> Trial:
    """An event happened no more often than that chance can explain."""
    allowed = float(stats.binom.isf(FALSE_ALARM, repeats, chance))
    return at_most(count / repeats, allowed / repeats, tolerance=0, chance=chance, **instance)
