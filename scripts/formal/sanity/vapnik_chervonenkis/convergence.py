"""Checks of almost-sure convergence along simulated paths, and of the entropy on finite spaces."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from scipy import stats

from formal.lean.terms import indexed, listed
from formal.numerics._arguments import Array
from formal.sanity.check import Check, Context, Paper, Trial, at_most, equal
from formal.sanity.plots import two_panels
from formal.sanity.simulation import FALSE_ALARM

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NAMESPACE = "VapnikChervonenkis.Bounds"

Path = Callable[[np.random.Generator, int], Array]
"""The largest deviation after each draw of one growing sample."""


def _gaps(rng: np.random.Generator, length: int) -> Array:
    """The empirical less the true distribution function, after each draw from ten atoms."""
    law = np.cumsum(rng.dirichlet(np.ones(10)))
    counts = np.cumsum(rng.random(length)[:, None] < law, axis=0)
    return np.asarray(counts / np.arange(1, length + 1)[:, None] - law)


def _rays(rng: np.random.Generator, length: int) -> Array:
    return np.asarray(np.abs(_gaps(rng, length)).max(axis=1))


def _intervals(rng: np.random.Generator, length: int) -> Array:
    return np.asarray(np.ptp(_gaps(rng, length), axis=1))


def _finite_sets(rng: np.random.Generator, length: int, atoms: int = 10**6) -> Array:
    """The set of the points seen has the frequency 1, under a law on very many atoms."""
    _, firsts = np.unique(rng.integers(atoms, size=length), return_index=True)
    return 1 - np.cumsum(np.bincount(firsts, minlength=length)) / atoms


def _one_draw_repeated(rng: np.random.Generator, length: int) -> Array:
    return np.full(length, _rays(rng, 1)[0])


def _envelope(sizes: Array, degree: int, delta: float) -> Array:
    """The deviations at which the tail bounds of all the sizes add up to delta."""
    patterns = sizes**degree + 1
    return np.asarray(np.sqrt(2 / sizes * np.log(2 * patterns * sizes * (sizes + 1) / delta)))


def _settles(context: Context, path: Path, degree: int) -> Iterator[Trial]:
    sizes = np.arange(1.0, 20_001)
    envelope = _envelope(sizes, degree, FALSE_ALARM)
    for _ in range(context.costly_trials + 2):
        yield at_most(float((path(context.rng, sizes.size) / envelope).max()), 1)


def _all_subsets(atoms: int, size: int) -> tuple[float, float]:
    """H(l) / l and the mean deviation, for all the subsets of equally likely atoms."""
    seen = -atoms * math.expm1(size * math.log1p(-1 / atoms))
    few = np.arange(size // atoms + 1)
    shortfall = stats.binom.pmf(few, size, 1 / atoms) @ (1 / atoms - few / size)
    return math.log(2) * seen / size, float(atoms * shortfall)


def _mean_bound(entropy_rate: float, size: int) -> float:
    """The bound on the mean deviation, at the best t."""
    return 2 * math.sqrt(2 * (entropy_rate + math.log(2) / size))


def _spaces(context: Context) -> list[tuple[int, int]]:
    random = np.round(10 ** context.rng.uniform(0.3, 5, (context.trials, 2)))
    return [(2, 1), (10**7, 10**4), *((int(atoms), int(size)) for atoms, size in random)]


def _sufficient(context: Context, share: float = 1) -> Iterator[Trial]:
    for atoms, size in _spaces(context):
        rate, mean = _all_subsets(atoms, size)
        yield at_most(mean, _mean_bound(share * rate, size), atoms=atoms, size=size)


def _necessary(context: Context, share: float = 1) -> Iterator[Trial]:
    s = np.geomspace(1e-6, 1, 200)
    for atoms, size in _spaces(context):
        rate, mean = _all_subsets(atoms, size)
        bound = (s - np.log(s) * (4 * share * mean + 2 / math.sqrt(size))).min()
        yield at_most(rate, bound, atoms=atoms, size=size)


def _lean_index(context: Context) -> Iterator[Trial]:
    """All the subsets of three atoms have the index 2 ^ (the number of atoms seen)."""
    tests = listed(f"fun x : Nat => Nat.testBit {subset} x" for subset in range(8))
    for _ in range(context.costly_trials):
        sample = context.rng.integers(3, size=context.integer(1, 5))
        index = context.session.evaluate(
            f"VapnikChervonenkis.GrowthFunction.computeIndex {tests} {indexed(map(str, sample))}"
        )
        yield equal(index, 2 ** len(set(sample)), sample=sample)


def plot(figure: Figure, rng: np.random.Generator) -> str:
    left, right = two_panels(figure)
    sizes = np.arange(1.0, 5001)
    for _ in range(5):
        left.plot(sizes[::5], _rays(rng, sizes.size)[::5], "C0", linewidth=0.6)
    left.plot(sizes[::5], _envelope(sizes, 1, 0.05)[::5], "C2", label="bound for all $l$, at 95%")
    left.set(xlabel="sample size $l$", ylabel="largest deviation", xscale="log", yscale="log")
    left.legend(loc="lower left")
    lengths = [round(10 ** (k / 5)) for k in range(5, 31)]
    rates, means = zip(*(_all_subsets(1000, size) for size in lengths), strict=True)
    right.plot(lengths, list(map(_mean_bound, rates, lengths)), "C2", label="bound on the mean")
    right.plot(lengths, means, "C0", label="mean deviation")
    right.plot(lengths, rates, "C1--", label="$H(l) / l$")
    right.set(xlabel="sample size $l$", xscale="log", yscale="log")
    right.legend(loc="lower left")
    return (
        "Left: the rays along five growing samples, each drawn from ten values, below the tail "
        "bounds that the proof of Theorem 3 adds up. Right: all the subsets of 1000 equally likely "
        "points. The mean deviation and the entropy for each point fall together."
    )


PAPER = Paper(
    NAMESPACE,
    ["Formal.VapnikChervonenkis.GrowthFunction.Evaluation"],
    [
        Check(
            "theorem",
            "frequency_tendsto_ae",
            "intervals along a growing sample",
            partial(_settles, path=_intervals, degree=2),
        ),
        Check(
            "control",
            "frequency_tendsto_ae",
            "finite sets, which shatter every sample",
            partial(_settles, path=_finite_sets, degree=2),
        ),
        Check(
            "theorem",
            "glivenko_cantelli",
            "rays along a growing sample, with atoms",
            partial(_settles, path=_rays, degree=1),
        ),
        Check(
            "control",
            "glivenko_cantelli",
            "one draw repeated",
            partial(_settles, path=_one_draw_repeated, degree=1),
        ),
        Check(
            "theorem",
            "uniform_convergence_iff_entropy",
            "a small entropy bounds the mean deviation",
            _sufficient,
        ),
        Check(
            "control",
            "uniform_convergence_iff_entropy",
            "a tenth of the entropy",
            partial(_sufficient, share=0.1),
        ),
        Check(
            "theorem",
            "entropy_deviation_bounds",
            "a small mean deviation bounds the entropy",
            _necessary,
        ),
        Check(
            "control",
            "entropy_deviation_bounds",
            "a twentieth of the mean deviation",
            partial(_necessary, share=0.05),
        ),
        Check(
            "definition", "uniform_convergence_iff_entropy", "Lean's index of atoms", _lean_index
        ),
    ],
    plot,
    f"{NAMESPACE}.Convergence",
)
