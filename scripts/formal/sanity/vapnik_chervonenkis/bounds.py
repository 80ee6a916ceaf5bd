"""Checks of the generalization bounds, against exact tails and by simulation."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy import stats
from scipy.special import ndtr

from formal.lean.terms import tensor
from formal.numerics import vc
from formal.numerics._arguments import Array
from formal.numerics.growth import phi
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, eighths
from formal.sanity.simulation import rarely_exceeds
from formal.sanity.vapnik_chervonenkis.plots import plot_vc_bounds

NAMESPACE = "VapnikChervonenkis.Bounds"

Tail = Callable[[int, float], float]
Width = Callable[[int, float, int], float]

_REPEATS = 100


def _sizes(context: Context, low: float, high: float) -> Iterator[tuple[int, float]]:
    """Pairs (m, epsilon) with m epsilon^2 between `low` and `high`."""
    yield 400, math.sqrt(high / 400)
    for _ in range(context.trials):
        m = context.integer(math.ceil(4 * high), 2000)
        yield m, math.sqrt(context.rng.uniform(low, high) / m)


def _below_bound(exact: float, bound: float, **instance: float) -> Iterator[Trial]:
    """Tails span many orders of magnitude, so the slack is the share of the bound left unused."""
    if bound < 1:
        yield at_most(exact / bound, 1, exact=exact, bound=bound, **instance)


def _binomial_tail(m: int, p: float, epsilon: float) -> float:
    """The probability that the mean of m coins is at most p - epsilon."""
    return float(stats.binom.cdf(math.floor(m * (p - epsilon)), m, p))


def _hoeffding(context: Context, tail: Callable[..., float] = vc.hoeffding_tail) -> Iterator[Trial]:
    for (m, epsilon), p in product(_sizes(context, 0.5, 6), (0.5, context.rng.random())):
        below, above = _binomial_tail(m, p, epsilon), _binomial_tail(m, 1 - p, epsilon)
        yield from _below_bound(max(below, above), tail(m, epsilon), m=m, epsilon=epsilon, p=p)
        both = tail(m, epsilon, two_sided=True)
        yield from _below_bound(below + above, both, m=m, epsilon=epsilon, p=p)


def _finite_class(context: Context, counted: Callable[[int], int] = int) -> Iterator[Trial]:
    for m, epsilon in _sizes(context, 2, 6):
        n = context.integer(20, 200)
        # The losses are n independent fair coins.
        exact = -math.expm1(n * math.log1p(-_binomial_tail(m, 0.5, epsilon)))
        bound = vc.finite_class_tail(m, epsilon, counted(n))
        yield from _below_bound(exact, bound, m=m, epsilon=epsilon, n=n)


def _symmetrization(context: Context) -> Iterator[Trial]:
    for m, epsilon in _sizes(context, 2, 6):
        p, counts = context.rng.uniform(0.2, 0.8), np.arange(m + 1)
        ghost_tail = stats.binom.sf(np.floor(counts + m * epsilon / 2), m, p)
        bound = 2 * float(stats.binom.pmf(counts, m, p) @ ghost_tail)
        yield from _below_bound(_binomial_tail(m, p, epsilon), bound, m=m, epsilon=epsilon, p=p)


def _rays(context: Context, tail: Tail, low: float, sides: int = 1) -> Iterator[Trial]:
    """Under a continuous law, the deviation of the rays is the Kolmogorov-Smirnov statistic."""
    law = stats.ksone if sides == 1 else stats.kstwo
    for m, epsilon in _sizes(context, low, 1.5 * low):
        yield from _below_bound(float(law.sf(epsilon, m)), tail(m, epsilon), m=m, epsilon=epsilon)


def _printed_ray_tail(m: int, epsilon: float) -> float:
    return vc.uniform_deviation_tail(m, epsilon, math.log(2 * m + 1))


def _sharp_ray_tail(m: int, epsilon: float, two_sided: bool = False) -> float:
    return vc.sharp_deviation_tail(m, epsilon, math.log(m + 1), two_sided=two_sided)


def _ray_risk(context: Context) -> Iterator[Trial]:
    for _ in range(context.trials):
        m, delta = context.integer(100, 2000), 10 ** context.rng.uniform(-6, -0.1)
        width = vc.uniform_deviation_width(m, delta, math.log(2 * m + 1))
        yield at_most(float(stats.ksone.sf(width, m)), delta, m=m, width=width)


def _log_growth(context: Context, factor: int = 1) -> Iterator[Trial]:
    random = [(context.integer(1, 30), context.integer(0, 10**4)) for _ in range(context.trials)]
    for h, excess in [(1, 0), (5, 95), (30, 0), *random]:
        m = h + excess
        yield at_most(math.log(phi(h, factor * m)), vc.log_growth_bound(m, h), h=h, m=m)


def _ray_gaps(uniform: Array) -> tuple[Array, Array]:
    """For samples of the uniform law along the last axis: sup (F - F_m) and sup (F_m - F)."""
    m = uniform.shape[-1]
    excess = np.sort(uniform) - np.arange(m) / m
    return excess.max(axis=-1), 1 / m - excess.min(axis=-1)


def _interval_deviations(rng: np.random.Generator, m: int) -> Array:
    return np.asarray(np.add(*_ray_gaps(rng.random((_REPEATS, m)))))


def _half_plane_deviations(rng: np.random.Generator, m: int) -> Array:
    """Gaussian points in the plane, and every half-plane whose normal is one of 16 directions."""
    angles = np.arange(8) * math.pi / 8
    normals = np.column_stack([np.cos(angles), np.sin(angles)])
    projections = normals @ rng.normal(size=(_REPEATS, 2, m))
    return np.asarray(np.maximum(*_ray_gaps(ndtr(projections))).max(axis=-1))


def _simulation(context: Context, width: Width) -> Iterator[Trial]:
    for (deviations, h), _ in product(
        [(_interval_deviations, 2), (_half_plane_deviations, 3)], range(context.costly_trials)
    ):
        m, delta = context.integer(300, 1500), 0.05
        yield rarely_exceeds(deviations(context.rng, m), width(m, delta, h), delta, m=m, h=h)


def _shattering(context: Context, exponent: float = 1) -> Iterator[Trial]:
    random = [context.rng.normal(size=(context.integer(1, 6), 6)) for _ in range(context.trials)]
    for points in [np.eye(4), *random]:
        labellings = np.array(list(product((-1, 1), repeat=len(points)))).T
        # These weights give every labelling the margin 1.
        weight_norm = np.linalg.norm(np.linalg.pinv(points) @ labellings, axis=0).max()
        bound = vc.margin_shatter_bound(np.linalg.norm(points, axis=1).max(), weight_norm, 1)
        yield at_most(len(points), bound**exponent, tolerance=1e-9, points=points)


def _margin(
    context: Context, width: Callable[..., float] = vc.margin_width, threshold: float = 1
) -> Iterator[Trial]:
    """Points are basis vectors with the label +1, and w is a unit vector spread over those seen.

    One point is common. The others are so many that most are never seen, and those are errors.
    """
    m, delta, rare, margin = 5000, 0.05, 10**6, 0.9
    for share in [0.1, *context.rng.random(context.costly_trials)]:
        excess = np.empty(_REPEATS)
        for repeat, common in enumerate(context.rng.binomial(m, share, _REPEATS)):
            seen = np.unique(context.rng.integers(rare, size=m - common)).size
            rare_margin = math.sqrt((1 - margin**2) / max(seen, 1))
            margin_errors = (m - common) * (rare_margin < threshold * margin)
            excess[repeat] = (1 - share) * (1 - seen / rare) - margin_errors / m
        yield rarely_exceeds(excess, width(m, delta, 1, 1, margin), delta, share=share)


def _lean_empirical_risk(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        sample = eighths(context.rng, 0, 1, context.integer(1, 9))
        value = context.session.evaluate(
            f"{NAMESPACE}.empiricalRisk (fun z : Rat => z * z) {tensor(sample)}"
        )
        yield close(np.mean(sample**2), value, tolerance=1e-12, sample=sample)


PAPER = Paper(
    NAMESPACE,
    [f"Formal.{NAMESPACE}.Defs"],
    [
        Check("theorem", "hoeffding", "Hoeffding against binomial tails", _hoeffding),
        Check(
            "control",
            "hoeffding",
            "the exponent 3 m eps^2",
            partial(_hoeffding, tail=lambda m, e, **sides: vc.hoeffding_tail(m, e, **sides) ** 1.5),
        ),
        Check("theorem", "finite_class", "the union bound against coins", _finite_class),
        Check(
            "control",
            "finite_class",
            "no factor n",
            partial(_finite_class, counted=lambda _: 1),
        ),
        Check("theorem", "symmetrization", "symmetrization for one coin", _symmetrization),
        Check(
            "theorem",
            "uniform_deviation",
            "(7) against Kolmogorov-Smirnov tails",
            partial(_rays, tail=_printed_ray_tail, low=64),
        ),
        Check(
            "theorem",
            "frequency_deviation",
            "Theorem 2 against two-sided tails",
            partial(_rays, tail=_printed_ray_tail, low=64, sides=2),
        ),
        Check(
            "theorem",
            "uniform_deviation_sharp",
            "the sharp bound against Kolmogorov-Smirnov tails",
            partial(_rays, tail=_sharp_ray_tail, low=16),
        ),
        Check(
            "control",
            "uniform_deviation_sharp",
            "the exponent 4.5 m eps^2",
            partial(_rays, tail=lambda m, e: _sharp_ray_tail(m, 3 * e), low=16),
        ),
        Check(
            "theorem",
            "frequency_deviation_sharp",
            "the sharp Theorem 2 against two-sided tails",
            partial(_rays, tail=partial(_sharp_ray_tail, two_sided=True), low=18, sides=2),
        ),
        Check("theorem", "risk_bound", "(8) for the rays", _ray_risk),
        Check("theorem", "log_growth_le", "ln Phi(h, m) <= h (ln(m/h) + 1)", _log_growth),
        Check(
            "control",
            "log_growth_le",
            "the slides' step, from N(2m) to the bound for N(m)",
            partial(_log_growth, factor=2),
        ),
        Check(
            "theorem",
            "risk_bound_vcDim",
            "(10) on simulated intervals and half-planes",
            partial(_simulation, width=vc.vc_width),
        ),
        Check(
            "theorem",
            "risk_bound_vcDim_sharp",
            "the sharp width on simulated intervals and half-planes",
            partial(_simulation, width=vc.sharp_vc_width),
        ),
        Check(
            "control",
            "risk_bound_vcDim",
            "Hoeffding's width, with no capacity term",
            partial(_simulation, width=lambda m, delta, _: vc.hoeffding_width(m, delta)),
        ),
        Check("theorem", "margin_shatter_le", "(12) over all labellings", _shattering),
        Check(
            "control",
            "margin_shatter_le",
            "(12) without the squares",
            partial(_shattering, exponent=0.5),
        ),
        Check("theorem", "margin_bound", "(11) on a simulated memorizer", _margin),
        Check(
            "theorem",
            "margin_bound_fixed",
            "the fixed-margin width on a simulated memorizer",
            partial(_margin, width=vc.fixed_margin_width),
        ),
        Check(
            "control",
            "margin_bound",
            "the training error for the margin error",
            partial(_margin, threshold=0),
        ),
        Check("definition", "hoeffding", "Lean's empirical risk", _lean_empirical_risk),
    ],
    plot_vc_bounds,
)
