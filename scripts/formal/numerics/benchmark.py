"""How much faster the closed forms are than general-purpose solvers."""

import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from formal.numerics._arguments import Array
from formal.numerics.baselines import TEXTBOOK_DIVERGENCES, allocation_by_brentq, program_minimum
from formal.numerics.best_arm import TrackAndStop, optimal_allocation
from formal.numerics.wasserstein import dual_norm, risk_bounds


@dataclass(frozen=True)
class Speedup:
    """The best CPU times of a function and of its baseline, on one input."""

    name: str
    seconds: float
    baseline: str
    baseline_seconds: float

    @property
    def ratio(self) -> float:
        return self.baseline_seconds / self.seconds


def _best_time(call: Callable[[], object], repeat: int) -> float:
    return min(timeit.repeat(call, number=1, repeat=repeat, timer=time.process_time))


def _best_arm(arms: int) -> Speedup:
    means = np.append(0.9, np.random.default_rng(0).uniform(0.1, 0.8, arms - 1))
    return Speedup(
        f"optimal_allocation, {arms:,} Bernoulli arms",
        _best_time(lambda: optimal_allocation(means, "bernoulli"), 20),
        "nested brentq",
        _best_time(lambda: allocation_by_brentq(means, TEXTBOOK_DIVERGENCES["bernoulli"]), 3),
    )


def _track_and_stop(steps: int) -> Speedup:
    """A mean step of one run, beside the weights alone at the averages of every 40th step."""
    means = [0.5, 0.45, 0.43, 0.4]
    coins = np.random.default_rng(0).random(steps).tolist()

    def run(visited: list[Array] | None = None) -> None:
        test = TrackAndStop(len(means), 0.001)
        for t, coin in enumerate(coins, 1):
            arm = test.ask()
            test.tell(arm, coin < means[arm])
            if visited is not None and t % 40 == 0:
                visited.append(np.divide(test.totals, test.counts))

    visited: list[Array] = []
    run(visited)
    models = [m for m in visited if 0 < m.min() <= np.sort(m)[-2] < m.max() < 1]
    d = TEXTBOOK_DIVERGENCES["bernoulli"]
    return Speedup(
        "a step of TrackAndStop, 4 Bernoulli arms",
        _best_time(run, 3) / steps,
        "nested brentq",
        _best_time(lambda: [allocation_by_brentq(m, d) for m in models], 3) / len(models),
    )


def _wasserstein(samples: int) -> Speedup:
    rng = np.random.default_rng(0)
    x, beta = rng.normal(size=(samples, 10)), rng.normal(size=10)
    y = np.where(x @ beta + rng.normal(size=samples) > 0, 1.0, -1.0)

    def both_programs() -> None:
        for sign in (1, -1):
            program_minimum(sign * y * (x @ beta), dual_norm(beta), kappa=1, epsilon=0.05)

    return Speedup(
        f"risk_bounds, {samples:,} samples",
        _best_time(lambda: risk_bounds(x, y, beta, kappa=1, epsilon=0.05), 20),
        "HiGHS on (10a) and (10b)",
        _best_time(both_programs, 3),
    )


def speedups(arms: int = 1000, samples: int = 10_000) -> list[Speedup]:
    """Times `optimal_allocation`, `risk_bounds` and a step of `TrackAndStop` beside baselines."""
    return [_best_arm(arms), _wasserstein(samples), _track_and_stop(4000)]
