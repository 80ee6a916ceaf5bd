"""Checks of the thresholds and bands that are chosen on the sample, by their exact coverage."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import stats

from formal.lean.terms import listed
from formal.sanity.check import Check, Context, Paper, Trial, at_most, equal
from formal.sanity.simulation import rarely_happens

_LEVEL = 0.05


def _allowed(rows: int, share: float) -> int:
    """The most rows beyond a threshold that pass the test, or -1."""
    return int((stats.binom.cdf(np.arange(rows + 1), rows, 1 - share) <= _LEVEL).sum()) - 1


def _order_statistic(context: Context, more: int = 0) -> Iterator[Trial]:
    """For continuous scores, the true share beyond the chosen one has a beta distribution."""
    for _ in range(context.trials):
        rows, share = context.integer(60, 5000), context.rng.uniform(0.5, 0.95)
        beyond = _allowed(rows, share) + more
        failure = stats.beta.sf(1 - share, beyond + 1, rows - beyond)
        yield at_most(failure, _LEVEL, tolerance=1e-12, rows=rows, share=share)


def _precision(context: Context, shares: int = 100) -> Iterator[Trial]:
    """The precision is just below the target at every threshold, so none should pass."""
    rows, runs, target, wrong = 3000, 100 * context.costly_trials + 500, 0.8, 0
    for _ in range(runs):
        sizes = np.cumsum(context.rng.multinomial(rows, [0.01] * 100))
        mistakes = np.cumsum(context.rng.binomial(np.diff(sizes, prepend=0), 1.0001 - target))
        wrong += (stats.binom.cdf(mistakes, sizes, 1 - target) <= _LEVEL / shares).any()
    yield rarely_happens(int(wrong), runs, _LEVEL, rows=rows)


def _checker(accepts: str, context: Context) -> Iterator[Trial]:
    for rows in [29, *(context.integer(30, 900) for _ in range(context.costly_trials))]:
        most = _allowed(rows, 0.9)
        terms = (f"decide ({accepts} {rows} {beyond} 200)" for beyond in (most, most + 1))
        yield equal(context.session.evaluate(listed(terms)) == [True, False], True, rows=rows)


THRESHOLD = Paper(
    "Formal.Certificate.Threshold",
    ["Formal.Certificate.Threshold.Checker"],
    [
        Check(
            "theorem",
            "sound",
            "The exact chance that a threshold misses its recall",
            _order_statistic,
        ),
        Check(
            "theorem", "sound", "A precision just below the target is rarely certified", _precision
        ),
        Check(
            "definition",
            "Accepts",
            "Lean's checker of a threshold allows the most mistakes",
            partial(_checker, "Formal.Certificate.Threshold.Accepts .recall 0.9 0.95 0"),
        ),
        Check(
            "control",
            "sound",
            "A threshold with one more mistake",
            partial(_order_statistic, more=1),
        ),
        Check(
            "control",
            "sound",
            "A grid whose thresholds do not share the level",
            partial(_precision, shares=1),
        ),
    ],
    folder="Certificate.Threshold",
)
CONFORMAL = Paper(
    "Formal.Certificate.Conformal",
    ["Formal.Certificate.Conformal.Checker"],
    [
        Check(
            "theorem", "sound", "The exact chance that a band lacks its coverage", _order_statistic
        ),
        Check(
            "definition",
            "Accepts",
            "Lean's checker of a band allows the most rows outside",
            partial(_checker, "Formal.Certificate.Conformal.Accepts 0.9 0.95"),
        ),
        Check(
            "control",
            "sound",
            "A band with one more row outside",
            partial(_order_statistic, more=1),
        ),
    ],
    folder="Certificate.Conformal",
)
