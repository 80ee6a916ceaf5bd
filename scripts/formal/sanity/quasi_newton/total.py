"""Checks of the total form of stochastic L-BFGS, and of the error bar for any optimizer."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from typing import TYPE_CHECKING

import numpy as np
from scipy.optimize import root

from formal.lean.terms import rat
from formal.numerics._arguments import Array
from formal.numerics.quasi_newton import eigenvalue_bounds, rate_constants, uniform_samples
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths
from formal.sanity.quasi_newton.lean_algorithms import lean_history, lean_sqn, random_quadratic
from formal.sanity.quasi_newton.problems import Batch, Logistic, Problem, Quadratic, random_hessians

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _matrix_bounds(lam: float, Lam: float, memory: int) -> tuple[float, float]:
    return eigenvalue_bounds(min(lam, 1 / 2), max(Lam, 2), memory)


def _ridge_bounds(problem: Logistic, curvature: float = 1 / 4) -> tuple[float, float]:
    """The theorem's `lam` and `Lam`, for the penalty 1."""
    return 1 / 2, 2 + curvature * float((problem.rows**2).sum(axis=1).max())


def _minimizer(problem: Problem, n: int) -> Array:
    return np.asarray(root(lambda w: problem.gradients(w).mean(axis=0), np.zeros(n), tol=1e-13).x)


def _log_constant(
    lam: float, Lam: float, lipschitz: float, beta: float, noise: float, gap: float
) -> float:
    """The logarithm of `Qtotal` for the memory 1. The number itself overflows."""
    mu1, mu2 = _matrix_bounds(lam, Lam, 1)
    slope = 4 * lipschitz**2 / lam
    if (moment := slope * gap + 2 * noise) == 0:
        return -math.inf
    # Q_c is proportional to gamma squared, whose factor here outweighs the initial gap.
    unit = rate_constants(lam=lam, Lam=Lam, mu1=mu1, mu2=mu2, beta=beta, gamma=1, initial_gap=0)
    return math.log(unit.corrected * moment) + Lam * (mu2 * beta) ** 2 * slope


Setting = tuple[Problem, float, float, float]
"""Two losses in the plane, with `lam`, `Lam` and the Lipschitz constant for batches of one."""


def _quadratics(context: Context) -> Setting:
    hessians = random_hessians(context.rng, 2, 2, 0.8, 1.25)
    problem = Quadratic(hessians, eighths(context.rng, 1, 2, 2, 2) * [[1], [-1]])
    lam, Lam = problem.bounds
    return problem, lam, Lam, 2 * Lam - lam


def _ridge(context: Context) -> Setting:
    problem = Logistic(context.rng.normal(size=(2, 2)))
    lam, Lam = _ridge_bounds(problem)
    return problem, lam, Lam, Lam


def _rate(
    context: Context, setting: Callable[[Context], Setting], noise: float = 1
) -> Iterator[Trial]:
    """Every history of four steps, from the minimum and elsewhere. On quadratics s_1 can be 0."""
    for _ in range(math.ceil(context.costly_trials / 2)):
        problem, lam, Lam, lipschitz = setting(context)
        best = _minimizer(problem, 2)
        beta = context.rng.uniform(1.05, 2) / (2 * _matrix_bounds(lam, Lam, 1)[0] * lam)
        moment = noise * (problem.gradients(best) ** 2).sum(axis=1).mean()
        for start in (best, problem.centres[0] if isinstance(problem, Quadratic) else best + 1):
            runs = [
                problem.run(start, history[:4], history[4:], beta=beta, memory=1, period=1)
                for history in product([(0,), (1,)], repeat=6)
            ]
            least = problem.value(best)
            gaps = np.mean([[problem.value(w) - least for w in run] for run in runs], axis=0)
            bound = _log_constant(lam, Lam, lipschitz, beta, moment, gaps[0])
            for k, gap in enumerate(gaps[1:], start=2):
                yield at_most(math.log(k * gap), bound, k=k, start=start, **vars(problem))


def _ridge_hessians(context: Context, curvature: float = 1 / 4) -> Iterator[Trial]:
    for trial in range(context.trials):
        problem = Logistic(context.rng.normal(0, 5, (3, 3)))
        w = context.rng.normal(0, 0.1, 3) * min(trial, 1)
        hessians = np.stack([problem.hessian_products(w, s) for s in np.eye(3)], axis=1)
        spectrum, (lam, Lam) = np.linalg.eigvalsh(hessians), _ridge_bounds(problem, curvature)
        yield at_most(lam, spectrum.min(), w=w, **vars(problem))
        yield at_most(spectrum.max(), Lam, w=w, **vars(problem))


def _error_bar(context: Context, factor: float = 2) -> Iterator[Trial]:
    for spread in (1, *context.rng.uniform(1, 5, context.trials)):
        hessians = random_hessians(context.rng, 1, 3, 1, spread)
        problem = Quadratic(hessians, context.rng.normal(size=(1, 3)))
        w = context.rng.normal(size=3)
        bar = (problem.gradients(w) ** 2).sum() / (factor * problem.bounds[0])
        yield at_most(problem.value(w), bar, w=w, **vars(problem))


