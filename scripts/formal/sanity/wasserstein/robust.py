"""Checks of Theorem 3 with an intercept, of Theorem 1, and of the explicit radius."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from scipy import stats
from scipy.optimize import linprog

from formal.lean.terms import rat, tensor
from formal.numerics._arguments import Array
from formal.numerics.wasserstein import confidence_radius, risk_bounds
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ETA = 0.05
_KAPPA = 0.5
_CENTRE = 0.6


def _transport(x: Array, y: Array, grid: Array, gains: Array, kappa: float, radius: float) -> float:
    """The best mean gain of moving samples on the line to a grid, by the definition of the ball.

    `gains` has a row for the label +1 and a row for -1.
    """
    distances = np.abs(x[:, None] - grid)
    costs = np.hstack([distances + kappa * (y[:, None] != label) for label in (1, -1)])
    plan = linprog(
        -np.tile(gains.ravel(), x.size),
        A_ub=[costs.ravel()],
        b_ub=[radius * x.size],
        A_eq=np.kron(np.eye(x.size), np.ones(costs.shape[1])),
        b_eq=np.ones(x.size),
    )
    return float(-plan.fun / x.size)


def _lines(context: Context) -> Iterator[tuple[Array, Array, float, float, float, float]]:
    """Samples on the line, a slope, an intercept, kappa and a radius."""
    x, y = np.array([12.0, 13, 8, 6]), np.array([1.0, 1, -1, -1])
    yield from ((x, y, slope, intercept, 5, 0.25) for slope, intercept in [(1, -10), (0, 1)])
    for _ in range(context.costly_trials):
        x, y = eighths(context.rng, -3, 3, 5), context.rng.choice([-1.0, 1.0], 5)
        slope, kappa, radius = eighths(context.rng, 0.125, 2, 3)
        yield x, y, slope, context.integer(-2, 2) * slope, kappa, radius / 4


def _affine(context: Context, *, ones: bool = False) -> Iterator[Trial]:
    for x, y, slope, b, kappa, radius in _lines(context):
        grid = np.append(x, -b / slope if slope else 0)
        wrong = np.outer([1, -1], slope * grid + b) <= 0
        truth = _transport(x, y, grid, wrong.astype(float), kappa, radius)
        if ones:
            found = risk_bounds(np.c_[x, x * 0 + 1], y, [slope, b], kappa=kappa, epsilon=radius)
        else:
            found = risk_bounds(x[:, None], y, [slope], intercept=b, kappa=kappa, epsilon=radius)
        yield close(found.upper, truth, tolerance=1e-7, x=x, y=y, slope=slope, intercept=b)


def _lean_knapsack(context: Context) -> Iterator[Trial]:
    for x, y, slope, b, kappa, radius in _lines(context):
        if slope:
            margins = tensor(y * (slope * x + b))
            exact = context.session.evaluate(
                f"Wasserstein.knapsack {rat(kappa)} {rat(radius)} {margins} {rat(slope)}"
            )
            found = risk_bounds(x[:, None], y, [slope], intercept=b, kappa=kappa, epsilon=radius)
            yield close(found.upper, exact, tolerance=1e-12, x=x, y=y, slope=slope, intercept=b)


def _program(margins: Array, norm: float, kappa: float, radius: float) -> float:
    """The least value of Theorem 1's program. It is piecewise linear in lambda."""
    corners = np.maximum(np.append(margins / kappa, norm), norm)[:, None]
    slacks = np.maximum(np.logaddexp(0, -margins), np.logaddexp(0, margins) - corners * kappa)
    return float(np.min(corners[:, 0] * radius + slacks.mean(axis=1)))


def _worst_log_loss(x: Array, y: Array, slope: float, b: float, kappa: float, eps: float) -> float:
    grid = np.append(x, [-1e6, 1e6])
    losses = np.logaddexp(0, -np.outer([1, -1], slope * grid + b))
    return _transport(x, y, grid, losses, kappa, eps)


def _logistic(context: Context, *, power: int = 1) -> Iterator[Trial]:
    for x, y, slope, b, kappa, radius in _lines(context):
        value = _program(y * (2 * slope * x + b), (2 * slope) ** power, kappa, radius)
        truth = _worst_log_loss(x, y, 2 * slope, b, kappa, radius)
        yield close(value, truth, tolerance=1e-4, x=x, y=y, slope=2 * slope, intercept=b)


