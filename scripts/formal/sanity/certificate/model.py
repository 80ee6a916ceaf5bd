"""Checks of what Lean's model predicts, against floating point and against Python's rule."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from formal.data.models.classifier import Step, Test, applied
from formal.lean.terms import listed, rat
from formal.sanity.check import Check, Context, Paper, Trial, at_most, equal

_NAMESPACE = "Formal.Certificate.Model"
_DOUBLE, _SINGLE = Step("double"), Step("single")


def _near_a_tie(context: Context) -> Fraction:
    """Halfway between two neighbors in `float32`, or next to that, at any size."""
    below = np.float32(context.rng.normal() * 10.0 ** context.integer(-44, 30))
    tie = (Fraction(float(below)) + Fraction(float(np.nextafter(below, np.float32("inf"))))) / 2
    return tie * (1 + Fraction(context.integer(-1, 1), 10 ** int(context.rng.choice([12, 20]))))


def _rounding(context: Context) -> Iterator[Trial]:
    values = [_near_a_tie(context) for _ in range(10 * context.costly_trials + 30)]
    terms = (
        f"decide ({_NAMESPACE}.round 52 1074 {rat(x)} = {rat(float(x))} ∧ "
        f"{_NAMESPACE}.round 23 149 {rat(float(x))} = {rat(float(np.float32(float(x))))})"
        for x in values
    )
    for x, same in zip(values, context.session.evaluate(listed(terms)), strict=True):
        yield equal(same, True, x=x)


def _order(context: Context) -> Iterator[Trial]:
    """The checker tries a test only at the ends of a range of cells, so it rests on this."""
    for _ in range(context.trials):
        x = _near_a_tie(context)
        low, high = (applied([_DOUBLE, _SINGLE], y) or 0 for y in (x, x + abs(x) / 10**16))
        yield at_most(float(low), float(high), tolerance=0, x=x)


def _optional(value: Fraction | None) -> str:
    return "none" if value is None else f"(some {rat(value)})"


def _feature(column: int, steps: list[Step]) -> str:
    def step(name: str, arguments: tuple[Fraction | None, ...]) -> str:
        if name == "indicator":
            return f".indicator {listed(map(_optional, arguments))}"
        texts = (_optional(each) if name == "replace" else rat(each or 0) for each in arguments)
        return " ".join([f".{name}", *texts])

    return f"⟨{column}, {listed(step(*each) for each in steps)}⟩"


def _predictions(context: Context, *, rounded: bool = True) -> Iterator[Trial]:
    """A stump on a scaled feature whose threshold is a row's own value, against a category."""
    for _ in range(context.costly_trials):
        center, scale, weight = map(Fraction, context.rng.uniform(0.5, 2, 3))
        exact = [
            Step("replace", (None, Fraction(1))),
            Step("add", (-center,)),
            Step("divide", (scale,)),
        ]
        steps = [_DOUBLE, *exact[:2], _DOUBLE, exact[2], _DOUBLE, _SINGLE]
        category = [Step("indicator", (Fraction(1, 10), None))]
        cells = [None, *(Fraction(k, 10) for k in range(4))]
        rows = [(a, b) for a in cells for b in cells]
        for strict in True, False:
            test = Test(0, "<" if strict else "<=", applied(steps, cells[2]) or Fraction(0), False)
            asked = f"⟨{_feature(0, steps)}, {rat(test.threshold)}, {str(strict).lower()}, false⟩"
            terms = (
                f"[(1, .tree (.split {asked} (.leaf (-1)) (.leaf {rat(weight)}))), "
                f"(2, .weighted {rat(weight)} {_feature(1, category)})]"
            )
            table = listed(listed(map(_optional, row)) for row in rows)
            found = context.session.evaluate(
                f"({table} : List (List (Option Rat))).map fun row => "
                f"{_NAMESPACE}.Classifier.predict ⟨3, {terms}⟩ (row.getD · none)"
            )
            for (a, b), prediction in zip(rows, found, strict=True):
                leaf = -1 if test.answer(applied(steps if rounded else exact, a)) else weight
                scores = [0, leaf, weight * (applied(category, b) or 0)]
                yield equal(prediction, scores.index(max(scores)), row=[a, b], test=test)


MODEL = Paper(
    _NAMESPACE,
    [f"{_NAMESPACE}.Defs"],
    [
        Check("theorem", "round_mono", "Rounding twice keeps the order, beside a tie too", _order),
        Check("definition", "round", "Lean rounds as this machine's floats do", _rounding),
        Check(
            "definition",
            "Classifier.predict",
            "Lean's model predicts as Python's rule does, on thresholds and on ties",
            _predictions,
        ),
        Check(
            "control",
            "Classifier.predict",
            "A rule that compares a feature without rounding it",
            lambda context: _predictions(context, rounded=False),
        ),
    ],
    folder="Certificate.Model",
)