def _lean_iterates(context: Context) -> Iterator[Trial]:
    """Runs with a zero pair first or after a true one, and runs with a flat Hessian sample."""
    for number in range(context.costly_trials // 3 + 3):
        problem, start = random_quadratic(context)
        draws: list[Batch] = [(context.integer(0, 1),) for _ in range(10)]
        if number % 3 == 0:
            start, draws[:3] = problem.centres[0], [(0,), (0,), (1,)]
        else:
            # The third loss is constant. Drawn for a step, it makes s zero, and for a pair, y.
            problem.hessians[2] = 0
            draws[1 if number % 3 == 1 else 7] = (2,)
        memory = context.integer(2, 3)
        value = context.session.evaluate(
            f"fun k : Fin 7 => {lean_sqn(problem, start, f'{memory}, 1, 1, 1')}.iterateTotal"
            f" {lean_history(draws[:6], draws[6:])} (k + 1)"
        )
        run = problem.run(start, draws[:6], draws[6:], beta=5 / 8, memory=memory, period=1)
        yield close(run, value, tolerance=1e-9, memory=memory, samples=draws, **vars(problem))


def _lean_expectation(context: Context) -> Iterator[Trial]:
    problem, _ = random_quadratic(context)
    start = problem.centres[0]
    value = context.session.evaluate(
        f"{lean_sqn(problem, start, '1, 1, 1, 1')}.expectationTotal Formal.normSq 4"
    )
    finals = [
        problem.run(start, history[:3], history[3:], beta=5 / 8, memory=1, period=1)[-1]
        for history in product([(0,), (1,), (2,)], repeat=4)
    ]
    yield close(np.mean([w @ w for w in finals]), value, tolerance=1e-12, **vars(problem))


def _lean_bounds(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        lam, Lam = np.cumsum(eighths(context.rng, 1 / 8, 1.5, 2))
        memory = context.integer(1, 3)
        value = context.session.evaluate(
            f"(QuasiNewton.mu1Total {rat(Lam)} {memory},"
            f" QuasiNewton.mu2Total {rat(lam)} {rat(Lam)} {memory})"
        )
        yield close(_matrix_bounds(lam, Lam, memory), value, tolerance=1e-12, lam=lam, Lam=Lam)


def plot(figure: Figure, rng: np.random.Generator) -> str:
    problem, start, steps, count = Logistic(rng.normal(0.2, 0.4, (30, 4))), np.ones(4), 300, 20
    (lam, Lam), best = _ridge_bounds(problem), _minimizer(problem, 4)
    beta = 1.05 / (2 * _matrix_bounds(lam, Lam, 1)[0] * lam)

    def draw(size: int) -> list[list[int]]:
        return [batch.tolist() for batch in islice(uniform_samples(rng, 30, size), steps)]

    runs = [
        problem.run(start, draw(1), draw(10), beta=beta, memory=1, period=5) for _ in range(count)
    ]
    gaps = np.mean([[*map(problem.value, run)] for run in runs], axis=0) - problem.value(best)
    squares = [[(problem.gradients(w).mean(axis=0) ** 2).sum() for w in run] for run in runs]
    k = np.arange(1, steps + 2)
    axes = figure.subplots()
    axes.loglog(k, np.mean(squares, axis=0) / (2 * lam), "--", label="error bar from the gradient")
    axes.loglog(k, gaps, "k", label="true gap")
    axes.loglog(k[20:], gaps[-1] * k[-1] / k[20:], ":", label="slope of $1/k$")
    axes.set(xlabel="step $k$", ylabel="mean suboptimality")
    axes.legend(loc="upper right")
    noise = (problem.gradients(best) ** 2).sum(axis=1).mean()
    digits = _log_constant(lam, Lam, Lam, beta, noise, gaps[0]) / math.log(10)
    return (
        f"Means of {count} simulated runs of ridge logistic regression. The error bar "
        r"$\|\nabla F\|^2 / 2\lambda$ follows the true gap. The rate has the right slope, but its "
        f"constant has about {float(f'{digits:.1g}'):,.0f} digits here and cannot be drawn."
    )


PAPER = Paper(
    "QuasiNewton",
    ["Formal.QuasiNewton.Total.Evaluation"],
    [
        Check("theorem", "suboptimality_le", "the error bar on quadratics", _error_bar),
        Check("control", "suboptimality_le", "half the error bar", partial(_error_bar, factor=4)),
        Check(
            "theorem",
            "sqn_rate_total",
            "the total rate over all histories, in logarithms",
            partial(_rate, setting=_quadratics),
        ),
        Check(
            "control",
            "sqn_rate_total",
            "the total rate without the noise at the minimum",
            partial(_rate, setting=_quadratics, noise=0),
        ),
        Check(
            "theorem",
            "ridge_logistic_rate",
            "the ridge rate over all histories, in logarithms",
            partial(_rate, setting=_ridge),
        ),
        Check("theorem", "ridge_logistic_rate", "the bounds of ridge Hessians", _ridge_hessians),
        Check(
            "control",
            "ridge_logistic_rate",
            "a logistic curvature of 1/5",
            partial(_ridge_hessians, curvature=1 / 5),
        ),
        Check("definition", "sqn_total_iterates", "Lean's total form", _lean_iterates),
        Check("definition", "sqn_rate_total", "Lean's total expectation", _lean_expectation),
        Check("definition", "sqn_rate_total", "Lean's total mu1 and mu2", _lean_bounds),
    ],
    plot,
    "QuasiNewton.Total",
)
