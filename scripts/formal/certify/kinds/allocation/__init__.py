"""The characteristic time T* of a bandit model, and weights that nearly attain it."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from formal.certify.certificate import Bounded
from formal.certify.families import Arms
from formal.certify.kinds.allocation.weights import Bandit, bits_needed
from formal.certify.making import make
from formal.certify.options import Option
from formal.certify.source import Cells
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.certify.words import (
    Assumption,
    Line,
)
from formal.data.decimals import MAX_EXPONENT, Exact, NumberLike
from formal.data.errors import InputError
from formal.data.record import Number
from formal.lean.lake import OnProgress, no_progress

MAX_ARMS = 500
_BOUND_DIGITS = 8
_WEIGHT_DIGITS = 10
_LEAST_WEIGHT = Fraction(1, 10**20)
"""A smaller weight is raised to this, so that the weights stay short and add up to 1 exactly."""
_MARGIN = Fraction(1, 10**12)
"""The room that is left for the checker's rounding."""


class AllocationCertificate(Bounded):
    """How to share trials among arms to find the best one, and the characteristic time T*."""

    class Options(Arms):
        means: Annotated[
            list[Number],
            Option("LIST", "The arms' means, such as 0.5,0.45,0.4.", split=True),
            Field(min_length=2, max_length=MAX_ARMS),
        ]

        @model_validator(mode="before")
        @classmethod
        def _unit_sigma(cls, fields: Any) -> Any:
            gaussian = isinstance(fields, dict) and str(fields.get("family")).lower() == "gaussian"
            return {"sigma": 1} | fields if gaussian else fields

    class Inputs(Options):
        @model_validator(mode="after")
        def _model(self) -> Self:
            for mean in self.means:
                if not self.law.low < mean < self.law.high:
                    raise InputError(f"a {self.family} mean is {self.law.means}, unlike {mean}")
            if (tied := self.means.count(top := max(self.means))) > 1:
                raise InputError(f"{tied} arms tie for the best mean, {top}, so T* is not defined")
            return self

    kind: Literal["allocation"] = "allocation"
    inputs: Inputs
    weights: list[Number] = Field(max_length=MAX_ARMS)

    @model_validator(mode="after")
    def _weights(self) -> Self:
        if len(self.weights) != len(self.inputs.means):
            raise InputError(f"{len(self.weights)} weights for {len(self.inputs.means)} arms")
        return self

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        bandit = Bandit(inputs.law, [*map(Fraction, inputs.means)])
        weights = [
            Fraction(_significant(max(weight, _LEAST_WEIGHT), _WEIGHT_DIGITS, up=False))
            for weight in bandit.optimal_weights()
        ]
        weights[weights.index(max(weights))] += 1 - sum(weights)
        lower, upper = bandit.bounds(weights)
        if max(abs(_magnitude(lower)), abs(_magnitude(upper))) >= MAX_EXPONENT:
            raise InputError(
                f"T* is about 1e{_magnitude(upper)}, past the limit of 1e±{MAX_EXPONENT}."
            )
        return {
            "lower": _significant(lower * (1 - _MARGIN), _BOUND_DIGITS, up=False),
            "upper": _significant(upper * (1 + _MARGIN), _BOUND_DIGITS, up=True),
            "weights": [rounded(weight, 40, up=False) for weight in weights],
        }

    def claim(self) -> str:
        given = self.inputs
        means, weights = (", ".join(map(str, each)) for each in (given.means, self.weights))
        spread = f" and the standard deviation {given.sigma}" if given.sigma else ""
        return (
            f"For {given.family} arms with the means {means}{spread}, the "
            f"characteristic time T* is between {self.lower} and {self.upper}. Sharing the draws "
            f"in the proportions w = {weights} gives 1/c(w) <= {self.upper}, "
            "where T* is the least 1/c(w) of all proportions."
        )

    def assumptions(self) -> list[Assumption]:
        known = Assumption(
            f"The arms are {self.inputs.family} with exactly these parameters.",
            "Estimates give T* of the estimates, which can be far from the true one.",
        )
        return [known]

    def headline(self) -> str:
        shares = [each.cells()[0] for each in self.lines()[: min(len(self.weights), 6)]]
        more = " and so on" * (len(self.weights) > 6)
        return (
            f"To find the best arm soonest, give the arms {', '.join(shares)}{more} of the trials."
        )

    def lines(self) -> list[Line]:
        shares = [
            Line("Share of the trials", f"Arm {arm}, with the mean {mean}", weight)
            for arm, (mean, weight) in enumerate(zip(self.inputs.means, self.weights, strict=True))
        ]
        return [*shares, Line("Characteristic time", "T*", None, self.lower, self.upper, "number")]

    def notes(self) -> list[str]:
        notes = [
            "T* is not a sample size, and stopping after T* draws guarantees nothing. It is the "
            "rate at which the mean number of draws must grow with log(1/delta), as the allowed "
            "chance delta of naming a wrong arm tends to 0."
        ]
        if self.lower <= 0:
            notes.append("The lower bound says nothing, since T* is always positive.")
        return notes

    def lean_declarations(self) -> str:
        given = self.inputs
        arms = ",\n".join(
            f"⟨{lean_rat(mean)}, {lean_rat(weight)}⟩"
            for mean, weight in zip(given.means, self.weights, strict=True)
        )
        means, weights = [*map(Fraction, given.means)], [*map(Fraction, self.weights)]
        best = means.index(max(means))
        bits = max(
            bits_needed(given.law, means[best], mean, _share(weights[best], weight))
            for mean, weight in zip(means, weights, strict=True)
            if mean != means[best]
        )
        meaning = "`lower ≤ T* ≤ 1 / c(w) ≤ upper`, where `w` are the weights of the arms."
        return f"""{docstring("Each arm's mean, and its weight.")}
def arms : List Allocation.Arm := [
{textwrap.indent(arms, "  ")}]

{docstring(meaning)}
theorem {THEOREM} : Allocation.Claim ℝ {given.lean_family()} arms
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Allocation.sound ℝ (best := ⟨{best}, by decide +kernel⟩)
    (bits := {bits}) (by decide +kernel)"""


def allocation(
    means: Iterable[NumberLike],
    family: str = "bernoulli",
    *,
    sigma: NumberLike | None = None,
    progress: OnProgress = no_progress,
) -> AllocationCertificate:
    """Certify T* and the weights. `sigma` is for Gaussian arms, and is 1 if it is left out."""
    return make(AllocationCertificate, means=means, family=family, sigma=sigma, progress=progress)


def _share(u: Fraction, v: Fraction) -> Fraction:
    # The kernel refuses a weight that is not positive, at any precision.
    return min(u, v) / (u + v) if min(u, v) > 0 else Fraction(1)


def _magnitude(value: Fraction) -> int:
    return math.floor(math.log10(value.numerator) - math.log10(value.denominator))


def _significant(value: Fraction, digits: int, *, up: bool) -> Exact:
    return rounded(value, digits - 1 - _magnitude(value), up=up)
