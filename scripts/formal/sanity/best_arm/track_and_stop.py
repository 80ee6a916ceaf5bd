"""Checks of Track-and-Stop: its weights, its sampling rule, its errors and its stopping times."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal

import numpy as np

from formal.lean.terms import indexed, listed, tensor
from formal.numerics.best_arm import TrackAndStop, optimal_allocation
from formal.numerics.families import FAMILIES
from formal.numerics.tracking import next_arm
from formal.sanity.best_arm.strategies import lower_bound, toss
from formal.sanity.check import Check, Context, Paper, Trial, at_most, close, equal
from formal.sanity.simulation import rarely_happens

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _continuity(context: Context, *, tied: bool = False) -> Iterator[Trial]:
    """Two models within 1e-8 of one model have nearly the same weights."""
    for trial in range(3 + context.costly_trials):
        family = [*FAMILIES][trial % 4]
        means = np.full(3, 0.5) if tied else np.append(0.9, context.rng.choice([0.2, 0.5, 0.8], 3))
        one, other = (
            optimal_allocation(means + context.rng.uniform(-1e-8, 1e-8, means.size), family).weights
            for _ in range(2)
        )
        yield close(one, other, tolerance=1e-5, family=family, means=means)


def _tracking(context: Context, *, forced: bool = True) -> Iterator[Trial]:
    """Both bounds of Lemma 8, with targets that starve all arms but one until the time t0."""
    for _ in range(context.costly_trials):
        arms, start, eta = context.integer(2, 4), context.integer(30, 60), 0.02
        w, counts = context.rng.dirichlet(np.ones(arms)), [0] * arms
        noise = context.rng.dirichlet(np.ones(arms), 600)
        starved, astray = -math.inf, -math.inf
        for t, target in enumerate((1 - eta) * w + eta * noise):
            v = np.eye(arms)[0] if t < start else target
            counts[next_arm(counts, v.tolist()) if forced else (t * v - counts).argmax()] += 1
            root = math.sqrt(t + 1)
            allowed = (arms - 1) * max(start, root + 1, eta * (t + 1) + 1)
            starved = max(starved, root - arms / 2 - 1 - min(counts))
            astray = max(astray, np.abs(counts - (t + 1) * w).max() - allowed)
        yield at_most(starved, 0, w=w, start=start)
        yield at_most(astray, 0, w=w, start=start)


def _errors(context: Context, *, impatient: bool = False) -> Iterator[Trial]:
    """Wrong answers within 40 draws of two close coins. The `impatient` then take the leader."""
    wrong, repeats, delta = 0, 200, 0.1
    for _ in range(repeats):
        toss(test := TrackAndStop(2, delta), [0.51, 0.49], context.rng, 40)
        leader = np.divide(test.totals, test.counts).argmax()
        wrong += (leader if impatient else test.answer) == 1
    yield rarely_happens(wrong, repeats, delta)


def _optimality(context: Context, *, in_turn: bool = False) -> Iterator[Trial]:
    """At δ = 1e-300 the mean of four stopping times is within 25% of T* log(1/δ)."""
    means, delta, times = [3, 0, *context.rng.uniform(-6, -3, 3)], 1e-300, []
    for _ in range(4):
        test = TrackAndStop(len(means), delta, "gaussian", 1)
        while not test.stopped:
            arm = test.draws % len(means) if in_turn else test.ask()
            test.tell(arm, context.rng.normal(means[arm]))
        times.append(test.draws)
    rate = optimal_allocation(means, "gaussian").characteristic_time
    yield at_most(float(np.mean(times)), -1.25 * rate * math.log(delta), means=means)


def _lean_arms(context: Context) -> Iterator[Trial]:
    """Every arm that a run asks for is `nextArm`, for weights that are found anew at each step.

    Arms with equal counts and totals have equal weights, and rounding keeps such ties exact.
    """
    for _ in range(1 + context.costly_trials // 4):
        means, test = context.rng.uniform(0.2, 0.8, 3), TrackAndStop(3, 1e-9)
        asked, terms = [], []
        for t in range(40):
            averages, w = np.divide(test.totals, np.maximum(test.counts, 1)), np.full(3, 1 / 3)
            if 0 < averages.min() <= np.sort(averages)[-2] < averages.max() < 1:
                w = optimal_allocation(averages, "bernoulli").weights.round(11)
            terms.append(f"BestArm.nextArm {t} {indexed(map(str, test.counts))} {tensor(w)}")
            asked.append(arm := test.ask())
            test.tell(arm, context.rng.random() < means[arm])
        found = context.session.evaluate(listed(terms))
        for t, (ours, leans) in enumerate(zip(asked, found, strict=True)):
            yield equal(ours, leans, term=terms[t])


def plot(figure: Figure, rng: np.random.Generator) -> str:
    means, runs, deltas = [0.8, 0.4, 0.3], 15, 10.0 ** -np.array([1, 4, 8, 12, 16])
    axes, risks = figure.subplots(), -np.log(deltas)
    thresholds: tuple[Literal["proved", "unproved"], ...] = ("proved", "unproved")
    for threshold in thresholds:
        times = np.array(
            [
                [toss(TrackAndStop(3, d, threshold=threshold), means, rng, 10**5) for d in deltas]
                for _ in range(runs)
            ]
        )
        (line,) = axes.plot(risks, times.mean(axis=0), "o-", label=f"{threshold} threshold")
        axes.plot(risks, times.T, ".", color=line.get_color(), alpha=0.25)
    axes.plot(risks, [lower_bound(means, d) for d in deltas], "k--", label="lower bound")
    axes.set(xlabel=r"$\log(1 / \delta)$", ylabel=r"stopping time $\tau$", ylim=(0, None))
    axes.legend(loc="upper left")
    return (
        f"Track-and-Stop on three coins with the means 0.8, 0.4 and 0.3: {runs} simulated runs at "
        r"each $\delta$, and their mean. No $\delta$-correct strategy has an expected time below "
        r"Theorem 1's bound. As $\delta \to 0$, the ratio of the two tends to 1."
    )


PAPER = Paper(
    "BestArm",
    ["Formal.BestArm.TrackAndStop.Defs"],
    [
        Check("theorem", "optimalWeights_continuous", "Close models, close weights", _continuity),
        Check(
            "control",
            "optimalWeights_continuous",
            "Continuity at a tie for best",
            partial(_continuity, tied=True),
        ),
        Check("theorem", "tracking", "Counts under hostile targets", _tracking),
        Check("control", "tracking", "No forced exploration", partial(_tracking, forced=False)),
        Check("theorem", "trackAndStop_correct", "Wrong answers on close coins", _errors),
        Check(
            "control",
            "trackAndStop_correct",
            "Naming the leader when the budget ends",
            partial(_errors, impatient=True),
        ),
        Check("theorem", "trackAndStop_optimal", "Stopping times at a tiny δ", _optimality),
        Check(
            "control",
            "trackAndStop_optimal",
            "Drawing the arms in turn",
            partial(_optimality, in_turn=True),
        ),
        Check("definition", "tracking", "Lean's next arm, along a run", _lean_arms),
    ],
    plot,
    "BestArm.TrackAndStop",
)
