"""Checks of the checkers for allocations and sample sizes, against floating point."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np
from scipy.stats import binom

from formal.lean.terms import listed, rat
from formal.numerics import vc
from formal.numerics.best_arm import optimal_allocation
from formal.numerics.families import FAMILIES
from formal.sanity.check import Check, Context, Paper, Trial, at_most, equal

_ALLOCATION = "Formal.Certificate.Allocation"
_SAMPLE_SIZE = "Formal.Certificate.SampleSize"
_DELTA = 0.05


def _accepts_time(
    context: Context, *, factors: tuple[tuple[float, float], ...], expected: bool
) -> Iterator[Trial]:
    """Whether the checker takes each pair of multiples of the floating-point T* for bounds."""
    for family in FAMILIES:
        means = context.rng.choice(np.arange(1, 64), context.integer(2, 5), replace=False) / 64
        found = optimal_allocation(means, family)
        shares, time = [*map(Fraction, found.weights)], found.characteristic_time
        arms = listed(
            f"⟨{rat(mean)}, {rat(share / sum(shares))}⟩"
            for mean, share in zip(means, shares, strict=True)
        )
        name = "(.gaussian 1)" if family == "gaussian" else f".{family}"
        bounds = listed(f"({rat(time * low)}, {rat(time * high)})" for low, high in factors)
        for accepted in context.session.evaluate(
            f"{bounds}.map fun b => decide ({_ALLOCATION}.Accepts {name} {arms} b.1 b.2"
            f" ⟨{means.argmax()}, by decide⟩ 80)"
        ):
            yield equal(accepted, expected, family=family, means=means)


def _accepts_size(context: Context, capacity: str, epsilon: float, size: int) -> bool:
    question = f"⟨{capacity}, {rat(epsilon)}, {rat(1 - _DELTA)}, false⟩"
    accepts = f"decide ({_SAMPLE_SIZE}.Accepts {question} {size} {size} 80)"
    return bool(context.session.evaluate(accepts))


def _sizes_agree(context: Context, *, fewer: int = 0) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        epsilon, n = context.integer(1, 32) / 64, context.integer(1, 1000)
        for capacity, size in (
            (f".hypotheses {n}", vc.finite_class_sample_size(epsilon, _DELTA, n)),
            (f".vcDim {n}", vc.sharp_vc_sample_size(epsilon, _DELTA, n)),
        ):
            accepted = _accepts_size(context, capacity, epsilon, size - fewer)
            yield equal(accepted, 1, capacity=capacity, epsilon=epsilon)


def _size_is_enough(context: Context) -> Iterator[Trial]:
    """The exact chance that one of n independent fair coins looks better by epsilon than it is."""
    for _ in range(context.costly_trials):
        epsilon, n = context.integer(1, 24) / 64, context.integer(1, 1000)
        size = vc.finite_class_sample_size(epsilon, _DELTA, n)
        if _accepts_size(context, f".hypotheses {n}", epsilon, size):
            lucky = binom.cdf(math.floor(size * (0.5 - epsilon)), size, 0.5)
            yield at_most(1 - (1 - lucky) ** n, _DELTA, epsilon=epsilon, n=n)


_MISSES = ((1.000001, 2.0), (0.5, 0.999999))

ALLOCATION = Paper(
    _ALLOCATION,
    [f"{_ALLOCATION}.Checker"],
    [
        Check(
            "theorem",
            "sound",
            "Bounds that miss T* are refused",
            partial(_accepts_time, factors=_MISSES, expected=False),
        ),
        Check(
            "definition",
            "sound",
            "Close bounds on T* are accepted",
            partial(_accepts_time, factors=((0.999999, 1.000001),), expected=True),
        ),
        Check(
            "control",
            "sound",
            "Bounds that miss T* by a millionth",
            partial(_accepts_time, factors=_MISSES, expected=True),
        ),
    ],
    folder="Certificate.Allocation",
)

SAMPLE_SIZE = Paper(
    _SAMPLE_SIZE,
    [f"{_SAMPLE_SIZE}.Checker"],
    [
        Check("theorem", "sound", "An accepted size is enough for coins", _size_is_enough),
        Check("definition", "sound", "The numerics' sample sizes are accepted", _sizes_agree),
        Check("control", "sound", "One example fewer", partial(_sizes_agree, fewer=1)),
    ],
    folder="Certificate.SampleSize",
)
