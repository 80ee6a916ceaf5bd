"""The staircases that a certificate stores, and its Lean text."""

import textwrap
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field

from formal.certify.findings import Finding
from formal.certify.kinds.experiment.design import MAX_ARMS, Observed, Rewards
from formal.certify.staircase import Rate, Stairs
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.data.decimals import Exact
from formal.data.record import Record, Whole
from formal.numerics.experiment.rule import Rule, Steps
from formal.numerics.experiment.search import Found
from formal.numerics.rates import Staircase


def decimal(value: Fraction) -> Exact:
    """A fraction that is a decimal."""
    return rounded(value, value.denominator.bit_length(), up=False)


Stored = Stairs | Annotated[list[tuple[Rate, Rate]], Field(max_length=32)]
"""Lean's `Steps`: the evidence for one look, or the points against which the bets have won."""

Pair = tuple[Stored, Stored]
"""For the lower end of an interval, and for the upper."""


class ArmChoices(Record):
    """Lean's `ArmSteps`."""

    mean: Pair
    difference: Pair
    ratio: Pair


class Choices(Record):
    """Lean's `Evidence`."""

    partners: tuple[Annotated[Whole, Field(ge=0)], Annotated[Whole, Field(ge=0)]]
    control: Pair
    arms: Annotated[list[ArmChoices], Field(max_length=MAX_ARMS)]

    @classmethod
    def found(cls, found: Found) -> Self:
        """Those of the search."""

        def pair(steps: tuple[Steps, Steps]) -> Pair:
            return _stored(steps[0]), _stored(steps[1])

        arms = [
            ArmChoices(
                mean=pair(each.mean.steps),
                difference=pair(each.difference.steps),
                ratio=pair(each.ratio.steps if each.ratio else ([], [])),
            )
            for each in found.others
        ]
        return cls(partners=found.partners, control=pair(found.control.steps), arms=arms)


def declarations(inputs: Observed, findings: Sequence[Finding], choices: Choices) -> str:
    """The findings are the control's mean, then each other arm's mean, difference and ratio."""
    control, *others = inputs.rewards()
    arms = [
        f"{{ rewards := {_moments(arm)}, mean := {_bounds(findings[1 + 3 * i])},\n"
        f"  difference := {_bounds(findings[2 + 3 * i])}, ratio := {_ratio(findings[3 + 3 * i])} }}"
        for i, arm in enumerate(others)
    ]
    steps = [
        "⟨" + ",\n".join(map(_pair, (each.mean, each.difference, each.ratio))) + "⟩"
        for each in choices.arms
    ]
    (low, high), (down, up) = choices.partners, choices.control
    meaning = (
        "The rule excludes the true means with probability at most `1 - confidence`, and every "
        "finding holds of all the means that it leaves plausible."
    )
    return f"""{docstring("The control's count, sum and sum of squares, and its mean.")}
def controlArm : Experiment.Control :=
  {{ rewards := {_moments(control)}, mean := {_bounds(findings[0])} }}

{docstring("The same for each other arm, with its difference from the control and its ratio.")}
def arms : List Experiment.Arm := {_listed(arms)}

{docstring("The search's staircases. The claim does not mention them.")}
noncomputable def evidence : Experiment.Evidence where
  lower := ({low}, {_steps(down)})
  upper := ({high}, {_steps(up)})
  arms := {textwrap.indent(_listed(steps), "  ").strip()}

{docstring(meaning)}
theorem {THEOREM} : Experiment.Claim ℝ {_rule(inputs.rule())}
    (confidence := {lean_rat(inputs.confidence)}) controlArm arms :=
  Experiment.sound ℝ evidence (by decide +kernel)"""


def _rule(rule: Rule) -> str:
    if rule.once:
        return ".once"
    planned = "none" if rule.planned is None else f"(some {rule.planned})"
    if rule.range is None:
        return f"(.always (.rates (planned := {planned})))"
    low, high = (lean_rat(decimal(end)) for end in rule.range)
    return f"(.always (.bounded {low} {high} (planned := {planned})))"


def _moments(arm: Rewards) -> str:
    return f"⟨{arm.count}, {lean_rat(arm.total)}, {lean_rat(arm.squares)}⟩"


def _bounds(finding: Finding) -> str:
    ends = (lean_rat(end) for end in (finding.lower, finding.upper) if end is not None)
    return f"⟨{', '.join(ends)}⟩"


def _ratio(finding: Finding) -> str:
    if finding.lower is None:
        return "none"
    upper = "none" if finding.upper is None else f"some {lean_rat(finding.upper)}"
    return f"some ⟨{lean_rat(finding.lower)}, {upper}⟩"


def _stored(steps: Steps) -> Stored:
    if isinstance(steps, Staircase):
        return Stairs.found(steps)
    return [(decimal(p), decimal(q)) for p, q in steps]


def _steps(stored: Stored) -> str:
    if isinstance(stored, Stairs):
        return f".tails {stored.lean()}"
    return ".bets [" + ", ".join(f"({lean_rat(p)}, {lean_rat(q)})" for p, q in stored) + "]"


def _pair(pair: Pair) -> str:
    return f"({_steps(pair[0])},\n{_steps(pair[1])})"


def _listed(items: Sequence[str]) -> str:
    return "[\n" + textwrap.indent(",\n".join(items), "  ") + "]"
