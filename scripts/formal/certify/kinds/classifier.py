"""The true risk of a linear classifier that was trained on these very rows."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from formal.certify.ball import Ramp, best_ramp
from formal.certify.making import make
from formal.certify.options import CONFIDENCE, Confidence, Option
from formal.certify.packing import Packed
from formal.certify.sample import EXACT, LinearCertificate
from formal.certify.source import Cells
from formal.certify.terms import THEOREM, Ratio, docstring, lean_rat, rounded
from formal.certify.words import (
    INDEPENDENT,
    Assumption,
    Line,
    Status,
    percent,
    rate_status,
    weak_bound,
)
from formal.data.decimals import NumberLike
from formal.data.errors import InputError
from formal.data.linear import ModelLike
from formal.data.record import Positive, Record, Whole
from formal.lean.lake import OnProgress, no_progress

_PLACES = 6
_FLIP_COSTS, _INTERCEPT_BOUNDS = 8, 5
_DIGITS = Context(prec=40)
_SLACK = 1 + Fraction(1, 10**15)  # room for the kernel's own outward rounding


class ClassifierOptions(LinearCertificate.Options):
    """A model that may have been fitted to the rows, and what is known of the features."""

    confidence: Confidence
    feature_bound: Annotated[
        Positive | None,
        Option("R", "A Euclidean norm that no row can exceed, known without seeing these rows."),
    ] = None

    def level(self) -> Fraction:
        """What each kind of bound may spend of the confidence."""
        return (1 - Fraction(self.confidence)) / (1 if self.feature_bound is None else 2)


class _Ball(Record):
    """One of the Wasserstein bounds of `Classifier.AboveRadius`."""

    flip_cost: Annotated[Whole, Field(ge=0, lt=_FLIP_COSTS)]
    intercept_bound: Annotated[Whole, Field(ge=0, lt=_INTERCEPT_BOUNDS)]
    radius: Ratio
    ramp: Ramp


_NO_BALL = {"flip_cost": 0, "intercept_bound": 0, "radius": 0, "ramp": {"distance": 1, "margin": 1}}


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _vc_bound(given: ClassifierOptions, packed: Packed) -> Fraction:
    rows, dimension = len(packed.rows), len(packed.weights) + 1
    if rows < dimension:
        return Fraction(1)
    with localcontext(_DIGITS):
        growth = dimension * ((Decimal(rows) / dimension).ln() + 1)
        width = (2 * (growth - _decimal(given.level()).ln()) / rows).sqrt()
    return Fraction(sum(margin <= 0 for margin in packed.margins), rows) + Fraction(width) * _SLACK


def _balls(given: ClassifierOptions, packed: Packed) -> Iterator[tuple[Fraction, _Ball]]:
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
        root = Fraction(Decimal(len(packed.rows)).sqrt())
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
        yield (
            ramp.bound(margins, radius),
            _Ball(flip_cost=j, intercept_bound=i, radius=radius, ramp=ramp),
        )


class ClassifierCertificate(LinearCertificate):
    """The true error rate of a linear model, from only the rows that it was trained on."""

    class Options(ClassifierOptions):
        pass

    class Inputs(Options):
        pass

    kind: Literal["classifier"] = "classifier"
    inputs: Inputs
    choices: _Ball

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        packed = Packed.of(inputs.model, cells)
        none = Fraction(1), _Ball.read(_NO_BALL)
        bound, ball = min(_balls(inputs, packed), key=lambda each: each[0], default=none)
        upper = rounded(min(_vc_bound(inputs, packed), bound), _PLACES, up=True)
        return {"lower": 0, "upper": upper, "choices": ball}

    def lean_declarations(self) -> str:
        given = self.inputs
        packed = Packed.of(given.model, self.cells)
        ball, count = self.choices, len(packed.rows)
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

    def claim(self) -> str:
        return (
            f"With {percent(self.inputs.confidence)} confidence, the model's true error rate is at "
            f"most {self.upper}, even if it was fitted to these same {self.data.rows} rows."
        )

    def assumptions(self) -> list[Assumption]:
        fixed = Assumption(
            "The choice of features, any projection of them, the number of rows and the options "
            "were fixed without seeing the rows.",
            "The weights may come from these rows, but no feature was picked for how well it did.",
        )
        if (size := self.inputs.feature_bound) is None:
            return [INDEPENDENT, fixed, EXACT]
        bounded = Assumption(
            f"No row of the true distribution has a Euclidean norm above {size}. That bound, and "
            "any scaling of the features, were not taken from these rows.",
            "You know how large the features can be from what they measure, not from this sample.",
        )
        return [INDEPENDENT, fixed, bounded, EXACT]

    def notes(self) -> list[str]:
        return [
            "This bound covers every linear classifier at once, so on small data it is wide. "
            "`formal certify risk` on held-out rows gives a far narrower one.",
            *weak_bound(self.upper),
        ]

    def status(self) -> Status:
        return rate_status(self.upper)

    def headline(self) -> str:
        return (
            f"Going by its training rows alone, the model is wrong on {self.lines()[0].cells()[1]} "
            f"of new cases, with {percent(self.inputs.confidence)} confidence."
        )

    def lines(self) -> list[Line]:
        return [Line("Error rate", "On new cases", upper=self.upper)]


def classifier(
    x: object,
    y: Iterable[object],
    model: ModelLike,
    *,
    confidence: NumberLike = CONFIDENCE,
    feature_bound: NumberLike | None = None,
    progress: OnProgress = no_progress,
) -> ClassifierCertificate:
    """Certify the true risk of a linear model from the rows that it was trained on.

    `feature_bound` is a Euclidean norm that no row of the true law exceeds, if one is known
    without looking at the rows. With many features it can give a far smaller bound.
    """
    return make(
        ClassifierCertificate,
        {"label": y},
        x,
        model=model,
        confidence=confidence,
        feature_bound=feature_bound,
        progress=progress,
    )
