"""The risk of a fixed linear classifier after any small drift of the true law."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal

from formal.certify.ball import Ball
from formal.certify.binomial import PLACES, fuel, upper_endpoint
from formal.certify.certificate import THEOREM, Certificate, docstring
from formal.certify.kernel import certified
from formal.certify.model import ModelLike
from formal.certify.numbers import Probability, lean_rat, percent, rounded
from formal.certify.packing import LEAN_NORMS, Packed
from formal.certify.sample import PRIVACY
from formal.lean.lake import OnProgress, no_progress

_THRESHOLDS = 10


class ShiftInputs(Ball):
    """Held-out rows, a model, how far the true law may drift, and the confidence."""

    confidence: Probability

    def level(self) -> Fraction:
        """What each threshold may spend of the confidence."""
        return (1 - Fraction(self.confidence)) / _THRESHOLDS


@dataclass(frozen=True, order=True)
class _Threshold:
    """One of `Shift.threshold`, and what it shows."""

    bound: Fraction
    index: int
    reach: int
    fragile: list[int]


def _best_threshold(given: ShiftInputs, packed: Packed) -> _Threshold:
    kappa, epsilon = Fraction(given.kappa), Fraction(given.epsilon)
    scale = packed.dual_norm(given.norm) * packed.unit

    def at(index: int) -> _Threshold:
        distance = min(kappa, max(epsilon, Fraction(1, 10**12)) * 2 ** (index + 1))
        reach = max(1, math.ceil(distance * scale))
        fragile = [int(margin < reach) for margin in packed.margins]
        rate = upper_endpoint(len(fragile), sum(fragile), given.level())
        return _Threshold(rate + epsilon / distance, index, reach, fragile)

    return min(map(at, range(_THRESHOLDS)))


class ShiftCertificate(Certificate):
    """`upper` bounds the risk under every law near the true one. `lower` is 0."""

    kind: Literal["shift"] = "shift"
    inputs: ShiftInputs
    folder = "Shift"

    def claim(self) -> str:
        given = self.inputs
        return (
            f"With {percent(given.confidence)} confidence, from {len(given.rows)} held-out rows, "
            f"the model's error rate is at most {self.upper} under every distribution within "
            f"Wasserstein distance {given.epsilon} of the true one. Here {given.metric()}."
        )

    def assumes(self) -> list[str]:
        return [
            "The rows are independent draws from the true distribution.",
            "The model, any scaling of the features, the number of rows and all the options were "
            "fixed without seeing these rows.",
        ]

    def notes(self) -> list[str]:
        notes = ["The data cannot tell you how large a drift to expect: the radius is your choice."]
        if Fraction(self.upper) >= 1:
            notes.append("This bound is empty of content: no error rate is above 1.")
        elif Fraction(self.upper) >= Fraction(1, 2):
            notes.append("This bound is no better than the 0.5 of a coin toss.")
        return [*notes, PRIVACY]

    def lean_declarations(self) -> str:
        given = self.inputs
        packed = Packed.of(given)
        best, count = _best_threshold(given, packed), len(given.rows)
        steps = fuel(count, sum(best.fragile), given.level())
        hint = f"⟨{best.index}, {lean_rat(packed.dual_norm(given.norm))}, {best.reach}, {steps}⟩"
        meaning = (
            f"{self.claim()} `Shift.Claim` says that the procedure may print this bound, and that "
            "with this confidence all that it may print bounds `riskAffine Q β b` for each such Q."
        )
        return f"""{packed.lean_definitions()}

noncomputable abbrev statistics := Shift.statistics scorer {best.reach}

{packed.lean_totals("totals", "statistics", [[1] * count, [0] * count, best.fragile])}

{docstring(meaning)}
theorem {THEOREM} : Shift.Claim ℝ layout rows model {LEAN_NORMS[given.norm]}
    (κ := {lean_rat(given.kappa)}) (ε := {lean_rat(given.epsilon)})
    (confidence := {lean_rat(given.confidence)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Shift.sound {hint} totals (by decide +kernel)"""

    def compare(self, data: Path) -> None:
        self.inputs.compare(data)


def shift(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    epsilon: float | str,
    kappa: float | str,
    norm: float | str = 2,
    confidence: float | str = 0.95,
    progress: OnProgress = no_progress,
) -> ShiftCertificate:
    """Certify the risk after any drift of at most `epsilon` from the law of these held-out rows.

    Moving a row costs the `norm` (1, 2 or inf) of the move, and flipping its label costs `kappa`.
    """
    ball = {"epsilon": epsilon, "kappa": kappa, "norm": norm}
    given = ShiftInputs.from_arrays(x, y, model, confidence=confidence, **ball)
    return certified(search(given), progress)


def search(given: ShiftInputs) -> ShiftCertificate:
    """The least bound over the thresholds. Nothing has checked it yet."""
    bound = min(Fraction(1), _best_threshold(given, Packed.of(given)).bound)
    return ShiftCertificate.of(lower=0, upper=rounded(bound, PLACES, up=True), inputs=given)
