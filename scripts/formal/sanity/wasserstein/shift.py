"""Checks of the risk under a shift, on distributions whose worst shift is known exactly."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from scipy import stats

from formal.lean.terms import listed, rat
from formal.numerics import wasserstein
from formal.numerics._arguments import Array
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths
from formal.sanity.vapnik_chervonenkis.binomial import upper_endpoints

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LEVEL = 0.05


def _law(centre: float) -> Array:
    """The margins of 500 equally likely points, for a weight of norm 1."""
    return np.asarray(centre + stats.norm.ppf((np.arange(500) + 0.5) / 500))


def _costs(margins: Array, kappa: float) -> Array:
    return np.clip(margins, 0, kappa)


def _worst_risk(margins: Array, kappa: float, radius: float) -> float:
    labels = np.ones(margins.size)
    return wasserstein.risk_bounds(margins[:, None], labels, [1], kappa=kappa, epsilon=radius).upper


def _one_threshold(context: Context, reach: float = 1) -> Iterator[Trial]:
    """The exact chance of a count of fragile rows whose bound is below the worst risk."""
    random = context.rng.uniform([0, 0.2, 0.05, 0], [3, 3, 1, 0.1], (context.trials, 4))
    for centre, kappa, share, radius in [(1, 2, 0.5, 0.05), (2, 1, 1, 0), *random]:
        margins, t, n = _law(centre), share * kappa, context.integer(200, 600)
        fragile = np.mean(_costs(margins, kappa) < reach * t)
        bounds = upper_endpoints(n, _LEVEL) + radius / t
        too_low = np.flatnonzero(bounds < _worst_risk(margins, kappa, radius))
        failure = stats.binom.pmf(too_low, n, fragile).sum()
        yield at_most(failure, _LEVEL, centre=centre, kappa=kappa, t=t, radius=radius, n=n)


def _two_thresholds(context: Context, paid: int = 2) -> Iterator[Trial]:
    """The exact chance that either bound fails, where each is tight at some radius.

    The costs 0 and 0.01 have the given masses, and the rest cost 1. The threshold 0.01 is tight
    for no shift, and 1 nearly so for a shift that moves more than the cheap points.
    """
    for trial in range(context.costly_trials + 1):
        n = context.integer(100, 200) if trial else 200
        wrong, cheap = context.rng.uniform(0.05, 0.4, 2) if trial else (0.1, 0.4)
        upper, counts = upper_endpoints(n, _LEVEL / paid), np.arange(n + 1)
        first = stats.binom.pmf(counts, n, wrong)
        # The bound at 1 exceeds the worst risk of such a shift by u - wrong - 0.99 cheap.
        enough = np.searchsorted(upper, wrong + 0.99 * cheap)
        second = stats.binom.cdf(enough - 1 - counts, n - counts, cheap / (1 - wrong))
        failure = first @ np.where(upper < wrong, 1, second)
        yield at_most(failure, _LEVEL, n=n, wrong=wrong, cheap=cheap)


def _lean_costs(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        kappa, norm = eighths(context.rng, 0.125, 2, 2)
        margins = np.append(eighths(context.rng, -1, 4, 5), 0)
        terms = (f"Wasserstein.cost {rat(kappa)} {rat(norm)} {rat(m)}" for m in margins)
        costs = context.session.evaluate(listed(terms))
        yield close(_costs(margins / norm, kappa), costs, tolerance=1e-12, margins=margins)


def plot(figure: Figure, rng: np.random.Generator) -> str:
    margins, kappa, n, thresholds = _law(2), 2.0, 1000, (0.25, 0.5, 1.0)
    costs = _costs(rng.choice(margins, n), kappa)
    upper = upper_endpoints(n, _LEVEL / len(thresholds))
    radii = np.linspace(0, 0.15, 61)
    axes = figure.subplots()
    for t in thresholds:
        axes.plot(radii, upper[np.sum(costs < t)] + radii / t, "--", label=f"bound for $t = {t}$")
    axes.plot(radii, [_worst_risk(margins, kappa, r) for r in radii], "k", label="true worst risk")
    axes.set(xlabel=r"size of the shift $\rho$", ylabel="risk", ylim=(0, 0.45))
    axes.legend(loc="lower right")
    return (
        f"Bounds from {n} simulated rows, which hold together at 95%, beside the worst risk within "
        r"$\rho$ of the true law. The margins are Gaussian with mean 2, and $\kappa = 2$. A small "
        "threshold is best for a small shift."
    )


PAPER = Paper(
    "Wasserstein",
    ["Formal.Wasserstein.Defs"],
    [
        Check("theorem", "risk_under_shift", "coverage of the worst shift", _one_threshold),
        Check(
            "control",
            "risk_under_shift",
            "counting only the rows within a tenth of the threshold",
            partial(_one_threshold, reach=0.1),
        ),
        Check(
            "theorem", "risk_under_shift_thresholds", "coverage at two thresholds", _two_thresholds
        ),
        Check(
            "control",
            "risk_under_shift_thresholds",
            "two thresholds at the level of one",
            partial(_two_thresholds, paid=1),
        ),
        Check("definition", "risk_under_shift", "Lean's cost of a row", _lean_costs),
    ],
    plot,
    "Wasserstein.Shift",
)
