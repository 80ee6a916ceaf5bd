"""Checks of the checker of `best-arm` certificates."""

import math
from collections.abc import Iterator
from functools import partial

from formal.lean.terms import listed, rat
from formal.numerics.chernoff import (
    declared,
    proved_threshold,
)
from formal.numerics.families import FAMILIES, family_named
from formal.sanity.check import Check, Context, Paper, Trial, at_most, equal

_WINNER = "Formal.Certificate.BestArm"
_DELTA = 0.1


def _accepted(
    context: Context, family: str, counts: list[int], totals: list[float]
) -> list[int | None]:
    """The verdicts that Lean's checker accepts, with Python's statistic and threshold."""
    arms, law = range(len(counts)), family_named(family)
    means = [x / n for n, x in zip(counts, totals, strict=True)]
    threshold, leader = proved_threshold(family, len(counts), _DELTA), means.index(max(means))
    n = counts[leader]
    pairs = [
        (law.statistic(n, m, means[leader], means[b]), threshold(sum(counts), n, m), b)
        for b, m in enumerate(counts)
        if b != leader
    ]
    z, bar, rival = min(pairs, key=lambda pair: pair[0] - pair[1])
    name = "(.gaussian 1)" if family == "gaussian" else f".{family}"
    tallies = listed(f"⟨{n}, {rat(x)}⟩" for n, x in zip(counts, totals, strict=True))
    verdicts = listed(["none", *(f"some ⟨{a}, by decide⟩" for a in arms)])
    accepted: list[int | None] = context.session.evaluate(
        f"{verdicts}.filter fun best =>"
        f" {_WINNER}.Accepts {name} {tallies} {rat(1 - _DELTA)} best"
        f" ⟨{leader}, by decide⟩ ⟨{rival}, by decide⟩"
        f" {rat(z - 1e-9)} {rat(z + 1e-9)} {rat(bar)} 64"
    )
    return accepted


def _verdicts(context: Context) -> Iterator[Trial]:
    for trial in range(3 + context.costly_trials):
        family = [*FAMILIES][trial % 4]
        counts = context.rng.integers(100, 400, context.integer(2, 3)).tolist()
        totals = [float(context.integer(1, n)) for n in counts]
        means = [x / n for n, x in zip(counts, totals, strict=True)]
        threshold = proved_threshold(family, len(counts), _DELTA)
        expected = [declared(family_named(family), threshold, counts, means)]
        agree = _accepted(context, family, counts, totals) == expected
        yield equal(agree, 1, family=family, counts=counts, totals=totals)


def _accepted_winners(context: Context, *, bound: float = _DELTA) -> Iterator[Trial]:
    """The exact chance that the checker names one of two fair coins, after five tosses each."""
    chance = sum(
        2 * math.comb(5, x) * math.comb(5, y) / 2**10
        for x, y in ((x, y) for x in range(6) for y in range(x - 2))
        if _accepted(context, "bernoulli", [5, 5], [x, y]) != [None]
    )
    yield at_most(chance, bound)


WINNER = Paper(
    _WINNER,
    [f"{_WINNER}.Checker"],
    [
        Check("theorem", "sound", "Fair coins rarely get a certified winner", _accepted_winners),
        Check(
            "control",
            "sound",
            "Fair coins never get a certified winner",
            partial(_accepted_winners, bound=0),
        ),
        Check("definition", "sound", "Python's verdict is the one accepted", _verdicts),
    ],
    folder="Certificate.BestArm",
)
