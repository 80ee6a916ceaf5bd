"""The least sample size that the library's bound for a class of a given size proves enough."""

from fractions import Fraction
from typing import Literal, Self

import mpmath
from pydantic import StrictBool, model_validator

from formal.certify.certificate import THEOREM, Certificate, Record, docstring
from formal.certify.errors import InputError, shown
from formal.certify.kernel import certified
from formal.certify.numbers import (
    MAX_DIGITS,
    NumberLike,
    Positive,
    Probability,
    Whole,
    lean_rat,
    percent,
    whole,
)
from formal.lean.lake import OnProgress, no_progress

_BITS = 2048
"""Enough to tell a size from the next, however the inputs' hundred digits are chosen."""


class SampleSizeInputs(Record):
    """The accuracy that is asked for, and the size of the class."""

    epsilon: Positive
    confidence: Probability
    hypotheses: Whole | None = None
    vc_dim: Whole | None = None
    two_sided: StrictBool = False

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        if (self.hypotheses is None) == (self.vc_dim is None):
            raise InputError("Give either the number of hypotheses or the VC dimension.")
        for name, size in (("hypotheses", self.hypotheses), ("vc_dim", self.vc_dim)):
            if size is not None and size < 1:
                raise InputError(f"{name} must be at least 1, not {shown(size)}")
        return self


class SampleSizeCertificate(Certificate):
    """`upper` draws are enough, and the bound proves that of no size below `lower`."""

    kind: Literal["sample-size"] = "sample-size"
    inputs: SampleSizeInputs
    folder = "SampleSize"

    @model_validator(mode="after")
    def _sizes(self) -> Self:
        if min(whole(self.lower), whole(self.upper)) < 0:
            raise InputError("a sample size must not be negative")
        return self

    def claim(self) -> str:
        given = self.inputs
        if given.hypotheses is None:
            size = f"VC dimension at most {given.vc_dim}"
        else:
            size = f"at most {given.hypotheses} hypothes{'i' if given.hypotheses == 1 else 'e'}s"
        side = "differs from" if given.two_sided else "exceeds"
        return (
            f"{whole(self.upper)} examples, or more, are enough for any class of {size}: with "
            f"{percent(given.confidence)} confidence, no member's true risk {side} its risk on "
            f"the sample by {given.epsilon} or more. The bound that is used proves this for no "
            f"size below {whole(self.lower)}."
        )

    def assumes(self) -> list[str]:
        if self.inputs.hypotheses is None:
            losses = (
                "The loss is 0 or 1, the VC dimension is as given, and each member is a pointwise "
                "limit from one countable set of members, as in any countable class."
            )
        else:
            losses = "The loss lies between 0 and 1, and the class is no larger than given."
        return [
            "The examples are independent draws from the distribution that you care about.",
            "The class was fixed without seeing these examples.",
            losses,
        ]

    def notes(self) -> list[str]:
        notes = [
            f"The size is {'the least' if self.lower == self.upper else 'enough'} for this bound, "
            "which holds for every distribution. Fewer examples may well do for yours."
        ]
        if not self.inputs.two_sided:
            notes.append("It is one-sided: the true risk may lie far below that on the sample.")
        if Fraction(self.inputs.epsilon) >= 1:
            notes.append("This claim is empty of content: no two risks differ by more than 1.")
        return notes

    def lean_declarations(self) -> str:
        given = self.inputs
        size = f".vcDim {given.vc_dim}" if given.vc_dim else f".hypotheses {given.hypotheses}"
        return f"""{docstring(self.claim())}
theorem {THEOREM} : SampleSize.Claim ℝ
    {{ capacity := {size}, twoSided := {str(given.two_sided).lower()},
      epsilon := {lean_rat(given.epsilon)}, confidence := {lean_rat(given.confidence)} }}
    (lower := {whole(self.lower)}) (upper := {whole(self.upper)}) :=
  SampleSize.sound ℝ (bits := {_BITS}) (by decide +kernel)"""


def sample_size(
    epsilon: NumberLike,
    confidence: NumberLike = 0.95,
    *,
    hypotheses: int | None = None,
    vc_dim: int | None = None,
    two_sided: bool = False,
    progress: OnProgress = no_progress,
) -> SampleSizeCertificate:
    """Certify a sample size, for a class with that many hypotheses or that VC dimension."""
    inputs = SampleSizeInputs.of(
        epsilon=epsilon,
        confidence=confidence,
        hypotheses=hypotheses,
        vc_dim=vc_dim,
        two_sided=two_sided,
    )
    return certified(search(inputs), progress)


def search(inputs: SampleSizeInputs) -> SampleSizeCertificate:
    """The least size at which the bound holds. Nothing has checked it yet."""
    mp = mpmath.MPContext()
    mp.prec = _BITS
    epsilon, delta = mp.mpf(inputs.epsilon), 1 - mp.mpf(inputs.confidence)
    spent = mp.log((2 if inputs.two_sided else 1) / delta)

    def holds(m: int) -> bool:
        if (h := inputs.vc_dim) is None:
            return bool(mp.log(inputs.hypotheses) + spent <= 2 * m * epsilon**2)
        return m >= h and bool(h * (mp.log(mp.mpf(m) / h) + 1) + spent <= m * epsilon**2 / 2)

    fails, size = 0, 10**MAX_DIGITS - 1
    if not holds(size):
        raise InputError(f"The sample size is past the limit of {MAX_DIGITS} digits.")
    while size - fails > 1:
        middle = (fails + size) // 2
        fails, size = (fails, middle) if holds(middle) else (middle, size)
    return SampleSizeCertificate.of(lower=size, upper=size, inputs=inputs)
