"""Checks of the exact binomial interval, by summing over every possible count of errors."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from scipy import stats

from formal.lean.terms import listed, rat
from formal.numerics._arguments import Array
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, equal
from formal.sanity.plots import two_panels

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NAMESPACE = "VapnikChervonenkis.Bounds"

Endpoints = Callable[[int, float], Array]


def upper_endpoints(n: int, level: float) -> Array:
    """The least admissible upper endpoint for each count from 0 to n: a beta quantile."""
    counts = np.arange(n)
    return np.append(stats.beta.isf(level, counts + 1, n - counts), 1.0)


def _without_the_count(n: int, level: float) -> Array:
    return np.append(0.0, upper_endpoints(n, level)[:-1])


def _normal_endpoints(n: int, level: float) -> Array:
    rates = np.arange(n + 1) / n
    return np.asarray(rates + stats.norm.isf(level) * np.sqrt(rates * (1 - rates) / n))


def _misses(upper: Array, risk: float, *, above: bool = True, below: bool = True) -> float:
    """The probability that the risk lies beyond an endpoint."""
    n, lower = upper.size - 1, 1 - upper[::-1]
    outside = (above & (risk > upper)) | (below & (risk < lower))
    return float(stats.binom.pmf(np.flatnonzero(outside), n, risk).sum())


def _coverage(
    context: Context, endpoints: Endpoints = upper_endpoints, above: bool = True, below: bool = True
) -> Iterator[Trial]:
    random = [
        (context.integer(1, 300), context.rng.uniform(0.001, 0.2)) for _ in range(context.trials)
    ]
    for n, level in [(1, 0.025), (155, 0.025), *random]:
        upper = endpoints(n, level)
        # Coverage is least just beyond an endpoint.
        edge = float(np.clip(upper[context.integer(0, n)] + 1e-9, 0, 1))
        for risk in (0.0, 0.01, 1.0, edge, 1 - edge):
            missed = _misses(upper, risk, above=above, below=below)
            allowed = (above + below) * level
            yield at_most(missed, allowed, tolerance=1e-12, n=n, level=level, risk=risk)


def _distribution(n: int, k: int, p: Fraction) -> Fraction:
    return sum((math.comb(n, j) * p**j * (1 - p) ** (n - j) for j in range(k + 1)), Fraction())


def _count(context: Context, shift: int = 0) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        n, p = context.integer(1, 8), Fraction(context.integer(1, 7), 8)
        k = context.integer(0, n)
        samples = [sample for sample in product((0, 1), repeat=n) if sum(sample) <= k]
        chance = sum(math.prod(p if error else 1 - p for error in sample) for sample in samples)
        yield equal(chance, _distribution(n, k + shift, p), n=n, k=k, p=p)


def _lean_distribution(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        n, k, p = context.integer(0, 12), context.integer(0, 13), context.integer(0, 16) / 16
        value = context.session.evaluate(f"Formal.binomialCDF {n} {k} {rat(p)}")
        yield close(stats.binom.cdf(k, n, p), value, tolerance=1e-12, n=n, k=k, p=p)


def _lean_checker(context: Context) -> Iterator[Trial]:
    """It refuses a millionth below the exact endpoint, and accepts a millionth above it."""
    unit = 10**8
    sizes = [context.integer(1, 5000) for _ in range(context.costly_trials)]
    for n, k in [(1, 0), (155, 5), *((n, context.integer(0, n - 1)) for n in sizes)]:
        exact = round(stats.beta.isf(1 / 40, k + 1, n - k) * unit)
        calls = (
            f"Formal.upperCheck {n} {k} 1 40 {exact + step} {unit} 300" for step in (-100, 100)
        )
        below, above = context.session.evaluate(listed(calls))
        yield equal(above - below, 1, n=n, k=k)


def plot(figure: Figure, rng: np.random.Generator) -> str:
    n, level, risk = 100, 0.025, 0.06
    upper = upper_endpoints(n, level)
    lower, counts = 1 - upper[::-1], rng.binomial(n, risk, 40)
    left, right = two_panels(figure)
    left.vlines(np.arange(counts.size) + 1, lower[counts], upper[counts], label="intervals")
    left.axhline(risk, color="k", linestyle=":", label="true risk")
    left.set(xlabel="simulated sample", ylabel="risk", ylim=(0, 0.3))
    left.legend(loc="upper left")
    risks = np.linspace(0.005, 0.5, 300)
    for name, ends in [("exact", upper), ("normal approximation", _normal_endpoints(n, level))]:
        right.plot(risks, [1 - _misses(ends, p) for p in risks], label=name)
    right.axhline(1 - 2 * level, color="k", linestyle=":")
    right.set(xlabel="true risk", ylabel="coverage", ylim=(0.8, 1))
    right.legend(loc="lower right")
    return (
        f"Intervals at 95% from samples of {n} examples. Left: forty simulated samples, for a true "
        f"risk of {risk}. Right: the exact interval covers at least 95% at every risk, which the "
        "normal approximation does not."
    )


PAPER = Paper(
    NAMESPACE,
    ["Formal.Certificate.BinomialTail"],
    [
        Check(
            "theorem",
            "errorCount_distribution",
            "the count's distribution over all samples",
            _count,
        ),
        Check(
            "control",
            "errorCount_distribution",
            "a binomial sum that stops short of k",
            partial(_count, shift=-1),
        ),
        Check("theorem", "binomial_interval", "the interval's exact coverage", _coverage),
        Check(
            "control",
            "binomial_interval",
            "the normal approximation",
            partial(_coverage, endpoints=_normal_endpoints),
        ),
        Check(
            "theorem", "binomial_upper", "the upper end's coverage", partial(_coverage, below=False)
        ),
        Check(
            "control",
            "binomial_upper",
            "an upper end that leaves out the observed count",
            partial(_coverage, endpoints=_without_the_count, below=False),
        ),
        Check(
            "theorem", "binomial_lower", "the lower end's coverage", partial(_coverage, above=False)
        ),
        Check(
            "control",
            "binomial_lower",
            "a lower end that leaves out the observed count",
            partial(_coverage, endpoints=_without_the_count, above=False),
        ),
        Check("definition", "binomial_interval", "Lean's binomial sums", _lean_distribution),
        Check("definition", "binomial_upper", "Lean's check of an endpoint", _lean_checker),
    ],
    plot,
    f"{NAMESPACE}.Binomial",
)
