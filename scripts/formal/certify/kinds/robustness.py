"""The best and the worst risk of a linear classifier over a Wasserstein ball around a sample."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Literal

from formal.certify.ball import Ball, Ramp, best_ramp
from formal.certify.certificate import THEOREM, Certificate, docstring
from formal.certify.kernel import certified
from formal.certify.model import ModelLike
from formal.certify.numbers import lean_rat, rounded
from formal.certify.packing import LEAN_NORMS, Packed
from formal.certify.sample import PRIVACY
from formal.lean.lake import OnProgress, no_progress

_PLACES = 8


def _sides(ball: Ball, packed: Packed) -> list[tuple[Ramp, list[int]]]:
    """The ramp and the margins for the best risk, which negates them, and for the worst."""
    scale = packed.dual_norm(ball.norm) * packed.unit
    negated = [-margin for margin in packed.margins]
    costs = scale, Fraction(ball.kappa), Fraction(ball.epsilon)
    return [(best_ramp(margins, *costs), margins) for margins in (negated, packed.margins)]


class RobustnessCertificate(Certificate):
    """`lower` is at most the best risk over the ball, and `upper` at least the worst."""

    kind: Literal["robustness"] = "robustness"
    inputs: Ball
    folder = "Robustness"

    def claim(self) -> str:
        ball = self.inputs
        return (
            f"Under every distribution within Wasserstein distance {ball.epsilon} of these "
            f"{len(ball.rows)} rows, the model's error rate is between {self.lower} and "
            f"{self.upper}. Here {ball.metric()}."
        )

    def assumes(self) -> list[str]:
        return [
            "The model is applied to the features as they stand in these rows, in exact arithmetic."
        ]

    def notes(self) -> list[str]:
        notes = [
            "This speaks of the ball around this sample, not of the true risk: the distribution "
            "that the rows came from is usually outside the ball. For the true risk, use "
            "`formal certify risk`, or `formal certify shift` to allow for drift."
        ]
        if Fraction(self.upper) >= 1:
            notes.append("The upper bound is empty of content: no error rate is above 1.")
        elif Fraction(self.upper) >= Fraction(1, 2):
            notes.append("The upper bound is no better than the 0.5 of a coin toss.")
        return [*notes, PRIVACY]

    def lean_declarations(self) -> str:
        ball = self.inputs
        packed = Packed.of(ball)
        (best, negated), (worst, margins) = _sides(ball, packed)
        count = len(margins)
        values = [[1] * count, [0] * count, best.heights(negated), worst.heights(margins)]
        meaning = (
            f"{self.claim()} `Robustness.Claim` says `lower ≤ bestRiskAffine κ ε ξ β b` and "
            "`worstRiskAffine κ ε ξ β b ≤ upper`, for the decoded rows `ξ` and model `β`, `b`. "
            "These are `bestRisk` and `worstRisk` with an intercept."
        )
        return f"""{packed.lean_definitions()}

noncomputable abbrev statistics :=
  Robustness.statistics scorer {best.lean()} {worst.lean()}

{packed.lean_totals("totals", "statistics", values)}

{docstring(meaning)}
theorem {THEOREM} : Robustness.Claim ℝ layout rows model {LEAN_NORMS[ball.norm]}
    (κ := {lean_rat(ball.kappa)}) (ε := {lean_rat(ball.epsilon)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Robustness.sound (norm := {lean_rat(packed.dual_norm(ball.norm))}) totals (by decide +kernel)"""

    def compare(self, data: Path) -> None:
        self.inputs.compare(data)


def robustness(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    epsilon: float | str,
    kappa: float | str,
    norm: float | str = 2,
    progress: OnProgress = no_progress,
) -> RobustnessCertificate:
    """Certify the extreme risks over the ball of radius `epsilon` around the rows `x` and `y`.

    Moving a row costs the `norm` (1, 2 or inf) of the move, and flipping its label costs `kappa`.
    """
    ball = Ball.from_arrays(x, y, model, epsilon=epsilon, kappa=kappa, norm=norm)
    return certified(search(ball), progress)


def search(ball: Ball) -> RobustnessCertificate:
    """The two risks, rounded outward. Nothing has checked them yet."""
    sides = _sides(ball, Packed.of(ball))
    opposite, worst = (ramp.bound(margins, Fraction(ball.epsilon)) for ramp, margins in sides)
    return RobustnessCertificate.of(
        lower=rounded(1 - opposite, _PLACES, up=False),
        upper=rounded(worst, _PLACES, up=True),
        inputs=ball,
    )
