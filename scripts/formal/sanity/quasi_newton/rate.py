"""Checks of the rate of the quasi-Newton method, exactly over all histories and by simulation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from operator import attrgetter
from typing import Any

import numpy as np

from formal.numerics._arguments import Array
from formal.numerics.quasi_newton import (
    RateConstants,
    eigenvalue_bounds,
    rate_constants,
    uniform_samples,
)
from formal.sanity.check import Check, Context, Paper, Trial, at_most
from formal.sanity.quasi_newton import bfgs_matrices, lean_algorithms
from formal.sanity.quasi_newton.plots import plot_quasi_newton
from formal.sanity.quasi_newton.problems import Logistic, Problem, Quadratic, random_hessians

NAMESPACE = "QuasiNewton"

_TWO_LOSSES = [(0,), (1,)]


@dataclass(frozen=True)
class _Experiment:
    """Equally likely runs of an iteration whose matrices lie between `mu1` and `mu2`."""

    problem: Problem
    beta: float
    mu1: float
    mu2: float
    runs: list[list[Array]]

    def suboptimality(self) -> Array:
        values = np.mean([[self.problem.value(w) for w in run] for run in self.runs], axis=0)
        return np.asarray(np.maximum(values - self.problem.minimum(self.runs[0][0]), 0))

    def gamma(self) -> float:
        """The least bound on the second moment of the gradients that holds at every iterate."""
        squares = (self.problem.gradients(w) ** 2 for run in self.runs for w in run)
        return float(np.sqrt(max(square.sum(axis=1).mean() for square in squares)))

    def instance(self) -> dict[str, Any]:
        return vars(self.problem) | {"beta": self.beta, "start": self.runs[0][0]}


def _gradient_descents(context: Context) -> Iterator[_Experiment]:
    """Every history of H = I on the losses (w - 1)^2 / 2 and (w + 1)^2 / 2."""
    problem = Quadratic(np.ones((2, 1, 1)), np.array([[1.0], [-1.0]]))
    random = context.rng.uniform((0.6, -1), (4, 1), (context.costly_trials, 2))
    for beta, start in [(2.0, 0.0), *random]:
        runs = [
            # No pair is formed in the first 2 * period steps.
            problem.run(np.array([start]), batches, [], beta=beta, memory=1, period=5)
            for batches in product(_TWO_LOSSES, repeat=5)
        ]
        yield _Experiment(problem, beta, 0.99, 1.01, runs)


def _step_scale(context: Context, problem: Problem, memory: int) -> tuple[float, float, float]:
    """A beta above the corollary's threshold, then mu1 and mu2."""
    mu1, mu2 = eigenvalue_bounds(*problem.bounds, memory)
    return context.rng.uniform(1.05, 2) / (2 * mu1 * problem.bounds[0]), mu1, mu2


def _all_histories(context: Context) -> Iterator[_Experiment]:
    """Five steps of Algorithm 1 on two quadratics. The first problem starts at its minimum."""
    for number in range(context.costly_trials):
        hessians = random_hessians(context.rng, 2, 2, 0.8, 1.25)
        pull = context.rng.normal(size=2)
        centres = np.linalg.solve(hessians, np.stack([pull, -pull])[..., None])[..., 0]
        problem = Quadratic(hessians, centres.astype(float))
        start, memory = context.rng.normal(size=2) * min(number, 1), context.integer(1, 2)
        beta, mu1, mu2 = _step_scale(context, problem, memory)
        runs = [
            problem.run(start, history[:5], history[5:], beta=beta, memory=memory, period=1)
            for history in product(_TWO_LOSSES, repeat=8)
        ]
        yield _Experiment(problem, beta, mu1, mu2, runs)


def _logistic_problem(context: Context) -> Logistic:
    return Logistic(context.rng.normal(0.2, 0.4, (30, 4)))


