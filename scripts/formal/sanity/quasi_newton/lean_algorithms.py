"""Lean's Algorithms 1 and 2 and their constants, run at `Rat`, against the Python ones."""

import math
from collections.abc import Iterator
from dataclasses import astuple
from itertools import combinations, product

import numpy as np

from formal.lean.terms import listed, rat, tensor
from formal.numerics._arguments import Array
from formal.numerics.quasi_newton import eigenvalue_bounds, inverse_hessian, rate_constants
from formal.sanity.check import Check, Context, Trial, close, eighths
from formal.sanity.quasi_newton.problems import Batch, Quadratic


def _hessians(context: Context, count: int, n: int) -> Array:
    roots = context.rng.integers(-1, 2, (count, n, n)) / 2
    return np.asarray(roots @ roots.swapaxes(1, 2) + np.eye(n))


def _from_one(terms: list[str], default: str) -> str:
    """A Lean sequence whose terms 1, 2, ... are the given ones."""
    return f"(fun k : Nat => {listed(terms)}.getD (k - 1) {default})"


def _matrix(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        count, n, memory = context.integer(1, 4), context.integer(1, 3), context.integer(1, 3)
        s = eighths(context.rng, 1 / 8, 2, count, n) * context.rng.choice([-1, 1], (count, n))
        y = np.einsum("ijk,ik->ij", _hessians(context, count, n), s)
        pairs = " ".join(_from_one([*map(tensor, rows)], "(fun _ => 0)") for rows in (s, y))
        value = context.session.evaluate(
            f"(QuasiNewton.inverseHessian {memory} {pairs} {count}).row"
        )
        yield close(inverse_hessian(s, y, memory), value, tolerance=1e-12, s=s, y=y, memory=memory)


def random_quadratic(context: Context) -> tuple[Quadratic, Array]:
    """Three losses in the plane, and a starting point."""
    # Each centre lies to the right of the start, so that the first displacement is not zero.
    return Quadratic(_hessians(context, 3, 2), eighths(context.rng, 1, 3, 3, 2)), np.array(
        [-1, 0.5]
    )


def lean_sqn(problem: Quadratic, start: Array, sizes: str) -> str:
    """A term of type `SQN Rat 2 3`, with beta = 5/8."""
    hessians, centres = tensor(problem.hessians), tensor(problem.centres)
    gradient = f"fun i w r => Formal.dot ({hessians} i r) fun c => w c - {centres} i c"
    return (
        f"(QuasiNewton.SQN.mk (K := Rat) (n := 2) (N := 3) ⟨{sizes}⟩ ({gradient})"
        f" (fun i _ => .of ({hessians} i)) {rat(5 / 8)} {tensor(start)})"
    )


def _samples(batches: list[Batch]) -> str:
    return _from_one([f"({list(batch)} : List (Fin 3))" for batch in batches], "[]")


def lean_history(batches: list[Batch], hessian_batches: list[Batch]) -> str:
    """A term of type `History 3`."""
    return f"⟨{_samples(batches)}, {_samples(hessian_batches)}⟩"


def _iterates(context: Context) -> Iterator[Trial]:
    subsets = list(combinations(range(3), 2))
    for number in range(context.costly_trials + 1):
        # The digits multiply with each pair, so the runs stop after the third.
        period, memory = 1 + number % 2, context.integer(1, 2)
        steps, (problem, start) = 4 * period + 1, random_quadratic(context)
        draws: list[Batch] = [subsets[context.integer(0, 2)] for _ in range(steps + 3)]
        history = lean_history(draws[:steps], draws[steps:])
        algorithm = lean_sqn(problem, start, f"{memory}, {period}, 2, 2")
        value = context.session.evaluate(
            f"fun k : Fin {steps + 1} => {algorithm}.iterate {history} (k + 1)"
        )
        run = problem.run(
            start, draws[:steps], draws[steps:], beta=5 / 8, memory=memory, period=period
        )
        yield close(run, value, tolerance=1e-9, period=period, samples=draws, **vars(problem))


def _expectation(context: Context) -> Iterator[Trial]:
    problem, start = random_quadratic(context)
    value = context.session.evaluate(
        f"{lean_sqn(problem, start, '1, 1, 2, 1')}.expectation Formal.normSq 4"
    )
    finals = [
        problem.run(start, batches, [(index,)], beta=5 / 8, memory=1, period=1)[-1]
        for batches in product(combinations(range(3), 2), repeat=3)
        for index in range(3)
    ]
    yield close(np.mean([w @ w for w in finals]), value, tolerance=1e-12, **vars(problem))


def _constants(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        lam, spread, gamma, gap = eighths(context.rng, 1 / 8, 2, 4)
        Lam, memory = lam + spread, context.integer(1, 4)
        value = context.session.evaluate(
            f"(QuasiNewton.mu1 {rat(Lam)} {memory}, QuasiNewton.mu2 {rat(lam)} {rat(Lam)} {memory})"
        )
        bounds = eigenvalue_bounds(lam, Lam, memory)
        yield close(
            np.divide(bounds, [*map(float, value)]), [1, 1], tolerance=1e-12, lam=lam, Lam=Lam
        )

        mu1, mu2 = np.sort(eighths(context.rng, 1 / 2, 2, 2))
        beta = math.floor(1 / (2 * mu1 * lam)) + context.integer(9, 40) / 8
        shared = " ".join(map(rat, (lam, Lam, mu1, mu2, beta, gamma)))
        value = context.session.evaluate(
            f"(QuasiNewton.Q {shared} {rat(gap)}, QuasiNewton.Qc {shared} {rat(gap)},"
            f" QuasiNewton.Qsharp {shared} {math.ceil(2 * mu1 * lam * beta)})"
        )
        constants = rate_constants(
            lam=lam, Lam=Lam, mu1=mu1, mu2=mu2, beta=beta, gamma=gamma, initial_gap=gap
        )
        yield close(astuple(constants), value, tolerance=1e-12, arguments=shared, gap=gap)


CHECKS = [
    Check("definition", "lbfgs_bounds", "Lean's Algorithm 2", _matrix),
    Check("definition", "sqn_rate", "Lean's Algorithm 1", _iterates),
    Check("definition", "sqn_rate", "Lean's average over histories", _expectation),
    Check("definition", "sqn_rate_sharp", "Lean's mu1, mu2 and constants Q", _constants),
]
