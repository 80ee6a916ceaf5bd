"""Checks of the bounds for linear classifiers, by linear programs and by fitting noise."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from scipy.optimize import linprog

from formal.lean.terms import rat, tensor
from formal.numerics import vc
from formal.numerics._arguments import Array
from formal.sanity.check import Check, Context, Paper, Trial, eighths, equal
from formal.sanity.simulation import rarely_exceeds

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NAMESPACE = "VapnikChervonenkis.Bounds"


def _with_intercept(points: Array) -> Array:
    return np.concatenate([points, np.ones((*points.shape[:-1], 1))], axis=-1)


def _shattered(points: Array) -> bool:
    """Whether each labelling has weights that score at least 1 where true, and else at most 0."""
    return all(
        linprog(
            np.zeros(points.shape[1]),
            A_ub=(1 - 2 * labels[:, None]) * points,
            b_ub=-labels,
            bounds=(None, None),
        ).success
        for labels in np.array(list(product((0, 1), repeat=len(points))))
    )


def _dimension(context: Context, for_intercept: int = 1) -> Iterator[Trial]:
    """Points in general position are shattered just when there are few enough."""
    for _ in range(context.costly_trials):
        n = context.integer(1, 3)
        points = context.rng.normal(size=(n + 2, n))
        for vectors, claimed in [(points, n), (_with_intercept(points), n + for_intercept)]:
            yield equal(_shattered(vectors[:claimed]), 1, points=points, size=claimed)
            yield equal(_shattered(vectors[: claimed + 1]), 0, points=points, size=claimed + 1)


def _overfit(rng: np.random.Generator, m: int, n: int, repeats: int) -> Array:
    """The risk less the training error of least squares. The labels are coins: the risk is 1/2."""
    x = _with_intercept(rng.normal(size=(repeats, m, n)))
    y = rng.choice([-1.0, 1.0], (repeats, m, 1))
    transposed = x.swapaxes(1, 2)
    scores = x @ np.linalg.solve(transposed @ x, transposed @ y)
    return np.asarray(0.5 - ((scores > 0) != (y > 0)).mean(axis=(1, 2)))


def _risk(
    context: Context, width: Callable[[int, float, int], float] = vc.sharp_vc_width
) -> Iterator[Trial]:
    random = [
        (context.integer(300, 800), context.integer(1, 10)) for _ in range(context.costly_trials)
    ]
    for m, n in [(1000, 20), *random]:
        yield rarely_exceeds(_overfit(context.rng, m, n, 50), width(m, 0.05, n + 1), 0.05, m=m, n=n)


def _lean_half_space(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        w, x = eighths(context.rng, -2, 2, 2, context.integer(1, 4))
        # The point lies on the boundary, and just to each side.
        for b in np.array([-0.125, 0, 0.125]) - w @ x:
            inside = context.session.evaluate(
                f"@decide ({tensor(x)} ∈ {NAMESPACE}.halfSpace {tensor(w)} {rat(b)}) "
                "(Rat.instDecidableLt _ _)"
            )
            yield equal(inside, bool(w @ x + b > 0), w=w, b=b, x=x)


def plot(figure: Figure, rng: np.random.Generator) -> str:
    n, delta = 10, 0.05
    sizes = [100, 200, 500, 1000, 2000, 5000]
    gaps = [np.quantile(_overfit(rng, m, n, 60), 1 - delta) for m in sizes]
    axes = figure.subplots()
    axes.plot(sizes, [vc.sharp_vc_width(m, delta, n + 1) for m in sizes], "C2", label="the bound")
    axes.plot(sizes, gaps, "C0o", label="simulated, 95th percentile")
    axes.plot(sizes, [vc.hoeffding_width(m, delta) for m in sizes], "C3--", label="Hoeffding")
    axes.set(
        xlabel="sample size $m$", ylabel="risk less training error", xscale="log", yscale="log"
    )
    axes.legend()
    return (
        f"Least squares on {n} Gaussian features, with labels that are pure noise. The bound holds "
        "with room to spare. Hoeffding's width, which is for a classifier fixed in advance, fails."
    )


PAPER = Paper(
    NAMESPACE,
    [f"Formal.{NAMESPACE}.HalfSpaces.Defs"],
    [
        Check("theorem", "vcDim_halfSpaces", "shattering by linear programs", _dimension),
        Check(
            "control",
            "vcDim_halfSpaces",
            "no dimension for the intercept",
            partial(_dimension, for_intercept=0),
        ),
        Check("theorem", "risk_bound_halfSpaces", "least squares fitted to noise", _risk),
        Check(
            "control",
            "risk_bound_halfSpaces",
            "Hoeffding's width for a fitted classifier",
            partial(_risk, width=lambda m, delta, _: vc.hoeffding_width(m, delta)),
        ),
        Check("definition", "vcDim_halfSpaces", "Lean's half-space", _lean_half_space),
    ],
    plot,
    f"{NAMESPACE}.HalfSpaces",
)
