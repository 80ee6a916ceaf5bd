"""The best and the worst risk of a linear classifier over a Wasserstein ball around a sample."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal

from formal.certify.ball import Ball, Bought, Ramp, affordable
from formal.certify.making import make
from formal.certify.sample import EXACT, Exactly, LinearCertificate
from formal.certify.scoring import LEAN_NORMS, Sample, Scorer, dual_norm
from formal.certify.source import Cells
from formal.certify.tallies import lean_tallies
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
        best: Bought
        """For the opposite classifier."""
        worst: Bought
        exact: Exactly

    kind: Literal["robustness"] = "robustness"
    inputs: Inputs
    choices: Choices

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells, exact: bool = False) -> Mapping[str, object]:
        rule, epsilon = inputs.model.affine(), Fraction(inputs.epsilon)
        scorer = Scorer.of(Sample.of(inputs.model, cells), rule, exact=exact)
        scale = dual_norm(rule, inputs.norm) * scorer.unit

        def side(opposite: bool) -> tuple[int, Fraction]:
            ordered = sorted(scorer.clearances(opposite=opposite))
            bought = affordable(ordered, scale, epsilon)
            ramp = Ramp.after(bought, ordered, scale, Fraction(inputs.kappa))
            return bought, ramp.bound(ordered, epsilon)

        (best, opposite), (worst, upper) = side(True), side(False)
        return {
            "lower": rounded(1 - opposite, _PLACES, up=False),
            "upper": rounded(upper, _PLACES, up=True),
            "choices": cls.Choices(best=best, worst=worst, exact=exact),
        }

    def lean_declarations(self) -> str:
        ball, choices, rule = self.inputs, self.choices, self.inputs.model.affine()
        scorer = Scorer.of(Sample.of(ball.model, self.cells), rule, exact=choices.exact)
        norm, kappa = dual_norm(rule, ball.norm), Fraction(ball.kappa)
        opposite, own = scorer.clearances(opposite=True), scorer.clearances()
        best = Ramp.after(choices.best, sorted(opposite), norm * scorer.unit, kappa)
        worst = Ramp.after(choices.worst, sorted(own), norm * scorer.unit, kappa)
        hint = f"{lean_rat(norm)},\n  {best.lean()},\n  {worst.lean()}"
        tallies = [(opposite, best.reach), (own, worst.reach)]
        meaning = (
            f"{self.claim()} `Robustness.Claim` says `lower ≤ bestRiskAffine κ ε ξ β b` and "
            "`worstRiskAffine κ ε ξ β b ≤ upper`, for the decoded rows `ξ` and model `β`, `b`. "
            "These are `bestRisk` and `worstRisk` with an intercept."
        )
        return f"""{lean_tallies("Robustness", rule, scorer, hint, tallies)}

{docstring(meaning)}
theorem {THEOREM} : Robustness.Claim ℝ table.rows model {LEAN_NORMS[ball.norm]}
    (κ := {lean_rat(ball.kappa)}) (ε := {lean_rat(ball.epsilon)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Robustness.sound hint summaries (by decide +kernel)"""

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
            f"If these {self.data.rows:,} rows are moved by at most {self.inputs.radius()} on "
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
    literal: Iterable[object] = (),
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
        literal=literal,
        progress=progress,
    )
