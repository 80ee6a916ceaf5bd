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
from formal.certify.sample import EXACT, Exactly, LinearCertificate
from formal.certify.scoring import LEAN_NORMS, Sample, Scorer, dual_norm, tally
from formal.certify.source import Cells
from formal.certify.tallies import lean_tallies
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
_WALK_BITS = 2**14


def _steps(n: int, k: int, level: Fraction, rate: Fraction) -> int:
    """The length of the kernel's walks along the binomial terms.

    For a rate far from `k / n` the terms grow fast, so few decide, and more would fill the memory.
    """
    if not 0 < rate < 1:
        return 0
    up, down = ((n - k + 1) * rate / ((k + 1) * (1 - rate))).as_integer_ratio()
    growth = abs(math.log2(up) - math.log2(down))
    return min(fuel(n, k, level), math.ceil(_WALK_BITS / (growth + 1e-9)))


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

        def reach(self, threshold: int, scale: Fraction) -> int:
            """The least margin that is safe at a threshold, if a unit of distance takes `scale`."""
            return max(1, math.ceil(self.distance(threshold) * scale))

    class Choices(Record):
        threshold: Annotated[Whole, Field(ge=0, lt=_THRESHOLDS)]
        exact: Exactly

    kind: Literal["shift"] = "shift"
    inputs: Inputs
    choices: Choices

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells, exact: bool = False) -> Mapping[str, object]:
        rule = inputs.model.affine()
        scorer = Scorer.of(Sample.of(inputs.model, cells), rule, exact=exact)
        clearances, scale = scorer.clearances(), dual_norm(rule, inputs.norm) * scorer.unit

        def bound(threshold: int) -> Fraction:
            fragile, _ = tally(clearances, inputs.reach(threshold, scale))
            rate = upper_endpoint(len(clearances), fragile, inputs.level)
            return rate + Fraction(inputs.epsilon) / inputs.distance(threshold)

        least, threshold = min((bound(each), each) for each in range(_THRESHOLDS))
        upper = rounded(min(Fraction(1), least), PLACES, up=True)
        choices = cls.Choices(threshold=threshold, exact=exact)
        return {"lower": 0, "upper": upper, "choices": choices}

    def lean_declarations(self) -> str:
        given, index, rule = self.inputs, self.choices.threshold, self.inputs.model.affine()
        scorer = Scorer.of(Sample.of(given.model, self.cells), rule, exact=self.choices.exact)
        clearances, norm = scorer.clearances(), dual_norm(rule, given.norm)
        reach = given.reach(index, norm * scorer.unit)
        rate = Fraction(self.upper) - Fraction(given.epsilon) / given.distance(index)
        steps = _steps(len(clearances), tally(clearances, reach)[0], given.level, rate)
        hint = f"{index}, {lean_rat(norm)}, {reach}, {steps}"
        meaning = (
            f"{self.claim()} `Shift.Claim` says that the procedure may print this bound, and that "
            "with this confidence all that it may print bounds `riskAffine Q β b` for each such Q."
        )
        return f"""{lean_tallies("Shift", rule, scorer, hint, [(clearances, reach)])}

{docstring(meaning)}
theorem {THEOREM} : Shift.Claim ℝ table.rows model {LEAN_NORMS[given.norm]}
    (κ := {lean_rat(given.kappa)}) (ε := {lean_rat(given.epsilon)})
    (confidence := {lean_rat(given.confidence)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Shift.sound hint summaries (by decide +kernel)"""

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
            f"Even if the cases drift by {self.inputs.radius()} on average, the model is wrong "
            f"on {self.lines()[0].cells()[1]} of them, with {percent(self.inputs.confidence)} "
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
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> ShiftCertificate:
    """Certify the risk after any drift of at most `epsilon`, from held-out rows.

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
        literal=literal,
        progress=progress,
    )
