"""Checks of Chernoff's stopping rule."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy import stats
from scipy.special import xlogy

from formal.lean.terms import rat
from formal.numerics._arguments import Array
from formal.numerics.chernoff import (
    Threshold,
    general_threshold,
    proved_threshold,
    unproved_threshold,
)
from formal.numerics.families import FAMILIES, family_named
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths
from formal.sanity.simulation import rarely_happens

_DELTA = 0.1

_FITS: dict[str, Callable[[Array | int, Array], Array]] = {
    "bernoulli": lambda n, x: xlogy(x, x / n) + xlogy(n - x, 1 - x / n),
    "gaussian": lambda n, x: x**2 / (2 * n),
    "poisson": lambda n, x: xlogy(x, x / n),
    "exponential": lambda n, x: -n * np.log(x / n),
}
_LAWS = {
    "bernoulli": stats.bernoulli,
    "gaussian": stats.norm,
    "poisson": stats.poisson,
    "exponential": lambda mean: stats.expon(scale=mean),
}


def false_winners(threshold: Threshold, mean: float, draws: int) -> float:
    """The exact chance that two equal coins, drawn in turn, yield a winner within `draws`."""
    fits = [_FITS["bernoulli"](max(n, 1), np.arange(n + 1.0)) for n in range(draws + 1)]
    alive, stopped = np.ones((1, 1)), 0.0
    for t in range(1, draws + 1):
        # The coin that is drawn next is on the second axis, and moves to the first.
        grown = np.zeros((alive.shape[1] + 1, alive.shape[0]))
        grown[:-1] = (1 - mean) * alive.T
        grown[1:] += mean * alive.T
        alive, n, m = grown, grown.shape[0] - 1, grown.shape[1] - 1
        if m:
            pooled = np.lib.stride_tricks.sliding_window_view(fits[t], m + 1)
            fired = fits[n][:, None] + fits[m] - pooled > threshold(t, n, m)
            stopped += alive[fired].sum()
            alive[fired] = 0
    return stopped


def _equal_coins(context: Context, threshold: Threshold, draws: int = 200) -> Iterator[Trial]:
    for mean in (0.5, context.rng.random()):
        yield at_most(false_winners(threshold, mean, draws), _DELTA, mean=mean, draws=draws)


def _equal_arms(
    context: Context, families: tuple[str, ...], threshold: Threshold, *, either: bool = False
) -> Iterator[Trial]:
    """How often the second of two equal arms, or `either`, is declared within 200 pairs."""
    n, repeats = np.arange(1.0, 201), 600
    levels = [threshold(2 * k, k, k) for k in range(1, 201)]
    for family in families:
        mean, fit = context.rng.uniform(0.3, 0.7), _FITS[family]
        x, y = _LAWS[family](mean).rvs((2, repeats, n.size), random_state=context.rng).cumsum(2)
        fired = (fit(n, x) + fit(n, y) - fit(2 * n, x + y) > levels) & (either | (x < y))
        chance = 2 * _DELTA if either and family != "gaussian" else _DELTA
        yield rarely_happens(int(fired.any(axis=1).sum()), repeats, chance, family=family)


def _one_look(t: int, n: int, m: int) -> float:
    """The threshold of a one-sided z-test at the level 0.1."""
    return 1.2816**2 / 2


def _likelihood_ratio(context: Context, family: str) -> Iterator[Trial]:
    """The statistic, against scipy's likelihoods at the separate and at the pooled averages."""

    def fit(rewards: Array) -> float:
        law = _LAWS[family](rewards.mean())
        density = law.logpmf if family in ("bernoulli", "poisson") else law.logpdf
        return float(density(rewards).sum())

    for _ in range(context.costly_trials):
        x, y = (
            _LAWS[family](mean).rvs(context.integer(1, 9), random_state=context.rng)
            for mean in (0.8, 0.2)
        )
        z = family_named(family).statistic(x.size, y.size, x.mean(), y.mean())
        yield close(z, fit(x) + fit(y) - fit(np.append(x, y)), tolerance=1e-10, x=x, y=y)


def _lean_statistic(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        n, m, (sigma, x, y) = (
            context.integer(1, 9),
            context.integer(1, 9),
            eighths(context.rng, 1, 9, 3),
        )
        found = context.session.evaluate(
            f"BestArm.statistic (BestArm.gaussianFit {rat(sigma)}) {n} {m} {rat(x)} {rat(y)}"
        )
        z = family_named("gaussian", sigma).statistic(n, m, x / n, y / m)
        yield close(z, found, tolerance=1e-12, n=n, m=m, x=x, y=y, sigma=sigma)


def _general(t: int, n: int, m: int) -> float:
    return general_threshold(2, _DELTA, t)


def _theorem_10(t: int, n: int, m: int) -> float:
    return math.log(2 * t / _DELTA)


_TIGHT, _GAUSSIAN = (proved_threshold(family, 2, _DELTA) for family in ("bernoulli", "gaussian"))
_ALL = partial(_equal_arms, families=tuple(FAMILIES))
_NORMAL = partial(_equal_arms, families=("gaussian",), either=True)

STOPPING = Paper(
    "BestArm",
    ["Formal.BestArm.Stopping.Defs"],
    [
        Check(
            "theorem",
            "chernoff_correct_bernoulli",
            "Exact chance of a winner between equal coins",
            partial(_equal_coins, threshold=_theorem_10),
        ),
        Check(
            "theorem",
            "chernoff_correct_bernoulli_tight",
            "Equal coins, with the tighter threshold",
            partial(_equal_coins, threshold=_TIGHT),
        ),
        Check(
            "control",
            "chernoff_correct_bernoulli",
            "The unproved threshold of the experiments",
            partial(_equal_coins, threshold=unproved_threshold(_DELTA)),
        ),
        Check(
            "theorem",
            "chernoff_correct",
            "Simulated equal arms of each family",
            partial(_ALL, threshold=_general),
        ),
        Check(
            "control",
            "chernoff_correct",
            "A z-test that is repeated at every look",
            partial(_ALL, threshold=_one_look),
        ),
        Check(
            "theorem",
            "chernoff_tie",
            "A winner on either side of a tie",
            partial(_ALL, threshold=_general, either=True),
        ),
        Check(
            "theorem",
            "chernoff_correct_gaussian",
            "Simulated equal Gaussian arms",
            partial(_NORMAL, threshold=_GAUSSIAN),
        ),
        Check(
            "control",
            "chernoff_correct_gaussian",
            "A threshold of log(1/δ)",
            partial(_NORMAL, threshold=lambda t, n, m: -math.log(_DELTA)),
        ),
        *(
            Check(
                "theorem",
                f"separated_{family}",
                f"The {family} statistic is a likelihood ratio",
                partial(_likelihood_ratio, family=family),
            )
            for family in FAMILIES
        ),
        Check("definition", "separated_gaussian", "Lean's Gaussian statistic", _lean_statistic),
    ],
    folder="BestArm.Stopping",
)
