"""The characteristic time T* of a bandit model, and weights that nearly attain it."""

import math
import textwrap
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal, Self

from pydantic import Field, model_validator

from formal.certify.certificate import THEOREM, Certificate, Record, docstring
from formal.certify.errors import InputError
from formal.certify.kernel import certified
from formal.certify.numbers import (
    MAX_EXPONENT,
    Number,
    NumberLike,
    Positive,
    lean_rat,
    rounded,
)
from formal.certify.table import column_of, folded
from formal.certify.weights import Bandit, bits_needed
from formal.lean.lake import OnProgress, no_progress

MAX_ARMS = 500
_BOUND_DIGITS = 8
_WEIGHT_DIGITS = 10
_LEAST_WEIGHT = Fraction(1, 10**20)
"""A smaller weight is raised to this, so that the weights stay short and add up to 1 exactly."""
_MARGIN = Fraction(1, 10**12)
"""The room that is left for the checker's rounding."""

Family = Literal["bernoulli", "gaussian", "poisson", "exponential"]


class AllocationInputs(Record):
    """A bandit model with one best arm."""

    family: Family
    means: list[Number] = Field(min_length=2, max_length=MAX_ARMS)
    sigma: Positive | None = None

    @model_validator(mode="after")
    def _model(self) -> Self:
        if (self.sigma is None) == (self.family == "gaussian"):
            raise InputError("sigma goes with the gaussian family, and with no other")
        for mean in self.means:
            if self.family == "bernoulli" and not 0 < Decimal(mean) < 1:
                raise InputError(f"a bernoulli mean lies strictly between 0 and 1, unlike {mean}")
            if self.family != "gaussian" and Decimal(mean) <= 0:
                raise InputError(f"a mean of the {self.family} family is positive, unlike {mean}")
        if (tied := self.means.count(top := max(self.means, key=Decimal))) > 1:
            raise InputError(f"{tied} arms tie for the best mean, {top}, so T* is not defined")
        return self


class AllocationCertificate(Certificate):
    """`lower <= T* <= 1 / c(weights) <= upper`."""

    kind: Literal["allocation"] = "allocation"
    weights: list[Number] = Field(max_length=MAX_ARMS)
    inputs: AllocationInputs
    folder = "Allocation"

    @model_validator(mode="after")
    def _weights(self) -> Self:
        if len(self.weights) != len(self.inputs.means):
            raise InputError(f"{len(self.weights)} weights for {len(self.inputs.means)} arms")
        return self

    def claim(self) -> str:
        given = self.inputs
        spread = f" and the standard deviation {given.sigma}" if given.sigma else ""
        return (
            f"For {given.family} arms with the means {', '.join(given.means)}{spread}, the "
            f"characteristic time T* is between {self.lower} and {self.upper}. Sharing the draws "
            f"in the proportions w = {', '.join(self.weights)} gives 1/c(w) <= {self.upper}, "
            "where T* is the least 1/c(w) of all proportions."
        )

    def assumes(self) -> list[str]:
        return [
            f"The arms are {self.inputs.family} with exactly these parameters. Estimates give T* "
            "of the estimates, which can be far from the true one."
        ]

    def notes(self) -> list[str]:
        notes = [
            "T* is not a sample size, and stopping after T* draws guarantees nothing. It is the "
            "rate at which the mean number of draws must grow with log(1/delta), as the allowed "
            "chance delta of naming a wrong arm tends to 0."
        ]
        if Decimal(self.lower) <= 0:
            notes.append("The lower bound is empty of content: T* is always positive.")
        return notes

    def lean_declarations(self) -> str:
        given = self.inputs
        family = f"(.gaussian {lean_rat(given.sigma)})" if given.sigma else f".{given.family}"
        arms = ",\n".join(
            f"⟨{lean_rat(mean)}, {lean_rat(weight)}⟩"
            for mean, weight in zip(given.means, self.weights, strict=True)
        )
        means, weights = [*map(Fraction, given.means)], [*map(Fraction, self.weights)]
        best = means.index(max(means))
        bits = max(
            bits_needed(given.family, means[best], mean, _share(weights[best], weight))
            for mean, weight in zip(means, weights, strict=True)
            if mean != means[best]
        )
        meaning = "`lower ≤ T* ≤ 1 / c(w) ≤ upper`, where `w` are the weights of the arms."
        return f"""{docstring("Each arm's mean, and its weight.")}
def arms : List Allocation.Arm := [
{textwrap.indent(arms, "  ")}]

{docstring(meaning)}
theorem {THEOREM} : Allocation.Claim ℝ {family} arms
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
    inputs = inputs_of(means, family, sigma)
    progress("Searching", 0, None)
    return certified(search(inputs), progress)


def inputs_of(
    means: Iterable[NumberLike], family: str, sigma: NumberLike | None
) -> AllocationInputs:
    """The model, from arguments as people give them."""
    name = folded(str(family))
    if sigma is None and name == "gaussian":
        sigma = 1
    return AllocationInputs.of(family=name, means=column_of("means", means).cells, sigma=sigma)


def search(inputs: AllocationInputs) -> AllocationCertificate:
    """Weights and bounds that the checker should accept. Nothing has checked them yet."""
    bandit = Bandit(inputs.family, [*map(Fraction, inputs.means)], Fraction(inputs.sigma or 1))
    weights = [
        Fraction(_significant(max(weight, _LEAST_WEIGHT), _WEIGHT_DIGITS, up=False))
        for weight in bandit.optimal_weights()
    ]
    weights[weights.index(max(weights))] += 1 - sum(weights)
    lower, upper = bandit.bounds(weights)
    if max(abs(_magnitude(lower)), abs(_magnitude(upper))) >= MAX_EXPONENT:
        raise InputError(
            f"T* is about 1e{_magnitude(upper)}, past the limit of exponents up to {MAX_EXPONENT}."
        )
    return AllocationCertificate.of(
        lower=_significant(lower * (1 - _MARGIN), _BOUND_DIGITS, up=False),
        upper=_significant(upper * (1 + _MARGIN), _BOUND_DIGITS, up=True),
        weights=[rounded(weight, 40, up=False) for weight in weights],
        inputs=inputs,
    )


def _share(u: Fraction, v: Fraction) -> Fraction:
    # The kernel refuses a weight that is not positive, at any precision.
    return min(u, v) / (u + v) if min(u, v) > 0 else Fraction(1)


def _magnitude(value: Fraction) -> int:
    return math.floor(math.log10(value.numerator) - math.log10(value.denominator))


def _significant(value: Fraction, digits: int, *, up: bool) -> str:
    return rounded(value, digits - 1 - _magnitude(value), up=up)
