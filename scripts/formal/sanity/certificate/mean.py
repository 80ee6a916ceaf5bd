"""Checks of the mean certificate: all its findings at once, and its checker."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np
from scipy import stats

from formal.lean.terms import listed, rat
from formal.numerics.bounded_mean import Moments, mean_interval
from formal.sanity.check import Check, Context, Paper, Trial, equal
from formal.sanity.simulation import rarely_happens

_MEAN = "Formal.Certificate.Mean"
_REPEATS = 200


def _interval(hits: int, size: int, level: Fraction) -> tuple[Fraction, Fraction]:
    """The bet's, for values that are 0 or 1 but are only known to lie between them."""
    sums = Moments(size, Fraction(hits), Fraction(hits))
    return mean_interval(sums, Fraction(0), Fraction(1), level)


def _all_at_once(context: Context, *, bet: bool = True) -> Iterator[Trial]:
    """Values that are mostly 0, in three groups of which one is often missing."""

    def covers(hits: int, size: int, level: Fraction, truth: float) -> bool:
        if bet:
            lower, upper = _interval(hits, size, level)
            return lower <= truth <= upper
        error = np.sqrt(hits * (size - hits) / max(size - 1, 1)) / size
        return bool(abs(hits / size - truth) <= stats.t.isf(float(level) / 2, size - 1) * error)

    question = f"{_MEAN}.Question.level ⟨some (0, 1), true, false, 0.95⟩"
    levels = {
        groups: context.session.evaluate(
            listed(f"{question} (List.range {groups}) 0 {each}" for each in (".all", "(.group 0)"))
        )
        for groups in (2, 3)
    }
    for _ in range(context.costly_trials):
        n, truth = context.integer(200, 400), context.rng.uniform(0.002, 0.02, 3)
        weights, wrong = np.r_[1 / n, np.full(2, (1 - 1 / n) / 2)], 0
        for sizes in context.rng.multinomial(n, weights, _REPEATS):
            hits, seen = context.rng.binomial(sizes, truth).tolist(), np.flatnonzero(sizes)
            overall, each = levels[len(seen)]
            right = [covers(hits[g], int(sizes[g]), each, truth[g]) for g in seen]
            wrong += not (covers(sum(hits), n, overall, weights @ truth) and all(right))
        yield rarely_happens(wrong, _REPEATS, 0.05, n=n, means=truth)


def _checker(context: Context) -> Iterator[Trial]:
    """It accepts the interval of the numerics, and refuses one that is 1e-4 narrower at an end."""
    for _ in range(context.costly_trials):
        hits, size = context.integer(100, 400), context.integer(500, 2000)
        lower, upper = _interval(hits, size, Fraction(1, 20))
        sums, step = f"⟨{size}, {hits}, {hits}⟩", Fraction(1, 10_000)
        calls = (
            f"decide ({_MEAN}.Accepts ⟨some (0, 1), false, false, 0.95⟩ 0 "
            f"⟨{sums}, [(0, {sums})], ⟨{size}, 0, 0⟩⟩ [(⟨.all, {rat(low)}, {rat(high)}⟩, .bets)])"
            for low, high in [(lower, upper), (lower + step, upper), (lower, upper - step)]
        )
        found, *narrower = context.session.evaluate(listed(calls))
        yield equal(found - sum(narrower), 1, hits=hits, size=size)


PAPER = Paper(
    _MEAN,
    [f"{_MEAN}.Checker"],
    [
        Check("theorem", "sound", "All means hold at once, for rare large values", _all_at_once),
        Check("definition", "sound", "The checker finds the numerics' interval", _checker),
        Check("control", "sound", "Student's t interval", partial(_all_at_once, bet=False)),
    ],
    folder="Certificate.Mean",
)
