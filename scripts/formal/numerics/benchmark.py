"""How much faster the closed forms are than general-purpose solvers."""

import timeit
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from formal.numerics.baselines import TEXTBOOK_DIVERGENCES, allocation_by_brentq, program_minimum
from formal.numerics.best_arm import optimal_allocation
from formal.numerics.wasserstein import dual_norm, risk_bounds


@dataclass(frozen=True)
class Speedup:
    """The best times of a function and of its baseline, on one input."""

    name: str
    seconds: float
    baseline: str
    baseline_seconds: float

    @property
    def ratio(self) -> float:
        return self.baseline_seconds / self.seconds


def _best_time(call: Callable[[], object], repeat: int) -> float:
    return min(timeit.repeat(call, number=1, repeat=repeat))


def _best_arm(arms: int) -> Speedup:
    means = np.append(0.9, np.random.default_rng(0).uniform(0.1, 0.8, arms - 1))
    return Speedup(
        f"optimal_allocation, {arms:,} Bernoulli arms",
        _best_time(lambda: optimal_allocation(means, "bernoulli"), 20),
        "nested brentq",
        _best_time(lambda: allocation_by_brentq(means, TEXTBOOK_DIVERGENCES["bernoulli"]), 3),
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
    """Times `optimal_allocation` and `risk_bounds` against their baselines."""
    return [_best_arm(arms), _wasserstein(samples)]
