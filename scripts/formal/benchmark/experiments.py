"""How soon and how narrowly `experiment` decides, beside the usual approximate methods."""

import math
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import norm

from formal.benchmark.meters import command_seconds
from formal.lean.lake import OnProgress, no_progress
from formal.lean.library import ready
from formal.numerics._arguments import Array
from formal.numerics.experiment import analyze, decided

_Z = float(norm.isf(0.025))
_RATES = [(0.10, 0.12), (0.02, 0.025), (0.5, 0.55)]
_LOOKS = 100
"""For each multiple of the fixed test's size."""

# Sums from Tactile Entertainment's Cookie Cats test, for the arms gate_30 and gate_40.
_PLAYERS = (44_700, 45_489)
_RETAINED = (8502, 8279)
_ROUNDS = (2_199_432, 2_225_398)
_ROUNDS_SQUARED = (429_890_094, 432_179_076)


@dataclass(frozen=True)
class Figure:
    """One measurement, and the most that it should be."""

    name: str
    value: float
    target: float | None


def measure_experiments(
    progress: OnProgress = no_progress, runs: int = 2000, rows: int = 1_000_000
) -> list[Figure]:
    """Seeded simulations of so many runs, and the whole command on so many rows an arm."""
    rng, figures = np.random.default_rng(0), []
    progress("Simulating experiments", 0, None)
    for rates in _RATES:
        default, planned = _samples_to_decide(rng, rates, runs)
        name = f"Samples to decide {rates[0]} v {rates[1]}, over the z-test's"
        figures += [Figure(name, default, 1.6), Figure("  with --planned", planned, 1.5)]
    ours, repeated = _false_decisions(rng, runs)
    widest = max(
        _once_over_newcombe((n, n), (round(n * p), round(n * p * lift)))
        for n in (1000, 10_000, 1_000_000)
        for p in (0.01, 0.1, 0.5)
        for lift in (1, 1.5)
    )
    figures += [
        Figure(
            "Width with --once on Cookie Cats, over Newcombe's",
            _once_over_newcombe(_PLAYERS, _RETAINED),
            1.25,
        ),
        Figure("  the widest of 18 others, from 1,000 rows an arm", widest, 1.35),
        Figure("Width for its rounds played with --planned, over Welch's", _over_welch(), 2.1),
        Figure("False decisions, looking after each of 20,000 rows", ours, 0.05),
        Figure("  of the repeated z-test", repeated, None),
    ]
    progress("Certifying: experiment", 0, None)
    return [*figures, Figure(f"Seconds for {rows:,} rows an arm", _seconds(rng, rows), 15)]


def _samples_to_decide(
    rng: np.random.Generator, rates: tuple[float, float], runs: int
) -> tuple[float, float]:
    """The mean size at the first decision, without a plan and with the fixed test's size as one."""
    p, q = rates
    fixed = math.ceil((_Z + norm.ppf(0.8)) ** 2 * (p * (1 - p) + q * (1 - q)) / (p - q) ** 2)
    batch, looks = fixed // _LOOKS, 12 * _LOOKS
    counts = batch * np.arange(1, looks + 1)[:, None]
    sizes: dict[int | None, list[int]] = {None: [], 2 * fixed: []}
    for _ in range(runs):
        totals = rng.binomial(batch, rates, (looks, 2)).cumsum(axis=0)
        for planned, found in sizes.items():
            decisions = np.flatnonzero(decided(counts, totals, planned=planned))
            found.append(batch * (1 + int(decisions[0]) if decisions.size else looks))
    return float(np.mean(sizes[None])) / fixed, float(np.mean(sizes[2 * fixed])) / fixed


def _false_decisions(rng: np.random.Generator, runs: int) -> tuple[float, float]:
    """The share of tests of two rates of 0.1 that ever decide, by our rule and by the z-test."""
    drawn = np.eye(2)[np.arange(20_000) % 2]
    counts, ours, repeated = drawn.cumsum(axis=0), 0, 0
    for _ in range(runs):
        totals = (drawn * (rng.random((len(drawn), 1)) < 0.1)).cumsum(axis=0)
        ours += bool(decided(counts, totals).any())
        n, x = counts[1:], totals[1:]
        pooled = x.sum(axis=1) / n.sum(axis=1)
        variance = pooled * (1 - pooled) * (1 / n).sum(axis=1)
        repeated += bool((np.diff(x / n)[:, 0] ** 2 > _Z**2 * variance).any())
    return ours / runs, repeated / runs


def _once_over_newcombe(counts: tuple[int, int], totals: tuple[int, int]) -> float:
    n, x = np.array(counts), np.array(totals)
    middle = (x + _Z**2 / 2) / (n + _Z**2) - x / n
    half = _Z * np.sqrt(x * (n - x) / n + _Z**2 / 4) / (n + _Z**2)
    below, above = half - middle, half + middle
    ((lower, upper),) = analyze(counts, totals, once=True).differences
    return (upper - lower) / (math.hypot(below[0], above[1]) + math.hypot(above[0], below[1]))


def _over_welch() -> float:
    """The rounds played are clipped at 500."""
    n, x, xx = map(np.array, (_PLAYERS, _ROUNDS, _ROUNDS_SQUARED))
    variances: Array = (xx - x**2 / n) / (n - 1)
    ((lower, upper),) = analyze(n, x, xx, range=(0, 500), planned=90_000).differences
    return (upper - lower) / (2 * _Z * math.sqrt((variances / n).sum()))


def _seconds(rng: np.random.Generator, rows: int) -> float:
    ready(["Formal.Certificate.Experiment.Results"])
    lines = np.array(["a,0\n", "a,1\n", "b,0\n", "b,1\n"])
    cells = 2 * (np.arange(2 * rows) % 2) + (rng.random(2 * rows) < 0.1)
    with TemporaryDirectory() as name:
        Path(name, "rows.csv").write_text("arm,reward\n" + "".join(lines[cells]), encoding="utf-8")
        options = ["rows.csv", "--arm", "arm", "--reward", "reward", "--control", "a"]
        return command_seconds(Path(name), "certify", "experiment", *options)
