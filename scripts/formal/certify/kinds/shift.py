"""The risk of a fixed linear classifier after any small drift of the true law."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from formal.certify.ball import Ball
from formal.certify.binomial import PLACES, fuel, upper_endpoint
from formal.certify.making import make
from formal.certify.options import CONFIDENCE, Confidence
from formal.certify.packing import LEAN_NORMS, Packed
from formal.certify.sample import EXACT, LinearCertificate
from formal.certify.source import Cells
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.certify.words import (
    INDEPENDENT,
    Assumption,
    Line,
    Status,
    fixed_beforehand,
    percent,
    rate_status,
    weak_bound,
)
from formal.data.decimals import NumberLike
from formal.data.linear import ModelLike
from formal.data.record import Record, Whole
from formal.lean.lake import OnProgress, no_progress

_THRESHOLDS = 10


class ShiftCertificate(LinearCertificate):
    """How often a linear model could err if the true distribution drifts a little."""

    class Options(Ball):
        confidence: Confidence

    class Inputs(Options):
        @property
        def level(self) -> Fraction:
            """What each threshold may spend of the confidence."""
            return (1 - Fraction(self.confidence)) / _THRESHOLDS

        def distance(self, threshold: int) -> Fraction:
            """Lean's `Shift.threshold`."""
            radius = max(Fraction(self.epsilon), Fraction(1, 10**12))
            return min(Fraction(self.kappa), radius * (2 << threshold))

        def fragile(self, threshold: int, packed: Packed) -> tuple[int, list[int]]:
            """The least margin that is safe at a threshold, and which rows fall short of it."""
            scale = packed.dual_norm(self.norm) * packed.unit
            reach = max(1, math.ceil(self.distance(threshold) * scale))
            return reach, [int(margin < reach) for margin in packed.margins]

    class Choices(Record):
        threshold: Annotated[Whole, Field(ge=0, lt=_THRESHOLDS)]

    kind: Literal["shift"] = "shift"
    inputs: Inputs
    choices: Choices

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        packed = Packed.of(inputs.model, cells)

        def bound(threshold: int) -> Fraction:
            _, fragile = inputs.fragile(threshold, packed)
            rate = upper_endpoint(len(fragile), sum(fragile), inputs.level)
            return rate + Fraction(inputs.epsilon) / inputs.distance(threshold)

        least, threshold = min((bound(each), each) for each in range(_THRESHOLDS))
        upper = rounded(min(Fraction(1), least), PLACES, up=True)
        return {"lower": 0, "upper": upper, "choices": cls.Choices(threshold=threshold)}

    def lean_declarations(self) -> str:
        given = self.inputs
        packed, index = Packed.of(given.model, self.cells), self.choices.threshold
        (reach, fragile), count = given.fragile(index, packed), len(packed.rows)
        steps = fuel(count, sum(fragile), given.level)
        hint = f"⟨{index}, {lean_rat(packed.dual_norm(given.norm))}, {reach}, {steps}⟩"
        meaning = (
            f"{self.claim()} `Shift.Claim` says that the procedure may print this bound, and that "
            "with this confidence all that it may print bounds `riskAffine Q β b` for each such Q."
        )
        return f"""{packed.lean_definitions()}

noncomputable abbrev statistics := Shift.statistics scorer {reach}

{packed.lean_totals("totals", "statistics", [[1] * count, [0] * count, fragile])}

{docstring(meaning)}
theorem {THEOREM} : Shift.Claim ℝ layout rows model {LEAN_NORMS[given.norm]}
    (κ := {lean_rat(given.kappa)}) (ε := {lean_rat(given.epsilon)})
    (confidence := {lean_rat(given.confidence)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Shift.sound {hint} totals (by decide +kernel)"""

    def claim(self) -> str:
        given = self.inputs
        return (
            f"With {percent(given.confidence)} confidence, from {self.data.rows} held-out rows, "
            f"the model's error rate is at most {self.upper} under every distribution within "
            f"Wasserstein distance {given.epsilon} of the true one. Here {given.metric()}."
        )

    def assumptions(self) -> list[Assumption]:
        fixed = "The model, any scaling of the features, the number of rows and all the options"
        return [INDEPENDENT, fixed_beforehand(fixed), EXACT]

    def notes(self) -> list[str]:
        return [
            "The data cannot tell you how large a drift to expect: the radius is your choice.",
            *weak_bound(self.upper),
        ]

    def status(self) -> Status:
        return rate_status(self.upper)

    def headline(self) -> str:
        return (
            f"Even if the cases drift by {self.inputs.epsilon} on average, the model is wrong on "
            f"{self.lines()[0].cells()[1]} of them, with {percent(self.inputs.confidence)} "
            "confidence."
        )

    def lines(self) -> list[Line]:
        return [Line("Error rate", "After the drift", upper=self.upper)]


def shift(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    epsilon: NumberLike,
    kappa: NumberLike,
    norm: NumberLike = 2,
    confidence: NumberLike = CONFIDENCE,
    progress: OnProgress = no_progress,
) -> ShiftCertificate:
    """Certify the risk after any drift of at most `epsilon` from the law of these held-out rows.

    Moving a row costs the `norm` (1, 2 or inf) of the move, and flipping its label costs `kappa`.
    """
    return make(
        ShiftCertificate,
        {"label": y},
        x,
        model=model,
        epsilon=epsilon,
        kappa=kappa,
        norm=norm,
        confidence=confidence,
        progress=progress,
    )
