"""Ville's inequality, the bounded mean, and the rules that compare the arms of an experiment."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import numpy as np
from scipy.stats import binom

from formal.lean.terms import rat
from formal.numerics._arguments import Array
from formal.numerics.bounded_mean import log_variance_bet, stakes_for
from formal.numerics.experiment.rule import log_centred_bet
from formal.numerics.rates import fisher_cut
from formal.sanity.check import Check, Context, Paper, Trial, at_most, equal
from formal.sanity.simulation import rarely_happens

_DELTA = 0.1
_RUNS = 400
_STEPS = 300

Draw = Callable[[np.random.Generator], Array]
"""A reward of each of the two arms, for each run."""


def _ville(context: Context, *, edge: float) -> Iterator[Trial]:
    """A gambler stakes a share of their wealth on each toss of a coin."""
    for _ in range(context.costly_trials):
        stake = context.rng.uniform(0.1, 0.3)
        wins = context.rng.random((_RUNS, _STEPS)) < 0.5 + edge
        logs = np.log1p(np.where(wins, stake, -stake)).cumsum(axis=1)
        yield rarely_happens(int((logs.max(1) >= -math.log(_DELTA)).sum()), _RUNS, _DELTA)


def _play(context: Context, draw: Draw, *, peek: bool = False) -> tuple[Array, Array, Array]:
    """Counts, sums and sums of squares by time, run and arm. The leader gets most of the draws.

    A strategy that peeks takes the arm whose next reward is the larger.
    """
    sums = np.zeros((_STEPS + 1, 3, _RUNS, 2))
    for t in range(_STEPS):
        rewards, (n, x, _) = draw(context.rng), sums[t]
        leader = (rewards if peek else x / np.maximum(n, 1)).argmax(axis=1)
        drawn = np.eye(2)[leader ^ (context.rng.random(_RUNS) < 0.2)]
        sums[t + 1] = sums[t] + drawn * rewards ** np.arange(3)[:, None, None]
    return sums[1:, 0], sums[1:, 1], sums[1:, 2]


def _ever_wins(logs: Array) -> Trial:
    """The two arms' bets, by time, run and arm, rarely multiply to `1 / delta`."""
    return rarely_happens(int((logs.sum(2).max(0) >= -math.log(_DELTA)).sum()), _RUNS, _DELTA)


def _adaptive(context: Context, *, peek: bool) -> Iterator[Trial]:
    """The exponential bet on two standard Gaussian arms."""
    for _ in range(context.costly_trials):
        stake = context.rng.uniform(0.1, 0.4)
        n, x, _ = _play(context, lambda rng: rng.normal(size=(_RUNS, 2)), peek=peek)
        yield _ever_wins(stake * x - n * stake**2 / 2)


def _bounded_mean(context: Context, *, from_sample: bool) -> Iterator[Trial]:
    """Values are tiny, but for a few that are 1."""
    for _ in range(context.costly_trials):
        size = context.integer(200, 400)
        rare = context.rng.uniform(0.5, 1) / size
        small = context.rng.uniform(0, 1e-3, (_RUNS, size))
        values = np.where(context.rng.random(small.shape) < rare, 1, small)
        width = values.max(axis=1) if from_sample else 1
        gap = np.abs(values.mean(axis=1) - rare - (1 - rare) * 5e-4) / width
        logs = log_variance_bet(
            stakes_for(size), size, values.var(1) / width**2, np.minimum(gap, 1)
        )
        yield rarely_happens(int((logs >= math.log(2 / _DELTA)).sum()), _RUNS, _DELTA, size=size)


def _centred_step(context: Context, *, costless: bool) -> Iterator[Trial]:
    """One step gains nothing on average, for a random distribution of three points in [0, 1]."""
    for trial in range(context.trials + 1):
        n, prior = context.integer(1, 200), context.integer(1, 100)
        points = np.array([0, context.rng.random(), 1])
        chances = context.rng.dirichlet([1, 1, 1])
        x = context.rng.uniform(0, n) if trial else n * chances @ points
        counts, totals = np.array([n + 1] * 3 + [n]), np.append(x + points, x)
        logs = log_centred_bet(prior, counts, totals / counts, totals / counts - chances @ points)
        logs = logs + costless * np.log1p(counts / prior) / 2
        yield at_most(chances @ np.exp(logs[:3] - logs[3]), 1, tolerance=1e-9, n=n, prior=prior)


def _centred_runs(context: Context) -> Iterator[Trial]:
    """The control's rate is 0, 1 or between."""
    for control in [0, 1, *context.rng.random(context.costly_trials)]:
        rates = np.array([control, context.rng.uniform(0.1, 0.9)])
        n, x, _ = _play(context, partial(_coins, rates))
        averages = np.where(n > 0, x / np.maximum(n, 1), rates)
        yield _ever_wins(log_centred_bet(20, n, averages, averages - rates))


