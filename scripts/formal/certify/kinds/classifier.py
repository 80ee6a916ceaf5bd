"""The true risk of a linear classifier that was trained on these very rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Literal

from formal.certify.ball import Ramp, best_ramp
from formal.certify.certificate import THEOREM, Certificate, docstring
from formal.certify.errors import InputError
from formal.certify.kernel import certified
from formal.certify.model import ModelLike
from formal.certify.numbers import Positive, Probability, lean_rat, percent, rounded
from formal.certify.packing import Packed
from formal.certify.sample import PRIVACY, Sample
from formal.lean.lake import OnProgress, no_progress

_PLACES = 6
_FLIP_COSTS, _INTERCEPT_BOUNDS = 8, 5
_DIGITS = Context(prec=40)
_SLACK = 1 + Fraction(1, 10**15)  # room for the kernel's own outward rounding


class ClassifierInputs(Sample):
    """Rows, a model that may have been fitted to them, and what is known of the features."""

    confidence: Probability
    feature_bound: Positive | None = None
    """A Euclidean norm that no row of the true law exceeds."""

    def level(self) -> Fraction:
        """What each kind of bound may spend of the confidence."""
        return (1 - Fraction(self.confidence)) / (1 if self.feature_bound is None else 2)


@dataclass(frozen=True)
class _Ball:
    """One of the Wasserstein bounds of `Classifier.AboveRadius`."""

    bound: Fraction
    flip_cost: int
    intercept_bound: int
    radius: Fraction
    ramp: Ramp


_NO_BALL = _Ball(Fraction(1), 0, 0, Fraction(0), Ramp(Fraction(1), Fraction(1)))


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _vc_bound(given: ClassifierInputs, packed: Packed) -> Fraction:
    rows, dimension = len(given.rows), len(packed.weights) + 1
    if rows < dimension:
        return Fraction(1)
    with localcontext(_DIGITS):
        growth = dimension * ((Decimal(rows) / dimension).ln() + 1)
        width = (2 * (growth - _decimal(given.level()).ln()) / rows).sqrt()
    return Fraction(sum(margin <= 0 for margin in packed.margins), rows) + Fraction(width) * _SLACK


def _balls(given: ClassifierInputs, packed: Packed) -> Iterator[_Ball]:
    if given.feature_bound is None:
        return
    size = Fraction(given.feature_bound)
    longest = max(sum(each * each for each in row) for row in packed.rows)
    if longest > (size * 10**packed.places) ** 2:
        with localcontext(_DIGITS):
            found = Decimal(longest).sqrt().scaleb(-packed.places)
        raise InputError(
            f"The feature bound {given.feature_bound} is false: a row has the norm {found:.18g}. "
            "Leave room for rounding."
        )
    with localcontext(_DIGITS):
        tail = Fraction(
            (-_decimal(given.level() / (_FLIP_COSTS * _INTERCEPT_BOUNDS)).ln() / 2).sqrt()
        )
        root = Fraction(Decimal(len(given.rows)).sqrt())
    square, scale = sum(w * w for w in packed.weights), packed.dual_norm("2") * packed.unit
    allowed = (
        i for i in range(_INTERCEPT_BOUNDS) if packed.intercept**2 <= (size * i / 4) ** 2 * square
    )
    margins = sorted(packed.margins)
    for i, j in product([*allowed][:1], range(_FLIP_COSTS)):
        kappa = size / 2**j
        exact = (2 * (size + size * i / 4) + kappa * (1 + tail)) / root
        radius = size * Fraction(rounded(exact * _SLACK / size, 15, up=True))
        ramp = best_ramp(margins, scale, kappa, radius)
        yield _Ball(ramp.bound(margins, radius), j, i, radius, ramp)


def _best_ball(given: ClassifierInputs, packed: Packed) -> _Ball:
    return min(_balls(given, packed), key=lambda ball: ball.bound, default=_NO_BALL)


class ClassifierCertificate(Certificate):
    """`upper` bounds the true risk, though the model was fitted to the rows. `lower` is 0."""

    kind: Literal["classifier"] = "classifier"
    inputs: ClassifierInputs
    folder = "Classifier"

    def claim(self) -> str:
        given = self.inputs
        return (
            f"With {percent(given.confidence)} confidence, the model's true error rate is at most "
            f"{self.upper}, even if it was fitted to these same {len(given.rows)} rows."
        )

    def assumes(self) -> list[str]:
        assumed = [
            "The rows are independent draws from the true distribution.",
            "The choice of features, any projection of them, the number of rows and the options "
            "were fixed without seeing the rows.",
        ]
        if (size := self.inputs.feature_bound) is None:
            return assumed
        return [
            *assumed,
            f"No row of the true distribution has a Euclidean norm above {size}. That bound, and "
            "any scaling of the features, were not taken from these rows.",
        ]

    def notes(self) -> list[str]:
        notes = [
            "This bound covers every linear classifier at once, so on small data it is wide. "
            "`formal certify risk` on held-out rows gives a far narrower one."
        ]
        if Fraction(self.upper) >= 1:
            notes.append("This bound is empty of content: no error rate is above 1.")
        elif Fraction(self.upper) >= Fraction(1, 2):
            notes.append("This bound is no better than the 0.5 of a coin toss.")
        return [*notes, PRIVACY]

    def lean_declarations(self) -> str:
        given = self.inputs
        packed = Packed.of(given)
        ball, count = _best_ball(given, packed), len(given.rows)
        errors = [int(margin <= 0) for margin in packed.margins]
        values = [[1] * count, [0] * count, errors, ball.ramp.heights(packed.margins)]
        bound = f"some {lean_rat(given.feature_bound)}" if given.feature_bound else "none"
        meaning = (
            f"{self.claim()} `Classifier.Claim` says that the procedure may print this bound, and "
            "that with this confidence all that it may print bounds `riskAffine P β b`."
        )
        return f"""{packed.lean_definitions()}

abbrev hint : Classifier.Hint := ⟨{ball.flip_cost}, {ball.intercept_bound}, {lean_rat(ball.radius)},
  {lean_rat(packed.dual_norm("2"))}, {ball.ramp.lean()}⟩

noncomputable abbrev statistics := Classifier.statistics scorer {ball.ramp.lean()}

{packed.lean_totals("totals", "statistics", values)}

{docstring(meaning)}
theorem {THEOREM} : Classifier.Claim ℝ layout rows model (bound := {bound})
    (confidence := {lean_rat(given.confidence)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Classifier.sound hint totals (by decide +kernel)"""

    def compare(self, data: Path) -> None:
        self.inputs.compare(data)


def classifier(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    confidence: float | str = 0.95,
    feature_bound: float | str | None = None,
    progress: OnProgress = no_progress,
) -> ClassifierCertificate:
    """Certify the true risk of a linear model from the rows that it was trained on.

    `feature_bound` is a Euclidean norm that no row of the true law exceeds, if one is known
    without looking at the rows. With many features it can give a far smaller bound.
    """
    given = ClassifierInputs.from_arrays(
        x, y, model, confidence=confidence, feature_bound=feature_bound
    )
    return certified(search(given), progress)


def search(given: ClassifierInputs) -> ClassifierCertificate:
    """The least of the valid bounds. Nothing has checked it yet."""
    packed = Packed.of(given)
    bound = min(_vc_bound(given, packed), _best_ball(given, packed).bound)
    return ClassifierCertificate.of(lower=0, upper=rounded(bound, _PLACES, up=True), inputs=given)
