"""The best and the worst risk of a linear classifier over a Wasserstein ball around a sample."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal

from formal.certify.ball import Ball, Ramp, best_ramp
from formal.certify.making import make
from formal.certify.packing import LEAN_NORMS, Packed
from formal.certify.sample import EXACT, LinearCertificate
from formal.certify.source import Cells
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.certify.words import (
    Assumption,
    Line,
    Status,
    weak_bound,
)
from formal.data.decimals import NumberLike
from formal.data.linear import ModelLike
from formal.data.record import Record
from formal.lean.lake import OnProgress, no_progress

_PLACES = 8


class RobustnessCertificate(LinearCertificate):
    """How far a linear model's errors on these rows could move if the rows were disturbed."""

    class Options(Ball):
        pass

    class Inputs(Options):
        pass

    class Choices(Record):
        best: Ramp
        """For the negated margins."""
        worst: Ramp

    kind: Literal["robustness"] = "robustness"
    inputs: Inputs
    choices: Choices

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        packed, epsilon = Packed.of(inputs.model, cells), Fraction(inputs.epsilon)
        costs = packed.dual_norm(inputs.norm) * packed.unit, Fraction(inputs.kappa), epsilon
        negated = [-margin for margin in packed.margins]
        best, worst = best_ramp(negated, *costs), best_ramp(packed.margins, *costs)
        return {
            "lower": rounded(1 - best.bound(negated, epsilon), _PLACES, up=False),
            "upper": rounded(worst.bound(packed.margins, epsilon), _PLACES, up=True),
            "choices": cls.Choices(best=best, worst=worst),
        }

    def lean_declarations(self) -> str:
        ball = self.inputs
        packed, best, worst = (
            Packed.of(ball.model, self.cells),
            self.choices.best,
            self.choices.worst,
        )
        margins, negated = packed.margins, [-margin for margin in packed.margins]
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

    def claim(self) -> str:
        ball = self.inputs
        return (
            f"Under every distribution within Wasserstein distance {ball.epsilon} of these "
            f"{self.data.rows} rows, the model's error rate is between {self.lower} and "
            f"{self.upper}. Here {ball.metric()}."
        )

    def assumptions(self) -> list[Assumption]:
        return [EXACT]

    def notes(self) -> list[str]:
        return [
            "This speaks of the ball around this sample, not of the true risk: the distribution "
            "that the rows came from is usually outside the ball. For the true risk, use "
            "`formal certify risk`, or `formal certify shift` to allow for drift.",
            *weak_bound(self.upper),
        ]

    def status(self) -> Status:
        return "empty" if self.lower <= 0 and self.upper >= 1 else "shown"

    def headline(self) -> str:
        return (
            f"If these {self.data.rows:,} rows are moved by at most {self.inputs.epsilon} on "
            f"average, the model is wrong on {self.lines()[0].cells()[1]} of them."
        )

    def lines(self) -> list[Line]:
        return [Line("Error rate", "On the disturbed rows", None, self.lower, self.upper)]


def robustness(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    epsilon: NumberLike,
    kappa: NumberLike,
    norm: NumberLike = 2,
    progress: OnProgress = no_progress,
) -> RobustnessCertificate:
    """Certify the extreme risks over the ball of radius `epsilon` around the rows `x` and `y`.

    Moving a row costs the `norm` (1, 2 or inf) of the move, and flipping its label costs `kappa`.
    """
    return make(
        RobustnessCertificate,
        {"label": y},
        x,
        model=model,
        epsilon=epsilon,
        kappa=kappa,
        norm=norm,
        progress=progress,
    )