def _simulations(context: Context) -> Iterator[_Experiment]:
    def draw(count: int, size: int) -> list[list[int]]:
        return [batch.tolist() for batch in islice(uniform_samples(context.rng, 30, size), count)]

    for _ in range(context.costly_trials):
        problem, start = _logistic_problem(context), context.rng.normal(size=4)
        beta, mu1, mu2 = _step_scale(context, problem, 2)
        runs = [
            problem.run(start, draw(100, 3), draw(20, 10), beta=beta, memory=2, period=5)
            for _ in range(10)
        ]
        yield _Experiment(problem, beta, mu1, mu2, runs)


def _rate(
    context: Context,
    experiments: Callable[[Context], Iterator[_Experiment]],
    constant: Callable[[RateConstants], float] = attrgetter("corrected"),
    noise: float = 1,
) -> Iterator[Trial]:
    for experiment in experiments(context):
        gaps, (lam, Lam) = experiment.suboptimality(), experiment.problem.bounds
        constants = rate_constants(
            lam=lam,
            Lam=Lam,
            mu1=experiment.mu1,
            mu2=experiment.mu2,
            beta=experiment.beta,
            gamma=noise * experiment.gamma(),
            initial_gap=gaps[0],
        )
        for k, gap in enumerate(gaps, start=1):
            yield at_most(k * gap, constant(constants), k=k, **experiment.instance())


def _recursion(context: Context) -> Iterator[Trial]:
    for experiment in _gradient_descents(context):
        gaps, (lam, Lam) = experiment.suboptimality(), experiment.problem.bounds
        noise = Lam / 2 * (experiment.mu2 * experiment.gamma()) ** 2
        for k in range(1, gaps.size):
            step = experiment.beta / k
            bound = (1 - 2 * step * experiment.mu1 * lam) * gaps[k - 1] + noise * step**2
            yield at_most(gaps[k], bound, k=k, **experiment.instance())


def _gradient_dominates(context: Context, factor: float = 2) -> Iterator[Trial]:
    for _ in range(context.trials):
        problem, w = _logistic_problem(context), context.rng.normal(size=4)
        gradient = problem.gradients(w).mean(axis=0)
        gap = problem.value(w) - problem.minimum(w)
        yield at_most(factor * problem.bounds[0] * gap, gradient @ gradient, w=w, **vars(problem))


PAPER = Paper(
    NAMESPACE,
    [f"Formal.{NAMESPACE}.Evaluation"],
    [
        *bfgs_matrices.CHECKS,
        Check("theorem", "gradient_dominates", "(3.19) on logistic losses", _gradient_dominates),
        Check(
            "control",
            "gradient_dominates",
            "the factor 4 lam",
            partial(_gradient_dominates, factor=4),
        ),
        Check("theorem", "suboptimality_recursion", "(3.22) over all histories", _recursion),
        Check(
            "theorem",
            "newtonLike_rate",
            "Theorem 3.2 with Q_c over all histories",
            partial(_rate, experiments=_gradient_descents),
        ),
        Check(
            "control",
            "printed_rate_false",
            "Theorem 3.2 with the printed Q",
            partial(_rate, experiments=_gradient_descents, constant=attrgetter("printed")),
        ),
        Check(
            "theorem",
            "sqn_rate",
            "Corollary 3.3 over all histories",
            partial(_rate, experiments=_all_histories),
        ),
        Check(
            "theorem",
            "sqn_rate",
            "Corollary 3.3 on simulated logistic regression",
            partial(_rate, experiments=_simulations),
        ),
        Check(
            "theorem",
            "sqn_rate_sharp",
            "the sharp constant over all histories",
            partial(_rate, experiments=_all_histories, constant=attrgetter("sharp")),
        ),
        Check(
            "control",
            "sqn_rate",
            "Q_c with the gradient noise left out",
            partial(_rate, experiments=_all_histories, noise=0),
        ),
        *lean_algorithms.CHECKS,
    ],
    plot_quasi_newton,
)