def _coins(rates: Array, rng: np.random.Generator) -> Array:
    return (rng.random((_RUNS, 2)) < rates).astype(float)


def _variance_runs(context: Context, *, jackpot: float) -> Iterator[Trial]:
    """Skewed rewards in [0, 1]. A jackpot is so rare that the runs seldom see one."""
    for _ in range(context.costly_trials):
        shape = context.rng.uniform(0.2, 2)
        n, x, xx = _play(context, partial(_skewed, shape, jackpot))
        size, mean = np.maximum(n, 1), (1 - 1e-4) * shape / (shape + 2) + 1e-4 * jackpot
        sides = [
            log_variance_bet(4, n, xx / size - (x / size) ** 2, sign * (x / size - mean))
            for sign in (1, -1)
        ]
        yield _ever_wins(np.logaddexp(*sides) - math.log(2))


def _skewed(shape: float, jackpot: float, rng: np.random.Generator) -> Array:
    return np.where(rng.random((_RUNS, 2)) < 1e-4, jackpot, rng.beta(shape, 2, (_RUNS, 2)))


def _one_look(context: Context, *, looks: int) -> Iterator[Trial]:
    """Fisher's combination of the two exact tails, in both directions, at the true rates."""
    cut = float(fisher_cut(Fraction(str(_DELTA)) / 2))
    for _ in range(context.costly_trials):
        rates, n = context.rng.uniform(0.2, 0.8, 2), 10 * np.arange(1, looks + 1)[:, None, None]
        x = context.rng.binomial(10, rates, (looks, _RUNS, 2)).cumsum(axis=0)
        above, below = binom.sf(x - 1, n, rates), binom.cdf(x, n, rates)
        rejected = (above * below[..., ::-1] <= cut).any(axis=(0, 2))
        yield rarely_happens(int(rejected.sum()), _RUNS, _DELTA, rates=rates)


def _lean_bets(context: Context) -> Iterator[Trial]:
    """Lean's enclosures of the two bets lie within a millionth of Python's values."""
    for _ in range(context.costly_trials):
        n = context.integer(50, 5000)
        x = context.integer(n // 4, n // 2)
        mean, stakes = Fraction(x, n) - Fraction(context.integer(1, 20), 1000), stakes_for(n)
        gap = float(x / n - mean)
        bets = {
            f"centredFloor 100 {n} {x} {rat(mean)}": log_centred_bet(100, n, x / n, gap),
            f"varianceBetExpr (Formal.Betting.stakesFor {n}) 0 1 ⟨{n}, {x}, {x}⟩ {rat(mean)}": (
                log_variance_bet(stakes, n, x / n * (1 - x / n), gap)
            ),
        }
        for term, log in bets.items():
            near = context.session.evaluate(
                f"((Formal.Betting.{term}).log - .rat {rat(float(log))}).abs.le 64 1e-6"
            )
            yield equal(near, True, term=term)


PAPER = Paper(
    "Formal.Betting",
    ["Formal.Foundation.Statistics.Betting.Centred"],
    [
        Check("theorem", "ville", "A fair gambler rarely grows rich", partial(_ville, edge=0)),
        Check("control", "ville", "A coin that favours the gambler", partial(_ville, edge=0.1)),
        Check(
            "theorem",
            "ville_adaptive",
            "Bets rarely win under a greedy strategy",
            partial(_adaptive, peek=False),
        ),
        Check(
            "control",
            "ville_adaptive",
            "A strategy that sees the next rewards",
            partial(_adaptive, peek=True),
        ),
        Check(
            "theorem",
            "bounded_mean",
            "The bet against a skewed mean rarely wins",
            partial(_bounded_mean, from_sample=False),
        ),
        Check(
            "control",
            "bounded_mean",
            "A range that is taken from the sample",
            partial(_bounded_mean, from_sample=True),
        ),
        Check(
            "theorem",
            "rates_at_all_times",
            "A step of the centred bet is fair",
            partial(_centred_step, costless=False),
        ),
        Check(
            "control",
            "rates_at_all_times",
            "The centred bet without its cost",
            partial(_centred_step, costless=True),
        ),
        Check(
            "theorem",
            "means_at_all_times",
            "Skewed means stay plausible",
            partial(_variance_runs, jackpot=1),
        ),
        Check(
            "control",
            "means_at_all_times",
            "A jackpot outside the range",
            partial(_variance_runs, jackpot=2000),
        ),
        Check(
            "theorem",
            "rates_at_one_look",
            "True rates are plausible at one look",
            partial(_one_look, looks=1),
        ),
        Check(
            "control",
            "rates_at_one_look",
            "The same test at sixty looks",
            partial(_one_look, looks=60),
        ),
        Check(
            "theorem", "rates_at_all_times", "True rates stay plausible, 0 and 1 too", _centred_runs
        ),
        Check("definition", "means_at_all_times", "Lean's two bets", _lean_bets),
    ],
    folder="Foundation.Statistics.Betting",
)
