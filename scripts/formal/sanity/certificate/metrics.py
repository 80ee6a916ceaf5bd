"""Checks of the metrics certificate: all its findings at once, and its checker."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import stats

from formal.lean.terms import listed, rat
from formal.sanity.check import Check, Context, Paper, Trial, equal
from formal.sanity.foundation.rates import fisher, outside, tail_product
from formal.sanity.simulation import rarely_happens

_METRICS = "Formal.Certificate.Metrics"
_REPEATS = 4000


def _levels(context: Context, groups: int) -> list[float]:
    """Lean's levels for the accuracy on all rows and for each gap, when so many groups occur."""
    level = f"{_METRICS}.Question.level ⟨[.accuracy], none, true, false, 0.95⟩"
    calls = (
        f"{level} ⟨List.range {groups}, [], []⟩ 0 ⟨.accuracy, 0, {scope}⟩"
        for scope in (".all", ".gap 1 0")
    )
    return [float(each) for each in context.session.evaluate(listed(calls))]


def _all_at_once(context: Context, *, shared: bool = True) -> Iterator[Trial]:
    """Five groups, of which the first, which is the reference if it occurs, is often missing."""
    table = np.array([_levels(context, groups) if shared else [0.05] * 2 for groups in range(6)])
    for _ in range(context.costly_trials):
        n, truth = context.integer(1000, 3000), context.rng.uniform(0.2, 0.8, 5)
        weights = np.r_[1 / n, np.full(4, (1 - 1 / n) / 4)]
        sizes = context.rng.multinomial(n, weights, _REPEATS)
        hits, first = context.rng.binomial(sizes, truth), (sizes > 0).argmax(axis=1)
        overall, gaps = table[(sizes > 0).sum(axis=1)].T
        wrong = outside(hits.sum(axis=1), n, weights @ truth, overall) > 0
        runs = np.arange(_REPEATS)
        reference = hits[runs, first], sizes[runs, first], truth[first]
        for g in range(5):
            group = hits[:, g], sizes[:, g], truth[g]
            least = np.minimum(tail_product(group, reference), tail_product(reference, group))
            wrong |= (first != g) & (sizes[:, g] > 0) & (2 * fisher(least) <= gaps)
        yield rarely_happens(int(wrong.sum()), _REPEATS, 0.05, n=n, rates=truth)


def _checker(context: Context) -> Iterator[Trial]:
    """It accepts an interval 1e-4 outside Clopper and Pearson's, and refuses one inside it."""
    for _ in range(context.costly_trials):
        found, missed = context.integer(5, 900), context.integer(5, 900)
        lower, upper = stats.binomtest(found, found + missed).proportion_ci()
        table = f"[(⟨0, 1, 1, 0⟩, {found}), (⟨0, 1, 0, 0⟩, {missed}), (⟨0, 0, 1, 0⟩, 7)]"
        calls = (
            f"decide ({_METRICS}.Accepts ⟨[.recall], some 1, false, false, 0.95⟩ 0 "
            f"⟨{table}, [], []⟩ ⟨[0], [], []⟩ [⟨⟨.recall, 1, .all⟩, {rat(low)}, {rat(high)}⟩] "
            f"[.rate ⟨1, 1000000⟩ {rat(low)} {rat(high)}])"
            for low, high in [
                (lower - 1e-4, upper + 1e-4),
                (lower + 1e-6, upper + 1e-4),
                (lower - 1e-4, upper - 1e-6),
            ]
        )
        wider, *inside = context.session.evaluate(listed(calls))
        yield equal(wider - sum(inside), 1, found=found, missed=missed)


METRICS = Paper(
    _METRICS,
    [f"{_METRICS}.Checker"],
    [
        Check("theorem", "sound", "All findings hold at once, at Lean's shares", _all_at_once),
        Check("definition", "sound", "The checker finds SciPy's interval for recall", _checker),
        Check(
            "control",
            "sound",
            "Each finding at the whole level",
            partial(_all_at_once, shared=False),
        ),
    ],
    folder="Certificate.Metrics",
)
