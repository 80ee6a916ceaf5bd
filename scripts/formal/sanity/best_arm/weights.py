"""Checks of the optimal weights, against solvers that know nothing of the paper's reduction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.optimize import LinearConstraint, minimize
from scipy.special import expit, logit

from formal.lean.terms import rat, tensor
from formal.numerics._arguments import Array
from formal.numerics.baselines import TEXTBOOK_DIVERGENCES
from formal.numerics.best_arm import optimal_allocation, pairwise_costs, transport_cost
from formal.numerics.families import FAMILIES
from formal.sanity.best_arm.plots import plot_best_arm
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths

NAMESPACE = "BestArm"
PAPER_MEANS = (0.5, 0.45, 0.43, 0.4)

# For each family, an increasing map from the whole line onto the means, and its inverse.
_LINKS: dict[str, tuple[Callable[[Array], Array], Callable[[Array], Array]]] = {
    "bernoulli": (expit, logit),
    "gaussian": (np.positive, np.positive),
    "poisson": (np.exp, np.log),
    "exponential": (np.exp, np.log),
}


@dataclass(frozen=True)
class _Bandit:
    """A model whose first arm is the best."""

    family: str
    means: Array

    def d(self, p: Array | float, q: Array) -> Array:
        return np.asarray(np.vectorize(TEXTBOOK_DIVERGENCES[self.family])(p, q))

    def pair_costs(self, w: Array) -> Array:
        """The terms of Lemma 3, from the textbook formulas."""
        meeting = (w[0] * self.means[0] + w[1:] * self.means[1:]) / (w[0] + w[1:])
        return np.asarray(
            w[0] * self.d(self.means[0], meeting) + w[1:] * self.d(self.means[1:], meeting)
        )

    def cheapest_alternative(self, w: Array) -> float:
        """The infimum over Alt: for each rival, a minimum over all K means with it on top."""
        link, inverse = _LINKS[self.family]
        start, eye = inverse(self.means), np.eye(self.means.size)
        return min(
            float(
                minimize(
                    lambda v: w @ self.d(self.means, link(v)),
                    np.full_like(start, w @ start),
                    method="SLSQP",
                    bounds=[(start.min(), start.max())] * start.size,
                    constraints=LinearConstraint(np.delete(eye[a] - eye, a, axis=0), lb=0),
                    options={"ftol": 1e-14, "maxiter": 500},
                ).fun
            )
            for a in range(1, self.means.size)
        )

    def max_min(self) -> Array:
        """A maximizer of the cost: the least total weight at which every term reaches a level."""
        uniform = np.ones(self.means.size)
        level = self.pair_costs(uniform).min()
        log_w = minimize(
            lambda v: np.log(np.exp(v).sum()),
            np.log(uniform),
            method="SLSQP",
            bounds=[(-15, 5)] * uniform.size,
            constraints={
                "type": "ineq",
                "fun": lambda v: np.log(self.pair_costs(np.exp(v)) / level),
            },
            options={"ftol": 1e-14, "maxiter": 500},
            jac="3-point",
        ).x
        return np.asarray(np.exp(log_w) / np.exp(log_w).sum())


def _bandits(context: Context) -> Iterator[_Bandit]:
    for family in FAMILIES:
        link = _LINKS[family][0]
        for edge in ([1.0, -1.0], [1.0, 0.0, 0.0, -2.0]):
            yield _Bandit(family, link(np.array(edge)))
        for _ in range(context.costly_trials):
            gaps = context.rng.uniform(0.3, 2.5, context.integer(1, 4))
            yield _Bandit(family, link(context.rng.uniform(-1, 2) - np.append(0, gaps)))


def _midpoint_cost(w: Array, means: Array, family: str) -> float:
    bandit, middle = _Bandit(family, means), (means[0] + means[1:]) / 2
    return float((w[0] * bandit.d(means[0], middle) + w[1:] * bandit.d(means[1:], middle)).min())


def _lemma_3(
    context: Context, cost: Callable[[Array, Array, str], float] = transport_cost
) -> Iterator[Trial]:
    for number, bandit in enumerate(_bandits(context)):
        w = context.rng.dirichlet(np.full(bandit.means.size, 3))
        if number % 3 == 2:
            w[context.integer(0, w.size - 1)] = 0
            w /= w.sum()
        stated = cost(w, bandit.means, bandit.family)
        yield close(stated, bandit.cheapest_alternative(w), tolerance=1e-7, w=w, **vars(bandit))


def _g(context: Context) -> Iterator[Trial]:
    for bandit in _bandits(context):
        pair = bandit.means[:2]
        values = [transport_cost([1, x], pair, bandit.family) for x in (0, 0.1, 1, 10, 1e3, 1e7)]
        limit = float(bandit.d(pair[0], pair[1]))
        yield at_most(1e-12, np.diff([*values, limit]).min(), **vars(bandit))
        yield close([values[0], values[-1] / limit], [0, 1], tolerance=1e-5, **vars(bandit))


def _lemma_4(context: Context, weights: Callable[[_Bandit], Array]) -> Iterator[Trial]:
    for bandit in _bandits(context):
        costs = pairwise_costs(weights(bandit), bandit.means, bandit.family)
        yield close(costs.max() / costs.min(), 1, tolerance=1e-5, **vars(bandit))


def _theorem_5(context: Context, family: str | None = None) -> Iterator[Trial]:
    for bandit in _bandits(context):
        stated = optimal_allocation(bandit.means, family or bandit.family)
        w = bandit.max_min()
        yield close(stated.weights, w, tolerance=1e-5, **vars(bandit))
        product = stated.characteristic_time * bandit.pair_costs(w).min()
        yield close(product, 1, tolerance=1e-7, **vars(bandit))


def _paper_example(_: Context) -> Iterator[Trial]:
    weights = optimal_allocation(PAPER_MEANS, "bernoulli").weights
    yield close(weights, [0.417, 0.390, 0.136, 0.057], tolerance=5e-4, means=PAPER_MEANS)


def _two_gaussians(context: Context, constant: float = 8) -> Iterator[Trial]:
    for gap in [1e-9, *10 ** context.rng.uniform(-9, 3, context.trials)]:
        sigma = context.rng.uniform(0.1, 10)
        found = optimal_allocation([gap, 0], "gaussian", sigma)
        scaled_time = found.characteristic_time * (gap / sigma) ** 2
        stated = [0.5, 0.5, constant]
        yield close([*found.weights, scaled_time], stated, tolerance=1e-9, gap=gap, sigma=sigma)


def _lean_pair_cost(context: Context) -> Iterator[Trial]:
    edges = [np.zeros(2), np.array([0, 1.0]), np.array([1.0, 0])]
    for w in [*edges, *eighths(context.rng, 0, 1, context.costly_trials, 2)]:
        sigma, gap, low = eighths(context.rng, 1 / 8, 4, 3)
        arguments = " ".join(map(tensor, [*w, low + gap, low]))
        value = context.session.evaluate(
            f"{NAMESPACE}.pairCost ({NAMESPACE}.gaussianDivergence {rat(sigma)}) {arguments}"
        )
        stated = transport_cost(w, [low + gap, low], "gaussian", sigma)
        yield close(stated, value, tolerance=1e-12, w=w, means=[low + gap, low], sigma=sigma)


PAPER = Paper(
    NAMESPACE,
    [f"Formal.{NAMESPACE}.Defs"],
    [
        Check("theorem", "transportCost_eq_min", "Lemma 3 against direct minimization", _lemma_3),
        Check(
            "control",
            "transportCost_eq_min",
            "the midpoint for the weighted mean",
            partial(_lemma_3, cost=_midpoint_cost),
        ),
        Check("theorem", "g_strictMono_onto", "g rises from 0 to d", _g),
        Check(
            "theorem",
            "optimal_equalizes",
            "Lemma 4 at a direct maximizer",
            partial(_lemma_4, weights=_Bandit.max_min),
        ),
        Check(
            "control",
            "optimal_equalizes",
            "uniform weights",
            partial(_lemma_4, weights=lambda bandit: np.ones(bandit.means.size)),
        ),
        Check("theorem", "optimal_weights", "Theorem 5 against a direct max-min", _theorem_5),
        Check(
            "control",
            "optimal_weights",
            "the Gaussian d for every family",
            partial(_theorem_5, family="gaussian"),
        ),
        Check("theorem", "optimal_weights", "the paper's Bernoulli model", _paper_example),
        Check("theorem", "gaussian_two_arms", "two Gaussian arms", _two_gaussians),
        Check(
            "control",
            "gaussian_two_arms",
            "T* = 4 / gap^2",
            partial(_two_gaussians, constant=4),
        ),
        Check("definition", "transportCost_eq_min", "Lean's Gaussian pair cost", _lean_pair_cost),
    ],
    plot_best_arm,
)
