"""Checks of Chernoff's stopping rule, and of the checker of its certificates."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy import stats
from scipy.special import xlogy

from formal.lean.terms import listed, rat
from formal.numerics._arguments import Array
from formal.numerics.chernoff import (
    Threshold,
    declared,
    general_threshold,
    proved_threshold,
    unproved_threshold,
)
from formal.numerics.families import FAMILIES, family_named
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths, equal
from formal.sanity.simulation import rarely_happens

_DELTA = 0.1
_WINNER = "Formal.Certificate.BestArm"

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


def _accepted(
    context: Context, family: str, counts: list[int], totals: list[float]
) -> list[int | None]:
    """The verdicts that Lean's checker accepts, with Python's statistic and threshold."""
    arms, law = range(len(counts)), family_named(family)
    means = [x / n for n, x in zip(counts, totals, strict=True)]
    threshold, leader = proved_threshold(family, len(counts), _DELTA), means.index(max(means))
    n = counts[leader]
    pairs = [
        (law.statistic(n, m, means[leader], means[b]), threshold(sum(counts), n, m), b)
        for b, m in enumerate(counts)
        if b != leader
    ]
    z, bar, rival = min(pairs, key=lambda pair: pair[0] - pair[1])
    name = "(.gaussian 1)" if family == "gaussian" else f".{family}"
    tallies = listed(f"⟨{n}, {rat(x)}⟩" for n, x in zip(counts, totals, strict=True))
    verdicts = listed(["none", *(f"some ⟨{a}, by decide⟩" for a in arms)])
    accepted: list[int | None] = context.session.evaluate(
        f"{verdicts}.filter fun best =>"
        f" {_WINNER}.Accepts {name} {tallies} {rat(1 - _DELTA)} best"
        f" ⟨{leader}, by decide⟩ ⟨{rival}, by decide⟩"
        f" {rat(z - 1e-9)} {rat(z + 1e-9)} {rat(bar)} 64"
    )
    return accepted


def _verdicts(context: Context) -> Iterator[Trial]:
    for trial in range(3 + context.costly_trials):
        family = [*FAMILIES][trial % 4]
        counts = context.rng.integers(100, 400, context.integer(2, 3)).tolist()
        totals = [float(context.integer(1, n)) for n in counts]
        means = [x / n for n, x in zip(counts, totals, strict=True)]
        threshold = proved_threshold(family, len(counts), _DELTA)
        expected = [declared(family_named(family), threshold, counts, means)]
        agree = _accepted(context, family, counts, totals) == expected
        yield equal(agree, 1, family=family, counts=counts, totals=totals)


def _accepted_winners(context: Context, *, bound: float = _DELTA) -> Iterator[Trial]:
    """The exact chance that the checker names one of two fair coins, after five tosses each."""
    chance = sum(
        2 * math.comb(5, x) * math.comb(5, y) / 2**10
        for x, y in ((x, y) for x in range(6) for y in range(x - 2))
        if _accepted(context, "bernoulli", [5, 5], [x, y]) != [None]
    )
    yield at_most(chance, bound)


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

WINNER = Paper(
    _WINNER,
    [f"{_WINNER}.Checker"],
    [
        Check("theorem", "sound", "Fair coins rarely get a certified winner", _accepted_winners),
        Check(
            "control",
            "sound",
            "Fair coins never get a certified winner",
            partial(_accepted_winners, bound=0),
        ),
        Check("definition", "sound", "Python's verdict is the one accepted", _verdicts),
    ],
    folder="Certificate.BestArm",
)
