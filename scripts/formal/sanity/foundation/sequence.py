"""Checks of the countable product and of the lemmas of Borel and Cantelli, on simulated coins."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from formal.numerics._arguments import Array
from formal.sanity.check import Check, Context, Paper, Trial, close, equal
from formal.sanity.simulation import rarely_happens

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_REPEATS = 400


def _boxes(context: Context, rescale: bool = True) -> Iterator[Trial]:
    """Another construction: read the coins off one uniform number, stretching what is left of it.

    The numbers form a grid so fine that counting them gives each box its exact probability.
    """
    for trial in range(context.costly_trials + 1):
        depth = context.integer(1, 4) if trial else 2
        heads = [context.integer(1, 3) for _ in range(depth)]  # in quarters
        wanted = context.rng.integers(2, size=depth) if trial else [1, 1]
        grid, inside = 4**depth, 0
        for point in range(grid):
            u, matches = Fraction(2 * point + 1, 2 * grid), True
            for quarters, side in zip(heads, wanted, strict=True):
                p = Fraction(quarters, 4)
                matches &= (u < p) == side
                if rescale:
                    u = u / p if u < p else (u - p) / (1 - p)
            inside += bool(matches)
        sides = (q if side else 4 - q for q, side in zip(heads, wanted, strict=True))
        yield equal(inside, math.prod(sides), heads=heads, wanted=wanted)


def _tosses(rng: np.random.Generator, chances: Array, independent: bool) -> NDArray[np.bool_]:
    return rng.random((_REPEATS, chances.size if independent else 1)) < chances


def _finitely_many(context: Context, power: int = 2) -> Iterator[Trial]:
    """If toss n has the chance 1 / n^2, any head after toss N has at most the chance 1 / N."""
    for _ in range(context.costly_trials):
        start = context.integer(5, 50)
        chances = np.arange(start + 1.0, 20 * start) ** -power
        for independent in (True, False):
            late = _tosses(context.rng, chances, independent).any(axis=1)
            yield rarely_happens(int(late.sum()), _REPEATS, 1 / start, start=start)


def _infinitely_many(context: Context, independent: bool = True) -> Iterator[Trial]:
    """If toss n has the chance 1 / n, no head from N to 20 N has the chance 1 / 20."""
    for _ in range(context.costly_trials):
        start = context.integer(5, 50)
        chances = 1 / np.arange(start + 1.0, 20 * start + 1)
        none = ~_tosses(context.rng, chances, independent).any(axis=1)
        yield rarely_happens(int(none.sum()), _REPEATS, 1 / 20, start=start)


def _lean_initial(context: Context) -> Iterator[Trial]:
    for _ in range(context.costly_trials):
        n, step = context.integer(1, 9), context.integer(1, 9)
        terms = context.session.evaluate(f"List.ofFn (Formal.initial {n} fun i => {step} * i)")
        yield close(step * np.arange(n), terms, tolerance=1e-12, n=n, step=step)


def plot(figure: Figure, rng: np.random.Generator) -> str:
    tosses = np.arange(1.0, 100_001)
    axes = figure.subplots()
    for power, color, label in [(1, "C3", "$1 / n$"), (2, "C0", "$1 / n^2$")]:
        chances = tosses**-power
        for _ in range(6):
            heads = tosses[rng.random(tosses.size) < chances]
            counts = [*range(1, heads.size + 1), heads.size]
            axes.step([*heads, tosses[-1]], counts, color, where="post", linewidth=0.6, alpha=0.6)
        shown = np.geomspace(1, tosses.size, 60).astype(int) - 1
        axes.plot(tosses[shown], np.cumsum(chances)[shown], color, label=f"chance {label}, mean")
    axes.set(xlabel="toss $n$", ylabel="heads so far", xscale="log")
    axes.legend()
    return (
        "Six sequences of independent tosses under two models. Where the chances have a finite "
        "sum, the heads stop. Where they do not, the heads go on."
    )


PAPER = Paper(
    "Formal",
    ["Formal.Foundation.Measure.Cylinder"],
    [
        Check("theorem", "infinitePi_unique", "coins read off one uniform number", _boxes),
        Check(
            "control",
            "infinitePi_unique",
            "the right chance for each coin, without independence",
            partial(_boxes, rescale=False),
        ),
        Check("theorem", "borel_cantelli", "summable chances give no late head", _finitely_many),
        Check(
            "control",
            "borel_cantelli",
            "chances that only tend to 0",
            partial(_finitely_many, power=1),
        ),
        Check("theorem", "borel_cantelli_second", "harmonic chances recur", _infinitely_many),
        Check(
            "control",
            "borel_cantelli_second",
            "harmonic chances of nested events",
            partial(_infinitely_many, independent=False),
        ),
        Check("definition", "initial_law", "Lean's initial segment", _lean_initial),
    ],
    plot,
    "Foundation.Probability.Sequence",
)