def _fitted(rng: np.random.Generator, n: int, dimension: int) -> tuple[Array, Array, Array, float]:
    """Rows in the unit ball, the difference of their class means, and its true risk.

    A row is its label times 0.6 along the first axis, plus 0.4 along any axis with either sign,
    and a tenth of the labels are then flipped.
    """
    steps = 0.4 * np.vstack([np.eye(dimension), -np.eye(dimension)])
    y = rng.choice([-1.0, 1.0], n)
    x = steps[rng.integers(len(steps), size=n)]
    x[:, 0] += _CENTRE * y
    y *= np.where(rng.random(n) < 0.1, -1, 1)
    w = y @ x / n
    wrong = float(np.mean(steps @ w + _CENTRE * w[0] <= 0))
    return x, y, w, 0.9 * wrong + 0.1 * (1 - wrong)


def _coverage(context: Context, *, share: float = 1) -> Iterator[Trial]:
    """No more failures in 40 samples than the confidence makes plausible."""
    for _ in range(context.costly_trials):
        n, dimension, failures = context.integer(200, 2000), context.integer(1, 30), 0
        radius = share * confidence_radius(n, _ETA, _KAPPA, 1)
        for _ in range(40):
            x, y, w, risk = _fitted(context.rng, n, dimension)
            found = risk_bounds(x, y, w, kappa=_KAPPA, epsilon=radius)
            failures += not found.lower <= risk <= found.upper
        yield at_most(failures, stats.binom.isf(1e-6, 40, _ETA), n=n, dimension=dimension)


def _plot_logistic(figure: Figure, rng: np.random.Generator) -> str:
    y = rng.choice([-1.0, 1.0], 20)
    x, radii, axes = y + rng.normal(size=20), np.linspace(0, 0.6, 13), figure.subplots()
    for kappa in (0.5, 2.0):
        (line,) = axes.plot(radii, [_program(2 * x * y, 2, kappa, r) for r in radii])
        truth = [_worst_log_loss(x, y, 2, 0, kappa, r) for r in radii]
        axes.plot(radii, truth, "o", color=line.get_color(), label=rf"$\kappa = {kappa}$")
    axes.set(xlabel=r"radius $\varepsilon$", ylabel="worst-case log-loss")
    axes.legend()
    return (
        "Twenty simulated samples on the line. The curves are the value of the program, and the "
        "dots the worst mean loss that a solver finds by moving the samples."
    )


def _plot_radius(figure: Figure, rng: np.random.Generator) -> str:
    sizes, rows = np.geomspace(300, 100_000, 9).astype(int), []
    for n in sizes:
        x, y, w, risk = _fitted(rng, n, 20)
        found = risk_bounds(x, y, w, kappa=_KAPPA, epsilon=confidence_radius(n, _ETA, _KAPPA, 1))
        rows.append((found.lower, found.upper, risk))
    lower, upper, risks = np.transpose(rows)
    axes = figure.subplots()
    axes.fill_between(sizes, lower, upper, alpha=0.3, label="the interval at the explicit radius")
    axes.plot(sizes, risks, "ko-", label="true risk")
    axes.set(xscale="log", xlabel="samples $N$", ylabel="risk")
    axes.legend()
    return (
        "A classifier fitted to simulated rows of 20 features in the unit ball, with a tenth of "
        rf"the labels flipped. The interval is from the same rows, at 95% and $\kappa = {_KAPPA}$."
    )


_THEOREM_3 = "risk_programs_affine"

AFFINE = Paper(
    "Wasserstein",
    ["Formal.Wasserstein.Defs"],
    [
        Check("theorem", _THEOREM_3, "an intercept, against optimal transport", _affine),
        Check(
            "control", _THEOREM_3, "a column of ones as the intercept", partial(_affine, ones=True)
        ),
        Check(
            "definition",
            "worstRiskAffine_eq_knapsack",
            "Lean's knapsack with an intercept",
            _lean_knapsack,
        ),
    ],
    folder="Wasserstein.Affine",
)
LOGISTIC = Paper(
    "Wasserstein",
    [],
    [
        Check("theorem", "logistic_program", "the program against optimal transport", _logistic),
        Check(
            "control",
            "logistic_program",
            "the square of the dual norm",
            partial(_logistic, power=2),
        ),
    ],
    _plot_logistic,
    "Wasserstein.Logistic",
)
RADIUS = Paper(
    "Wasserstein",
    [],
    [
        Check("theorem", "confidence_radius", "coverage at the explicit radius", _coverage),
        Check(
            "control",
            "confidence_radius",
            "a thousandth of the radius",
            partial(_coverage, share=0.001),
        ),
    ],
    _plot_radius,
    "Wasserstein.Radius",
)
