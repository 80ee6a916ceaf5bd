"""The least sample size that the library's bound for a class of a given size proves enough."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import StrictBool, model_validator

from formal.certify.certificate import Bounded
from formal.certify.making import make
from formal.certify.options import CONFIDENCE, Confidence, Option
from formal.certify.source import Cells
from formal.certify.terms import THEOREM, docstring, lean_rat
from formal.certify.words import (
    INDEPENDENT,
    Assumption,
    Line,
    Status,
    fixed_beforehand,
    percent,
)
from formal.data.decimals import MAX_DIGITS, NumberLike, whole
from formal.data.errors import InputError, shown
from formal.data.record import Positive, Whole
from formal.lean.lake import OnProgress, no_progress

_BITS = 2048
"""Enough to tell a size from the next, however the inputs' hundred digits are chosen."""


class SampleSizeCertificate(Bounded):
    """How many examples make the risk on the sample a guide to the true risk."""

    class Options(Bounded.Options):
        epsilon: Annotated[
            Positive, Option("E", "How far the true risk may exceed that on the sample.")
        ]
        confidence: Confidence
        hypotheses: Annotated[Whole | None, Option("N", "The number of models in the class.")] = (
            None
        )
        vc_dim: Annotated[Whole | None, Option("H", "The VC dimension of the class.")] = None
        two_sided: Annotated[
            StrictBool, Option(None, "Bound the difference in both directions.")
        ] = False

    class Inputs(Options):
        @model_validator(mode="after")
        def _one_size(self) -> Self:
            if (self.hypotheses is None) == (self.vc_dim is None):
                raise InputError("Give either the number of hypotheses or the VC dimension.")
            for name, size in (("hypotheses", self.hypotheses), ("vc_dim", self.vc_dim)):
                if size is not None and size < 1:
                    raise InputError(f"{name} must be at least 1, not {shown(size)}")
            return self

    kind: Literal["sample-size"] = "sample-size"
    inputs: Inputs

    @model_validator(mode="after")
    def _sizes(self) -> Self:
        if min(whole(self.lower), whole(self.upper)) < 0:
            raise InputError("a sample size must not be negative")
        return self

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        import mpmath

        mp = mpmath.MPContext()
        mp.prec = _BITS
        epsilon, delta = mp.mpf(str(inputs.epsilon)), 1 - mp.mpf(str(inputs.confidence))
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
        return {"lower": size, "upper": size}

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

    def assumptions(self) -> list[Assumption]:
        if self.inputs.hypotheses is None:
            losses = Assumption(
                "The loss is 0 or 1, the VC dimension is as given, and each member is a pointwise "
                "limit from one countable set of members, as in any countable class.",
                "Each answer is right or wrong. Linear classifiers of n features have n + 1.",
            )
        else:
            losses = Assumption(
                "The loss lies between 0 and 1, and the class is no larger than given.",
                "Every model that you might try counts, and so does every setting of one.",
            )
        return [INDEPENDENT, fixed_beforehand("The models of the class"), losses]

    def status(self) -> Status:
        return "empty" if self.inputs.epsilon >= 1 else "shown"

    def headline(self) -> str:
        given = self.inputs
        side = "from" if given.two_sided else "above"
        return (
            f"{whole(self.upper):,} examples are enough: with {percent(given.confidence)} "
            f"confidence, no model's true risk is {percent(given.epsilon)[:-1]} percentage points "
            f"or more {side} its risk on them."
        )

    def lines(self) -> list[Line]:
        return [Line("Examples", "Enough for this bound", None, self.lower, self.upper, "number")]

    def notes(self) -> list[str]:
        notes = [
            f"The size is {'the least' if self.lower == self.upper else 'enough'} for this bound, "
            "which holds for every distribution. Fewer examples may well do for yours."
        ]
        if not self.inputs.two_sided:
            notes.append("It is one-sided: the true risk may lie far below that on the sample.")
        if self.inputs.epsilon >= 1:
            notes.append("This claim says nothing, since no two risks differ by more than 1.")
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
    confidence: NumberLike = CONFIDENCE,
    *,
    hypotheses: int | None = None,
    vc_dim: int | None = None,
    two_sided: bool = False,
    progress: OnProgress = no_progress,
) -> SampleSizeCertificate:
    """Certify a sample size, for a class with that many hypotheses or that VC dimension."""
    return make(
        SampleSizeCertificate,
        epsilon=epsilon,
        confidence=confidence,
        hypotheses=hypotheses,
        vc_dim=vc_dim,
        two_sided=two_sided,
        progress=progress,
    )
