"""Checks of the Wasserstein risk bounds, against linear programs and optimal transport."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from formal.lean.terms import rat, tensor
from formal.numerics._arguments import Array
from formal.numerics.baselines import program_minimum
from formal.numerics.wasserstein import RiskBounds, risk_bounds
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths
from formal.sanity.wasserstein.plots import plot_wasserstein

NAMESPACE = "Wasserstein"

_DUAL = {1.0: math.inf, 2.0: 2.0, math.inf: 1.0}


@dataclass(frozen=True)
class _Atoms:
    """A distribution on finitely many labelled points."""

    x: Array
    y: Array
    mass: Array


@dataclass(frozen=True)
class _Case:
    x: Array
    y: Array
    beta: Array
    kappa: float
    epsilon: float
    norm: float

    def bounds(self) -> RiskBounds:
        return risk_bounds(**vars(self))

    def margins(self) -> Array:
        return self.y * (self.x @ self.beta)

    def beta_norm(self) -> float:
        return float(np.linalg.norm(self.beta, _DUAL[self.norm]))

    def empirical(self) -> _Atoms:
        return _Atoms(self.x, self.y, np.full(self.y.size, 1 / self.y.size))

    def distance(self, a: _Atoms, b: _Atoms) -> float:
        """The Wasserstein distance, as a linear program over all couplings."""
        moves = np.linalg.norm(a.x[:, None] - b.x, self.norm, axis=-1)
        costs = moves + self.kappa * np.abs(a.y[:, None] - b.y) / 2
        rows, columns = costs.shape
        marginals = sparse.vstack(
            [
                sparse.kron(sparse.eye_array(rows), np.ones((1, columns))),
                sparse.kron(np.ones((1, rows)), sparse.eye_array(columns)),
            ]
        )
        return float(linprog(costs.ravel(), A_eq=marginals, b_eq=np.append(a.mass, b.mass)).fun)

    def steepest(self) -> Array:
        """A unit vector on which beta attains its dual norm."""
        if self.norm == 2:
            return self.beta / np.linalg.norm(self.beta)
        chosen = np.arange(self.beta.size) == np.abs(self.beta).argmax()
        return np.asarray(np.sign(self.beta) * (chosen if self.norm == 1 else 1))

    def adversary(self, risk: float) -> _Atoms:
        """The cheapest way to give the mass `risk` a nonpositive margin, by moves and flips."""
        margins, count = np.maximum(self.margins(), 0), self.y.size
        if not margins.any():
            return self.empirical()
        reach = margins / self.beta_norm()
        flip = reach > self.kappa
        moved = self.x - np.outer(np.where(flip, 0, reach * self.y), self.steepest())
        share = np.clip(risk * count - reach.argsort().argsort(), 0, 1)
        return _Atoms(
            np.vstack([self.x, moved]),
            np.append(self.y, np.where(flip, -self.y, self.y)),
            np.append(1 - share, share) / count,
        )


def _cases(context: Context) -> Iterator[_Case]:
    x = np.array([[1.0, 1], [2, -2], [0, 3], [-1, 0], [0.5, 0]])
    y, beta = np.array([1.0, 1, 1, -1, -1]), np.ones(2)
    for norm in _DUAL:
        # The second point lies on the hyperplane.
        edge = _Case(x, y, beta, kappa=1.5, epsilon=0.125, norm=norm)
        yield from (edge, replace(edge, epsilon=0), replace(edge, beta=np.zeros(2)))
        yield from (replace(edge, epsilon=10), replace(edge, x=x[:1], y=y[:1]))
        for _ in range(context.costly_trials):
            count, n = context.integer(1, 12), context.integer(1, 4)
            yield _Case(
                x=eighths(context.rng, -2, 2, count, n),
                y=context.rng.choice([-1.0, 1.0], count),
                beta=eighths(context.rng, -1, 1, n),
                kappa=context.integer(1, 16) / 8,
                epsilon=context.integer(0, 16) / 64,
                norm=norm,
            )


def _with_primal_norm(case: _Case) -> RiskBounds:
    return replace(case, norm=_DUAL[case.norm]).bounds()


def _programs(
    context: Context, bounds: Callable[[_Case], RiskBounds] = _Case.bounds
) -> Iterator[Trial]:
    for case in _cases(context):
        worst, best = (
            program_minimum(margins, case.beta_norm(), kappa=case.kappa, epsilon=case.epsilon)
            for margins in (case.margins(), -case.margins())
        )
        stated = bounds(case)
        yield close([stated.lower, stated.upper], [1 - best, worst], tolerance=1e-9, **vars(case))


def _worst_case(context: Context, excess: float = 0) -> Iterator[Trial]:
    for case in _cases(context):
        stated = min(1, case.bounds().upper + excess)
        worst = case.adversary(stated)
        risk = worst.mass @ (worst.y * (worst.x @ case.beta) <= 1e-12)
        yield close(risk, stated, tolerance=1e-9, **vars(case))
        distance = case.distance(worst, case.empirical())
        yield at_most(distance, case.epsilon, tolerance=1e-9, **vars(case))


def _coverage(context: Context, shrink: float = 1) -> Iterator[Trial]:
    """The interval covers the risk of a fitted classifier at least as often as the ball holds P."""
    samples, repeats = 20, 20
    for norm, _ in product(_DUAL, range(math.ceil(context.costly_trials / 3))):
        labels = np.repeat([-1.0, 1.0], 4)
        points = context.rng.normal(size=(8, 2)) + labels[:, None] / 4
        # Two labels share a point, so that no classifier is perfect.
        points[0] = points[-1]
        truth = _Atoms(points, labels, context.rng.dirichlet(np.full(8, 5)))
        fitted = []
        for draw in context.rng.choice(8, (repeats, samples), p=truth.mass):
            x, y = truth.x[draw], truth.y[draw]
            fitted.append(_Case(x, y, np.linalg.lstsq(x, y)[0], kappa=1, epsilon=0, norm=norm))
        distances = np.array([case.distance(truth, case.empirical()) for case in fitted])
        radius, covered = float(np.quantile(distances, 0.8)), 0
        for case in fitted:
            risk = truth.mass @ (truth.y != np.where(truth.x @ case.beta > 0, 1, -1))
            bounds = replace(case, epsilon=shrink * radius).bounds()
            covered += bounds.lower - 1e-12 <= risk <= bounds.upper + 1e-12
        in_ball = int((distances <= radius).sum())
        yield at_most(in_ball / repeats, covered / repeats, radius=radius, **vars(truth))


def _lean_knapsack(context: Context) -> Iterator[Trial]:
    for case in _cases(context):
        upper, opposite = (
            context.session.evaluate(
                f"{NAMESPACE}.knapsack {rat(case.kappa)} {rat(case.epsilon)} {tensor(margins)}"
                f" {rat(case.beta_norm())}"
            )
            for margins in (case.margins(), -case.margins())
        )
        stated = case.bounds()
        yield close(
            [stated.lower, stated.upper], [1 - opposite, upper], tolerance=1e-12, **vars(case)
        )


PAPER = Paper(
    NAMESPACE,
    [f"Formal.{NAMESPACE}.Defs"],
    [
        Check("theorem", "risk_programs", "the closed form against HiGHS", _programs),
        Check(
            "control",
            "risk_programs",
            "the primal norm in place of the dual",
            partial(_programs, bounds=_with_primal_norm),
        ),
        Check("theorem", "worstRisk_eq", "the worst case lies in the ball", _worst_case),
        Check(
            "control",
            "worstRisk_eq",
            "a worst case 0.01 higher",
            partial(_worst_case, excess=0.01),
        ),
        Check("theorem", "confidence_uniform", "coverage by simulation", _coverage),
        Check(
            "control",
            "confidence_uniform",
            "the training error as the interval",
            partial(_coverage, shrink=0),
        ),
        Check("definition", "worstRisk_eq_knapsack", "Lean's knapsack value", _lean_knapsack),
    ],
    plot_wasserstein,
)
