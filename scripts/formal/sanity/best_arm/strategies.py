"""Checks of the lower bound on the number of draws, and of the model of strategies."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy.stats import sem

from formal.lean.terms import indexed, listed, rat
from formal.numerics.best_arm import TrackAndStop, optimal_allocation
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths
from formal.sanity.simulation import rarely_happens

History = tuple[tuple[int, int], ...]
Rule = Callable[[History], float]
"""The chance of drawing the second of two coins, after a history with its oldest draw first."""


def lower_bound(means: list[float], delta: float) -> float:
    """Theorem 1's bound for Bernoulli arms."""
    time = optimal_allocation(means, "bernoulli").characteristic_time
    return time * (1 - 2 * delta) * math.log((1 - delta) / delta)


def toss(test: TrackAndStop, means: list[float], rng: np.random.Generator, budget: int) -> int:
    """Feed a test with coins until it stops or has had its budget, and give its draws."""
    while not test.stopped and test.draws < budget:
        arm = test.ask()
        test.tell(arm, rng.random() < means[arm])
    return test.draws


def _mean_time(context: Context) -> Iterator[Trial]:
    """The bound is nearly tight here, so a simulated mean is allowed five standard errors."""
    for _ in range(context.costly_trials):
        means = [0.9, *context.rng.uniform(0.1, 0.4, context.integer(1, 3))]
        delta = 10 ** context.rng.uniform(-15, -1)
        times = [toss(TrackAndStop(len(means), delta), means, context.rng, 5000) for _ in range(20)]
        most = float(np.mean(times) + 5 * sem(times))
        yield at_most(lower_bound(means, delta), most, means=means, delta=delta)


def _guess(context: Context) -> Iterator[Trial]:
    """A coin toss between two arms draws nothing, and is wrong with probability 1/2."""
    yield at_most(lower_bound([0.6, 0.4], 0.9), 0, delta=0.9)


def _race(context: Context) -> Iterator[Trial]:
    """Two coins are drawn in pairs until one leads by 5: a gambler's ruin, known exactly."""
    p, lead = context.rng.uniform(0.55, 0.7), 5
    error = 1 / (1 + (p / (1 - p)) ** (2 * lead))
    yield at_most(lower_bound([p, 1 - p], error), 2 * lead * (1 - 2 * error) / (2 * p - 1), p=p)


def _tallies(context: Context, *, as_run: bool = False) -> Iterator[Trial]:
    """`count` and `total` of a history, which `as_run` builds from moves and rewards."""
    for _ in range(context.costly_trials):
        arms, rewards = context.rng.integers(0, 3, 6), eighths(context.rng, -1, 1, 6)
        test = TrackAndStop(3, 1e-9, "gaussian", 1)
        for arm, reward in zip(arms, rewards, strict=True):
            test.tell(arm, reward)
        pairs = (f"(({a} : Fin 3), {rat(x)})" for a, x in zip(arms, rewards, strict=True))
        history = indexed(pairs)
        if as_run:
            history = (
                f"(BestArm.historyOf (K := 3) (fun t _ => .draw ({arms.tolist()}.getD t 0))"
                f" (fun t _ => {listed(map(rat, rewards))}.getD t 0) 6 ())"
            )
        found = context.session.evaluate(
            f"fun a : Fin 3 => (BestArm.count {history} a, BestArm.total {history} a)"
        )
        yield close(np.transpose([test.counts, test.totals]), found, tolerance=0, arms=arms)


def _histories(length: int) -> list[History]:
    return list(product(product((0, 1), (0, 1)), repeat=length))


def _law(rule: Rule, means: tuple[float, float], history: History) -> float:
    """`historyLaw`, at one history."""
    return math.prod(
        (rule(history[:t]) if arm else 1 - rule(history[:t]))
        * (means[arm] if reward else 1 - means[arm])
        for t, (arm, reward) in enumerate(history)
    )


def _random_rule(context: Context) -> Rule:
    chances = {h: context.rng.beta(0.5, 0.5) for t in range(3) for h in _histories(t)}
    return chances.__getitem__


def _runs(context: Context, *, ahead: bool = False) -> Iterator[Trial]:
    """The frequency of each history of two draws. With `ahead`, a run peeks at its reward."""
    rule, means, repeats = _random_rule(context), (0.3, 0.6), 5000
    seen = dict.fromkeys(_histories(2), 0)
    for run in context.rng.random((repeats, 2, 2)).tolist():
        history: History = ()
        for choice, luck in run:
            arm = int(luck < 0.5 if ahead else choice < rule(history))
            history += ((arm, int(luck < means[arm])),)
        seen[history] += 1
    for history, count in seen.items():
        yield rarely_happens(count, repeats, _law(rule, means, history), history=history)


def _seeds(context: Context, *, learns: bool = True) -> Iterator[Trial]:
    """A seed picks one of two rules. One rule does the same by weighing them on the history."""
    for _ in range(context.costly_trials):
        rules = [_random_rule(context), _random_rule(context)]
        means = (context.rng.random(), context.rng.random())

        def blend(history: History, rules: list[Rule] = rules) -> float:
            weights = [_law(rule, (0.5, 0.5), history) if learns else 1 for rule in rules]
            return float(np.average([rule(history) for rule in rules], weights=weights))

        some = _histories(3)[::5]
        average = [np.mean([_law(rule, means, h) for rule in rules]) for h in some]
        yield close([_law(blend, means, h) for h in some], average, tolerance=1e-12, means=means)


_BOUND = "sample_complexity_lower_bound"

STRATEGY = Paper(
    "BestArm",
    ["Formal.BestArm.Strategy.Defs"],
    [
        Check("theorem", _BOUND, "Track-and-Stop needs at least the lower bound", _mean_time),
        Check("control", _BOUND, "The lower bound at δ = 0.9", _guess),
        Check("control", _BOUND, "A race that is correct in two models only", _race),
        Check("definition", _BOUND, "Lean's counts and totals", _tallies),
    ],
    folder="BestArm.Strategy",
)

RUNS = Paper(
    "BestArm",
    ["Formal.BestArm.Runs.Defs"],
    [
        Check(
            "theorem", "runs_covered", "Simulated runs have the distribution of the strategy", _runs
        ),
        Check("control", "runs_covered", "A run that peeks", partial(_runs, ahead=True)),
        Check("theorem", "seeds_covered", "One strategy has the average distribution", _seeds),
        Check("control", "seeds_covered", "A new seed at each draw", partial(_seeds, learns=False)),
        Check(
            "definition", "runs_covered", "Lean's history of a run", partial(_tallies, as_run=True)
        ),
    ],
    folder="BestArm.Runs",
)
