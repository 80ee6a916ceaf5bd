"""Checks of the exact intervals for rates, gaps, gains and areas."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy import special, stats

from formal.lean.terms import rat
from formal.numerics import rates
from formal.numerics._arguments import Array
from formal.sanity.check import Check, Context, Paper, Trial, at_most
from formal.sanity.simulation import rarely_happens

_TAIL = 0.025
_REPEATS = 4000

Combine = Callable[[Array], Array]


def fisher(product: Array) -> Array:
    return np.asarray(product - special.xlogy(product, product))


def tail_product(
    first: tuple[ArrayLike, ArrayLike, float], second: tuple[ArrayLike, ArrayLike, float]
) -> Array:
    """For two triples of hits, size and rate: the first's upper tail times the second's lower."""
    (x, n, p), (y, m, q) = first, second
    return np.asarray(stats.binom.sf(np.subtract(x, 1), n, p) * stats.binom.cdf(y, m, q))


def outside(hits: ArrayLike, size: ArrayLike, rate: ArrayLike, level: ArrayLike) -> Array:
    """Whether Clopper and Pearson's interval at that level misses the rate."""
    tails = stats.binom.cdf(hits, size, rate), stats.binom.sf(np.subtract(hits, 1), size, rate)
    return np.asarray(2 * np.minimum(*tails) <= level)


def _strata(context: Context, *, shared: bool = True) -> Iterator[Trial]:
    """Eight strata, of which the last are often missing."""
    for _ in range(context.costly_trials):
        n, weights = context.integer(1000, 3000), 0.35 ** np.arange(8)
        truth = context.rng.uniform(0.2, 0.8, 8)
        sizes = context.rng.multinomial(n, weights / weights.sum(), _REPEATS)
        levels = 0.05 / ((sizes > 0).sum(axis=1, keepdims=True) if shared else 1)
        wrong = outside(context.rng.binomial(sizes, truth), sizes, truth, levels).any(axis=1)
        yield rarely_happens(int(wrong.sum()), _REPEATS, 0.05, n=n, rates=truth)


def _two_rates(context: Context, combine: Combine = fisher) -> Iterator[Trial]:
    drawn = [
        (context.integer(0, 60), context.integer(0, 60), *context.rng.random(2))
        for _ in range(context.trials)
    ]
    for n, m, p, q in [(200, 300, 0.3, 0.6), (5, 5, 0.0, 1.0), *drawn]:
        x, y = np.arange(n + 1)[:, None], np.arange(m + 1)
        mass = stats.binom.pmf(x, n, p) * stats.binom.pmf(y, m, q)
        rejected = combine(tail_product((x, n, p), (y, m, q))) <= _TAIL
        yield at_most(mass[rejected].sum(), _TAIL, n=n, m=m, p=p, q=q)


def _gain(context: Context, *, given_wins: bool = True) -> Iterator[Trial]:
    drawn = [(context.integer(0, 60), *context.rng.random(2)) for _ in range(context.trials)]
    for n, p, q in [(200, 0.45, 0.9), *drawn]:
        wins, losses = np.arange(n + 1)[:, None], np.arange(n + 1)
        mass = stats.binom.pmf(wins, n, p) * stats.binom.pmf(losses, n - wins, q)
        second = (losses, n - wins, q) if given_wins else (losses, n, (1 - p) * q)
        rejected = fisher(tail_product((wins, n, p), second)) <= _TAIL
        yield at_most(mass[rejected].sum(), _TAIL, n=n, p=p, q=q)


def _area(context: Context, size: Callable[[int, int], int] = min) -> Iterator[Trial]:
    """Each positive is above all the negatives or below them, which is the hardest case."""
    drawn = [
        (context.integer(1, 80), context.integer(80, 500), context.rng.random())
        for _ in range(context.trials)
    ]
    for m, n, area in [(30, 300, 0.8), *drawn]:
        above = np.arange(m + 1)
        divergence = special.rel_entr(above / m, area) + special.rel_entr(1 - above / m, 1 - area)
        rejected = size(m, n) * divergence >= -np.log(_TAIL)
        mass = stats.binom.pmf(above, m, area)
        yield at_most(mass[rejected].sum(), 2 * _TAIL, m=m, n=n, area=area)


def _tails(context: Context) -> Iterator[tuple[float, float, float, dict[str, object]]]:
    """Lean's bound on a tail, the tail itself, and the largest ratio that the search allows for."""
    sizes = [int(10 ** context.rng.uniform(0.5, 7)) for _ in range(context.costly_trials)]
    for n, k in [(10**6, 199_200), *((n, context.integer(0, n - 1)) for n in sizes)]:
        level = Fraction(1, 2 ** context.integer(1, 20))
        rate = Fraction(float(stats.beta.isf(float(level), k + 1, n - k)))
        blocks, inflation = rates.blocks(rates.Sample(k, n), level, 3)
        walk = f"⟨{blocks.size}, {blocks.negligible}⟩"
        bound = context.session.evaluate(
            f"Formal.BinomialBlocks.cdfBound {walk} {n} {k} {rat(rate)}"
        )
        yield float(bound), stats.binom.cdf(k, n, float(rate)), inflation, {"n": n, "k": k}


def _bounds_tail(context: Context, factor: float = 1) -> Iterator[Trial]:
    for bound, tail, _, instance in _tails(context):
        yield at_most(factor, bound / tail, tolerance=1e-6, **instance)


def _nearly_tail(context: Context) -> Iterator[Trial]:
    for bound, tail, inflation, instance in _tails(context):
        yield at_most(bound / tail, inflation, tolerance=0, **instance)


INTERVALS = Paper(
    "Formal",
    ["Formal.Foundation.Statistics.BinomialBlocks"],
    [
        Check("theorem", "strata_coverage", "rates in the strata that occur", _strata),
        Check(
            "control",
            "strata_coverage",
            "each stratum at the whole level",
            partial(_strata, shared=False),
        ),
        Check("theorem", "two_rates_coverage", "the exact level of Fisher's method", _two_rates),
        Check(
            "control",
            "two_rates_coverage",
            "the product of two p-values, taken for one",
            partial(_two_rates, combine=np.asarray),
        ),
        Check("theorem", "paired_gain_coverage", "the exact level of the test of a gain", _gain),
        Check(
            "control",
            "paired_gain_coverage",
            "wins and losses, taken to be independent",
            partial(_gain, given_wins=False),
        ),
        Check("theorem", "pair_mean_coverage", "the exact coverage of an area", _area),
        Check(
            "control",
            "pair_mean_coverage",
            "the size of the larger sample",
            partial(_area, size=max),
        ),
        Check("theorem", "blocks_bound", "Lean's bound is above SciPy's tail", _bounds_tail),
        Check("definition", "blocks_bound", "it is as near as the search expects", _nearly_tail),
        Check(
            "control",
            "blocks_bound",
            "a bound that is 10% above the tail",
            partial(_bounds_tail, factor=1.1),
        ),
    ],
    folder="Foundation.Statistics.Intervals",
)
