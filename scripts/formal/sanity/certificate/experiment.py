"""The checker of an experiment, run in Lean on the staircases that Python finds."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from formal.lean.terms import listed, rat
from formal.numerics.bounded_mean import Moments
from formal.numerics.experiment.rule import Rule
from formal.numerics.experiment.search import difference
from formal.numerics.rates import Staircase
from formal.sanity.check import Check, Context, Paper, Trial, equal

_NAMESPACE = "Formal.Certificate.Experiment"
_RULE = Rule(2, Fraction(19, 20))
_RULES = {
    "(.always (.rates none))": _RULE,
    "(.always (.bounded (-1) 2 (some 3000)))": replace(
        _RULE, range=(Fraction(-1), Fraction(2)), planned=3000
    ),
    ".once": replace(_RULE, once=True),
}


def _shown(context: Context, *, found_at: Fraction, expected: bool) -> Iterator[Trial]:
    """Whether the checker takes, at 95%, a bound that was found at another confidence."""
    for name, rule in _RULES.items():
        sizes = context.integer(500, 2000), context.integer(500, 2000)
        totals = [Fraction(context.integer(n // 10, n // 2)) for n in sizes]
        arms = [Moments(n, x, x) for n, x in zip(sizes, totals, strict=True)]
        ends = difference(replace(rule, confidence=found_at), *arms)
        steps = ends.steps[0]
        points = steps.points if isinstance(steps, Staircase) else steps
        term = listed(f"({rat(p)}, {rat(q)})" for p, q in points)
        if isinstance(steps, Staircase):
            blocks = ", ".join(
                f"⟨{each.size}, {each.negligible}⟩" for each in (steps.first, steps.second)
            )
            term = f".tails ⟨{blocks}, {rat(steps.cut)}, {term}⟩"
        else:
            term = f".bets {term}"
        moments = " ".join(f"⟨{arm.count}, {arm.total}, {arm.squares}⟩" for arm in arms)
        accepted = context.session.evaluate(
            f"{_NAMESPACE}.Rule.shows {name} 1 0.05 {moments} ({term})"
            f" fun x y => {rat(ends.lower)} ≤ x - y"
        )
        yield equal(accepted, expected, rule=name, sizes=sizes, totals=totals)


PAPER = Paper(
    _NAMESPACE,
    [f"{_NAMESPACE}.Steps"],
    [
        Check(
            "theorem",
            "sound",
            "Bounds of 94% confidence are refused at 95%",
            partial(_shown, found_at=Fraction(94, 100), expected=False),
        ),
        Check(
            "control",
            "sound",
            "Bounds of 96% confidence are refused at 95%",
            partial(_shown, found_at=Fraction(96, 100), expected=False),
        ),
        Check(
            "definition",
            "sound",
            "Python's bounds on a difference are accepted",
            partial(_shown, found_at=_RULE.confidence, expected=True),
        ),
    ],
    folder="Certificate.Experiment",
)
